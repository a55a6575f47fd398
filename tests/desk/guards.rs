use serde_json::json;

use crate::desk::*;

#[test]
fn signing_off_and_closing_need_their_details() {
    let (_server, user) = standalone();
    let request = Request::called(&user, json!({}), &["HTH"]);
    request.move_to(0, "Ministry Sign Off");
    request.act(0, "state:Response", json!({"approverName": "Dana Example"})).refused(422, "approver's title");
    request.post(0, "state", json!({"to": "Closed"})).refused(422, "a date and a reason");
    request.act(0, "close", json!({})).refused(422, "Choose a reason");
    request.post(0, "close", json!({"reason": "Withdrawn"})).refused(422, "date of closing");
    request.act(0, "close", json!({"reason": "Withdrawn", "date": "2399-01-01"})).refused(422, "in the future");
    request.act(0, "close", json!({"reason": "Withdrawn", "date": "2001-01-01"})).refused(422, "only arrived on");
    request.close(0);
    request.post(0, "claim", json!({})).refused(409, "is closed");
    request.act(0, "reopen", json!({"to": "Open"})).refused(422, "a state that it has been in");
}

#[test]
fn a_stale_screen_cannot_overwrite_what_someone_else_has_done() {
    let (_server, user) = standalone();
    let request = Request::enter(&user, json!({}));
    let (page, intake) = (request.get(""), request.file(0));
    request.edit(json!({"description": "Theirs."})).expect(200);
    user.put(&request.path(""), json!({"version": page["version"], "form": page["form"]}))
        .refused(409, "Someone has changed");
    assert_eq!(request.get("")["form"]["description"], "Theirs.");

    request.act(0, "open", json!({"ministries": ["HTH"]})).expect(200);
    let open_again = format!("/api/files/{}/open", intake["id"].as_str().unwrap());
    user.post(&open_again, json!({"ministries": ["FIN"]})).refused(409, "opened in the meantime");
    request.edit(json!({"ministries": ["FIN"]})).refused(422, "cannot change once");
    request.move_to(0, "Call For Records");
    request
        .post(0, "state", json!({"from": "Open", "to": "On Hold - Other"}))
        .refused(409, "has moved to Call For Records");
}

#[test]
fn each_side_makes_only_its_own_moves() {
    let server = demo();
    let request = Request::called(&server.acting_as(ANALYST), json!({}), &["HTH"]);
    let ministry = request.by(HEALTH);
    request.post(0, "state", json!({"to": "Records Review"})).refused(403, "not yours to make");
    request.post(0, "claim", json!({"side": "ministry"})).expect(403);
    request.act(0, "assign", json!({"person": HEALTH})).refused(422, "does not work on that side");
    ministry.post(0, "state", json!({"to": "On Hold - Other"})).refused(403, "not yours to make");
    ministry.post(0, "close", json!({})).expect(403);
    ministry.post(0, "extensions", json!({"reason": "Public Body - Large Volume", "days": 5})).expect(403);
    ministry.post(0, "assign", json!({"side": "iao"})).expect(403);
    ministry.edit(json!({})).expect(403);
    ministry.client.post("/api/requests", form(json!({}))).expect(403);
    ministry.move_to(0, "Records Review");
}
