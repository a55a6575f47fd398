//! Importing and invoking integrations.

use crate::office::fault_paths;
use crate::rig::*;

#[test]
fn a_faulty_integration_is_refused_by_path_and_makes_no_version() {
    let rig = Rig::new();
    for (pointer, value, path) in [
        ("/code", json!("a b"), "$.code"),
        ("/steps", json!([]), "$.steps"),
        ("/schedule", json!("daily"), "$.schedule"),
        ("/timeAllowed", json!(0), "$.timeAllowed"),
        ("/destinations/partner/url", json!("partner"), "$.destinations.partner.url"),
        (
            "/destinations/partner/credential",
            json!({"type": "bearer", "secret": "a-value"}),
            "$.destinations.partner.credential.secret",
        ),
        ("/steps/0/subtype", json!("SUBFLOW"), "$.steps[0].subtype"),
        ("/steps/0/timeAlowed", json!(1), "$.steps[0].timeAlowed"),
        ("/steps/0/destination", json!("none"), "$.steps[0].destination"),
        ("/steps/0/extractor", json!("return {"), "$.steps[0].extractor"),
        ("/steps/0/contentType", json!("text/xml; charset=ISO-8859-1"), "$.steps[0].contentType"),
        ("/steps/1/extractor", json!("return 1"), "$.steps[1].extractor"),
        ("/steps/1/code", json!("work"), "$.steps[1].code"),
    ] {
        assert_eq!(fault_paths(rig.post("/integrations", with(&rig.source(json!({})), pointer, value))), [path]);
    }
    assert_eq!(rig.post("/integrations", rig.source(json!({}))).expect(200)["version"], 1);
    rig.define_work(json!({"contentType": "text/xml; charset=UTF-8"}));
}

#[test]
fn an_invocation_checks_its_parameters_and_a_repeated_key_gives_the_first_exchange() {
    let rig = Rig::new();
    rig.define(json!({"parameters": [{"name": "member", "mandatory": true}, {"name": "plan", "default": "A", "choices": ["A", "B"]}]}));
    let path = "/exchanges/integration/job";
    rig.post("/exchanges/integration/none", json!({})).expect(404);
    rig.post(path, json!({"member": " "})).refused(422, "member is missing");
    rig.post(path, json!({"member": 1, "plan": "C"})).refused(422, "choices");
    rig.post(&format!("{path}?member=1"), json!({"member": "2"})).refused(422, "two different");
    rig.post(path, json!([])).expect(400);

    let keyed = || rig.request("POST", &format!("{path}?member=007")).header("Idempotency-Key", "one");
    let first = keyed().send().unwrap();
    assert_eq!(first.status(), 201);
    let located = rig.get(first.headers()["location"].to_str().unwrap()).expect(200);
    assert_eq!(located["properties"], json!({"member": "007", "plan": "A"}));
    assert_eq!(Reply::of(keyed()).expect(200)["id"], located["id"]);
    rig.define(json!({"enabled": false}));
    rig.post(path, json!({})).refused(409, "disabled");
    assert_eq!(items(&rig.get("/exchanges").expect(200)).len(), 1);
}

#[test]
fn only_the_latest_enabled_version_has_a_schedule() {
    let rig = Rig::new();
    let timers = || each(&rig.get("/engine-rest/job?processDefinitionKey=laneway-integration-job").expect(200), "/id");
    let scheduled =
        json!({"schedule": "0 0 2 29 2 ?", "parameters": [{"name": "plan", "default": "A"}], "steps": [report()]});
    rig.define(with(&scheduled, "/description", json!("Earlier")));
    rig.define(scheduled.clone());
    let [timer] = &timers()[..] else { panic!("not one timer") };
    rig.post(&format!("/engine-rest/job/{timer}/execute"), json!({})).expect(204);
    let done = rig.ends(text(&rig.get("/exchanges").expect(200)[0]["id"]), "C");
    assert_eq!([&done["startedBy"], &done["properties"]["plan"]], ["The schedule", "A"]);
    assert_eq!(timers().len(), 1);
    rig.ends(&rig.invoke(json!({})), "C");
    rig.define(with(&scheduled, "/enabled", json!(false)));
    assert!(timers().is_empty());
}

#[test]
fn a_file_in_the_data_folder_is_imported_when_it_has_changed() {
    let mut rig = Rig::new();
    let (folder, source) = (rig.folder().join("integrations"), rig.source(json!({})));
    std::fs::create_dir(&folder).unwrap();
    let start_with = |rig: &mut Rig, description: &str| {
        let file = format!("\u{feff}{:#}", with(&source, "/description", json!(description))).replace('\n', "\r\n");
        std::fs::write(folder.join("Job.JSON"), file).unwrap();
        rig.server.restart();
        rig.get("/integrations/job").expect(200)["description"].take()
    };
    assert_eq!(start_with(&mut rig, "First"), "First");
    rig.define(json!({"description": "From the console"}));
    assert_eq!(start_with(&mut rig, "First"), "From the console");
    assert_eq!(start_with(&mut rig, "Second"), "Second");
}
