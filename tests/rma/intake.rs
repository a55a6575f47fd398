//! The intake messages.

use serde_json::{Value, json};

use crate::engine::{Engine, task};
use crate::shapes::*;

const INTAKE: &str = "Intake Analyst";

#[test]
fn a_new_request_waits_for_the_intake_team() {
    let engine = Engine::new();
    assert_eq!(engine.tasks(&engine.start()), [task(INTAKE, Some("Intake Team"), None)]);
}

#[test]
fn a_new_request_goes_to_the_group_and_person_that_it_names() {
    let engine = Engine::new();
    let intake = engine.start_with(start(Some(IAO_TEAM), Some(ANALYST)));
    assert_eq!(engine.tasks(&intake), [task(INTAKE, Some(IAO_TEAM), Some(ANALYST))]);
}

#[test]
fn a_request_starts_with_only_an_untyped_id() {
    let engine = Engine::new();
    let intake = engine.start_with(json!({"variables": {"id": {"value": RAW_REQUEST}}}));
    assert_eq!(engine.tasks(&intake), [task(INTAKE, Some("Intake Team"), None)]);
    assert_eq!(engine.find_intake(), Some(intake));
}

#[test]
fn an_assignment_claims_reassigns_and_releases_the_same_task() {
    let engine = Engine::new();
    let intake = engine.start();
    let id = engine.task_id(&intake, INTAKE);
    for person in [Some(ANALYST), Some(ANALYST), Some("bo.placeholder@idir"), None] {
        engine.deliver(claim("foi-intake-assignment", &intake, person));
        assert_eq!(engine.tasks(&intake), [task(INTAKE, Some("Intake Team"), person)]);
    }
    assert_eq!(engine.task_id(&intake, INTAKE), id);
    assert_eq!(engine.status(&intake).unwrap(), "Intake in Progress");
}

#[test]
fn every_intake_state_is_recorded_and_keeps_the_task_open() {
    let engine = Engine::new();
    let intake = engine.start();
    let id = engine.task_id(&intake, INTAKE);
    for state in ["Peer Review", "App Fee Owing", "Section 5 Pending", "On Hold - Other", "Unopened", "Redirect"] {
        engine.deliver(intake_complete(&intake, &intake_state(state)));
        assert_eq!(engine.status(&intake).unwrap(), state);
        assert_eq!(engine.task_id(&intake, INTAKE), id, "after {state}");
    }
}

#[test]
fn a_repeated_state_carries_a_reassignment() {
    let engine = Engine::new();
    let intake = engine.start();
    engine.deliver(intake_complete(&intake, &intake_state("Peer Review")));
    let reassigned = with(intake_state("Peer Review"), json!({"assignedGroup": IAO_TEAM, "assignedTo": null}));
    engine.deliver(intake_complete(&intake, &reassigned));
    assert_eq!(engine.tasks(&intake), [task(INTAKE, Some(IAO_TEAM), None)]);
}

#[test]
fn a_state_that_names_nobody_keeps_the_holder() {
    let engine = Engine::new();
    let intake = engine.start_with(start(Some(IAO_TEAM), Some("bo.placeholder@idir")));
    engine.on_task(&intake, INTAKE, "assignee", json!({"userId": ANALYST}));
    engine.deliver(intake_complete(&intake, &json!({"id": RAW_REQUEST, "status": "Redirect"})));
    assert_eq!(engine.tasks(&intake), [task(INTAKE, Some(IAO_TEAM), Some(ANALYST))]);
}

#[test]
fn a_redirected_request_can_be_claimed_closed_and_opened() {
    let engine = Engine::new();
    let intake = engine.start();
    let redirect = || engine.deliver(intake_complete(&intake, &intake_state("Redirect")));

    redirect();
    engine.deliver(claim("foi-intake-assignment", &intake, Some("bo.placeholder@idir")));
    assert_eq!(engine.tasks(&intake), [task(INTAKE, Some("Intake Team"), Some("bo.placeholder@idir"))]);

    redirect();
    engine.deliver(intake_complete(&intake, &intake_state("Closed")));
    assert_eq!(engine.tasks(&intake), []);

    redirect();
    let ministries = engine.open_with(&intake, &opening([ministry(FORESTS)]));
    assert_eq!(engine.task_names(&ministries), [FORESTS]);
}

#[test]
fn opening_ends_the_intake_task_and_keeps_the_instance_searchable() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    assert_eq!(engine.tasks(&request.intake), []);
    assert_eq!(engine.find_intake().as_ref(), Some(&request.intake));
    assert_eq!(
        engine.tasks(&request.ministries),
        [task(FORESTS, Some(IAO_TEAM), Some(ANALYST)), task(HEALTH, Some(IAO_TEAM), Some(ANALYST))]
    );
}

#[test]
fn a_request_is_opened_only_once() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    engine.refuse(intake_complete(&request.intake, &opening([ministry(HEALTH)])));
    engine.refuse(claim("foi-intake-assignment", &request.intake, Some(ANALYST)));
}

#[test]
fn an_apostrophe_in_the_metadata_is_read_as_sent() {
    let engine = Engine::new();
    let intake = engine.start();
    let person = "o'example@idir";
    let named = |metadata: Value| with(metadata, json!({"assignedTo": person}));

    engine.deliver(intake_complete(&intake, &named(intake_state("Peer Review"))));
    assert_eq!(engine.tasks(&intake), [task(INTAKE, Some("Intake Team"), Some(person))]);

    let ministries = engine.open_with(&intake, &named(opening([ministry(FORESTS)])));
    engine.deliver(keyed("foi-iao-open-complete", &ministries, &named(transition(FORESTS, "Open", CALL_FOR_RECORDS))));
    assert_eq!(engine.tasks(&ministries)[0], task(&format!("{FORESTS} IAO"), Some(IAO_TEAM), Some(person)));
}

#[test]
fn a_name_that_looks_like_an_expression_stays_text() {
    let engine = Engine::new();
    let intake = engine.start_with(start(None, Some("${1 + 1}")));
    assert_eq!(engine.tasks(&intake), [task(INTAKE, Some("Intake Team"), Some("${1 + 1}"))]);
}

#[test]
fn an_intake_task_completed_by_hand_comes_back_to_its_holder() {
    let engine = Engine::new();
    let intake = engine.start();
    engine.on_task(&intake, INTAKE, "claim", json!({"userId": ANALYST}));
    engine.on_task(&intake, INTAKE, "complete", json!({}));
    assert_eq!(engine.tasks(&intake), [task(INTAKE, Some("Intake Team"), Some(ANALYST))]);

    engine.open_with(&intake, &opening([ministry(FORESTS)]));
    assert_eq!(engine.tasks(&intake), []);
}
