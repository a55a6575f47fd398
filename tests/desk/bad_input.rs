use serde_json::json;

use crate::desk::*;

#[test]
fn a_bad_form_names_its_field_and_uses_up_no_number() {
    let (server, user) = standalone();
    for (changes, status, field) in [
        (json!({"description": "  "}), 422, "description"),
        (json!({"description": "x".repeat(10_001)}), 422, "description"),
        (json!({"requestType": "urgent"}), 422, "requestType"),
        (json!({"category": null}), 422, "category"),
        (json!({"applicant": {"firstName": "Pat"}}), 422, "applicant.lastName"),
        (json!({"applicant": {"lastName": "Doe", "email": "doe at example"}}), 422, "applicant.email"),
        (json!({"receivedAt": "01/02/2026"}), 422, "receivedAt"),
        (json!({"receivedAt": "2399-01-01T09:00"}), 422, "receivedAt"),
        (json!({"receivedAt": "0026-01-01T09:00"}), 422, "receivedAt"),
        (json!({"recordsFrom": "2026-02-01", "recordsTo": "2026-01-01"}), 422, "recordsTo"),
        (json!({"recordsFrom": "2026-02-30"}), 400, "recordsFrom"),
        (json!({"ministries": ["HTH", "HTH"]}), 422, "ministries"),
        (json!({"ministries": ["XYZ"]}), 422, "ministries"),
        (json!({"restricted": "yes"}), 400, "restricted"),
        (json!({"restriced": true}), 400, "restriced"),
    ] {
        assert_eq!(user.post("/api/requests", form(changes)).expect(status)["field"], field);
    }
    assert_eq!(server.get("/engine-rest/process-instance/count").expect(200)["count"], 0);
    assert_eq!(Request::enter(&user, json!({})).number(0), "U-001");
}

#[test]
fn a_refused_action_changes_nothing() {
    let (server, user) = standalone();
    let request = Request::called(&user, json!({}), &["HTH"]);
    let everything =
        || json!([request.get(""), request.get("/history"), request.tasks(&server), user.get("/api/reference").body]);
    let before = everything();
    for (route, body, status) in [
        ("state", json!({"to": "Response"}), 409),
        ("state", json!({"to": "Nowhere"}), 409),
        ("fee/estimate", json!({"producingHours": 1.005}), 422),
        ("state", json!({"to": "Records Review", "note": "x".repeat(2_001)}), 422),
        ("state", json!({"to": "Records Review", "pages": -1}), 400),
        ("assign", json!({"group": "No Team", "person": "New Person"}), 422),
        ("open", json!({"ministries": ["FIN"]}), 409),
        ("reopen", json!({}), 409),
        ("extensions", json!({"reason": "Public Body - Large Volume", "days": 5, "status": "pending"}), 422),
        ("extensions/7/decision", json!({"status": "denied"}), 404),
    ] {
        request.post(0, route, body).expect(status);
    }
    for file in ["1-9", "2-1", "1", "x", "99999999999999999999-1"] {
        user.post(&format!("/api/files/{file}/claim"), json!({})).expect(404);
    }
    user.post("/api/demo/reset", json!({})).expect(404);
    user.post("/api/demo/clock", json!({"days": 1})).expect(404);
    assert_eq!(everything(), before);
}

#[test]
fn a_bad_query_is_refused_and_typed_text_stays_text() {
    let (_server, user) = standalone();
    Request::enter(&user, json!({"description": "Near \"OR\" 100% of O'Brien's (draft) notes."}));
    for (query, status) in
        [("limit=501", 422), ("sort=colour", 400), ("flags=red", 422), ("types=x", 422), ("offset=-1", 400)]
    {
        user.get(&format!("/api/queue?{query}")).expect(status);
    }
    for (search, found) in [
        ("%22OR%22", 1),
        ("o'brien's", 1),
        ("(draft", 1),
        ("100%25", 1),
        ("NEAR%20*", 1),
        ("draft%20NOT", 1),
        ("labels:x", 0),
    ] {
        assert_eq!(queue(&user, &format!("status=any&search={search}"))["total"], found, "{search}");
    }
}
