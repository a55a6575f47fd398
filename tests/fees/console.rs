//! The console's record of RMA's payments, and the one thing that staff may do to them.

use serde_json::{Value, json};

use crate::office::*;
use crate::shapes::*;

/// The latest first.
fn payments(office: &Office) -> Value {
    office.server.get("/api/payments?show=all").expect(200)["rows"].clone()
}

#[test]
fn staff_cancel_one_of_rmas_payments_and_can_do_nothing_else_to_its_fee() {
    let office = Office::new();
    office.file_awaiting_payment();
    let payment = payments(&office)[0].clone();
    assert_eq!(
        json!([payment["state"], payment["amount"], payment["link"], payment["expires"]["iso"]]),
        json!(["awaiting", "235.00", link("payfeeonline", 1), EXPIRY])
    );
    let fee = format!("/api/files/{}/fee", text(&payment["fileId"]));
    assert_eq!(office.server.get(&fee).expect(200)["actions"], json!([]));
    for route in ["estimate", "actuals", "query", "approve", "letter", "payments"] {
        office.server.post(&format!("{fee}/{route}"), json!({})).refused(409, "kept in RMA");
    }

    office.server.post(&text(&payment["actions"][0]["path"]), json!({"reason": "Asked for twice."})).expect(200);
    office.only(CANCEL);
    assert_eq!((office.forms(), office.live_payments()), (vec!["CANCELLED".to_owned()], 0));
    assert_eq!(payments(&office)[0]["note"], "Staff withdrew it. Asked for twice.");
    assert!(office.list(&format!("/api/requests/{}/letters", text(&payment["requestId"]))).is_empty());
}

#[test]
fn the_records_follow_a_replacement_an_expiry_and_a_late_payment() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.deliver(file.letter(json!({"templatename": "PAYOUTSTANDING"})));
    office.execute(&office.jobs("foi-fee-processing")[0]).expect(204);
    let rows = payments(&office);
    assert_eq!(
        json!([rows[1]["note"], rows[0]["state"], rows[0]["purpose"]]),
        json!(["A new fee letter replaced it.", "expired", "Outstanding balance"])
    );

    office.deliver(file.paid(CALL_FOR_RECORDS));
    let paid = &payments(&office)[0];
    assert_eq!(json!([paid["stateLabel"], paid["received"]]), json!(["Paid", null]));
    assert!(text(&paid["note"]).contains("what was asked for"));
    let told = office.server.get("/api/notifications").expect(200)["rows"].clone();
    assert_eq!(json!([told[0]["kind"], told[1]["kind"], told[2]]), json!(["paid", "expired", null]));
}
