//! When RMA refuses, fails, hangs or is down, staff are told, and the copy still says only what RMA does.

use laneway_test_support::eventually;
use serde_json::json;

use crate::office::*;
use crate::rma::Fault;

fn call_for_records(office: &Office) -> laneway_test_support::Reply {
    act(&office.analyst(), FILE, "state", json!({"to": "Call For Records", "note": "Go"}))
}

#[test]
fn a_refusal_is_passed_on_and_changes_nothing() {
    let office = Office::with_open_file();
    let (save, history) = (format!("POST {RMA_FILE}"), office.history());
    office.rma.fail(&save, Fault::Answer(400, json!({"status": false, "message": "Key error has occured: 'x'"})));
    call_for_records(&office).refused(422, "RMA refused this: Key error");
    office.rma.fail(&save, Fault::Answer(401, json!({"code": "token_expired"})));
    call_for_records(&office).refused(403, "did not accept your sign-in");
    assert_eq!((&office.file()["state"], office.history()), (&json!("Open"), history));
    let tasks = office.server.get("/engine-rest/task").expect(200);
    assert_eq!(tasks.as_array().unwrap().iter().map(|task| &task["name"]).collect::<Vec<_>>(), ["HTH-2026-000001"]);
}

#[test]
fn a_save_that_fails_halfway_leaves_the_console_showing_what_rma_kept() {
    let office = Office::with_open_file();
    office.rma.records().engine = None;
    office.rma.fail(&format!("POST {RMA_FILE}"), Fault::FailAfterwards);
    call_for_records(&office).refused(503, "may have saved the change");
    assert_eq!(office.file()["state"], "Call For Records");
}

#[test]
fn with_rma_down_the_copy_stays_readable_and_says_so() {
    let mut office = Office::with_open_file();
    office.rma.stop();
    let refusal = call_for_records(&office).refused(503, "RMA could not be reached");
    assert!(refusal["message"].as_str().unwrap().ends_with("Nothing was changed."));
    office.analyst().post(&format!("{REQUEST}/refresh"), json!({})).refused(503, "could not be reached");
    let page = office.analyst().get(REQUEST).expect(200);
    assert!(page["mirror"]["problem"].as_str().unwrap().contains("could not be reached"));
    assert!(page["mirror"]["readAt"].is_object());
    assert_eq!([&page["files"][0]["state"], &page["applicantName"]], ["Open", "Fictional, Pat"]);
}

#[test]
fn a_hang_ends_in_a_refusal_and_holds_up_no_other_request() {
    let office = Office::with_open_file();
    office.open_in_rma(&["HTH"], json!({}));
    let read = format!("GET {RMA_FILE}/payonline");
    let _gates = [office.rma.hold(&read), office.rma.hold(&read)];
    std::thread::scope(|scope| {
        let analyst = office.analyst();
        let hanging = scope.spawn(move || act(&analyst, FILE, "claim", json!({})));
        office.rma.wait_for(&read);
        act(&office.analyst(), "2-1", "claim", json!({})).expect(200);
        hanging.join().unwrap().refused(503, "did not answer in time. Nothing was changed.");
    });
    assert_eq!(office.rma.saves().len(), 1);
}

#[test]
fn an_answer_that_is_not_the_request_wipes_nothing_and_is_tried_again() {
    let office = Office::with_open_file();
    office.rma.fail(&format!("GET {RMA_FILE}/payonline"), Fault::Answer(200, json!({"message": "Maintenance"})));
    office.save_in_rma(json!({"description": "Narrowed"}));
    let page = office.page_once("the failure", |page| page["mirror"]["problem"].is_string());
    assert_eq!(page["form"]["description"], "Ferry timetables");
    eventually("the retry", || (rows(&office.analyst())[0]["description"] == "Narrowed").then_some(()));
    assert!(office.page()["mirror"]["problem"].is_null());
}

#[test]
fn a_service_token_that_rma_turns_down_is_renewed() {
    let office = Office::with_open_file();
    let issued = office.issuer.state().issued.len();
    office.rma.fail("GET foirequests", Fault::Answer(401, json!({"code": "token_expired"})));
    office.refresh();
    assert_eq!(office.issuer.state().issued.len(), issued + 1);
}

#[test]
fn a_request_that_rma_entered_without_telling_laneway_is_not_to_be_entered_twice() {
    let office = Office::start();
    office.rma.records().engine = None;
    let form = json!({"requestType": "general", "category": "Media", "description": "Tolls", "applicant": {"lastName": "Fictional"}});
    office.intake().post("/api/requests", form).refused(503, "entered the request as U-001");
    assert!(queue(&office.server).is_empty());
}
