//! Saving and publishing a mapping.

use serde_json::{Value, json};

use crate::office::*;

#[test]
fn states_are_named_after_services_one_underscore_for_each_other_character() {
    let server = office();
    bind_elsewhere(&server, &["CODE".into()]);
    let draft = Draft::new(&server, "TRIP", "My trip");
    let named = |name: &str| with(&remote_mapping(&[("CODE", true)]), "/serviceSequence/0/serviceName", json!(name));
    for (name, prefix, warnings) in [
        ("Acte de décès", "ACTE_DE_D_C_S", 0),
        ("Acte de de\u{301}ce\u{300}s", "ACTE_DE_D_C_S", 0),
        ("  Permit (Type A) ", "PERMIT__TYPE_A_", 0),
        ("a_1 😀", "A_1__", 0),
        ("出生证明", "CODE", 1),
    ] {
        let saved = draft.map(named(name)).expect(200);
        assert_eq!(saved["warnings"].as_array().map_or(0, Vec::len), warnings, "{name}");
        let state = &draft.get("/workflow").expect(200)["states"][2];
        assert_eq!(state["stateCode"], format!("{prefix}_PROCESSING"));
        assert_eq!(state["stateName"], format!("{} processing", name.trim()));
    }
    assert_eq!(draft.state_codes()[5..], ["MY_TRIP_COMPLETED", "MY_TRIP_REJECTED"]);
}

#[test]
fn a_collision_names_both_sources() {
    let server = office();
    let titles = with(&example(&server), "/serviceSequence/0/serviceName", json!("Land Title"));
    let titles = with(&titles, "/serviceSequence/1/serviceName", json!("Land-Title"));
    let refusal = Draft::new(&server, "TRIP", "Trip").map(titles).refused(422, "'Land Title' at $.serviceSequence[0]");
    assert_eq!(each(&refusal["faults"], "/path"), ["$.serviceSequence[1].serviceName"]);
    Draft::new(&server, "TRIP", "Passport")
        .map(example(&server))
        .refused(422, "PASSPORT_REJECTED, and so does the journey");
}

#[test]
fn each_fault_is_refused_at_its_path_and_leaves_the_last_save() {
    let server = example_office();
    let (draft, good) = (Draft::new(&server, "TRIP", "Trip"), example(&server));
    draft.map(good.clone()).expect(200);
    let third = |code: &str| json!({"order": 3, "serviceCode": code, "serviceName": "Third"});
    let handed = |source: &str, target: &str| json!({"officerAttachment": [{"targetField": target, "sourceService": source, "attachmentKey": "SCAN"}]});
    let (services, triggers) = ("/serviceSequence", "/triggerParentMappings");
    for (list, place, value, path) in [
        (services, "/1/order", json!(1), "[1].order"),
        (services, "/1/order", json!(1.5), "[1].order"),
        (services, "/-", third("PASSPORT"), "[2].serviceCode"),
        (services, "/-", third("land title"), "[2].serviceCode"),
        (services, "/-", third("NEW_CITIZEN"), "[2].serviceCode"),
        (services, "/-", third("TRIP"), "[2].serviceCode"),
        (services, "/-", third("DO_YOU_NEED_PASSPORT"), "[2].serviceCode"),
        (services, "/0/serviceSource", json!("IREMBO_4_0"), "[0].serviceSource"),
        (services, "/0/changeRequestId", json!("<uuid>"), "[0].changeRequestId"),
        (services, "/0/changeRequestId", json!(NOBODY), "[0].changeRequestId"),
        (services, "/0/changeRequestId", good["serviceSequence"][1]["changeRequestId"].clone(), "[0].changeRequestId"),
        (
            services,
            "/0/attachmentsMapping",
            handed("PASSPORT", "X"),
            "[0].attachmentsMapping.officerAttachment[0].sourceService",
        ),
        (
            services,
            "/1/attachmentsMapping",
            handed("BIRTH_CERT", "FULL_NAME"),
            "[1].attachmentsMapping.officerAttachment[0].targetField",
        ),
        (triggers, "/0/childServiceCode", json!("VISA"), "[0].childServiceCode"),
        (triggers, "/0/parentEvent", json!("CONTINUE"), "[0].parentEvent"),
        (triggers, "/0/parentEvent", json!("REJECT"), "[0].parentEvent"),
        (triggers, "/1/parentEvent", json!("APPROVE"), "[1].parentEvent"),
        (triggers, "/-", trigger("PASSPORT", "PASSPORT_REJECTED", "REJECT"), "[4].parentEvent"),
    ] {
        let reply = draft.map(with(&good, &format!("{list}{place}"), value));
        assert_eq!(fault_paths(reply), [format!("$.{}{path}", &list[1..])]);
    }
    assert_eq!(fault_paths(draft.map(json!({"serviceSequence": []}))), ["$.serviceSequence"]);
    let twice = with(&with(&good, "/serviceSequence/0/required", json!("yes")), "/triggerParentMappings/3", json!(1));
    assert_eq!(fault_paths(draft.map(twice)), ["$.serviceSequence[0].required", "$.triggerParentMappings[3]"]);
    assert_eq!(draft.get("/journey-mapping").expect(200), good);
}

#[test]
fn what_would_strand_a_journey_is_saved_with_a_warning_and_blocks_publishing() {
    let server = office();
    let (draft, good) = (Draft::new(&server, "TRIP", "Trip"), example(&server));
    let unpublished = Draft::new(&server, "PASSPORT", "Passport");
    unpublished.define(sample("services/passport")).expect(200);
    for (pointer, value, path) in [
        ("/triggerParentMappings/0", trigger("BIRTH_CERT", "PENDING_APPROVAL", "REJECT"), "$.triggerParentMappings"),
        ("/triggerParentMappings/1/childState", json!("LOST"), "$.triggerParentMappings[1].childState"),
        ("/triggerParentMappings/0/childState", json!("NEW"), "$.triggerParentMappings[0].childState"),
        ("/serviceSequence/1/changeRequestId", json!(unpublished.id), "$.serviceSequence[1].changeRequestId"),
    ] {
        assert_eq!(each(&draft.map(with(&good, pointer, value)).expect(200)["warnings"], "/path"), [path]);
        assert_eq!(fault_paths(draft.publish()), [path]);
    }
    unpublished.publish().expect(200);
    draft.publish().expect(200);
}

#[test]
fn the_sequence_goes_by_order_with_defaults_and_repeating_fields_are_only_kept() {
    let server = office();
    let entry = |order: i32, code: &str| json!({"order": order, "serviceCode": code, "serviceName": code});
    let sequence = json!([entry(40, "PASSPORT"), entry(7, "BIRTH_CERT")]);
    let triggers = &items(&example(&server)["triggerParentMappings"]).clone()[..3];
    let mapping = json!({"serviceSequence": sequence, "triggerParentMappings": triggers});
    let mapping = with(&mapping, "/serviceSequence/0/repeatingFieldsMapping", json!([{"from": "A", "to": [1, null]}]));
    let draft = Draft::new(&server, "NEW_CITIZEN", "Trip");
    let saved = draft.map(mapping.clone()).expect(200);
    assert_eq!(each(&saved["warnings"], "/path"), ["$.serviceSequence[0].repeatingFieldsMapping"]);
    draft.map(saved).expect(200);
    assert_eq!(draft.get("/journey-mapping").expect(200), mapping);
    draft.publish().expect(200);

    let journey = citizen(&server, json!("No"));
    let first = journey.child().send("APPROVE");
    assert_eq!([&first["serviceCode"], &first["serviceSource"]], ["BIRTH_CERT", "IREMBO_3_0"]);
    assert_eq!(first["additionalApplicationSettings"], json!({"hideFromUserList": false, "rfaOnParent": false}));
    assert_eq!(journey.state(), "PASSPORT_PROCESSING");
}

#[test]
fn only_a_draft_changes_and_only_a_published_service_takes_applications() {
    let server = office();
    let [published, discarded] = [(); 2].map(|()| Draft::new(&server, "TRIP", "Trip"));
    published.publish().refused(409, "Save");
    published.map(example(&server)).expect(200);
    assert_eq!(fault_paths(server.post("/applications", json!({"serviceCode": "TRIP"}))), ["$.serviceCode"]);
    assert_eq!(published.publish().expect(200)["version"], 1);
    server.post(&discarded.path("/discard"), Value::Null).expect(200);
    for closed in [published, discarded] {
        closed.map(example(&server)).expect(409);
        closed.publish().expect(409);
    }
    assert_eq!(
        each(&server.get("/change-requests?serviceCode=TRIP").expect(200), "/status"),
        ["DISCARDED", "PUBLISHED"]
    );
    for id in [NOBODY, "7"] {
        server.put(&format!("/change-requests/{id}/journey-mapping"), example(&server)).expect(404);
    }
}

#[test]
fn a_running_journey_keeps_its_own_version_and_its_childrens() {
    let server = example_office();
    let (pinned, running) = (example(&server), citizen(&server, json!("Yes")));
    let passport = publish_service(&server, sample("services/passport"));
    publish_journey(&server, "NEW_CITIZEN", with(&example(&server), "/serviceSequence/1/serviceName", json!("Travel")));
    let later = citizen(&server, json!("Yes"));
    for (journey, state, version) in [
        (running, "PASSPORT_PROCESSING", text(&pinned["serviceSequence"][1]["changeRequestId"])),
        (later, "TRAVEL_PROCESSING", &passport.id),
    ] {
        journey.child().send("APPROVE");
        assert_eq!(journey.state(), state);
        assert_eq!(journey.child().get()["changeRequestId"], version);
    }
}
