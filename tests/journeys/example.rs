//! The specification's own example.

use serde_json::{Value, json};

use crate::office::*;

const START: [&str; 3] = ["SERVICE_CREATION_PENDING", "BIRTH_CERTIFICATE_PROCESSING", "BIRTH_CERTIFICATE_APPROVED"];

#[test]
fn it_saves_reads_back_unchanged_and_generates_exactly_the_specified_states() {
    let server = office();
    let (draft, mapping) = (Draft::new(&server, "CITIZEN", "New Citizen"), example(&server));
    draft.get("/journey-mapping").expect(404);
    assert_eq!(draft.map(mapping.clone()).expect(200), mapping);
    assert_eq!(draft.get("/journey-mapping").expect(200).to_string(), mapping.to_string());

    let generated = draft.get("/workflow").expect(200);
    let states = items(&generated["states"]).iter().map(|state| (text(&state["stateCode"]), text(&state["color"])));
    let specified = [
        ("NEW", "primary"),
        ("SERVICE_CREATION_PENDING", "yellow"),
        ("BIRTH_CERTIFICATE_PROCESSING", "yellow"),
        ("BIRTH_CERTIFICATE_APPROVED", "success"),
        ("BIRTH_CERTIFICATE_REJECTED", "danger"),
        ("PASSPORT_PROCESSING", "yellow"),
        ("PASSPORT_APPROVED", "success"),
        ("PASSPORT_REJECTED", "danger"),
        ("PASSPORT_NOT_APPLICABLE", "primary"),
        ("NEW_CITIZEN_COMPLETED", "success"),
        ("NEW_CITIZEN_REJECTED", "danger"),
    ];
    assert_eq!(Vec::from_iter(states), specified);

    let row = |out: &Value| {
        let parts = ["/startState", "/event", "/endStateOne/stateCode", "/endStateTwo/stateCode"];
        Vec::from_iter(parts.into_iter().filter_map(|part| out.pointer(part)?.as_str())).join(" ")
    };
    let table = [
        "NEW APPLY SERVICE_CREATION_PENDING",
        "SERVICE_CREATION_PENDING CONTINUE BIRTH_CERTIFICATE_PROCESSING",
        "BIRTH_CERTIFICATE_PROCESSING APPROVE BIRTH_CERTIFICATE_APPROVED",
        "BIRTH_CERTIFICATE_PROCESSING REJECT BIRTH_CERTIFICATE_REJECTED",
        "BIRTH_CERTIFICATE_REJECTED CONTINUE NEW_CITIZEN_REJECTED",
        "BIRTH_CERTIFICATE_APPROVED CONTINUE PASSPORT_PROCESSING PASSPORT_NOT_APPLICABLE",
        "PASSPORT_PROCESSING APPROVE PASSPORT_APPROVED PASSPORT_REJECTED",
        "PASSPORT_PROCESSING REJECT PASSPORT_REJECTED",
        "PASSPORT_APPROVED CONTINUE NEW_CITIZEN_COMPLETED",
        "PASSPORT_REJECTED CONTINUE NEW_CITIZEN_COMPLETED",
        "PASSPORT_NOT_APPLICABLE CONTINUE NEW_CITIZEN_COMPLETED",
    ];
    assert_eq!(Vec::from_iter(items(&generated["workflow"]).iter().map(row)), table);
    let creation = json!({"actionType": "APPLY_NORMAL_SERVICE", "args": {"serviceCode": "BIRTH_CERT"}});
    assert_eq!(generated["workflow"][1]["endStateOne"]["breakingAction"], creation);

    let fields = &generated["form"]["fields"];
    assert_eq!(each(fields, "/key"), ["BIRTH_CERT", "DO_YOU_NEED_PASSPORT", "PASSPORT"]);
    assert_eq!(each(fields, "/fieldGroup/0/key"), ["FULL_NAME", "FULL_NAME"]);
    assert_eq!(fields[1]["type"], "radio");
    assert_eq!(each(&fields[1]["props"]["options"], "/value"), ["Yes", "No"]);
}

#[test]
fn it_runs_down_every_row_of_the_table() {
    let server = example_office();
    let run = |needs_passport: &str, events: &[&str]| {
        let journey = citizen(&server, json!(needs_passport));
        events.iter().for_each(|event| _ = journey.child().send(event));
        assert_eq!(items(&journey.children()).len(), events.len());
        assert!(journey.get()["endedAt"].is_string());
        assert_eq!(journey.path().last(), Some(&journey.state()));
        journey.path()
    };
    let after_birth = |rest: &[&'static str]| [&START, rest, &["NEW_CITIZEN_COMPLETED"]].concat();
    assert_eq!(run("Yes", &["APPROVE", "APPROVE"]), after_birth(&["PASSPORT_PROCESSING", "PASSPORT_APPROVED"]));
    assert_eq!(run("Yes", &["APPROVE", "REJECT"]), after_birth(&["PASSPORT_PROCESSING", "PASSPORT_REJECTED"]));
    assert_eq!(run("No", &["APPROVE"]), after_birth(&["PASSPORT_NOT_APPLICABLE"]));
    assert_eq!(run("Yes", &["REJECT"]), [START[0], START[1], "BIRTH_CERTIFICATE_REJECTED", "NEW_CITIZEN_REJECTED"]);
}

#[test]
fn a_child_is_created_with_the_specified_fields() {
    let server = example_office();
    let submission = json!({
        "serviceCode": "NEW_CITIZEN", "applicant": "Ada Example", "applicantType": "AGENT", "locale": "rw-RW",
        "formModel": {"BIRTH_CERT": {"FULL_NAME": "Ada", "TWIN": true}, "DO_YOU_NEED_PASSPORT": "No"},
        "applicationFormState": {"PARENT_APPLICATION_ID": "mine", "LOCALE": "xx", "KIOSK": 7},
    });
    let journey = Application::submit_whole(&server, submission);
    let (parent, child) = (journey.get(), journey.child().get());
    assert_eq!([&child["creatorType"], &child["applicationChannel"]], ["SYSTEM", "WEB"]);
    assert_eq!(child["parentApplicationId"], parent["id"]);
    assert_eq!(child["formModel"], json!({"FULL_NAME": "Ada", "TWIN": true}));
    let injected = json!({
        "PARENT_APPLICATION_ID": parent["id"], "PARENT_APPLICATION_NUMBER": parent["applicationNumber"],
        "SERVICE_CODE": "BIRTH_CERT", "APPLICANT_TYPE": "AGENT", "APPLICATION_STATE": "NEW", "LOCALE": "rw-RW",
        "KIOSK": 7,
    });
    assert_eq!(child["applicationFormState"], injected);
    assert_eq!(child["additionalApplicationSettings"], json!({"hideFromUserList": true, "rfaOnParent": false}));
    assert_ne!(child["applicationNumber"], parent["applicationNumber"]);
    assert_eq!(citizen(&server, json!("No")).child().get()["applicationFormState"]["LOCALE"], "en-US");

    let listed = |query: &str| each(&server.get(&format!("/applications?{query}")).expect(200), "/id");
    assert_eq!(listed("applicant=ada%20example"), [journey.id.as_str()]);
    assert_eq!(listed(&format!("number={}", text(&child["applicationNumber"]))), [text(&child["id"])]);
    assert_eq!(listed("limit=2&offset=2"), [text(&child["id"]), &journey.id]);
}

#[test]
fn the_breaking_action_comes_first_then_the_state_the_trigger_and_the_notification() {
    let server = example_office();
    let journey = citizen(&server, json!("No"));
    let child = journey.child();
    let number = child.send("APPROVE")["applicationNumber"].clone();
    let notice = format!("Dear applicant, your Birth Certificate application {} is approved.", text(&number));
    let order = ["Issued the certificate Birth Certificate (en-US)", "Moved to Approved", "Told the journey", &notice];
    assert_eq!(child.history("/text")[3..], order);
    assert_eq!(each(&journey.get()["certificates"], "/certificateCode"), ["BIRTH_CERT_EN_CERT"]);
    assert_eq!(each(&journey.triggers(), "/childState"), ["PENDING_APPROVAL", "BIRTH_CERTIFICATE_APPROVED"]);
    assert_eq!(each(&journey.triggers(), "/result"), ["NO_MATCH", "APPLIED"]);

    let swimlane = journey.screen("/swimlane");
    assert_eq!(each(&swimlane["lanes"], "/id"), ["applicant", "own", "BIRTH_CERT", "PASSPORT"]);
    assert_eq!(each(&swimlane["markers"], "/kind"), ["approved", "skipped", "approved"]);
}

#[test]
fn only_no_skips_and_it_may_be_spelled_as_people_type_it() {
    let server = example_office();
    let skips = [json!("No"), json!("no"), json!(" NO "), json!(false)].map(|answer| (answer, json!("No")));
    let runs = [(json!("YES"), json!("Yes")), (json!(true), json!("Yes")), (Value::Null, Value::Null)];
    for (answer, kept) in skips.into_iter().chain(runs) {
        let journey = citizen(&server, answer);
        journey.child().send("APPROVE");
        assert_eq!(journey.get()["formModel"]["DO_YOU_NEED_PASSPORT"], kept);
        assert_eq!(journey.state(), if kept == "No" { "NEW_CITIZEN_COMPLETED" } else { "PASSPORT_PROCESSING" });
    }
    let submit = |form: Value| server.post("/applications", json!({"serviceCode": "NEW_CITIZEN", "formModel": form}));
    let all =
        ["$.formModel.BIRTH_CERT.FULL_NAME", "$.formModel.DO_YOU_NEED_PASSPORT", "$.formModel.PASSPORT.FULL_NAME"];
    for answer in [json!("Maybe"), json!(0), json!(["No"])] {
        assert_eq!(fault_paths(submit(json!({"DO_YOU_NEED_PASSPORT": answer}))), all);
    }
    assert_eq!(fault_paths(submit(json!({"DO_YOU_NEED_BIRTH_CERT": "No", "DO_YOU_NEED_PASSPORT": "No"}))), all[..1]);
}

#[test]
fn a_journey_and_an_ended_child_refuse_events() {
    let server = example_office();
    let journey = citizen(&server, json!("Yes"));
    let birth = journey.child();
    journey.try_send("APPROVE").refused(409, "is a journey");
    birth.try_send("PAY").refused(409, "APPROVE");
    birth.send(" approve ");
    birth.try_send("APPROVE").refused(409, "has ended");
    assert_eq!(journey.state(), "PASSPORT_PROCESSING");
}

#[test]
fn a_kill_in_the_middle_of_approvals_loses_none_and_doubles_none() {
    let mut server = example_office();
    let journeys = [(); 24].map(|()| citizen(&server, json!("Yes")));
    let births = journeys.each_ref().map(Application::child);
    let (answered, answers) = std::sync::mpsc::channel();
    let mut approved: Vec<String> = std::thread::scope(|scope| {
        for births in births.chunks(6) {
            let answered = answered.clone();
            scope.spawn(move || {
                for birth in births {
                    let request = birth.client.request("POST", &format!("/applications/{}/events", birth.id));
                    if request.json(&json!({"event": "APPROVE"})).send().is_ok_and(|reply| reply.status() == 200) {
                        answered.send(birth.id.clone()).unwrap();
                    }
                }
            });
        }
        drop(answered);
        let first = answers.iter().take(6).collect();
        server.kill();
        first
    });
    approved.extend(answers);
    server.restart();
    for (journey, birth) in journeys.iter().zip(&births) {
        let (journey, birth) = (journey.through(&server), birth.through(&server));
        if !approved.contains(&birth.id) && birth.get()["events"] != json!([]) {
            birth.send("APPROVE");
        }
        laneway_test_support::eventually("the next stage", || (journey.state() == "PASSPORT_PROCESSING").then_some(()));
        journey.child().send("APPROVE");
        assert_eq!(journey.state(), "NEW_CITIZEN_COMPLETED");
        assert_eq!(each(&journey.children(), "/serviceCode"), ["BIRTH_CERT", "PASSPORT"]);
        assert_eq!(each(&journey.get()["certificates"], "/serviceCode"), ["BIRTH_CERT", "PASSPORT"]);
    }
}
