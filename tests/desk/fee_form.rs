//! The fee form, and the moves that depend on it.

use serde_json::json;

use crate::desk::*;
use crate::fee::*;

#[test]
fn the_worked_example_comes_to_the_cent() {
    let (_server, user) = standalone();
    let request = Request::called(&user, json!({}), &["HTH"]);
    request.act(0, "state:Fee Estimate", example()).expect(200);
    assert_eq!(request.file(0)["state"], "Fee Estimate");
    let amounts = each(&request.fee()["lines"], "/estimate/amount");
    assert_eq!(amounts, ["60.00", "120.00", "30.00", "0.00", "25.00", "0.00"]);

    request.on_fee("fee/approve", json!({})).expect(200);
    assert_eq!(request.totals(), ["Estimated total $235.00", "Deposit $117.50", "Balance $235.00"]);
    request.move_to(0, "On Hold");
    let row = &queue(&user, "")["rows"][0];
    assert_eq!(
        json!([row["daysLeft"], row["due"], row["recordsDue"], row["urgency"]]),
        json!([null, null, null, "onHold"])
    );
    request.on_fee("fee/payments", json!({"portion": "deposit", "method": "cheque"})).expect(201);
    assert_eq!(json!([request.file(0)["state"], request.fee()["balance"]]), json!(["Call For Records", "117.50"]));

    request.post(0, "state", json!({"to": "Records Review"})).refused(409, "submit its actual hours or pages");
    request.post(0, "fee/estimate", example()).refused(409, "Submit actuals");
    request.act(0, "state:Records Review", json!({"producingHours": 6, "paperPages": 300})).expect(200);
    request.on_fee("fee/approve", json!({})).expect(200);
    assert_eq!(
        request.totals(),
        ["Estimated total $235.00", "Actual total $300.00", "Paid $117.50", "Balance $182.50"]
    );

    request.move_to(0, "Response");
    request.move_to(0, "On Hold");
    let asked = request.payment();
    assert_eq!(json!([asked["purpose"], asked["amount"]]), json!(["Outstanding balance", "182.50"]));
    request.on_fee("fee/payments", json!({"portion": "deposit"})).refused(422, "only for the first payment");
    request.on_fee("fee/payments", json!({})).expect(201);
    assert_eq!(json!([request.file(0)["state"], request.fee()["summary"]]), json!(["Response", "Nothing is owing."]));
    assert_eq!(request.payments(), ["Deposit paid", "Paid in full"]);
    request.post(0, "state", json!({"to": "On Hold"})).refused(409, "cannot move from Response to On Hold");
    let subjects: Vec<_> =
        each(&request.get("/letters"), "/subject").iter().map(|subject| subject[..7].to_owned()).collect();
    assert_eq!(subjects, ["Receipt", "Balance", "Receipt", "Fee est"]);
}

#[test]
fn a_deposit_is_offered_from_200_dollars_after_the_waiver() {
    let (_server, user) = standalone();
    let request = estimated(&user, json!({}));
    for (waiver, deposit) in [("35", Some("100.00")), ("$34.99", Some("100.00")), ("35.01", None)] {
        request.on_fee("fee/approve", json!({"waiver": waiver})).expect(200);
        let offered = request.totals().iter().find_map(|total| Some(total.strip_prefix("Deposit $")?.to_owned()));
        assert_eq!(offered.as_deref(), deposit, "{waiver}");
    }
    request.on_fee("fee/payments", json!({})).expect(201);
    request.on_fee("fee/actuals", json!({"locatingHours": 0, "producingHours": 0, "paperPages": 0})).expect(200);
    request.on_fee("fee/approve", json!({})).refused(422, "cannot be more than the total, $30.00");
    request.on_fee("fee/approve", json!({"waiver": "0", "iaoPreparingHours": 0.25})).expect(200);
    assert_eq!(request.fee()["balance"], "-162.49");
    assert_eq!(request.fee()["summary"], "The applicant is owed a refund of $162.49.");
}

#[test]
fn a_bad_form_is_refused_and_changes_nothing() {
    let (_server, user) = standalone();
    let request = Request::called(&user, json!({}), &["HTH"]);
    request.post(0, "state", json!({"to": "Fee Estimate"})).refused(409, "Submit a fee estimate above $0");
    request.post(0, "fee/approve", json!({})).refused(409, "has not submitted");
    request.post(0, "fee/actuals", example()).refused(409, "Submit an estimate first");
    request.post(0, "fee/letter", json!({})).refused(409, "Nothing is owing");
    for (form, cause) in [
        (json!({"locatingHours": 3, "electronicPages": 900}), "$0.00"),
        (json!({"producingHours": 1.1}), "by the quarter"),
        (json!({"producingHours": -1}), "by the quarter"),
        (json!({"preparingHours": 1e300}), "10,000"),
        (json!({"paperPages": 1_000_001}), "1,000,000"),
    ] {
        request.post(0, "fee/estimate", form).refused(422, cause);
    }
    request.post(0, "fee/estimate", merged(example(), json!({"to": "Response"}))).refused(409, "cannot move");
    assert_eq!(json!([request.fee()["status"], request.fee()["balance"]]), json!(["init", null]));

    let most =
        json!({"locatingHours": 10_000, "producingHours": 10_000, "preparingHours": 10_000, "paperPages": 1_000_000});
    request.post(0, "fee/estimate", most).expect(200);
    request.post(0, "fee/approve", json!({"waiver": "1.005"})).refused(422, "dollars and cents");
    request.post(0, "fee/approve", json!({"revision": 0})).refused(409, "changed in the meantime");
    request.post(0, "fee/approve", json!({"iaoPreparingHours": 10_000})).expect(200);
    assert_eq!(request.totals()[0], "Estimated total $1,299,910.00");

    let personal = Request::called(&user, json!({"requestType": "personal"}), &["HTH"]);
    assert_eq!(personal.fee()["actions"], json!([]));
    personal.post(0, "fee/estimate", example()).refused(409, "Only a general request");
}

#[test]
fn the_ministry_fills_the_form_in_and_iao_answers() {
    let server = demo();
    let request = Request::called(&server.acting_as(ANALYST), json!({}), &["HTH"]);
    let ministry = request.by(HEALTH);
    request.post(0, "fee/estimate", example()).refused(403, "Only the ministry");
    ministry.act(0, "state:Fee Estimate", example()).expect(200);
    assert_eq!(request.notifications(), ["Hana Mockett submitted a fee estimate of $235.00."]);
    let hold = action(&request.file(0), "state:On Hold");
    assert_eq!(json!([hold["blocked"], hold["primary"]]), json!(["Approve the fee form first, under Fee.", false]));
    for route in ["fee/approve", "fee/query", "fee/letter", "fee/payments"] {
        ministry.post(0, route, json!({})).expect(403);
    }

    request.on_fee("fee/query", json!({"question": " "})).refused(422, "your question");
    request.on_fee("fee/query", json!({"question": "Why so many pages?"})).expect(200);
    assert_eq!(ministry.fee()["question"], "Why so many pages?");
    ministry.on_fee("fee/estimate", json!({"paperPages": 50})).expect(200);
    request.on_fee("fee/approve", json!({})).expect(200);
    assert_eq!(json!([ministry.fee()["question"], ministry.fee()["balance"]]), json!([null, "215.00"]));
    let told = ["Ana Exemplar asked the ministry to clarify the fee form.", "Ana Exemplar approved a fee of $215.00."];
    assert_eq!(ministry.notifications(), told);
}
