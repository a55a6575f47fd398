//! Changes made on RMA's side reach the console.

use laneway_test_support::eventually;
use serde_json::json;

use crate::office::*;
use crate::shapes::{string, with};

#[test]
fn a_new_request_is_filled_in_from_rma_without_anyone_asking() {
    let office = Office::start();
    office.submit(json!({}));
    let row = eventually("the request", || rows(&office.intake()).pop());
    assert_eq!([&row["applicant"], &row["description"]], ["Fictional, Pat", "Ferry timetables"]);
    assert_eq!([&row["state"], &row["received"]["iso"]], ["Unopened", "2026-06-01"]);
    assert_eq!(row["flags"]["restricted"], false);
    // RMA has no due date until intake saves one.
    assert_eq!(row["due"], json!(null));
    let page = office.page();
    assert!(page["mirror"]["readAt"].is_object() && page["mirror"]["problem"].is_null(), "{page}");
    assert_eq!(page["form"]["applicant"]["email"], "pat@example.invalid");
    assert_eq!(office.history().len(), 1);
}

#[test]
fn rmas_dates_are_shown_as_stored_and_never_counted_again() {
    let office = Office::with_open_file();
    // The desk's own calendar gives 2026-07-14.
    assert_eq!(date(&office.file(), "due"), "2026-07-13");
    office.save_in_rma(json!({"requeststatuslabel": "callforrecords", "cfrDueDate": "2026-06-20"}));
    assert_eq!(date(&office.file(), "due"), "2026-07-13");
    let page = office.page_once("the records' date", |page| !date(&page["files"][0], "recordsDue").is_null());
    assert_eq!(date(&page["files"][0], "recordsDue"), "2026-06-20");
}

#[test]
fn a_reassignment_and_an_edit_arrive_although_rma_sends_no_message() {
    let office = Office::with_open_file();
    office.save_in_rma(json!({
        "assignedTo": "o'example@idir", "assignedToFirstName": "Nia", "assignedToLastName": "O'Example",
        "description": "Ferry timetables and fares", "isoipcreview": true, "dueDate": "2026-08-04",
    }));
    let row = eventually("the change", || rows(&office.analyst()).pop().filter(|row| row["flags"]["oipc"] == true));
    assert_eq!([&row["assignee"]["label"], &row["due"]["iso"]], ["O'Example, Nia", "2026-08-04"]);
    assert_eq!(row["description"], "Ferry timetables and fares");
    let told =
        ["RMA: The request's details changed in RMA", "RMA: Now due AUG 04 2026", "RMA: Assigned to Nia O'Example"];
    assert_eq!(office.history()[..3], told);

    office.refresh();
    assert_eq!(office.history()[..3], told);
}

#[test]
fn steps_whose_messages_were_lost_are_made_up_from_the_record() {
    let office = Office::start();
    office.submit(json!({}));
    office.rma.records().engine = None;
    let raw = office.rma.records().raws[0].clone();
    let opening = json!({
        "id": 1, "category": "Media", "receivedMode": "Email", "linkedRequests": [],
        "requestProcessStart": "2026-06-01", "dueDate": "2026-07-13",
    });
    office.rma.post("foirequests", with(raw, opening));
    for label in ["callforrecords", "feeestimate", "onhold"] {
        office.save_in_rma(json!({"requeststatuslabel": label}));
    }
    office.refresh();
    assert_eq!([&office.file()["number"], &office.file()["state"]], ["HTH-2026-000001", "On Hold"]);
    // Only RMA's history says that the hold came from Fee Estimate.
    assert!(offered(&office.analyst(), "state:Call For Records").is_object());
    assert!(offered(&office.analyst(), "state:Response").is_null());
}

/// RMA takes payment on a link that an earlier engine made, for which no workflow waits here.
#[test]
fn a_message_that_matches_nothing_is_still_followed_by_a_read() {
    let office = Office::with_open_file();
    let engine = office.rma.records().engine.take().unwrap();
    office.save_in_rma(json!({"requeststatuslabel": "callforrecords"}));
    let metadata = json!({"id": "HTH-2026-000001", "ministryRequestID": 101, "nextStateName": "Call For Records"});
    let paid = json!({
        "messageName": "foi-manage-payment",
        "correlationKeys": {"axisRequestId": string("HTH-2026-000001")},
        "processVariables": {"foiRequestMetaData": {"value": metadata.to_string()}, "paymentstatus": string("PAID")},
    });
    engine.post("/engine-rest/message", paid).expect(400);
    eventually("the move", || (rows(&office.analyst())[0]["state"] == "Call For Records").then_some(()));
}

#[test]
fn a_read_that_was_overtaken_by_a_message_is_dropped() {
    let office = Office::with_open_file();
    let gate = office.rma.hold(&format!("GET {RMA_FILE}/payonline"));
    std::thread::scope(|scope| {
        let server = office.server.clone();
        let refreshing = scope.spawn(move || server.post(&format!("{REQUEST}/refresh"), json!({})).expect(200));
        office.rma.wait_for(&format!("GET {RMA_FILE}/payonline"));
        office.save_in_rma(json!({"requeststatuslabel": "callforrecords"}));
        drop(gate);
        refreshing.join().unwrap();
    });
    assert_eq!(office.file()["state"], "Call For Records");
    assert!(!office.history().iter().any(|line| line.contains("to Open")), "{:?}", office.history());
}

#[test]
fn a_read_that_is_owed_survives_a_restart() {
    let mut office = Office::start();
    let gate = office.rma.hold("GET foirawrequest/1/fields");
    office.submit(json!({}));
    office.server.restart();
    drop(gate);
    assert_eq!(eventually("the request", || rows(&office.intake()).pop())["applicant"], "Fictional, Pat");
}

#[test]
fn requests_that_were_open_before_the_switch_are_brought_in() {
    let office = Office::start();
    office.rma.records().engine = None;
    office.open_in_rma(&["HTH", "FOR"], json!({}));
    office.save_in_rma(json!({"requeststatuslabel": "callforrecords"}));
    office.submit(json!({}));
    office.let_rma_speak();

    let import = |person: &laneway_test_support::Client| person.post("/api/mirror/import", json!({}));
    import(&office.coordinator()).refused(403, "Only Information Access Operations");
    import(&office.server.local_user()).refused(403, "Sign in");
    import(&office.intake()).refused(200, "3 files");
    let mut found = eventually("all three", || Some(rows(&office.intake())).filter(|rows| rows.len() == 3));
    found.sort_by_key(|row| row["number"].to_string());
    let states: Vec<_> = found.iter().map(|row| &row["state"]).collect();
    assert_eq!(states, ["Open", "Call For Records", "Unopened"]);
    eventually("the import to end", || (import(&office.intake()).status == 200).then_some(()));
    import(&office.intake()).refused(200, "has every open request");
}
