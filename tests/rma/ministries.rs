//! The messages that move an opened file.

use serde_json::{Value, json};

use crate::engine::{Engine, pair, task};
use crate::shapes::*;

#[test]
fn call_for_records_replaces_the_open_task_with_the_pair() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    let called = with(transition(FORESTS, "Open", CALL_FOR_RECORDS), json!({"assignedministrygroup": FORESTS_TEAM}));
    engine.deliver(keyed("foi-iao-open-complete", &request.ministries, &called));

    let [iao, coordinator] = pair(FORESTS);
    assert_eq!(
        engine.tasks(&request.ministries),
        [
            task(&iao, Some(IAO_TEAM), Some(ANALYST)),
            task(&coordinator, Some(FORESTS_TEAM), None),
            task(HEALTH, Some(IAO_TEAM), Some(ANALYST)),
        ]
    );
}

#[test]
fn the_same_pair_stays_open_through_every_later_state() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    request.call_for_records(FORESTS);
    let ids = || pair(FORESTS).map(|name| engine.task_id(&request.ministries, &name));
    let first = ids();
    for (name, state) in [
        ("foi-ministry-complete", "Fee Estimate"),
        ("foi-iao-complete", "On Hold"),
        ("foi-iao-complete", CALL_FOR_RECORDS),
        ("foi-ministry-complete", "Harms Assessment"),
        ("foi-iao-complete", "On Hold - Other"),
        ("foi-ministry-complete", "Records Review"),
        ("foi-iao-complete", "Peer Review"),
        ("foi-iao-complete", "Ministry Sign Off"),
        ("foi-ministry-complete", "Response"),
    ] {
        request.send(name, FORESTS, state);
        assert_eq!(request.status().unwrap(), state);
        assert_eq!(ids(), first, "after {state}");
    }
}

#[test]
fn the_open_task_stays_through_the_states_before_call_for_records() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    let id = engine.task_id(&request.ministries, FORESTS);
    for state in ["Peer Review", "On Hold - Other", "App Fee Owing", "Section 5 Pending", "Redirect", "Open"] {
        request.send("foi-iao-open-complete", FORESTS, state);
        assert_eq!(engine.task_id(&request.ministries, FORESTS), id, "after {state}");
        assert_eq!(request.file_variable(FORESTS, "fileStatus"), state);
        assert_eq!(request.status(), None, "RMA reads a missing status as still Open");
    }
}

#[test]
fn every_complete_message_is_accepted_in_every_open_phase() {
    for name in COMPLETE_MESSAGES {
        let engine = Engine::new();
        let request = engine.open(&[FORESTS]);
        request.send(name, FORESTS, "Peer Review");
        assert_eq!(request.task_names(), [FORESTS], "{name}");
        request.send(name, FORESTS, CALL_FOR_RECORDS);
        assert_eq!(request.task_names(), pair(FORESTS), "{name}");
        request.send(name, FORESTS, "Closed");
        assert_eq!(engine.tasks(&request.ministries), [], "{name}");
    }
}

#[test]
fn going_back_to_open_and_calling_for_records_again_is_an_ordinary_move() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    request.call_for_records(FORESTS);
    request.send("foi-iao-complete", FORESTS, "Open");
    assert_eq!(request.status().unwrap(), "Open");
    request.call_for_records(FORESTS);
    assert_eq!(request.status().unwrap(), CALL_FOR_RECORDS);
    assert_eq!(request.task_names(), pair(FORESTS));
}

#[test]
fn a_consultation_goes_from_open_straight_to_the_ministry() {
    let engine = Engine::new();
    let file = "FOR-2026-000042-CON";
    let request = engine.open(&[file]);
    request.send("foi-iao-open-complete", file, "Harms Assessment");
    assert_eq!(request.task_names(), pair(file));
}

#[test]
fn a_fee_letter_is_recorded_on_its_own_file() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    request.call_for_records(FORESTS);
    engine.deliver(keyed("foi-iao-correnspodence", &request.ministries, &fee_letter(FORESTS, "On Hold")));

    assert_eq!(request.status().unwrap(), "On Hold");
    for (name, value) in [
        ("templateName", json!("PAYONLINE")),
        ("applicantCorrespondenceId", json!(9)),
        ("paymentExpiryDate", json!("2026-11-03")),
    ] {
        assert_eq!(request.file_variable(FORESTS, name), value);
        assert_eq!(request.file_variable(HEALTH, name), Value::Null);
    }
}

#[test]
fn each_file_keeps_its_own_state_and_ids() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    request.call_for_records(FORESTS);
    request.send("foi-iao-open-complete", HEALTH, "Peer Review");

    assert_eq!(request.status().unwrap(), "Peer Review");
    for (file, state) in [(FORESTS, CALL_FOR_RECORDS), (HEALTH, "Peer Review")] {
        assert_eq!(request.file_variable(file, "fileStatus"), state);
        assert_eq!(request.file_variable(file, "axisRequestId"), file);
        assert_eq!(request.file_variable(file, "ministryRequestID"), ministry_request_id(file));
    }
}

#[test]
fn the_update_after_a_payment_keeps_the_ids_and_the_variables_still_read() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    request.call_for_records(FORESTS);
    request.send("foi-iao-complete", FORESTS, "On Hold");

    // It has no instance id and no axisRequestId, and its ids come from a URL.
    let paid = json!({
        "id": FORESTS, "status": CALL_FOR_RECORDS, "assignedGroup": IAO_TEAM, "assignedTo": ANALYST,
        "assignedministrygroup": null, "ministryRequestID": "101", "foiRequestID": "7",
        "nextStateName": CALL_FOR_RECORDS,
    });
    engine.deliver(with(keyed("foi-iao-complete", "", &paid), json!({"processInstanceId": null})));

    assert_eq!(request.status().unwrap(), CALL_FOR_RECORDS);
    assert_eq!(request.file_variable(FORESTS, "axisRequestId"), FORESTS);
    assert_eq!(request.file_variable(FORESTS, "ministryRequestID"), 101);
}

#[test]
fn a_move_with_no_key_finds_its_file_by_the_metadata() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    let metadata = transition(HEALTH, "Open", "Closed");
    engine.deliver(unkeyed("foi-iao-open-complete", &request.ministries, &metadata));
    assert_eq!(request.task_names(), [FORESTS]);
}

#[test]
fn each_file_starts_in_the_state_and_hands_that_its_entry_gives() {
    let engine = Engine::new();
    let reviewed = json!({
        "status": "Records Review", "assignedgroup": "Resource Team", "assignedto": null,
        "assignedministrygroup": FORESTS_TEAM, "assignedministryperson": COORDINATOR,
    });
    let entries =
        [with(replayed_ministry(FORESTS), reviewed), with(replayed_ministry(HEALTH), json!({"status": "Closed"}))];
    let ministries = engine.open_with(&engine.start(), &opening(entries));

    let [iao, coordinator] = pair(FORESTS);
    assert_eq!(
        engine.tasks(&ministries),
        [task(&iao, Some("Resource Team"), None), task(&coordinator, Some(FORESTS_TEAM), Some(COORDINATOR))]
    );
    assert_eq!(engine.timers(&ministries).len(), 1);
}

#[test]
fn tasks_completed_by_hand_come_back_and_the_file_still_closes() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    let complete_all_by_hand = || {
        let before = engine.tasks(&request.ministries);
        for name in request.task_names() {
            engine.on_task(&request.ministries, &name, "complete", json!({}));
        }
        assert_eq!(engine.tasks(&request.ministries), before);
    };
    complete_all_by_hand();
    assert_eq!(request.status(), None);
    request.call_for_records(FORESTS);
    complete_all_by_hand();
    request.close(FORESTS);
    assert_eq!(engine.tasks(&request.ministries), []);
}
