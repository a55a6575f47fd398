//! Whole life cycles, with RMA's reconciliation before every message.

use crate::backend::Backend;
use crate::engine::{Engine, pair};
use crate::shapes::*;

const TO_RESPONSE: [&str; 4] = [CALL_FOR_RECORDS, "Records Review", "Ministry Sign Off", "Response"];

#[test]
fn one_file_goes_from_open_to_its_end_with_no_replay() {
    let engine = Engine::new();
    let mut rma = Backend::opened(&engine, &[FORESTS]);
    let instance = rma.ministries.clone();
    rma.work(FORESTS, &["Peer Review", CALL_FOR_RECORDS, "Open", CALL_FOR_RECORDS, "Fee Estimate", "On Hold"]);
    rma.work(FORESTS, &TO_RESPONSE);
    rma.work(FORESTS, &["Closed", "Response", "Closed"]);
    rma.sync(FORESTS);

    assert_eq!(rma.replays, [""; 0]);
    assert_eq!(rma.ministries, instance);
    engine.pass_days(&instance, 5);
    assert_eq!(engine.find_intake(), None);
}

#[test]
fn two_files_worked_in_turn_keep_their_own_tasks() {
    let engine = Engine::new();
    let mut rma = Backend::opened(&engine, &[FORESTS, HEALTH]);
    rma.work(FORESTS, &[CALL_FOR_RECORDS, "Fee Estimate"]);
    rma.work(HEALTH, &["Peer Review"]);
    rma.work(FORESTS, &["On Hold"]);
    assert_eq!(engine.task_names(&rma.ministries), [&pair(FORESTS)[..], &[HEALTH.into()]].concat());

    for state in TO_RESPONSE {
        rma.work(HEALTH, &[state]);
        rma.work(FORESTS, &[state]);
        assert_eq!(engine.task_names(&rma.ministries), [pair(FORESTS), pair(HEALTH)].concat(), "at {state}");
    }

    rma.work(FORESTS, &["Closed"]);
    rma.work(HEALTH, &["Closed"]);
    rma.work(FORESTS, &["Response"]);
    rma.sync(HEALTH);
    assert_eq!(engine.task_names(&rma.ministries), pair(FORESTS));

    rma.work(FORESTS, &["Closed"]);
    engine.pass_days(&rma.ministries, 5);
    assert_eq!(engine.find_intake(), None);
}

#[test]
fn saving_an_open_file_does_not_reopen_its_closed_sibling() {
    let engine = Engine::new();
    let mut rma = Backend::opened(&engine, &[FORESTS, HEALTH]);
    rma.work(HEALTH, &[CALL_FOR_RECORDS, "Records Review"]);
    rma.work(FORESTS, &["Closed"]);
    rma.replays.clear();

    rma.sync(HEALTH);
    assert_eq!(rma.replays, ["foi-iao-reopen: Records Review"]);
    assert_eq!(engine.task_names(&rma.ministries), pair(HEALTH));
    assert_eq!(engine.status(&rma.ministries).unwrap(), "Records Review");
}

#[test]
fn a_request_that_the_engine_never_heard_of_is_caught_up() {
    let engine = Engine::new();
    let mut rma = Backend::unheard(&engine, &[FORESTS, HEALTH]);
    rma.lose(HEALTH, CALL_FOR_RECORDS);
    rma.lose(HEALTH, "Records Review");
    rma.work(HEALTH, &["Consult"]);

    assert_eq!(rma.replays, ["foi-iao-open-complete: Call For Records", "foi-ministry-complete: Records Review"]);
    assert_eq!(engine.task_names(&rma.ministries), [&[FORESTS.into()], &pair(HEALTH)[..]].concat());
    assert_eq!(engine.status(&rma.ministries).unwrap(), "Consult");
}

#[test]
fn a_lost_call_for_records_is_made_good_when_a_sibling_is_ahead() {
    let engine = Engine::new();
    let mut rma = Backend::opened(&engine, &[FORESTS, HEALTH]);
    rma.work(FORESTS, &[CALL_FOR_RECORDS]);
    rma.lose(HEALTH, CALL_FOR_RECORDS);
    rma.work(HEALTH, &["Deduplication"]);
    assert_eq!(engine.task_names(&rma.ministries), [pair(FORESTS), pair(HEALTH)].concat());
}

#[test]
fn a_lost_closing_is_made_good_by_a_sync() {
    let engine = Engine::new();
    let mut rma = Backend::opened(&engine, &[FORESTS]);
    rma.work(FORESTS, &TO_RESPONSE);
    rma.lose(FORESTS, "Closed");
    rma.sync(FORESTS);
    assert_eq!(engine.tasks(&rma.ministries), []);
    assert_eq!(engine.timers(&rma.ministries).len(), 1);
}

#[test]
fn a_lost_reopening_is_made_good_by_the_next_move() {
    let engine = Engine::new();
    let mut rma = Backend::opened(&engine, &[FORESTS, HEALTH]);
    rma.work(FORESTS, &[CALL_FOR_RECORDS, "Records Review", "Closed"]);
    rma.work(HEALTH, &[CALL_FOR_RECORDS]);
    rma.lose(FORESTS, "Records Review");
    rma.replays.clear();

    rma.work(FORESTS, &["Consult"]);
    assert_eq!(rma.replays, ["foi-ministry-complete: Records Review"]);
    assert_eq!(engine.task_names(&rma.ministries), [pair(FORESTS), pair(HEALTH)].concat());
}

#[test]
fn a_file_reopened_after_its_window_rejoins_its_open_sibling() {
    let engine = Engine::new();
    let mut rma = Backend::opened(&engine, &[FORESTS, HEALTH]);
    let instance = rma.ministries.clone();
    rma.work(FORESTS, &[CALL_FOR_RECORDS, "Closed"]);
    engine.pass_days(&instance, 5);
    rma.work(HEALTH, &[CALL_FOR_RECORDS]);

    rma.work(FORESTS, &[CALL_FOR_RECORDS]);
    assert_eq!(rma.ministries, instance);
    assert_eq!(engine.task_names(&instance), [pair(FORESTS), pair(HEALTH)].concat());
}

#[test]
fn a_file_reopened_after_the_request_ended_gets_new_instances() {
    let engine = Engine::new();
    let mut rma = Backend::opened(&engine, &[FORESTS, HEALTH]);
    let ended = rma.ministries.clone();
    for file in [FORESTS, HEALTH] {
        rma.work(file, &TO_RESPONSE);
        rma.work(file, &["Closed"]);
    }
    engine.pass_days(&ended, 5);

    rma.work(FORESTS, &["Response"]);
    assert_ne!(rma.ministries, ended);
    assert_eq!(engine.status(&rma.ministries).unwrap(), "Response");
    assert_eq!(engine.task_names(&rma.ministries), pair(FORESTS), "the sibling stays closed");

    rma.work(FORESTS, &["Closed"]);
    engine.pass_days(&rma.ministries, 5);
    assert_eq!(engine.find_intake(), None);
}
