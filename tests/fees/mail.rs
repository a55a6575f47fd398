//! Mail, which must not go twice or too late.

use laneway_test_support::Fault;
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

const EMAIL: &str = "foi-email-processing";

#[test]
fn a_mail_is_acknowledged_later_if_imap_is_on_in_any_letter_case() {
    for flag in ["True", "true"] {
        let office = Office::with(&[("isIMAPEnabled", flag)]);
        office.file_awaiting_payment();
        let [timer] = office.jobs(EMAIL).try_into().unwrap();
        let time = |field| laneway_engine::date::parse(&text(&timer[field])).unwrap();
        assert_eq!(time("dueDate") - time("createTime"), 10_000);
        office.execute(&timer).expect(204);
        assert_eq!(office.only(&format!("{MAIL}payonline/acknowledge")).body, json!(null));
        assert_eq!(office.running(EMAIL), [""; 0]);
    }
}

#[test]
fn otherwise_the_mail_is_the_end() {
    for environment in [&[][..], &[("isIMAPEnabled", "False")]] {
        let office = Office::with(environment);
        office.file_awaiting_payment();
        assert_eq!((office.running(EMAIL), office.failed()), (vec![], vec![]));
    }
}

#[test]
fn a_failed_link_mail_is_withdrawn_once_the_link_is_cancelled_or_paid() {
    let office = Office::new();
    let file = office.file();
    for (outcome, mails) in [(file.cancelled(), 0), (file.paid(CALL_FOR_RECORDS), 1)] {
        office.fail(&format!("{MAIL}payonline"), Fault::Status(500));
        office.deliver(file.hold(json!({})));
        assert_eq!(office.use_up_retries()[0]["step"], "Mail the applicant");
        office.forget_received();
        office.deliver(outcome);
        assert_eq!((office.failed(), office.running(EMAIL)), (vec![], vec![]));
        assert_eq!(office.mails(), ["fee-estimate-payment-receipt"][..mails]);
    }
}

#[test]
fn a_failed_receipt_outlives_the_next_links_cancellation() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.fail("receipt", Fault::Status(400));
    office.deliver(file.paid("Response"));
    office.use_up_retries();
    office.deliver(file.hold(json!({})));
    office.deliver(file.cancelled());
    office.forget_received();
    office.recover();
    assert_eq!(office.mails(), ["fee-estimate-payment-receipt"]);
}

#[test]
fn a_mail_that_may_have_gone_is_not_sent_again_until_someone_decides() {
    let office = Office::new();
    let file = office.file();
    for fault in [Fault::HangUp, Fault::Status(504)] {
        office.forget_received();
        office.fail(MAIL, fault);
        office.deliver(file.hold(json!({})));
        let [incident] = office.failed().try_into().unwrap();
        assert!(incident["nextAttempt"].is_null() && text(&incident["reason"]).contains("may or may not"));

        office.mend();
        let skip = format!("/api/attention/incidents/{}/skip", text(&incident["id"]));
        office.server.post(&skip, json!({"reason": "The applicant has it."})).expect(200);
        assert_eq!((office.mails().len(), office.running(EMAIL), office.live_payments()), (1, vec![], 1));
    }
}

#[test]
fn a_crash_during_a_mail_leaves_an_incident() {
    let mut office = Office::new();
    let file = office.file();
    office.fail(MAIL, Fault::Hang);
    office.in_background("/engine-rest/message", file.hold(json!({})));
    office.wait_for(MAIL);
    office.server.restart();
    office.mend();

    let [incident] = office.failed().try_into().unwrap();
    assert!(incident["nextAttempt"].is_null() && text(&incident["reason"]).contains("may or may not"));
    assert_eq!(office.mails(), ["payonline"]);
    office.recover();
    assert_eq!(office.mails(), ["payonline"; 2]);
}
