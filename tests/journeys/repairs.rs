//! Journeys that will not move by themselves.

use laneway_test_support::{Server, eventually};
use serde_json::{Value, json};

use crate::office::*;

fn stalled(server: &Server) -> Application {
    let journey = billed_business(server);
    journey.child().run_job();
    assert_eq!(journey.state(), "TRADE_LICENCE_PROCESSING");
    assert!(text(&journey.get()["stalled"]).contains("Payment expired"));
    assert_eq!(each(&attention(server)["stalled"], "/id"), [journey.id.as_str()]);
    let markers = journey.screen("/swimlane")["markers"].take();
    assert_eq!([&markers[1]["lane"], &markers[1]["label"]], ["TRADE_LICENCE", "Payment expired"]);
    journey
}

#[test]
fn a_new_child_takes_over_and_the_old_ones_word_no_longer_counts() {
    let server = office();
    let journey = stalled(&server);
    let old = journey.child();
    journey.post("repairs", json!({"action": "NEW_CHILD", "reason": " "})).refused(422, "reason");
    journey.post("repairs", json!({"action": "STOP", "reason": "x", "state": "NEW"})).refused(409, "in the meantime");
    old.repair("STOP").refused(409, "not a journey");
    let repaired = journey.repair("NEW_CHILD").expect(200);
    assert_eq!([&repaired["stalled"], &repaired["bill"]["status"]], [&Value::Null, &json!("UNPAID")]);
    let late =
        with(&journey.message("TRADE_LICENCE", "TRADE_LICENCE_APPROVED", 9), "/childApplicationId", json!(old.id));
    assert_eq!(deliver(&server, late), "PARKED");

    let second = journey.child();
    journey.repair("NEW_CHILD").expect(200);
    assert_eq!([&second.get()["withdrawn"], &second.get()["bill"]["status"]], [&json!(true), &json!("CANCELLED")]);
    second.try_send("PAY").expect(409);
    journey.child().send("CANCEL_PAYMENT");
    assert_eq!(journey.state(), "OPEN_A_BUSINESS_REJECTED");
    assert!(journey.history("/why").contains(&"The applicant rang.".to_owned()));
}

#[test]
fn rejecting_the_stage_or_stopping_ends_it_and_undoes_no_approval() {
    let server = office();
    for (repair, status) in [("REJECT_STAGE", "REJECTED"), ("STOP", "STOPPED")] {
        let journey = stalled(&server);
        let ended = journey.repair(repair).expect(200);
        assert_eq!(ended["state"], "OPEN_A_BUSINESS_REJECTED");
        assert_eq!(each(&ended["stages"], "/status"), ["APPROVED", status, "NOT_STARTED"]);
        assert_eq!(each(&journey.children(), "/state"), ["BUSINESS_NAME_APPROVED", "PAYMENT_EXPIRED"]);
        journey.repair(repair).refused(409, "has ended");
    }
    assert_eq!(attention(&server)["stalledCount"], 0);
    assert_eq!(server.get("/engine-rest/process-instance/count").expect(200)["count"], 0);
}

#[test]
fn a_journey_whose_creation_fails_can_be_stopped_started_again_or_have_the_stage_rejected() {
    let server = office();
    let failing = || {
        let journey = billed_business(&server);
        ["PAY", "APPROVE"].into_iter().for_each(|event| _ = journey.child().send(event));
        journey
    };
    let stopped = failing();
    stopped.repair("MOVE_TO_LATEST").refused(409, "NEW_CHILD, REJECT_STAGE or STOP");
    let offered = each(&stopped.screen("")["summary"]["actions"], "/label");
    assert_eq!(offered, ["Start Food Permit again", "Reject Food Permit", "Stop the journey"]);
    assert_eq!(stopped.repair("STOP").expect(200)["state"], "OPEN_A_BUSINESS_REJECTED");

    let rejected = failing().repair("REJECT_STAGE").expect(200);
    assert_eq!(rejected["state"], "OPEN_A_BUSINESS_COMPLETED");
    assert_eq!(each(&rejected["stages"], "/status"), ["APPROVED", "APPROVED", "REJECTED"]);

    let mended = failing();
    mended.repair("NEW_CHILD").refused(409, "INSPECTION_REPORT");
    let report = json!({"attachmentKey": "INSPECTION_REPORT", "file": file("report.txt", "aGk=")});
    mended.child().post("attachments", report).expect(201);
    assert_eq!(mended.repair("NEW_CHILD").expect(200)["state"], "FOOD_PERMIT_PROCESSING");
    mended.child().send("APPROVE");
    assert_eq!(mended.state(), "OPEN_A_BUSINESS_COMPLETED");
    assert_eq!(incidents(&server), json!([]));

    let skipped = failing();
    let skip = format!("/api/attention/incidents/{}/skip", text(&incidents(&server)[0]["id"]));
    server.post(&skip, json!({"reason": "No report will come."})).expect(200);
    eventually("the stall", || skipped.get()["stalled"].as_str().map(drop));
    skipped.repair("NEW_CHILD").refused(409, "INSPECTION_REPORT");
    assert_eq!(skipped.repair("REJECT_STAGE").expect(200)["state"], "OPEN_A_BUSINESS_COMPLETED");
}

#[test]
fn moving_to_a_newer_version_replays_the_triggers_that_matched_nothing() {
    let server = office();
    let (journey, mapping) = (stalled(&server), sample("journeys/open-a-business"));
    journey.repair("MOVE_TO_LATEST").refused(409, "already on the latest");
    publish_journey(&server, "OPEN_A_BUSINESS", with(&mapping, "/serviceSequence/0/order", json!(9)));
    journey.repair("MOVE_TO_LATEST").refused(409, "other services");
    let mended = with(&mapping, "/triggerParentMappings/-", trigger("TRADE_LICENCE", "PAYMENT_EXPIRED", "REJECT"));
    let mended =
        publish_journey(&server, "OPEN_A_BUSINESS", with(&mended, "/serviceSequence/1/serviceName", json!("Shop")));
    assert_eq!(journey.state(), "TRADE_LICENCE_PROCESSING");
    let moved = journey.repair("MOVE_TO_LATEST").expect(200);
    assert_eq!(moved["changeRequestId"], mended.id);
    assert!(journey.path().ends_with(&["SHOP_REJECTED".into(), "OPEN_A_BUSINESS_REJECTED".into()]));
    assert_eq!(items(&journey.children()).len(), 2);
}

#[test]
fn an_operator_enters_what_another_system_decided() {
    let server = Server::start(PROGRAM);
    publish_journey(&server, "TRIP", remote_mapping(&[("VISA", true)]));
    let journey = Application::submit(&server, "TRIP", json!({}));
    journey.child().try_send("APPROVE").refused(409, "another system");
    let bars = journey.screen("/swimlane")["bars"].take();
    let awaited = items(&bars).iter().find(|bar| bar["lane"] == "VISA").unwrap();
    assert_eq!([&awaited["holder"], &awaited["end"]], [&json!("iRembo 2.0"), &Value::Null]);
    let enter =
        |state| journey.post("repairs", json!({"action": "SET_CHILD_STATE", "childState": state, "reason": "By post"}));
    enter("LOST").refused(422, "No trigger maps");
    assert_eq!(enter("GRANTED").expect(200)["state"], "TRIP_COMPLETED");
    assert_eq!(journey.child().state(), "GRANTED");
    assert_eq!(journey.history("/why"), ["By post"]);
}

#[test]
fn no_repair_starts_a_service_without_its_answers() {
    let server = example_office();
    let (skipping, journey) = (citizen(&server, json!("No")), citizen(&server, json!("Yes")));
    let height = json!({"key": "HEIGHT", "type": "number", "props": {"label": "Height", "required": true}});
    for name in ["services/birth-certificate", "services/passport"] {
        publish_service(&server, with(&sample(name), "/form/fields/-", height.clone()));
    }
    publish_journey(&server, "NEW_CITIZEN", example(&server));
    let before = journey.get();
    journey.repair("MOVE_TO_LATEST").refused(409, "PASSPORT.HEIGHT: Height is required.");
    assert_eq!(journey.get(), before);

    skipping.repair("MOVE_TO_LATEST").expect(200);
    skipping.repair("NEW_CHILD").refused(409, "BIRTH_CERT.HEIGHT");
    skipping.child().send("APPROVE");
    assert_eq!(skipping.state(), "NEW_CITIZEN_COMPLETED");
}
