//! CANCELLED, and one link replacing another.

use laneway_test_support::{Fault, System};
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

fn first_patch() -> String {
    format!("{PATCH}payfeeonline-id/submission/submission-1")
}

#[test]
fn rma_cancels_a_link_and_the_reply_waits_until_it_has_been_told() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.fail(CANCEL, Fault::Hang);
    let reply = office.in_background("/engine-rest/message", file.cancelled());
    office.wait_for(CANCEL);
    assert_eq!(office.status(&file), "On Hold");
    assert!(!reply.is_finished());
    office.mend();
    assert_eq!(reply.join().unwrap(), Some(204));

    assert_eq!([office.lines_to(System::Formio), office.lines_to(System::Rma)], [[first_patch()], [CANCEL.into()]]);
    assert_eq!(office.only(CANCEL).body, json!({"paymenturl": link("payfeeonline", 1), "paymentexpirydate": EXPIRY}));
    assert_eq!((office.forms(), office.live_payments()), (vec!["CANCELLED".to_owned()], 0));
}

#[test]
fn leaving_on_hold_or_closing_cancels_the_link() {
    let office = Office::new();
    let file = office.file();
    for state in [CALL_FOR_RECORDS, "Closed"] {
        office.deliver(file.hold(json!({})));
        office.forget_received();
        office.deliver(file.release(json!({"status": state})));
        let patch = office.only(PATCH).body;
        assert_eq!([&patch[0]["value"], &patch[1]["value"]], [state, "CANCELLED"]);
        assert_eq!(office.lines_to(System::Rma), [CANCEL]);
        assert_eq!((office.status(&file).as_str(), office.live_payments()), (state, 0));
    }
}

#[test]
fn a_replay_a_ministry_move_or_an_inactive_payment_cancels_nothing() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.deliver(file.release(json!({"issync": true})));
    office.deliver(file.hold(json!({"issync": true, "isPaymentActive": true})));
    office.deliver(with(file.release(json!({})), json!({"messageName": "foi-ministry-complete"})));
    office.deliver(file.release(json!({"isPaymentActive": false})));
    assert_eq!((office.lines(), office.live_payments()), (vec![], 1));
}

#[test]
fn leaving_on_hold_with_no_link_to_cancel_still_moves_the_file() {
    let office = Office::new();
    let file = office.file();
    office.deliver(file.hold(json!({"issync": true})));
    office.deliver(file.release(json!({})));
    assert_eq!(office.status(&file), CALL_FOR_RECORDS);
    assert_eq!((office.lines(), office.unmatched()), (vec![], vec![]));
}

#[test]
fn a_letter_and_then_a_hold_leave_one_link_which_can_be_paid() {
    let office = Office::new();
    let file = office.file();
    office.deliver(file.letter(json!({"status": "Fee Estimate", "paymentExpiryDate": "2099-01-05"})));
    office.forget_received();
    office.deliver(file.hold(json!({"isPaymentActive": true})));

    assert_eq!(office.lines_to(System::Rma)[..2], [CANCEL, READ]);
    assert_eq!(office.lines_to(System::Formio)[0], first_patch());
    let [old, new] = office.received(SAVE).try_into().unwrap();
    assert_eq!(old.body, json!({"paymenturl": link("payfeeonline", 1), "paymentexpirydate": "2099-01-05"}));
    assert_eq!(new.body, json!({"paymenturl": link("payfeeonline", 2), "paymentexpirydate": EXPIRY}));
    assert_eq!(office.live_payments(), 1);
    office.deliver(file.paid(CALL_FOR_RECORDS));
    assert_eq!(office.forms(), ["CANCELLED", "PAID"]);
    assert_eq!(office.mails(), ["payonline", "fee-estimate-payment-receipt"]);
}

#[test]
fn a_letter_sent_again_waits_for_the_old_links_cancellation() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.fail(CANCEL, Fault::Status(500));
    office.deliver(file.cancelled());
    office.deliver(file.letter(json!({})));
    assert_eq!(office.use_up_retries()[0]["step"], "Cancel the payment link");
    assert!(office.received(READ).is_empty());

    office.recover();
    assert_eq!(office.forms(), ["CANCELLED", "NOT PAID"]);
    assert_eq!((office.mails(), office.live_payments()), (vec!["correspondence".to_owned()], 1));
    assert_eq!(office.received(PATCH).len(), 1);
}

#[test]
fn a_cancellation_at_any_step_of_making_the_link_is_kept_and_no_mail_goes() {
    let office = Office::new();
    let file = office.file();
    // RMA does not yet know of the link, so its move says that no payment is active.
    let cancellations = [file.cancelled(), file.release(json!({"isPaymentActive": false}))];
    for (step, cancellation) in [READ, CREATE, REGISTER, SAVE].into_iter().zip(cancellations.iter().cycle()) {
        office.forget_received();
        office.fail(step, Fault::Status(500));
        office.deliver(file.hold(json!({})));
        office.deliver(cancellation.clone());
        office.recover();
        assert_eq!(office.lines_to(System::Rma).last().unwrap(), CANCEL, "{step}");
        assert_eq!((office.mails(), office.live_payments(), office.unmatched()), (vec![], 0, vec![]), "{step}");
    }
    assert_eq!(office.forms(), ["CANCELLED"; 4]);
}

#[test]
fn closing_cancels_a_replacement_that_still_waits_for_the_old_links_cancellation() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.fail(CANCEL, Fault::Status(500));
    office.deliver(file.cancelled());
    office.deliver(file.letter(json!({})));
    office.deliver(file.release(json!({"status": "Closed", "isPaymentActive": false})));

    office.recover();
    assert_eq!(office.forms(), ["CANCELLED"]);
    assert_eq!((office.mails(), office.live_payments()), (vec![], 0));
}

#[test]
fn rma_is_told_before_the_reply_while_form_io_fails_and_a_siblings_call_is_retried() {
    let office = Office::new();
    let [forests, health] = office.files([FORESTS, HEALTH]);
    office.deliver(forests.hold(json!({})));
    office.fail("POST /api/foipayment/7/ministryrequest/102", Fault::Status(500));
    office.deliver(health.hold(json!({})));
    office.fail(PATCH, Fault::Status(500));
    office.deliver(forests.cancelled());
    office.only(CANCEL);

    let label = || {
        let rows = office.server.get("/api/payments?show=all").expect(200)["rows"].clone();
        rows.as_array().unwrap().iter().find(|row| row["fileNumber"] == FORESTS).unwrap()["stateLabel"].clone()
    };
    assert_eq!(label(), "Being cancelled");
    office.recover();
    assert_eq!((label(), office.forms()), (json!("Cancelled"), vec!["CANCELLED".to_owned(), "NOT PAID".to_owned()]));
}

#[test]
fn of_several_messages_that_wait_the_last_decides() {
    let office = Office::new();
    let file = office.file();
    office.fail(SAVE, Fault::Status(500));
    for message in [file.hold(json!({})), file.letter(json!({})), file.cancelled(), file.cancelled()] {
        office.deliver(message);
    }
    office.recover();
    assert_eq!((office.forms(), office.live_payments()), (vec!["CANCELLED".to_owned()], 0));
    assert_eq!((office.received(CANCEL).len(), office.mails()), (1, vec![]));
}
