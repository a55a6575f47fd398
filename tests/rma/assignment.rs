//! Who holds the tasks of an opened file.

use serde_json::json;

use crate::engine::{Engine, pair, task};
use crate::shapes::*;

const OTHER: &str = "bo.placeholder@idir";

#[test]
fn an_assignment_by_file_number_moves_only_that_files_task() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    let untouched = || task(HEALTH, Some(IAO_TEAM), Some(ANALYST));

    engine.deliver(file_claim("foi-iao-open-assignment", FORESTS, "Resource Team", Some(OTHER)));
    assert_eq!(engine.tasks(&request.ministries), [task(FORESTS, Some("Resource Team"), Some(OTHER)), untouched()]);

    request.call_for_records(FORESTS);
    engine.deliver(file_claim("foi-iao-assignment", FORESTS, "Central Team", None));
    engine.deliver(file_claim("foi-ministry-assignment", FORESTS, FORESTS_TEAM, Some(COORDINATOR)));
    let [iao, coordinator] = pair(FORESTS);
    assert_eq!(
        engine.tasks(&request.ministries),
        [
            task(&iao, Some("Central Team"), None),
            task(&coordinator, Some(FORESTS_TEAM), Some(COORDINATOR)),
            untouched()
        ]
    );
}

#[test]
fn an_assignment_with_only_the_instance_and_the_person_keeps_the_group() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    engine.deliver(claim("foi-iao-open-assignment", &request.ministries, Some(OTHER)));
    assert_eq!(engine.tasks(&request.ministries), [task(FORESTS, Some(IAO_TEAM), Some(OTHER))]);

    request.call_for_records(FORESTS);
    engine.deliver(claim("foi-iao-assignment", &request.ministries, None));
    engine.deliver(claim("foi-ministry-assignment", &request.ministries, Some(COORDINATOR)));
    let [iao, coordinator] = pair(FORESTS);
    assert_eq!(
        engine.tasks(&request.ministries),
        [task(&iao, Some(IAO_TEAM), None), task(&coordinator, None, Some(COORDINATOR))]
    );
}

#[test]
fn an_assignment_may_give_the_file_number_in_place_of_the_instance() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    engine.deliver(claim("foi-iao-open-assignment", HEALTH, Some(OTHER)));
    assert_eq!(
        engine.tasks(&request.ministries),
        [task(FORESTS, Some(IAO_TEAM), Some(ANALYST)), task(HEALTH, Some(IAO_TEAM), Some(OTHER))]
    );
}

#[test]
fn with_several_files_an_assignment_must_say_which() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    let vague = claim("foi-iao-open-assignment", &request.ministries, None);

    let mut named = vague.clone();
    named["processVariables"]["filenumber"] = string(HEALTH);
    engine.deliver(named);
    assert_eq!(
        engine.tasks(&request.ministries),
        [task(FORESTS, Some(IAO_TEAM), Some(ANALYST)), task(HEALTH, Some(IAO_TEAM), None)]
    );

    engine.refuse(vague);
}

#[test]
fn the_assignment_with_shifted_arguments_is_unauthorized_and_changes_nothing() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    // RMA sends the message's name as the token, the user as the name and the group as the user.
    let shifted = claim(OTHER, FORESTS, Some("Resource Team"));
    for path in ["/message", ""] {
        engine.post_with_token(path, "foi-iao-open-assignment", shifted.clone()).expect(401);
    }
    assert_eq!(engine.tasks(&request.ministries), [task(FORESTS, Some(IAO_TEAM), Some(ANALYST))]);
}

#[test]
fn the_names_in_a_move_or_a_reopening_never_assign_a_task() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    let crossed = |state| {
        with(transition(FORESTS, "Open", state), json!({"assignedGroup": FORESTS_TEAM, "assignedTo": COORDINATOR}))
    };
    let [iao, coordinator] = pair(FORESTS);
    let expected = [task(&iao, Some(IAO_TEAM), Some(ANALYST)), task(&coordinator, None, None)];

    for name in COMPLETE_MESSAGES {
        engine.deliver(keyed(name, &request.ministries, &crossed(CALL_FOR_RECORDS)));
        assert_eq!(engine.tasks(&request.ministries), expected, "{name}");
    }
    request.close(FORESTS);
    engine.deliver(unkeyed("foi-iao-reopen", &request.ministries, &crossed("Response")));
    assert_eq!(engine.tasks(&request.ministries), expected);
}

#[test]
fn a_group_from_an_earlier_message_is_never_applied_again() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS, HEALTH]);
    request.call_for_records(FORESTS);
    let person_only = |name, file| {
        with(claim(name, &request.ministries, Some(OTHER)), json!({"localCorrelationKeys": {"id": string(file)}}))
    };

    engine.deliver(file_claim("foi-ministry-assignment", FORESTS, FORESTS_TEAM, Some(COORDINATOR)));
    engine.deliver(person_only("foi-iao-open-assignment", HEALTH));
    engine.deliver(person_only("foi-iao-assignment", FORESTS));

    let mut with_stray_group =
        keyed("foi-iao-complete", &request.ministries, &transition(FORESTS, CALL_FOR_RECORDS, "Consult"));
    with_stray_group["processVariables"]["assignedGroup"] = string("Scanning Team");
    engine.deliver(with_stray_group);
    engine.deliver(person_only("foi-ministry-assignment", FORESTS));

    let [iao, coordinator] = pair(FORESTS);
    assert_eq!(
        engine.tasks(&request.ministries),
        [
            task(&iao, Some(IAO_TEAM), Some(OTHER)),
            task(&coordinator, Some(FORESTS_TEAM), Some(OTHER)),
            task(HEALTH, Some(IAO_TEAM), Some(OTHER)),
        ]
    );
}

#[test]
fn holders_survive_call_for_records_closing_and_reopening() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    engine.on_task(&request.ministries, FORESTS, "assignee", json!({"userId": OTHER}));
    engine.deliver(file_claim("foi-ministry-assignment", FORESTS, FORESTS_TEAM, Some(COORDINATOR)));
    let [iao, coordinator] = pair(FORESTS);
    let expected = [task(&iao, Some(IAO_TEAM), Some(OTHER)), task(&coordinator, Some(FORESTS_TEAM), Some(COORDINATOR))];

    request.call_for_records(FORESTS);
    assert_eq!(engine.tasks(&request.ministries), expected);
    request.close(FORESTS);
    request.reopen(FORESTS, "Response");
    assert_eq!(engine.tasks(&request.ministries), expected);
}

#[test]
fn a_move_that_names_another_ministry_team_hands_it_the_task() {
    let engine = Engine::new();
    let request = engine.open(&[FORESTS]);
    for team in [FORESTS_TEAM, "WLR Ministry Team"] {
        let metadata = with(transition(FORESTS, "Open", CALL_FOR_RECORDS), json!({"assignedministrygroup": team}));
        engine.deliver(keyed("foi-iao-complete", &request.ministries, &metadata));
        assert_eq!(engine.tasks(&request.ministries)[1], task(&pair(FORESTS)[1], Some(team), None));
    }
}
