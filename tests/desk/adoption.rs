//! Requests that arrive over `/engine-rest`, in RMA's shapes.

use laneway_test_support::{Client, Reply};
use serde_json::{Value, json};

use crate::desk::*;

const HEALTH_FILE: &str = "HTH-2026-000042";
const FORESTS_FILE: &str = "FOR-2026-000042";

fn start(rma: &Client, id: u32) -> String {
    let variables =
        json!({"id": {"type": "Integer", "value": id.to_string()}, "assignedTo": {"type": "String", "value": null}});
    let started = rma.post("/engine-rest/process-definition/key/foi-request/start", json!({"variables": variables}));
    started.expect(200)["id"].as_str().unwrap().into()
}

fn send(rma: &Client, name: &str, instance: Option<&str>, details: Value) -> Reply {
    let variables = json!({"foiRequestMetaData": {"value": details.to_string()}});
    let mut message = json!({"messageName": name, "processInstanceId": instance, "processVariables": variables});
    if details["id"].is_string() && name != "foi-iao-reopen" {
        message["localCorrelationKeys"] = json!({"id": {"type": "String", "value": details["id"]}});
    }
    rma.post("/engine-rest/message", message)
}

fn open(rma: &Client, intake: &str, files: &[&str]) {
    let entry = |file| json!({"id": 101, "filenumber": file, "status": "Open", "assignedministrygroup": "", "assignedgroup": "Flex Team"});
    let ministries: Vec<_> = files.iter().map(entry).collect();
    let details = json!({"id": 7, "status": "Open", "assignedTo": "o'example@idir", "ministries": ministries});
    send(rma, "foi-intake-complete", Some(intake), details).expect(204);
}

fn report(rma: &Client, name: &str, file: &str, status: &str) -> Reply {
    send(rma, name, None, json!({"id": file, "status": status, "assignedTo": "wrong@idir", "ministryRequestID": 101}))
}

fn search(rma: &Client, process: &str, variable: &str, value: u32) -> Vec<String> {
    let variables = json!([{"name": variable, "operator": "eq", "value": value}]);
    each(
        &rma.post("/engine-rest/process-instance", json!({"processDefinitionKey": process, "variables": variables}))
            .expect(200),
        "/id",
    )
}

#[test]
fn an_adopted_request_moves_with_rmas_messages_and_shows_the_rest_as_unknown() {
    let (rma, user) = standalone();
    let intake = start(&rma, 42);
    let row = queue(&user, "")["rows"][0].clone();
    assert_eq!(
        json!([row["number"], row["state"], row["adopted"], row["urgency"]]),
        json!(["U-0042", "Unopened", true, "unknown"])
    );
    assert_eq!(
        json!([row["applicant"], row["requestType"], row["received"], row["due"]]),
        json!([null, null, null, null])
    );

    let request = Request::found(&user, "42");
    let claim = json!({"assignedTo": {"type": "String", "value": "ada@idir"}});
    let claim = json!({"messageName": "foi-intake-assignment", "processInstanceId": intake, "processVariables": claim});
    rma.post("/engine-rest/message", claim).expect(204);
    assert_eq!(request.get("")["waitingFor"], "Waiting for ada@idir to finish intake and open it.");

    open(&rma, &intake, &[HEALTH_FILE, FORESTS_FILE]);
    report(&rma, "foi-iao-open-complete", HEALTH_FILE, "Call For Records").expect(204);
    // Neither move is in the table, and the second is to a state that Laneway does not know.
    report(&rma, "foi-iao-complete", FORESTS_FILE, "Response").expect(204);
    report(&rma, "foi-ministry-complete", FORESTS_FILE, "Awaiting Translation").expect(204);
    let files = &request.get("")["files"];
    assert_eq!(each(files, "/state"), ["Call For Records", "Awaiting Translation"]);
    assert_eq!(each(files, "/ministry/label"), ["Health", "Forests"]);
    assert_eq!(each(files, "/iaoAssignee/label"), ["o'example@idir"; 2]);
    assert_eq!(numbers(&user, "states=Awaiting Translation"), [FORESTS_FILE]);
    assert_eq!(request.get("/swimlane")["arrows"].as_array().unwrap().len(), 7);
}

#[test]
fn staff_can_work_an_adopted_request_and_claims_on_its_tasks_show() {
    let (rma, user) = standalone();
    start(&rma, 42);
    let request = Request::found(&user, "42");
    request.act(0, "claim", json!({})).expect(200);
    request.act(0, "open", json!({"ministries": ["HTH"]})).expect(200);
    assert!(request.number(0).ends_with("-000042"));
    request.move_to(0, "Call For Records");
    request.edit(json!({"receivedAt": "2026-06-01T09:00"})).expect(200);
    assert_eq!(request.date(0, "due")["day"]["iso"], "2026-07-14");

    let task = request.tasks(&rma)[1]["id"].as_str().unwrap().to_owned();
    rma.post(&format!("/engine-rest/task/{task}/claim"), json!({"userId": "milo@idir"})).expect(204);
    assert_eq!(request.file(0)["ministryAssignee"]["label"], "milo@idir");
    assert_eq!(request.history("/text").last().unwrap(), "Assigned to milo@idir at the ministry");
    request.post(0, "claim", json!({"side": "ministry"})).refused(409, "milo@idir has already claimed");
    rma.post(&format!("/engine-rest/task/{task}/unclaim"), json!({})).expect(204);
    assert_eq!(request.file(0)["ministryAssignee"]["label"], "HTH Ministry Team");
}

#[test]
fn an_instance_that_rma_starts_again_joins_the_same_case_and_resumes_its_files() {
    let (rma, user) = standalone();
    let intake = start(&rma, 42);
    open(&rma, &intake, &[HEALTH_FILE, FORESTS_FILE]);
    for file in [HEALTH_FILE, FORESTS_FILE] {
        report(&rma, "foi-iao-open-complete", file, "Closed").expect(204);
    }
    while let Some(timer) =
        each(&rma.get("/engine-rest/job?processDefinitionKey=foi-request-processing").expect(200), "/id").first()
    {
        rma.post(&format!("/engine-rest/job/{timer}/execute"), json!({})).expect(204);
    }
    assert!(search(&rma, "foi-request", "id", 42).is_empty());

    open(&rma, &start(&rma, 42), &[HEALTH_FILE, FORESTS_FILE]);
    report(&rma, "foi-iao-reopen", FORESTS_FILE, "Open").expect(204);
    let request = Request::found(&user, "42");
    assert_eq!(queue(&user, "status=any")["total"], 2);
    assert_eq!(request.instances().len(), 4);
    assert_eq!(each(&request.get("")["files"], "/state"), ["Closed", "Open"]);
    assert_eq!(each(&request.tasks(&rma), "/name"), [FORESTS_FILE]);
}

#[test]
fn the_desks_own_requests_are_never_taken_for_rmas() {
    let (rma, user) = standalone();
    let own = Request::enter(&user, json!({}));
    send(&rma, "foi-intake-complete", None, json!({"id": 1, "status": "Closed"})).expect(400);
    own.act(0, "open", json!({"ministries": ["HTH"]})).expect(200);
    assert!(search(&rma, "foi-request", "id", 1).is_empty());
    assert!(search(&rma, "foi-request-processing", "foiRequestID", 1).is_empty());
    let number = own.number(0);
    report(&rma, "foi-iao-open-complete", &number, "Closed").expect(400);

    open(&rma, &start(&rma, 1), &[&number]);
    report(&rma, "foi-iao-open-complete", &number, "Call For Records").expect(204);
    let claim = json!({"assignedTo": {"type": "String", "value": "ada@idir"}});
    let claim = json!({"messageName": "foi-iao-assignment", "processInstanceId": number, "processVariables": claim});
    rma.post("/engine-rest/message", claim).expect(204);
    own.move_to(0, "Peer Review");

    let rows = &queue(&user, "sort=state")["rows"];
    assert_eq!(each(rows, "/number"), [number.clone(), number]);
    assert_eq!(each(rows, "/state"), ["Call For Records", "Peer Review"]);
    assert_eq!(json!([rows[0]["adopted"], rows[0]["assignee"]["label"]]), json!([true, "ada@idir"]));
    assert_ne!(rows[1]["assignee"]["label"], "ada@idir");
}

#[test]
fn the_payments_of_an_adopted_request_follow_its_messages_with_the_amount_unknown() {
    let (rma, user) = standalone();
    open(&rma, &start(&rma, 42), &[HEALTH_FILE]);
    report(&rma, "foi-iao-open-complete", HEALTH_FILE, "Call For Records").expect(204);
    let request = Request::found(&user, HEALTH_FILE);
    let details =
        |status| json!({"id": HEALTH_FILE, "status": status, "ministryRequestID": 101, "axisRequestId": HEALTH_FILE});
    let hold = || {
        let terms = json!({"issync": false, "isofflinepayment": false, "paymentExpiryDate": "2300-01-08"});
        send(&rma, "foi-iao-complete", None, merged(details("On Hold"), terms)).expect(204);
    };
    let manage = |outcome: &str, status| {
        let details = merged(details(status), json!({"nextStateName": (outcome == "PAID").then_some(status)}));
        let variables =
            json!({"foiRequestMetaData": {"value": details.to_string()}, "paymentstatus": {"value": outcome}});
        let keys = json!({"axisRequestId": {"type": "String", "value": HEALTH_FILE}});
        let message =
            json!({"messageName": "foi-manage-payment", "correlationKeys": keys, "processVariables": variables});
        rma.post("/engine-rest/message", message).expect(204);
    };

    hold();
    let payment = request.payment();
    assert_eq!(
        json!([payment["state"], payment["amount"], payment["expires"]["iso"]]),
        json!(["awaiting", null, "2300-01-08"])
    );
    assert!(request.get("/letters")[0]["statusText"].as_str().unwrap().contains("gave no amount"));
    manage("CANCELLED", "On Hold");
    hold();
    manage("PAID", "Call For Records");
    assert_eq!(
        json!([request.payments(), request.file(0)["state"]]),
        json!([["Cancelled", "Paid"], "Call For Records"])
    );
    let history = request.history("/text");
    let payments: Vec<_> = history.iter().filter(|text| text.contains("pa")).collect();
    let asked = "Asked the applicant for the payment, due JAN 08 2300";
    assert_eq!(
        payments,
        [asked, "Cancelled the payment. Another system withdrew it", asked, "The applicant paid the fee"]
    );
    assert!(!history.iter().any(|text| text.starts_with("Received the message")), "{history:?}");
}
