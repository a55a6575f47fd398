//! Closing, the pre-closure window and reopening.

use serde_json::json;

use crate::engine::{Engine, pair, task};
use crate::shapes::*;

fn closed_at_intake(engine: &Engine) -> String {
    let intake = engine.start();
    engine.deliver(intake_complete(&intake, &intake_state("Closed")));
    intake
}

/// The instance runs until the last of `days` more daily timers, and no longer.
#[track_caller]
fn assert_ends_after(engine: &Engine, instance: &str, days: usize) {
    engine.pass_days(instance, days - 1);
    assert!(engine.is_running(instance), "it ended early");
    engine.pass_days(instance, 1);
    assert!(!engine.is_running(instance), "it is still running");
}

#[test]
fn a_request_closed_at_intake_ends_on_the_fifth_daily_timer() {
    let engine = Engine::new();
    let intake = closed_at_intake(&engine);
    assert_eq!(engine.tasks(&intake), []);
    let due = engine.timers(&intake)[0]["dueDate"].to_string();
    assert!(due.contains("T22:00:00.000+0000"), "{due}");

    assert_ends_after(&engine, &intake, 5);
    assert_eq!(engine.find_intake(), None);
}

#[test]
fn reopening_at_intake_restores_the_task_and_a_whole_window() {
    let engine = Engine::new();
    let intake = closed_at_intake(&engine);
    engine.pass_days(&intake, 4);
    engine.deliver(claim("foi-intake-reopen", &intake, Some("bo.placeholder@idir")));
    assert_eq!(engine.tasks(&intake), [task("Intake Analyst", Some("Intake Team"), Some("bo.placeholder@idir"))]);
    assert_eq!(engine.timers(&intake).len(), 0);

    engine.deliver(intake_complete(&intake, &intake_state("Closed")));
    assert_ends_after(&engine, &intake, 5);
}

#[test]
fn closing_again_at_intake_keeps_the_count() {
    let engine = Engine::new();
    let intake = closed_at_intake(&engine);
    engine.pass_days(&intake, 3);
    engine.deliver(intake_complete(&intake, &intake_state("Closed")));
    assert_ends_after(&engine, &intake, 2);
}

#[test]
fn a_request_closed_at_intake_can_return_to_an_earlier_state() {
    let engine = Engine::new();
    let intake = closed_at_intake(&engine);
    engine.deliver(intake_complete(&intake, &intake_state("Peer Review")));
    assert_eq!(engine.status(&intake).unwrap(), "Peer Review");
    assert_eq!(engine.tasks(&intake), [task("Intake Analyst", Some("Intake Team"), Some(ANALYST))]);
}

#[test]
fn reopening_after_the_intake_window_claims_the_task_of_the_new_instance() {
    let engine = Engine::new();
    engine.pass_days(&closed_at_intake(&engine), 5);
    let intake = engine.start();
    engine.deliver(claim("foi-intake-reopen", &intake, Some(ANALYST)));
    assert_eq!(engine.tasks(&intake), [task("Intake Analyst", Some("Intake Team"), Some(ANALYST))]);
}

#[test]
fn intake_ends_with_the_window_of_the_last_file() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    request.call_for_records(FORESTS);
    request.close(FORESTS);
    assert_eq!(request.status().unwrap(), "Closed");
    assert_ends_after(&engine, &request.ministries, 5);
    assert!(!engine.is_running(&request.intake));
}

#[test]
fn files_closed_on_the_same_day_each_get_five_days() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    request.close(FORESTS);
    request.close(HEALTH);
    assert_eq!(engine.timers(&request.ministries).len(), 2);
    assert_ends_after(&engine, &request.ministries, 5);
}

#[test]
fn a_file_can_be_reopened_after_its_window_while_a_sibling_is_open() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    request.close(FORESTS);
    engine.pass_days(&request.ministries, 5);
    assert_eq!(engine.timers(&request.ministries).len(), 0);

    request.reopen(FORESTS, "Open");
    assert_eq!(request.task_names(), [FORESTS, HEALTH]);

    request.close(HEALTH);
    engine.pass_days(&request.ministries, 5);
    assert_eq!(request.task_names(), [FORESTS]);
    request.close(FORESTS);
    assert_ends_after(&engine, &request.ministries, 5);
}

#[test]
fn one_of_two_closed_files_is_reopened_under_its_own_name() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    for file in [FORESTS, HEALTH] {
        request.call_for_records(file);
        request.close(file);
    }
    request.reopen(FORESTS, "Records Review");
    assert_eq!(request.task_names(), pair(FORESTS));
    assert_eq!(engine.timers(&request.ministries).len(), 1);
}

#[test]
fn a_reopening_may_carry_the_file_number_as_a_key() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    request.close(FORESTS);
    request.close(HEALTH);
    request.send("foi-iao-reopen", HEALTH, CALL_FOR_RECORDS);
    assert_eq!(request.task_names(), pair(HEALTH));
}

#[test]
fn reopening_restores_the_tasks_that_the_state_calls_for() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    let reopened_to = |state| {
        request.close(FORESTS);
        request.reopen(FORESTS, state);
        assert_eq!(request.status().unwrap(), state);
        request.task_names()
    };
    assert_eq!(reopened_to("Peer Review"), [FORESTS]);
    assert_eq!(reopened_to("Response"), pair(FORESTS));
    assert_eq!(reopened_to("Peer Review"), pair(FORESTS));
    assert_eq!(reopened_to("Open"), [FORESTS]);
}

#[test]
fn a_closed_file_refuses_everything_but_a_reopening_or_a_replay() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    request.close(FORESTS);
    for name in COMPLETE_MESSAGES {
        engine.refuse(keyed(name, &request.ministries, &transition(FORESTS, "Closed", "Response")));
        engine.refuse(keyed(name, &request.ministries, &json!({"id": FORESTS, "status": "Response"})));
    }
    engine.refuse(keyed("foi-iao-correnspodence", &request.ministries, &fee_letter(FORESTS, "Closed")));
    engine.refuse(file_claim("foi-iao-assignment", FORESTS, IAO_TEAM, Some(ANALYST)));
}

#[test]
fn a_replayed_move_reopens_a_closed_file() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    for name in COMPLETE_MESSAGES {
        request.close(FORESTS);
        engine.deliver(keyed(name, &request.ministries, &replayed(transition(FORESTS, "Closed", "Consult"))));
        assert_eq!(request.task_names(), pair(FORESTS), "{name}");
    }
}

#[test]
fn a_replayed_closing_does_not_restart_the_window() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    let replay = |file| {
        engine.deliver(keyed("foi-iao-complete", &request.ministries, &replayed(transition(file, "Open", "Closed"))));
    };
    request.close(FORESTS);
    engine.pass_days(&request.ministries, 5);
    replay(FORESTS);
    assert_eq!(engine.timers(&request.ministries).len(), 0);

    request.close(HEALTH);
    engine.pass_days(&request.ministries, 3);
    replay(HEALTH);
    assert_ends_after(&engine, &request.ministries, 2);
}
