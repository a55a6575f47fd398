//! The five calls that RMA makes, with Camunda's statuses and error bodies.

use laneway_test_support::Reply;
use serde_json::{Value, json};

use crate::engine::{Engine, START};
use crate::shapes::*;

#[track_caller]
fn assert_error(reply: Reply, (status, kind): (u16, &str), cause: &str) {
    let body = reply.refused(status, cause);
    assert_eq!(body["type"], kind);
    assert!(body.get("code").is_some(), "{body}");
}

#[test]
fn start_answers_with_a_lower_case_uuid_and_coerces_the_id() {
    let engine = Engine::new();
    let instance = engine.post(START, start(None, None)).expect(200);
    assert_eq!(instance["ended"], false);

    let id = instance["id"].as_str().unwrap();
    assert_eq!(id.split('-').map(str::len).collect::<Vec<_>>(), [8, 4, 4, 4, 12]);
    assert!(id.chars().all(|c| matches!(c, '0'..='9' | 'a'..='f' | '-')), "{id}");
    assert_eq!(engine.variables(id)["id"], json!({"type": "Integer", "value": RAW_REQUEST, "valueInfo": {}}));
}

#[test]
fn start_refuses_a_bad_variable_and_an_unknown_key() {
    let engine = Engine::new();
    let bad = json!({"variables": {"id": {"type": "Integer", "value": "forty-two"}}});
    assert_error(engine.post(START, bad), (400, "InvalidRequestException"), "forty-two");
    let unknown = engine.post("/process-definition/key/foi-requests/start", start(None, None));
    assert_error(unknown, (404, "RestException"), "foi-requests");
    assert_eq!(engine.read("/process-instance/count"), json!({"count": 0}));
}

#[test]
fn search_matches_by_key_value_and_type() {
    let engine = Engine::new();
    let intake = engine.start();
    engine.start_with(json!({"variables": {"id": {"type": "Integer", "value": "43"}}}));
    let hits = |key, id: Value| {
        let found = engine.post("/process-instance", search(key, &[("id", id)])).expect(200);
        found.as_array().unwrap().iter().map(|instance| instance["id"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(hits("foi-request", json!(42)), [intake]);
    assert_eq!(hits("foi-request", json!("42")), [""; 0]);
    assert_eq!(hits("foi-request", json!(44)), [""; 0]);
    assert_eq!(hits("foi-request-processing", json!(42)), [""; 0]);
}

#[test]
fn the_ministries_instance_has_the_variables_that_rma_searches_by() {
    for id in [json!(FOI_REQUEST), json!(FOI_REQUEST.to_string())] {
        let engine = Engine::new();
        let intake = engine.start();
        let ministries = engine.open_with(&intake, &with(opening([ministry(FORESTS)]), json!({"id": id})));
        let variables = engine.variables(&ministries);
        let typed = |name: &str| json!([variables[name]["type"], variables[name]["value"]]);
        assert_eq!(typed("foiRequestID"), json!(["Integer", FOI_REQUEST]));
        assert_eq!(typed("rawRequestID"), json!(["Integer", RAW_REQUEST]));
        assert_eq!(typed("rawRequestPID"), json!(["String", intake]));
        assert_eq!(engine.find_ministries("another-instance"), None);
    }
}

#[test]
fn status_is_absent_until_a_file_leaves_open_and_then_a_string() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    assert_eq!(engine.variables(&request.ministries).get("status"), None);
    request.call_for_records(FORESTS);
    let expected = json!({"type": "String", "value": CALL_FOR_RECORDS, "valueInfo": {}});
    assert_eq!(engine.variables(&request.ministries)["status"], expected);
}

#[test]
fn an_instance_reads_until_it_ends() {
    let engine = Engine::new();
    let intake = engine.start();
    let path = format!("/process-instance/{intake}");
    assert_eq!(engine.read(&path)["id"], intake);

    engine.deliver(intake_complete(&intake, &intake_state("Closed")));
    engine.pass_days(&intake, 5);
    assert_error(engine.get(&path), (404, "InvalidRequestException"), &intake);
    assert_error(engine.get(&format!("{path}/variables")), (500, "NullValueException"), &intake);
}

#[test]
fn the_text_none_is_no_instance() {
    let engine = Engine::new();
    assert_error(engine.get("/process-instance/None"), (404, "InvalidRequestException"), "None");
    assert_error(engine.get("/process-instance/None/variables"), (500, "NullValueException"), "None");
}

#[test]
fn a_message_needs_a_name_and_exactly_one_match() {
    let engine = Engine::new();
    let anywhere = with(claim("foi-intake-assignment", "", Some(ANALYST)), json!({"processInstanceId": null}));
    assert_error(engine.post("/message", anywhere.clone()), (400, "RestException"), "foi-intake-assignment");

    let intake = engine.start();
    assert_eq!(engine.post("/message", anywhere.clone()).expect(204), Value::Null);
    let nameless = json!({"processInstanceId": intake});
    assert_error(engine.post("/message", nameless), (400, "InvalidRequestException"), "name");

    engine.start_with(json!({"variables": {"id": {"type": "Integer", "value": "43"}}}));
    assert_error(engine.post("/message", anywhere), (400, "RestException"), "foi-intake-assignment");
}

#[test]
fn a_call_with_a_wrong_token_is_unauthorized() {
    let engine = Engine::new();
    engine.post_with_token(START, "not-the-token", start(None, None)).expect(401);
    assert_eq!(engine.find_intake(), None);
}
