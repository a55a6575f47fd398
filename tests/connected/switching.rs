//! Connecting and disconnecting while Laneway runs.

use laneway_test_support::eventually;
use serde_json::json;

use crate::office::*;

#[test]
fn connecting_fills_in_what_rma_had_already_sent() {
    let office = Office::standalone();
    office.open_in_rma(&["HTH"], json!({}));
    assert!(office.page()["mirror"].is_null() && office.rma.records().calls.is_empty());
    office.set_rma_url(&office.rma.url);
    let row = eventually("the read", || rows(&office.analyst()).pop().filter(|row| row["applicant"].is_string()));
    assert_eq!([&row["applicant"], &row["due"]["iso"]], ["Fictional, Pat", "2026-07-13"]);
}

#[test]
fn connecting_to_an_rma_that_is_down_still_makes_its_requests_rmas() {
    let mut office = Office::standalone();
    office.open_in_rma(&["HTH"], json!({}));
    office.rma.stop();
    office.set_rma_url(&office.rma.url);
    let page = office.page_once("the failure", |page| page["mirror"]["problem"].is_string());
    assert!(page["mirror"]["readAt"].is_null());
    act(&office.analyst(), FILE, "claim", json!({})).refused(503, "Nothing was changed");
}

#[test]
fn a_request_entered_before_connecting_stays_the_desks() {
    let office = Office::standalone();
    let form = json!({
        "requestType": "general", "category": "Media", "description": "Tolls", "applicant": {"lastName": "Fictional"},
    });
    office.intake().post("/api/requests", form).expect(201);
    office.set_rma_url(&office.rma.url);
    act(&office.server.local_user(), "1-0", "open", json!({"ministries": ["HTH"]})).expect(200);
    move_to(&office.analyst(), "Call For Records");
    office.server.post(&format!("{REQUEST}/refresh"), json!({})).refused(409, "desk's own");
    assert!(office.page()["mirror"].is_null() && office.rma.records().calls.is_empty());
}

#[test]
fn after_disconnecting_rmas_requests_can_be_read_but_not_changed() {
    let office = Office::with_open_file();
    office.set_rma_url("");
    let page = office.analyst().get(REQUEST).expect(200);
    assert_eq!(
        json!([page["applicantName"], page["canEdit"], page["files"][0]["actions"]]),
        json!(["Fictional, Pat", false, []])
    );
    act(&office.analyst(), FILE, "claim", json!({})).refused(409, "not connected");
}
