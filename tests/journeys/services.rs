//! Child services: their definitions, bills and requests for action.

use laneway_test_support::{Server, eventually};
use serde_json::{Value, json};

use crate::office::*;

#[test]
fn a_bill_is_paid_once_and_a_hidden_childs_shows_on_its_journey() {
    let server = office();
    let journey = billed_business(&server);
    let (licence, bill) = (journey.child(), journey.get()["bill"].clone());
    assert_eq!([&bill["status"], &bill["amount"], &bill["applicationId"]], ["UNPAID", "15000", &licence.id]);
    let found = server.get(&format!("/applications?number={}", text(&bill["billId"]))).expect(200);
    assert_eq!(each(&found, "/id"), [licence.id.as_str()]);
    licence.try_send("APPROVE").refused(409, "PAYMENT_PENDING");
    assert_eq!(licence.send("PAY")["bill"]["status"], "PAID");
    licence.try_send("PAY").expect(409);
    assert_eq!(licence.path(), ["PAYMENT_PENDING", "PAID", "PENDING_APPROVAL"]);
    assert_eq!(each(&journey.triggers(), "/childState")[2..], licence.path());
    assert_eq!(
        server.get("/engine-rest/job/count?processDefinitionKey=laneway-service-TRADE_LICENCE").expect(200)["count"],
        0
    );
}

#[test]
fn a_cancelled_bill_ends_the_journey_where_a_trigger_says_so() {
    let server = office();
    let journey = billed_business(&server);
    assert_eq!(journey.child().send("CANCEL_PAYMENT")["bill"]["status"], "CANCELLED");
    assert_eq!(journey.state(), "OPEN_A_BUSINESS_REJECTED");
    assert_eq!(each(&journey.get()["stages"], "/status"), ["APPROVED", "REJECTED", "NOT_STARTED"]);
}

#[test]
fn a_bill_expires_by_itself_across_a_kill() {
    let mut server = office();
    publish_service(&server, with(&sample("services/trade-licence"), "/workflow/3/after", json!("PT1S")));
    let licence = Application::submit(&server, "TRADE_LICENCE", business_form()["TRADE_LICENCE"].clone());
    server.restart();
    let licence = licence.through(&server);
    eventually("the expiry", || (licence.state() == "PAYMENT_EXPIRED").then_some(()));
    assert_eq!(licence.get()["bill"]["status"], "EXPIRED");
    licence.try_send("PAY").refused(409, "has ended");
}

#[test]
fn a_child_makes_its_own_requests_and_its_corrected_form_reaches_the_journey() {
    let server = office();
    let journey = billed_business(&server);
    let licence = journey.child();
    licence.send("PAY");
    journey.try_send("REQUEST_FOR_ACTION").refused(409, "makes its own requests");
    for address in ["2 Sample Road", "3 Sample Road"] {
        licence.post("events", json!({"event": "REQUEST_FOR_ACTION", "comment": "Which door?"})).expect(200);
        assert_eq!(journey.get()["requestForAction"]["comment"], "Which door?");
        let resubmit =
            |address| licence.post("events", json!({"event": "RESUBMIT", "formModel": {"ADDRESS": address}}));
        assert_eq!(fault_paths(resubmit("")), ["$.formModel.ADDRESS"]);
        assert_eq!(resubmit(address).expect(200)["requestForAction"], Value::Null);
    }
    licence.post("events", json!({"event": "REJECT", "formModel": {"ADDRESS": "x"}})).refused(422, "applicant's");
    assert_eq!(journey.get()["formModel"]["TRADE_LICENCE"]["ADDRESS"], "1 Sample Road");
    licence.send("REJECT");
    assert_eq!(journey.get()["formModel"]["TRADE_LICENCE"], json!({"ADDRESS": "3 Sample Road", "TRADE": "Retail"}));
}

#[test]
fn with_rfa_on_parent_the_request_is_the_journeys_and_resubmission_changes_both() {
    let server = office();
    let settings = json!({"rfaOnParent": true});
    publish_journey(
        &server,
        "SHOP",
        with(&sample("journeys/open-a-business"), "/additionalApplicationSettings", settings),
    );
    let submission = json!({"serviceCode": "SHOP", "applicant": "Ada", "formModel": business_form()});
    let journey = Application::submit_whole(&server, submission);
    let child = journey.child();
    assert_eq!(each(&server.get("/applications?applicant=Ada").expect(200), "/id"), [child.id.as_str(), &journey.id]);
    child.try_send("REQUEST_FOR_ACTION").refused(409, &journey.id);
    journey.try_send("RESUBMIT").refused(409, "no open request");
    let asked = journey.send("REQUEST_FOR_ACTION");
    assert_eq!([&asked["state"], &asked["waitsFor"]], ["BUSINESS_NAME_PROCESSING", "applicant"]);
    journey.try_send("REQUEST_FOR_ACTION").expect(409);
    let to_review = || each(&server.get("/api/applications?show=review").expect(200)["rows"], "/id");
    assert!(to_review().is_empty());
    assert_eq!(child.get()["requestForAction"], asked["requestForAction"]);

    let resubmit = |form: Value| journey.post("events", json!({"event": "RESUBMIT", "formModel": form}));
    resubmit(json!({"TRADE_LICENCE": {"TRADE": "Other"}})).refused(422, "BUSINESS_NAME");
    let wrong = resubmit(json!({"BUSINESS_NAME": {"LEGAL_FORM": "Guild"}}));
    assert_eq!(fault_paths(wrong), ["$.formModel.BUSINESS_NAME.LEGAL_FORM"]);
    let done = resubmit(json!({"BUSINESS_NAME": {"LEGAL_FORM": "partnership"}})).expect(200);
    let corrected = json!({"PROPOSED_NAME": "Mock Bakery", "LEGAL_FORM": "Partnership"});
    assert_eq!([&done["formModel"]["BUSINESS_NAME"], &child.get()["formModel"]], [&corrected; 2]);
    assert_eq!([&done["requestForAction"], &child.get()["requestForAction"]], [&Value::Null; 2]);
    assert_eq!(to_review(), [child.id]);
}

#[test]
fn a_journeys_request_holds_its_child_until_it_is_answered_or_the_child_ends() {
    let server = office();
    let mapping = with(&sample("journeys/open-a-business"), "/additionalApplicationSettings/rfaOnParent", json!(true));
    publish_journey(&server, "SHOP", mapping);
    let asked = || {
        let journey = Application::submit(&server, "SHOP", business_form());
        journey.child().send("APPROVE");
        journey.send("REQUEST_FOR_ACTION");
        (journey.child(), journey)
    };
    let (child, journey) = asked();
    let paid = child.send("PAY");
    assert_eq!([&paid["waitsFor"], &paid["events"]], [&json!("applicant"), &json!([])]);
    child.post("claim", json!({})).refused(409, "waits for the applicant");
    child.try_send("APPROVE").refused(409, "waits for the applicant");
    child.try_send("RESUBMIT").refused(409, "Send RESUBMIT to its journey");
    journey.send("RESUBMIT");
    child.try_send("PAY").refused(409, "takes APPROVE and REJECT, and not");
    child.send("REJECT");

    let (child, journey) = asked();
    child.run_job();
    let stalled = journey.get();
    assert!(stalled["stalled"].is_string() && stalled["requestForAction"].is_null());
    assert!(journey.history("/text").iter().any(|text| text.contains("request lapsed")));
}

#[test]
fn a_failed_breaking_action_holds_the_move_and_a_failed_notification_does_not() {
    let server = office();
    let broken = json!({"actionType": "NOTIFICATION", "args": {"staticTemplate": {"en": "Pay ${billId}"}}});
    let birth = with(&sample("services/birth-certificate"), "/workflow/1/endStateOne/breakingAction", broken.clone());
    publish_service(&server, with(&birth, "/workflow/2/endStateOne/nonBreakingActions", json!([broken])));
    publish_journey(&server, "NEW_CITIZEN", example(&server));

    let held = citizen(&server, json!("No"));
    assert_eq!(held.child().send("APPROVE")["state"], "PENDING_APPROVAL");
    held.child().try_send("REJECT").refused(409, "has not finished");
    assert_eq!(each(&held.triggers(), "/childState"), ["PENDING_APPROVAL"]);
    assert!(text(&incidents(&server)[0]["reason"]).contains("billId"));

    let rejected = citizen(&server, json!("No"));
    rejected.child().send("REJECT");
    assert_eq!(rejected.state(), "NEW_CITIZEN_REJECTED");
    assert!(rejected.history("/text").contains(&"A non-breaking action failed".to_owned()));
}

#[test]
fn a_condition_chooses_the_second_end_state_whatever_its_text() {
    let server = Server::start(PROGRAM);
    let odd = r#"it's \ "<a>" & ${1} #{2}"#;
    let apply = with(&transition("APPLY", "NEW", "USUAL"), "/endStateTwo", json!({"stateCode": "ODD"}));
    let apply = with(&apply, "/condition", json!({"field": "KIND", "equals": odd}));
    let form = json!({"fields": [{"key": "KIND", "type": "input", "props": {"label": "Kind"}}]});
    publish_service(&server, json!({"serviceCode": "SORT", "serviceName": "Sort", "form": form, "workflow": [apply]}));
    for (answer, state) in
        [(json!(odd), "ODD"), (json!("${true}"), "USUAL"), (json!(5), "USUAL"), (Value::Null, "USUAL")]
    {
        assert_eq!(Application::submit(&server, "SORT", json!({"KIND": answer})).state(), state);
    }
}

#[test]
fn fifty_services_that_decide_at_once_run_through_by_themselves() {
    let server = Server::start(PROGRAM);
    let codes = Vec::from_iter((1..=50).map(|place| format!("S{place}")));
    let mut mapping = remote_mapping(&Vec::from_iter(codes.iter().map(|code| (code.as_str(), false))));
    for (place, code) in codes.iter().enumerate() {
        let apply = with(&transition("APPLY", "NEW", "GRANTED"), "/endStateOne/nextEvent", json!("FILE"));
        let workflow = [apply, transition("FILE", "GRANTED", "FILED"), transition("REJECT", "GRANTED", "REFUSED")];
        publish_service(&server, json!({"serviceCode": code, "serviceName": code, "workflow": workflow}));
        mapping["serviceSequence"][place]["serviceSource"] = json!("IREMBO_3_0");
    }
    publish_journey(&server, "LONG", mapping);
    let journey = Application::submit(&server, "LONG", json!({}));
    eventually("the last service", || (journey.state() == "LONG_COMPLETED").then_some(()));
    assert_eq!(each(&journey.children(), "/serviceCode"), codes);
    let skipping = codes.iter().map(|code| (format!("DO_YOU_NEED_{code}"), "No")).collect();
    let skipped = Application::submit(&server, "LONG", skipping);
    assert_eq!((skipped.state().as_str(), skipped.children()), ("LONG_COMPLETED", json!([])));
}

#[test]
fn a_faulty_definition_is_refused_at_its_path() {
    let server = Server::start(PROGRAM);
    let (draft, good) = (Draft::new(&server, "LICENCE", "Licence"), sample("services/trade-licence"));
    for (pointer, value, path) in [
        ("/fee", Value::Null, "$.fee"),
        ("/fee/amount", json!("1,5"), "$.fee.amount"),
        ("/form/fields/1/key", json!("ADDRESS"), "$.form.fields[1].key"),
        ("/workflow/2/startState", json!("NOWHERE"), "$.workflow[2].startState"),
        ("/workflow/2/event", json!("PAY"), "$.workflow[2].event"),
        ("/workflow/2/after", json!("P1D"), "$.workflow[3].after"),
        ("/workflow/3/after", json!("a week"), "$.workflow[3].after"),
        ("/workflow/2/endStateOne/stateCode", json!("NEW"), "$.workflow[2].endStateOne.stateCode"),
        ("/workflow/1/endStateOne/nextEvent", json!("FLY"), "$.workflow[1].endStateOne.nextEvent"),
        ("/workflow/4/endStateOne", good["workflow"][1]["endStateOne"].clone(), "$.workflow"),
    ] {
        assert_eq!(fault_paths(draft.define(with(&good, pointer, value))), [path], "{pointer}");
    }
    draft.define(with(&good, "/workflow/-", transition("DRAFT", "NEW", "DRAFTED"))).expect(200);
    draft.publish().refused(422, "Several events leave NEW");
}
