//! PAID.

use laneway_test_support::{Fault, System};
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

const RECEIPT: &str = "fee-estimate-payment-receipt";

#[test]
fn paying_patches_the_form_moves_the_file_and_sends_the_receipt() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.deliver(file.payment("PAID", json!({"nextStateName": CALL_FOR_RECORDS})));

    assert_eq!(office.lines_to(System::Formio), [format!("{PATCH}payfeeonline-id/submission/submission-1")]);
    assert_eq!(office.lines_to(System::Rma), [format!("{MAIL}{RECEIPT}")]);
    let patch = json!([
        {"op": "replace", "path": "/data/status", "value": "On Hold"},
        {"op": "replace", "path": "/data/paymentstatus", "value": "PAID"},
    ]);
    assert_eq!(office.only(PATCH).body, patch);
    assert_eq!((office.status(&file).as_str(), office.live_payments()), (CALL_FOR_RECORDS, 0));
    // The update names no axisRequestId, and the file keeps the one that it had.
    let task = text(&office.list("/engine-rest/task")[0]["id"]);
    let kept = office.server.get(&format!("/engine-rest/task/{task}/variables/axisRequestId")).expect(200);
    assert_eq!(kept["value"], FORESTS);
}

#[test]
fn the_file_moves_and_the_receipt_goes_even_if_the_form_cannot_be_marked() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.refuse_connections(System::Formio);
    office.deliver(file.paid("Response"));
    assert_eq!((office.status(&file).as_str(), office.mails()), ("Response", vec![RECEIPT.to_owned()]));

    office.recover();
    assert_eq!(office.forms(), ["PAID"]);
    assert_eq!(office.mails(), [RECEIPT]);
}

#[test]
fn a_payment_that_leaves_the_file_on_hold_asks_for_no_other() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.deliver(file.payment("PAID", json!({})));
    assert_eq!((office.status(&file).as_str(), office.live_payments()), ("On Hold", 0));
    assert_eq!(office.mails(), [RECEIPT]);
}

#[test]
fn each_file_of_a_request_has_its_own_payment() {
    let office = Office::new();
    let [forests, health] = office.files([FORESTS, HEALTH]);
    office.deliver(forests.hold(json!({})));
    office.deliver(health.hold(json!({})));
    office.deliver(health.paid(CALL_FOR_RECORDS));
    assert_eq!(office.forms(), ["NOT PAID", "PAID"]);
    office.only(&format!("/api/foiemail/7/ministryrequest/102/{RECEIPT}"));

    office.deliver(health.release(json!({"status": "Closed"})));
    assert_eq!(office.forms(), ["NOT PAID", "PAID"]);
    office.deliver(forests.paid(CALL_FOR_RECORDS));
    assert_eq!(office.forms(), ["PAID", "PAID"]);
}

#[test]
fn an_older_request_is_paid_by_the_axis_id_that_rma_holds() {
    let office = Office::new();
    office.records().request["axisRequestId"] = json!("FOR-2019-91234");
    let file = office.file_awaiting_payment();
    let keys = json!({"correlationKeys": {"axisRequestId": string("FOR-2019-91234")}});
    office.deliver(with(file.paid(CALL_FOR_RECORDS), keys));
    assert_eq!(office.forms(), ["PAID"]);
}

#[test]
fn a_payment_during_a_retried_call_survives_a_crash_and_the_link_is_never_mailed() {
    let mut office = Office::new();
    let file = office.file();
    office.fail(SAVE, Fault::Status(500));
    office.deliver(file.hold(json!({})));
    office.deliver(file.paid(CALL_FOR_RECORDS));
    office.server.restart();

    office.recover();
    assert_eq!(office.forms(), ["PAID"]);
    assert_eq!(office.mails(), [RECEIPT]);
    assert_eq!((office.status(&file).as_str(), office.unmatched()), (CALL_FOR_RECORDS, vec![]));
}

#[test]
fn a_payment_during_a_cancellation_is_honoured_and_no_new_link_follows() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.fail(CANCEL, Fault::Status(500));
    office.deliver(file.letter(json!({})));
    office.deliver(file.paid(CALL_FOR_RECORDS));

    office.recover();
    assert_eq!(office.forms(), ["PAID"]);
    assert_eq!(office.mails(), [RECEIPT]);
    assert_eq!((office.status(&file).as_str(), office.live_payments()), (CALL_FOR_RECORDS, 0));
}

#[test]
fn a_link_asked_for_while_a_payment_is_being_recorded_follows_it() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.fail(PATCH, Fault::Status(503));
    office.deliver(file.paid("Response"));
    office.deliver(file.hold(json!({"previousstatus": "Response"})));

    office.recover();
    assert_eq!(office.forms(), ["PAID", "NOT PAID"]);
    assert_eq!(office.mails(), [RECEIPT, "payoutstanding"]);
}

#[test]
fn a_payment_message_that_makes_no_sense_changes_nothing() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.send(file.payment("REFUNDED", json!({}))).refused(400, "neither PAID nor CANCELLED");
    office.send(file.payment("PAID", json!({"ministryRequestID": 999}))).refused(400, "Cannot correlate");
    office.send(file.payment("PAID", json!({"ministryRequestID": "many"}))).refused(400, "ministryRequestID");
    let bare = json!({"processVariables": {"paymentstatus": string("PAID")}});
    office.send(with(file.paid(CALL_FOR_RECORDS), bare)).refused(400, "no foiRequestMetaData");
    assert_eq!((office.lines(), office.live_payments()), (vec![], 1));
}

#[test]
fn a_payment_during_a_call_shows_and_moves_the_file_at_once_and_never_again() {
    let office = Office::new();
    let file = office.file();
    office.fail(SAVE, Fault::Status(500));
    office.deliver(file.hold(json!({})));
    office.deliver(file.paid(CALL_FOR_RECORDS));
    assert_eq!(office.status(&file), CALL_FOR_RECORDS);
    let payment = office.server.get("/api/payments?show=all").expect(200)["rows"][0].clone();
    assert_eq!(json!([payment["state"], payment["actions"]]), json!(["paid", []]));

    office.deliver(file.message("foi-ministry-complete", transition(FORESTS, CALL_FOR_RECORDS, "Records Review")));
    office.recover();
    assert_eq!((office.status(&file).as_str(), office.mails()), ("Records Review", vec![RECEIPT.to_owned()]));
}
