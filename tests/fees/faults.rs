//! Systems that fail, and crashes in the middle of a call.

use std::collections::BTreeSet;

use laneway_test_support::{Fault, System};
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

fn keys(office: &Office, part: &str) -> BTreeSet<String> {
    office.received(part).iter().map(|call| call.header("Idempotency-Key").to_owned()).collect()
}

#[test]
fn four_failures_are_an_incident_and_every_attempt_has_the_same_key() {
    let office = Office::new();
    let file = office.file();
    office.fail(SAVE, Fault::Status(500));
    office.deliver(file.hold(json!({})));
    assert_eq!(office.status(&file), "On Hold");
    assert!(office.failed()[0]["nextAttempt"].is_object());

    let [incident] = office.use_up_retries().try_into().unwrap();
    assert_eq!([&incident["step"], &incident["reason"]], ["Save the payment link", "RMA answered 500."]);
    assert_eq!((&incident["attempts"], office.received(SAVE).len()), (&json!(4), 4));
    assert!(incident["subject"].is_object() && office.mails().is_empty());
    assert_eq!(office.list("/engine-rest/incident")[0]["activityId"], "save_link");

    office.recover();
    assert_eq!(office.mails(), ["payonline"]);
    assert_eq!((keys(&office, SAVE).len(), office.forms().len()), (1, 1));
    assert_eq!(keys(&office, "/api/").len(), 3, "each call has a key of its own");
}

#[test]
fn only_200_from_rma_is_success() {
    let office = Office::new();
    let file = office.file();
    for fault in [Fault::Status(204), Fault::Status(302), Fault::Status(404), Fault::HangUp] {
        office.forget_received();
        office.fail(SAVE, fault);
        office.deliver(file.hold(json!({})));
        assert!(office.failed()[0]["nextAttempt"].is_object() && office.mails().is_empty(), "{fault:?}");
        office.recover();
        office.deliver(file.cancelled());
    }
}

#[test]
fn with_any_system_unreachable_the_move_is_kept_and_the_link_follows() {
    let office = Office::new();
    // So that each call needs Keycloak.
    office.records().token_seconds = 0;
    let file = office.file();
    let names = ["Keycloak", "RMA", "Form.io", "formsflow.ai"];
    for (system, name) in [System::Keycloak, System::Rma, System::Formio, System::Formsflow].into_iter().zip(names) {
        office.forget_received();
        office.refuse_connections(system);
        office.deliver(file.hold(json!({})));
        assert_eq!(office.status(&file), "On Hold");
        let reason = text(&office.failed()[0]["reason"]);
        assert!(reason.starts_with(&format!("{name} could not be reached")), "{reason}");

        office.recover();
        assert_eq!((office.received(CREATE).len(), office.mails().len()), (1, 1));
        office.deliver(file.paid(CALL_FOR_RECORDS));
    }
}

#[test]
fn after_a_crash_between_a_call_and_its_result_only_that_call_is_repeated() {
    let mut office = Office::new();
    let file = office.file();
    let steps = [READ, CREATE, REGISTER, SAVE];
    for step in steps {
        office.forget_received();
        office.fail(step, Fault::Hang);
        let reply = office.in_background("/engine-rest/message", file.hold(json!({})));
        office.wait_for(step);
        office.server.restart();
        assert_eq!(reply.join().unwrap(), None);
        office.recover();

        assert_eq!(steps.map(|part| office.received(part).len()), steps.map(|part| 1 + usize::from(part == step)));
        assert_eq!((keys(&office, step).len(), office.mails().len()), (1, 1));
        office.deliver(file.paid(CALL_FOR_RECORDS));
    }
}

#[test]
fn a_slow_system_holds_up_only_the_cases_that_need_it() {
    let office = Office::new();
    let file = office.file();
    office.fail(CREATE, Fault::Hang);
    let held = office.in_background("/engine-rest/message", file.hold(json!({})));
    office.wait_for(CREATE);

    let other = office.start(43);
    assert_eq!(office.only("/addwfinstanceid/43").body["wfinstanceid"], other);
    office.deliver(file.message("foi-ministry-complete", transition(FORESTS, "On Hold", "Records Review")));
    assert!(!held.is_finished());
    office.mend();
    assert_eq!(held.join().unwrap(), Some(204));
    assert_eq!(office.mails(), ["payonline"]);
}

#[test]
fn a_balance_that_is_no_number_is_an_incident_at_once() {
    let office = Office::new();
    office.records().request["cfrfee"]["feedata"]["balanceDue"] = json!("NaN");
    office.deliver(office.file().hold(json!({})));
    let [incident] = office.failed().try_into().unwrap();
    assert!(incident["nextAttempt"].is_null() && text(&incident["reason"]).contains("not a number"));
    assert_eq!(office.lines(), [READ]);
}
