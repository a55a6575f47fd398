//! A child in another system: how it and its exchange end together, and what it keeps of that system's word.

use crate::office::*;
use crate::rig::{Rig, STANDARD, Value, Wait, assert_has, eventually, json, merged, report, work};

fn trip(rig: &Rig, steps: Value, mapping: Value) {
    rig.define(json!({"journeyServices": ["VISA"], "steps": steps, "keepPayloadsDays": 1}));
    let draft = Draft::new(rig, "TRIP", "Trip");
    draft.map(mapping).expect(200);
    draft.publish().expect(200);
}

/// Its integration calls, waits, and then calls again.
fn visa_office() -> Rig {
    let rig = Rig::new();
    trip(&rig, json!([work(json!({})), report()]), remote_mapping(&[("VISA", true)]));
    rig
}

fn apply(rig: &Rig) -> (Application, String) {
    let journey = Application::submit(rig, "TRIP", json!({}));
    let exchange = text(&journey.child().get()["exchangeId"]).into();
    (journey, exchange)
}

fn waiting(rig: &Rig) -> (Application, Wait) {
    let (journey, exchange) = apply(rig);
    (journey, rig.wait_of(&exchange))
}

fn tell(rig: &Rig, wait: &Wait, state: &str) -> Value {
    rig.post(STANDARD, merged(wait.saying("Success"), json!({"childState": state}))).expect(200)["outcome"].take()
}

fn decide(journey: &Application, action: &str) {
    if action == "trigger" {
        return assert_eq!(journey.hear("VISA", "REFUSED", 1), "APPLIED");
    }
    journey.post("repairs", json!({"action": action, "childState": "REFUSED", "reason": "By post"})).expect(200);
}

fn alerts(rig: &Rig) -> Vec<String> {
    each(&rig.get("/exchanges?attention=true").expect(200), "/id")
}

#[test]
fn an_exchange_that_ends_without_a_mapped_state_stalls_its_journey() {
    let rig = visa_office();
    for status in ["Failure", "Success"] {
        let (journey, wait) = waiting(&rig);
        rig.notify(&wait, status);
        rig.ends(&wait.id, "F");
        assert_eq!(journey.get()["stalled"], Value::Null);
        rig.act(&wait.id, "dismiss", json!({"reason": "Seen"})).expect(200);
        assert_has(&journey.get()["stalled"], "dismissed");
        rig.act(&wait.id, "recover", json!({"mode": "GO_ON"})).expect(200);
        rig.ends(&wait.id, "C");
        assert_eq!(each(&attention(&rig)["stalled"], "/id"), [journey.id.as_str()]);

        trip(&rig, json!([work(json!({}))]), remote_mapping(&[("VISA", true)]));
        assert_has(&journey.repair("MOVE_TO_LATEST").expect(200)["stalled"], "without a state");
        decide(&journey, "trigger");
        assert_eq!(attention(&rig)["stalledCount"], 0);
    }
    let (journey, wait) = waiting(&rig);
    rig.fire_timer(&wait.id);
    rig.act(&wait.id, "dismiss", json!({"reason": "Seen"})).expect(200);
    assert_has(&journey.get()["stalled"], "timed out");
    rig.act(&wait.id, "recover", json!({})).expect(200);
    assert_eq!(journey.get()["stalled"], Value::Null);
}

#[test]
fn an_integration_that_never_waits_leaves_the_word_to_triggers() {
    let rig = Rig::new();
    trip(&rig, json!([report()]), remote_mapping(&[("VISA", true)]));
    let (journey, exchange) = apply(&rig);
    rig.ends(&exchange, "C");
    assert_eq!(attention(&rig)["stalledCount"], 0);
    assert_eq!(journey.hear("VISA", "GRANTED", 1), "APPLIED");
}

#[test]
fn a_stand_in_that_ends_otherwise_calls_its_exchange_off_and_a_contradiction_is_seen() {
    let (rig, mut contradictions) = (visa_office(), 0);
    for action in ["STOP", "NEW_CHILD", "REJECT_STAGE", "SET_CHILD_STATE", "trigger"] {
        for late in ["REFUSED", "GRANTED"] {
            let (journey, wait) = waiting(&rig);
            decide(&journey, action);
            let (state, ended) = (journey.state(), rig.ends(&wait.id, "C"));
            assert_eq!([&ended["recoveryModes"], &ended["steps"][4]["status"]], [&json!([]), &json!("Skipped")]);
            assert_eq!(each(&rig.logged(&wait.id, "completed").into(), "/message"), ["Called off"]);

            assert_eq!(tell(&rig, &wait, late), "stored");
            contradictions += usize::from(late == "GRANTED");
            assert_eq!(rig.logged(&wait.id, "surplus").len(), 1);
            assert_eq!(attention(&rig)["triggerCount"], contradictions, "{action}, and then {late}");
            assert_eq!(journey.state(), state);
        }
    }
    assert!(alerts(&rig).is_empty());
    assert!(rig.partner.lines().iter().all(|line| line == "POST /base/work"));

    let (journey, wait) = waiting(&rig);
    decide(&journey, "STOP");
    wait.custom(&rig, "text/plain", b"granted").expect(200);
    assert_eq!(alerts(&rig), [wait.id.as_str()]);
    rig.fire_timer(&wait.id);
    eventually("the erasure", || (rig.exchange(&wait.id)["erased"] == true).then_some(()));
}

#[test]
fn a_called_off_exchange_neither_retries_nor_recovers_and_one_that_decided_runs_on() {
    let rig = visa_office();
    let (journey, wait) = waiting(&rig);
    tell(&rig, &wait, "GRANTED");
    assert_eq!(rig.ends(&wait.id, "C")["steps"][4]["status"], "Done");
    assert_eq!(journey.state(), "TRIP_COMPLETED");

    let (journey, wait) = waiting(&rig);
    rig.notify(&wait, "Failure");
    rig.ends(&wait.id, "F");
    decide(&journey, "STOP");
    rig.act(&wait.id, "recover", json!({"mode": "INVOKE_AGAIN"})).expect(409);
    assert!(alerts(&rig).is_empty());

    let (journey, wait) = waiting(&rig);
    rig.fire_timer(&wait.id);
    assert_eq!(tell(&rig, &wait, "GRANTED"), "stored");
    decide(&journey, "SET_CHILD_STATE");
    assert_has(&attention(&rig)["triggers"], "opposite outcome");

    rig.partner.answer_status(503);
    let (journey, exchange) = apply(&rig);
    eventually("a refused call", || rig.logged(&exchange, "trouble").pop());
    decide(&journey, "STOP");
    rig.ends(&exchange, "C");
    assert_eq!(incidents(&rig), json!([]));
}

#[test]
fn an_unknown_id_decides_nothing_while_it_may_be_a_withdrawn_applications() {
    let rig = visa_office();
    let (journey, _) = apply(&rig);
    decide(&journey, "NEW_CHILD");
    assert_eq!([journey.hear("VISA", "RECEIVED", 1), journey.hear("VISA", "REFUSED", 2)], ["STALE"; 2]);
    assert_eq!([journey.state(), journey.child().state()], ["VISA_PROCESSING", "NEW"]);
    assert_eq!(attention(&rig)["triggerCount"], 2);
    let named = with(&journey.message("VISA", "GRANTED", 1), "/childApplicationId", json!(journey.child().id));
    assert_eq!(deliver(&rig, named), "APPLIED");

    let (journey, _) = apply(&rig);
    journey.hear("VISA", "RECEIVED", 1);
    decide(&journey, "NEW_CHILD");
    assert_eq!(journey.hear("VISA", "REFUSED", 2), "STALE");
    let second = with(&journey.message("VISA", "GRANTED", 1), "/childApplicationId", json!("their-second"));
    assert_eq!(deliver(&rig, second), "APPLIED");
}

#[test]
fn another_systems_files_are_stored_or_count_as_missing_and_its_details_show() {
    let server = office();
    let mapping = with(&example(&server), "/serviceSequence/0/serviceSource", json!("IREMBO_2_5"));
    let handover = json!({"targetField": "BIRTH_CERT_EN", "sourceService": "BIRTH_CERT", "certificateCode": "B"});
    let mapping = with(&mapping, "/serviceSequence/1/attachmentsMapping", json!({"certificates": [handover]}));
    publish_journey(&server, "NEW_CITIZEN", mapping);
    let details = json!([{"key": "REF", "value": 77}]);
    for (sent, is_kept) in [
        (file("b.txt", "aGk="), true),
        (json!({"data": "aGk=", "fileId": "theirs"}), true),
        (file("b.txt", "not base64!"), false),
        (json!({"fileId": NOBODY}), false),
        (json!({}), false),
    ] {
        let journey = citizen(&server, json!("Yes"));
        let parts = json!({
            "certificates": [with(&sent, "/certificateCode", json!("B"))], "formModel": {"SCAN": sent},
            "userAttachments": [with(&sent, "/attachmentName", json!("A"))], "applicationDetails": details,
        });
        let stand_in = journey.child();
        deliver(&server, merged(journey.message("BIRTH_CERT", "BIRTH_CERTIFICATE_APPROVED", 1), parts));
        assert_eq!(stand_in.get()["applicationDetails"], details);
        let (whole, form) = (journey.get(), journey.child().get()["formModel"].take());
        assert_eq!(form.get("BIRTH_CERT_EN").is_some(), is_kept, "{sent}");
        let scan = &whole["formModel"]["BIRTH_CERT"]["SCAN"];
        for file in [&whole["certificates"][0], &whole["userAttachments"][0], scan, &form["BIRTH_CERT_EN"]] {
            let content = file["fileId"].as_str().map(|id| server.get(&format!("/application-files/{id}")).expect(200));
            assert_eq!((content, file.get("data")), (is_kept.then(|| json!("hi")), None), "{sent}");
        }
    }
}

#[test]
fn no_request_is_opened_that_the_other_system_would_not_hear_of() {
    let rig = Rig::new();
    let settings = json!({"rfaOnParent": true});
    let mapping = with(&remote_mapping(&[("VISA", true)]), "/additionalApplicationSettings", settings);
    trip(&rig, json!([report()]), mapping);
    let (journey, _) = apply(&rig);
    assert_eq!(journey.get()["events"], json!([]));
    for event in ["REQUEST_FOR_ACTION", "RESUBMIT"] {
        journey.try_send(event).refused(409, "another system");
    }
}
