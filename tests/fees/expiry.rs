//! EXPIRED.

use std::time::{SystemTime, UNIX_EPOCH};

use laneway_test_support::{Fault, eventually};
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

const FEE: &str = "foi-fee-processing";

#[test]
fn a_link_expires_once_at_the_end_of_its_day_in_vancouver_and_can_still_be_paid() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    let [timer] = office.jobs(FEE).try_into().unwrap();
    assert_eq!(timer["dueDate"], "2099-11-04T07:00:00.000+0000");

    office.execute(&timer).expect(204);
    assert_eq!(office.lines(), [&format!("{PATCH}payfeeonline-id/submission/submission-1"), NOTIFY]);
    assert_eq!(office.only(NOTIFY).body, json!(null));
    assert_eq!((office.forms(), office.jobs(FEE)), (vec!["EXPIRED".to_owned()], vec![]));
    assert_eq!(office.status(&file), "On Hold");

    office.deliver(file.paid(CALL_FOR_RECORDS));
    assert_eq!(office.forms(), ["PAID"]);
    assert_eq!(office.mails(), ["fee-estimate-payment-receipt"]);
    assert_eq!((office.status(&file).as_str(), office.received(NOTIFY).len()), (CALL_FOR_RECORDS, 1));
}

#[test]
fn a_date_that_is_long_past_is_caught_up_with_once() {
    let mut office = Office::new();
    office.deliver(office.file().hold(json!({"paymentExpiryDate": "2026-11-03"})));
    office.wait_for(NOTIFY);
    eventually("the expiry to end", || office.jobs(FEE).is_empty().then_some(()));
    office.server.restart();
    assert_eq!((office.jobs(FEE), office.received(NOTIFY).len()), (vec![], 1));
    assert_eq!(office.forms(), ["EXPIRED"]);
}

#[test]
fn a_link_with_no_date_expires_after_five_weeks() {
    let office = Office::new();
    office.deliver(office.file().hold(json!({"paymentExpiryDate": ""})));
    let [timer] = office.jobs(FEE).try_into().unwrap();
    let due = laneway_engine::date::parse(&text(&timer["dueDate"])).unwrap() as u64 / 1000;
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    assert_eq!((due - now + 3600) / 86_400, 35);
    office.execute(&timer).expect(204);
    office.only(NOTIFY);
}

#[test]
fn an_expired_link_is_cancelled_and_replaced_like_any_other() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.fail(NOTIFY, Fault::Status(500));
    office.execute(&office.jobs(FEE)[0]).expect(204);
    office.deliver(file.letter(json!({})));
    office.recover();
    office.only(CANCEL);
    assert_eq!(office.forms(), ["CANCELLED", "NOT PAID"]);
    assert_eq!((office.mails(), office.jobs(FEE).len()), (vec!["correspondence".to_owned()], 1));
}

#[test]
fn a_late_payment_is_taken_during_an_incident_of_the_expiry_and_replaces_it() {
    let office = Office::new();
    let file = office.file();
    for step in [PATCH, NOTIFY] {
        office.deliver(file.hold(json!({})));
        office.fail(step, Fault::Status(500));
        office.execute(&office.jobs(FEE)[0]).expect(204);
        assert_eq!(office.use_up_retries().len(), 1);
        office.mend();
        office.forget_received();

        office.deliver(file.paid(CALL_FOR_RECORDS));
        assert_eq!((office.status(&file).as_str(), office.failed()), (CALL_FOR_RECORDS, vec![]));
        assert_eq!((office.forms().pop().unwrap().as_str(), office.received(NOTIFY).len()), ("PAID", 0));
        assert_eq!(office.mails(), ["fee-estimate-payment-receipt"]);
    }
}
