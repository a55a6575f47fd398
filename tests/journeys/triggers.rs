//! Triggers that come twice, late, early or from nowhere, and what they merge.

use laneway_test_support::Server;
use serde_json::{Value, json};

use crate::office::*;

fn trip() -> (Server, Application) {
    let server = Server::start(PROGRAM);
    publish_journey(&server, "TRIP", remote_mapping(&[("VISA", true), ("PERMIT", false)]));
    let submission = json!({
        "serviceCode": "TRIP", "formModel": {"VISA": {"DAYS": 30, "NOTE": "first"}, "OWN": 1},
        "applicationDetails": [{"key": "a", "value": 1}, {"key": "b", "value": 1}],
        "userAttachments": [with(&file("me.txt", "aGk="), "/attachmentName", json!("PHOTO"))],
    });
    let journey = Application::submit_whole(&server, submission);
    (server, journey)
}

#[test]
fn a_repeated_approval_does_not_approve_the_next_stage_or_double_a_certificate() {
    let (server, journey) = trip();
    let approval = with(&journey.message("VISA", "GRANTED", 2), "/certificates", json!([{"certificateCode": "V"}]));
    let results = std::thread::scope(|scope| {
        let senders = [(); 6].map(|()| scope.spawn(|| deliver(&journey.client, approval.clone())));
        senders.map(|sender| sender.join().unwrap())
    });
    assert_eq!(results.iter().filter(|result| *result == "APPLIED").count(), 1);
    assert_eq!(results.iter().filter(|result| *result == "DUPLICATE").count(), 5);
    assert_eq!(deliver(&server, with(&approval, "/sequence", json!(3))), "STALE");
    assert_eq!(journey.state(), "PERMIT_PROCESSING");
    assert_eq!(each(&journey.get()["certificates"], "/certificateCode"), ["V"]);
    assert_eq!(attention(&server)["triggerCount"], 0);
}

#[test]
fn an_overtaken_approval_still_counts_and_a_contradiction_alerts_the_operator() {
    let (server, journey) = trip();
    let visa = journey.child();
    assert_eq!(journey.hear("VISA", "PRINTED", u32::MAX), "NO_MATCH");
    assert_eq!(journey.hear("VISA", "RECEIVED", 1), "NO_MATCH");
    assert_eq!(visa.state(), "PRINTED");
    assert_eq!(journey.hear("VISA", "GRANTED", 2), "APPLIED");
    assert_eq!(journey.hear("VISA", "REFUSED", 3), "STALE");
    assert_eq!([journey.state(), visa.state()], ["PERMIT_PROCESSING", "GRANTED"]);

    let alert = &attention(&server)["triggers"][0];
    assert!(text(&alert["reason"]).contains("opposite outcome"));
    let dismiss = format!("/api/attention/triggers/{}/dismiss", text(&alert["id"]));
    server.post(&dismiss, json!({"reason": " "})).expect(422);
    assert_eq!(server.post(&dismiss, json!({"reason": "They withdrew it."})).expect(200)["triggerCount"], 0);
}

#[test]
fn an_early_trigger_moves_nothing_and_can_be_replayed_in_its_turn() {
    let (server, journey) = trip();
    assert_eq!(journey.hear("PERMIT", "GRANTED", 1), "STALE");
    assert_eq!(journey.state(), "VISA_PROCESSING");
    journey.hear("VISA", "GRANTED", 1);
    let replay = format!("/api/attention/triggers/{}/replay", text(&attention(&server)["triggers"][0]["id"]));
    assert_eq!(server.post(&replay, json!({})).expect(200)["triggerCount"], 0);
    assert_eq!(journey.state(), "TRIP_COMPLETED");
    server.post(&replay, json!({})).expect(404);
}

#[test]
fn a_strangers_trigger_moves_nothing_and_an_unknown_journeys_is_parked() {
    let (server, journey) = trip();
    journey.hear("VISA", "RECEIVED", 1);
    let approval = journey.message("VISA", "GRANTED", 2);
    assert_eq!(deliver(&server, with(&approval, "/childApplicationId", json!("another"))), "STALE");
    assert_eq!(journey.hear("TAX", "GRANTED", 1), "NO_MATCH");
    for parent in [NOBODY, "nonsense", &journey.child().id] {
        assert_eq!(deliver(&server, with(&approval, "/parentApplicationId", json!(parent))), "PARKED");
    }
    assert_eq!(journey.state(), "VISA_PROCESSING");
    let parked = &attention(&server)["triggers"][2];
    assert!(text(&parked["message"]).contains(NOBODY));
    server
        .post(&format!("/api/attention/triggers/{}/replay", text(&parked["id"])), json!({}))
        .refused(409, "no journey");
    assert_eq!(deliver(&server, with(&approval, "/parentApplicationId", json!(journey.id.to_uppercase()))), "APPLIED");
}

#[test]
fn the_four_parts_merge_each_by_its_own_rule() {
    let (server, journey) = trip();
    let report = |code: &str, state: &str, parts: Value| {
        let mut message = journey.message(code, state, 1);
        message.as_object_mut().unwrap().extend(parts.as_object().unwrap().clone());
        assert_eq!(deliver(&server, message), "APPLIED");
    };
    let (detail, certificate) =
        (|key: &str, value: i32| json!({"key": key, "value": value}), json!({"certificateCode": "C"}));
    let scans = json!([{"attachmentName": "photo", "by": "visa"}, {"attachmentName": "PHOTO", "by": "visa"}]);
    let visa = json!({
        "formModel": {"DAYS": 14}, "applicationDetails": [detail("A", 2), detail("a", 2)],
        "userAttachments": scans, "certificates": [certificate],
    });
    report("VISA", "GRANTED", visa);
    let permit =
        json!({"formModel": {"WHY": "late"}, "applicationDetails": [detail("a", 3)], "certificates": [certificate]});
    report("PERMIT", "REFUSED", permit);

    let merged = journey.get();
    assert_eq!(merged["formModel"], json!({"VISA": {"DAYS": 14}, "OWN": 1, "PERMIT": {"WHY": "late"}}));
    assert_eq!(merged["applicationDetails"], json!([detail("a", 3), detail("b", 1), detail("A", 2)]));
    assert_eq!(merged["userAttachments"], json!([scans[1], scans[0]]));
    assert_eq!(merged["certificates"], json!([certificate, certificate]));

    assert_eq!(journey.history("/payload/formModel/VISA/NOTE"), ["first"]);
    let history = journey.screen("/history");
    let changes = items(&history).iter().rev().filter_map(|entry| entry["payload"]["merged"].as_array()).flatten();
    let replaced =
        changes.filter(|change| change["name"] == "a").map(|it| json!([it["before"]["value"], it["beforeFrom"]]));
    assert_eq!(Value::from_iter(replaced), json!([[1, "submission"], [2, "VISA"]]));
}

#[test]
fn state_mapping_alone_moves_nothing() {
    let server = Server::start(PROGRAM);
    let triggers = json!([trigger("VISA", "GRANTED", "APPROVE")]);
    publish_journey(&server, "TRIP", with(&remote_mapping(&[("VISA", true)]), "/triggerParentMappings", triggers));
    let journey = Application::submit(&server, "TRIP", json!({}));
    assert_eq!(journey.hear("VISA", "REFUSED", 1), "NO_MATCH");
    assert_eq!(journey.state(), "VISA_PROCESSING");
    assert_eq!(journey.get()["formModel"], json!({}));
}

#[test]
fn a_local_childs_trigger_must_agree_with_its_record() {
    let server = example_office();
    let journey = citizen(&server, json!("No"));
    let (child, approved) = (journey.child(), "BIRTH_CERTIFICATE_APPROVED");
    let claim = |state, sequence| {
        deliver(&server, with(&journey.message("BIRTH_CERT", state, sequence), "/childApplicationId", json!(child.id)))
    };
    for (state, sequence) in [("LOST", 2), ("PENDING_APPROVAL", 2), (approved, 1), (approved, 2), (approved, 7)] {
        assert_eq!(claim(state, sequence), "PARKED");
    }
    assert_eq!(journey.state(), "BIRTH_CERTIFICATE_PROCESSING");
    child.send("APPROVE");
    assert_eq!(journey.state(), "NEW_CITIZEN_COMPLETED");
    assert_eq!([claim("PENDING_APPROVAL", 1), claim(approved, 2)], ["DUPLICATE"; 2]);
    assert_eq!(attention(&server)["triggerCount"], 5);
}

#[test]
fn a_duplicate_with_another_state_alerts_the_operator() {
    let (server, journey) = trip();
    journey.hear("VISA", "RECEIVED", 1);
    assert_eq!(journey.hear("VISA", "GRANTED", 1), "DUPLICATE");
    let alert = &attention(&server)["triggers"][0];
    assert!(text(&alert["reason"]).contains("RECEIVED") && text(&alert["message"]).contains("GRANTED"));
}
