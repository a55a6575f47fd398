//! A malformed message gets a 400 that names the cause, and changes nothing.

use serde_json::{Value, json};

use crate::engine::Engine;
use crate::shapes::*;

#[track_caller]
fn assert_refused(engine: &Engine, message: Value, cause: &str) {
    let reason = engine.refuse(message);
    // The reason may go on to quote the model's condition, which names every field.
    let words = reason.split(" (at '").next().unwrap();
    assert!(words.contains(cause), "expected {cause:?} in: {reason}");
}

/// Sends `message` with each kind of metadata that no step could use.
fn assert_unreadable_metadata_is_refused(engine: &Engine, message: &Value) {
    for (variables, cause) in [
        (json!({}), "foiRequestMetaData"),
        (json!({"foiRequestMetaData": {"value": null}}), "foiRequestMetaData"),
        (json!({"foiRequestMetaData": {"value": "{'status': 'Closed'}"}}), "JSON"),
        (json!({"foiRequestMetaData": {"value": "{}"}}), "status"),
        (json!({"foiRequestMetaData": {"value": r#"{"status": null}"#}}), "status"),
        (json!({"foiRequestMetaData": {"value": r#"{"status": 5}"#}}), "status"),
    ] {
        assert_refused(engine, with(message.clone(), json!({"processVariables": variables})), cause);
    }
}

#[test]
fn intake_refuses_metadata_that_gives_no_state() {
    let engine = Engine::new();
    let intake = engine.start();
    for state in ["Peer Review", "Closed"] {
        let message = intake_complete(&intake, &intake_state(state));
        engine.deliver(message.clone());
        assert_unreadable_metadata_is_refused(&engine, &message);
    }
}

#[test]
fn a_file_refuses_metadata_that_gives_no_state() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    let metadata = transition(FORESTS, "Open", "Closed");
    for name in COMPLETE_MESSAGES.into_iter().chain(["foi-iao-correnspodence"]) {
        assert_unreadable_metadata_is_refused(&engine, &keyed(name, &request.ministries, &metadata));
    }
    request.close(FORESTS);
    assert_unreadable_metadata_is_refused(&engine, &unkeyed("foi-iao-reopen", &request.ministries, &metadata));
}

#[test]
fn opening_needs_a_request_id_and_distinct_file_numbers() {
    let engine = Engine::new();
    let intake = engine.start();
    let valid = || opening([ministry(FORESTS)]);
    for (metadata, cause) in [
        (intake_state("Open"), "ministries"),
        (with(valid(), json!({"ministries": null})), "ministries"),
        (opening([]), "ministries"),
        (opening([json!({"id": 101})]), "filenumber"),
        (opening([ministry(FORESTS), json!({"id": 102})]), "filenumber"),
        (opening([ministry(FORESTS), ministry(FORESTS)]), FORESTS),
        (with(valid(), json!({"id": "seven"})), "seven"),
        (with(valid(), json!({"id": null})), "FOI request id"),
        (with(valid(), json!({"id": 4_294_967_303_u64})), "32 bits"),
    ] {
        assert_refused(&engine, intake_complete(&intake, &metadata), cause);
    }
}

#[test]
fn a_move_with_an_id_that_is_no_number_is_refused() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    let metadata = with(transition(FORESTS, "Open", "Closed"), json!({"ministryRequestID": "None"}));
    assert_refused(&engine, keyed("foi-iao-open-complete", &request.ministries, &metadata), "None");
}

#[test]
fn a_message_for_another_file_is_refused() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    let elsewhere = transition(HEALTH, "Open", "Closed");
    let keyed_elsewhere = keyed("foi-iao-open-complete", &request.ministries, &elsewhere);

    engine.refuse(unkeyed("foi-iao-reopen", &request.ministries, &elsewhere));
    engine.refuse(keyed_elsewhere.clone());
    engine.refuse(with(keyed_elsewhere, json!({"localCorrelationKeys": {"id": string(FORESTS)}})));
}

#[test]
fn an_assignment_must_name_a_person_or_null() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    let message = json!({"messageName": "foi-iao-open-assignment", "processInstanceId": request.ministries});
    assert_refused(&engine, message, "assignedTo");
}

#[test]
fn metadata_sent_as_a_local_variable_is_refused() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    let mut message = keyed("foi-iao-complete", &request.ministries, &transition(FORESTS, "Open", "Closed"));
    message["processVariablesLocal"] = message["processVariables"].take();
    assert_refused(&engine, message, "foiRequestMetaData");
}

#[test]
fn a_field_of_the_wrong_type_is_named() {
    let engine = Engine::new();
    for (name, details, cause) in [
        ("foi-intake-complete", json!({"id": "abc", "status": "Open"}), r#"its id, "abc", is not a whole number"#),
        ("foi-intake-complete", json!({"id": 1, "status": "Open", "ministries": [{"id": "abc"}]}), "ministries[0].id"),
        ("foi-iao-complete", json!({"status": "Consult", "ministryRequestID": "abc"}), "ministryRequestID"),
        ("foi-iao-complete", json!({"status": "Consult", "assignedministrygroup": ["x"]}), "assignedministrygroup"),
    ] {
        let variables = json!({"foiRequestMetaData": {"value": details.to_string()}});
        assert_refused(&engine, json!({"messageName": name, "processVariables": variables}), cause);
    }
}
