//! A journey's children in other systems.

use crate::office::{Application, Draft, attention, remote_mapping};
use crate::rig::*;

/// A journey of a visa on iRembo 2.0 and a permit on 2.5.
fn trip(rig: &Rig) -> Application {
    let (draft, mapping) = (Draft::new(rig, "TRIP", "Trip"), remote_mapping(&[("VISA", true), ("PERMIT", true)]));
    draft.map(with(&mapping, "/serviceSequence/1/serviceSource", json!("IREMBO_2_5"))).expect(200);
    assert_has(&draft.publish().expect(422), "No enabled integration has VISA");
    rig.define(json!({"journeyServices": ["VISA", "PERMIT"], "steps": [work(json!({}))]}));
    draft.publish().expect(200);
    Application::submit(rig, "TRIP", json!({"VISA": {"DAYS": 30}}))
}

fn newest(rig: &Rig) -> Wait {
    rig.wait_of(text(&rig.get("/exchanges").expect(200)[0]["id"]))
}

fn tell(rig: &Rig, status: &str, more: Value) -> String {
    let wait = newest(rig);
    rig.post(STANDARD, merged(wait.saying(status), more)).expect(200);
    wait.id
}

#[test]
fn each_child_is_created_by_an_exchange_and_moved_by_its_notification() {
    let rig = Rig::new();
    let journey = trip(&rig);
    let sent = rig.partner.call(0).json();
    assert_eq!([&sent["applicationId"], &sent["formModel"]], [&json!(journey.child().id), &json!({"DAYS": 30})]);
    rig.ends(&tell(&rig, "Success", json!({"childState": "GRANTED", "certificates": [{"certificateCode": "V"}]})), "C");
    assert_eq!(journey.state(), "PERMIT_PROCESSING");
    assert_eq!(rig.partner.call(1).json()["serviceSource"], "IREMBO_2_5");
    rig.ends(&tell(&rig, "Success", json!({"fields": {"childState": "REFUSED"}})), "C");
    assert_eq!(journey.state(), "TRIP_REJECTED");
    assert_eq!(each(&journey.get()["certificates"], "/certificateCode"), ["V"]);
    assert_eq!(attention(&rig)["stalledCount"], 0);
    rig.post("/integrations", rig.source(json!({"code": "rival", "journeyServices": ["VISA"]}))).expect(422);
}

#[test]
fn a_fault_never_decides_an_application_and_an_unmapped_state_stalls_it() {
    let rig = Rig::new();
    let journey = trip(&rig);
    for (status, more, cause) in [
        ("Failure", json!({"childState": "REFUSED"}), "reported Failure"),
        ("Success", json!({}), "childState"),
        ("Success", json!({"childState": "GRANTED", "certificates": 1}), "cannot use"),
    ] {
        let id = tell(&rig, status, more);
        rig.fails(&id, cause);
        assert_eq!(journey.state(), "VISA_PROCESSING");
        rig.act(&id, "recover", json!({"mode": "INVOKE_AGAIN"})).expect(200);
    }
    rig.ends(&tell(&rig, "Success", json!({"childState": "LOST"})), "C");
    assert_eq!(attention(&rig)["stalledCount"], 1);
    journey.repair("NEW_CHILD").expect(200);
    rig.ends(&tell(&rig, "Success", json!({"childState": "GRANTED"})), "C");
    assert_eq!(journey.state(), "PERMIT_PROCESSING");
}
