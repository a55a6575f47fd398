//! Payments, from the asking to their end.

use laneway_test_support::{Client, Server, eventually};
use serde_json::{Value, json};

use crate::desk::*;
use crate::fee::*;

fn running_fee_processes(server: &Server) -> usize {
    each(&server.get("/engine-rest/process-instance?processDefinitionKey=foi-fee-processing").expect(200), "/id").len()
}

fn listed(client: &Client, query: &str) -> Vec<String> {
    each(&client.get(&format!("/api/payments?{query}")).expect(200)["rows"], "/requestId")
}

/// The messages since the hold began, each with its variables.
fn messages(request: &Request) -> Vec<(String, Value)> {
    let variables = |entry: &Value| entry["payload"]["processVariables"].clone();
    let history = request.get("/history");
    let sent = history
        .as_array()
        .unwrap()
        .iter()
        .rev()
        .filter_map(|entry| Some((entry["messageName"].as_str()?.to_owned(), variables(entry))));
    sent.skip_while(|(_, variables)| variables["foiRequestMetaData"]["status"] != "On Hold").collect()
}

#[test]
fn a_payment_moves_the_file_before_the_workflow_hears_of_it_and_is_recorded_once() {
    let (server, user) = standalone();
    let request = held(&user, json!({}));
    assert!(request.get("")["waitingFor"].as_str().unwrap().starts_with("Waiting for the applicant to pay $235.00 by"));
    assert_eq!(request.payment()["daysToExpiry"], 20);
    let record = action(&request.fee(), "fee/payments");
    request.take(&record, json!({"portion": "deposit"})).expect(201);
    request.take(&record, json!({"portion": "deposit"})).refused(409, "not recorded already");
    request.post(0, "fee/payments", json!({"portion": "full"})).refused(422, "Give the balance");

    let sent = messages(&request);
    let names: Vec<_> = sent.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["foi-iao-complete", "foi-iao-complete", "foi-manage-payment"]);
    let [hold, release, paid] = [0, 1, 2].map(|place| &sent[place].1["foiRequestMetaData"]);
    assert_eq!(json!([hold["previousstatus"], hold["isofflinepayment"]]), json!(["Fee Estimate", false]));
    assert_eq!(json!([release["status"], release["isPaymentActive"]]), json!(["Call For Records", false]));
    assert_eq!(json!([paid["status"], paid["nextStateName"]]), json!(["Call For Records", "Call For Records"]));
    assert_eq!(sent[2].1["paymentstatus"], "PAID");
    assert_eq!(json!([request.payments(), request.fee()["balance"]]), json!([["Deposit paid"], "117.50"]));
    assert!(request.history("/text").contains(&"The applicant paid a deposit of $117.50".to_owned()));
    assert_eq!(running_fee_processes(&server), 0);
}

#[test]
fn every_way_of_cancelling_leaves_one_live_payment_at_most() {
    let (server, user) = standalone();
    let request = estimated(&user, json!({}));
    request.on_fee("fee/letter", json!({})).expect(201);
    assert!(request.get("")["waitingFor"].as_str().unwrap().contains("the applicant is to pay $235.00"));
    request.move_to(0, "On Hold");
    request.on_fee("fee/letter", json!({})).expect(201);
    let names: Vec<_> = messages(&request).into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["foi-iao-complete", "foi-manage-payment", "foi-iao-correnspodence"]);
    assert_eq!(request.payments(), ["Cancelled", "Cancelled", "Awaiting payment"]);
    assert_eq!(running_fee_processes(&server), 1);

    request.on_fee("fee/approve", json!({"waiver": "100"})).expect(200);
    assert!(request.get("")["waitingFor"].as_str().unwrap().contains("no payment is asked for"));
    request.on_fee("fee/letter", json!({})).expect(201);
    assert_eq!(request.payment()["amount"], "135.00");
    let cancel = action(&request.payment(), "cancel");
    request.take(&cancel, json!({})).refused(422, "reason for cancelling");
    request.take(&cancel, json!({"reason": "Sent too soon."})).expect(200);
    request.take(&cancel, json!({"reason": "Again."})).refused(409, "no longer awaited");
    assert_eq!(request.file(0)["state"], "On Hold");
    request.on_fee("fee/letter", json!({})).expect(201);
    request.move_to(0, "Call For Records");
    request.on_fee("fee/letter", json!({})).expect(201);
    request.close(0);

    let notes = [
        "The file moved to Closed.",
        "The file moved to Call For Records.",
        "Staff withdrew it. Sent too soon.",
        "The fee form was approved again.",
        "A new fee letter replaced it.",
        "A new fee letter replaced it.",
    ];
    assert_eq!(each(&request.fee()["payments"], "/note"), notes);
    assert_eq!((running_fee_processes(&server), listed(&user, "").len()), (0, 0));
    assert_eq!(listed(&user, "show=cancelled&search=ferry").len(), 6);
    assert_eq!(server.get("/engine-rest/incident").expect(200), json!([]));
}

#[test]
fn payments_expire_once_after_their_last_day_and_are_still_taken_late() {
    let (mut server, _) = standalone();
    let user = wake_at(&mut server, "2026-10-05T09:00");
    let (online, posted) = (held(&user, json!({})), estimated(&user, json!({"applicant": {"lastName": "Offline"}})));
    posted.act(0, "state:On Hold", json!({})).refused(422, "no email address");
    posted.act(0, "state:On Hold", json!({"letterMailed": true})).expect(200);
    assert_eq!(messages(&posted)[0].1["foiRequestMetaData"]["isofflinepayment"], true);
    assert_eq!(posted.get("/letters")[0]["statusText"], "Not sent by email. Print it and post it.");
    assert_eq!(running_fee_processes(&server), 1);

    for (time, expiring) in [("2026-10-26T09:00", 0), ("2026-10-27T09:00", 2), ("2026-11-03T23:50", 2)] {
        let user = wake_at(&mut server, time);
        remind(&server);
        assert_eq!(listed(&user, "show=expiring").len(), expiring, "{time}");
        assert_eq!(online.seen_by(&user).payment()["expiring"], expiring > 0, "{time}");
    }
    for time in ["2026-11-09T09:00", "2026-11-10T09:00"] {
        let user = wake_at(&mut server, time);
        remind(&server);
        eventually("both to expire", || (listed(&user, "show=expired").len() == 2).then_some(()));
    }
    for request in [online, posted].map(|request| request.seen_by(&server.local_user())) {
        assert_eq!(request.payment()["expires"]["iso"], "2026-11-03");
        assert_eq!(request.notifications()[2..], ["The payment of $235.00 expired after NOV 03 2026."]);
        request.on_fee("fee/payments", json!({"portion": "full"})).expect(201);
        assert_eq!(
            json!([request.payments(), request.file(0)["state"]]),
            json!([["Paid in full"], "Call For Records"])
        );
        assert!(request.get("/letters")[0]["body"].as_str().unwrap().contains("We have received $235.00"));
    }
}

#[test]
fn staff_are_told_why_the_applicant_was_not_asked() {
    let (_server, user) = standalone();
    let request = estimated(&user, json!({}));
    request.on_fee("fee/approve", json!({"waiver": "235.00"})).expect(200);
    request.move_to(0, "On Hold");
    assert_eq!(json!([request.payment()["state"], request.payment()["note"]]), json!(["noLink", "Nothing is owing."]));
    assert_eq!(request.notifications().last().unwrap(), "The applicant was not asked to pay. Nothing is owing.");
    assert_eq!(json!([listed(&user, "show=noLink"), request.get("/letters")]), json!([[request.id], []]));
}

#[test]
fn the_list_and_the_log_keep_to_who_may_see_what() {
    let server = demo();
    let applicant = json!({"lastName": "Zebulon", "email": "zebulon@example.org"});
    let request = held(&server.local_user(), json!({"description": "Quokka counts.", "applicant": applicant}));
    let ministry = request.by(HEALTH);
    let found =
        |person: &str, search: &str| listed(&server.acting_as(person), &format!("show=all&search={search}")).len();
    assert_eq!([ANALYST, HEALTH, CITIZENS].map(|person| found(person, "quokka")), [1, 1, 0]);
    assert_eq!([ANALYST, HEALTH].map(|person| found(person, "zebulon")), [1, 0]);
    assert_eq!(json!([ministry.payment()["link"], ministry.payment()["actions"]]), json!([null, []]));
    ministry.client.get(&request.path("/letters")).expect(403);
    server.acting_as(CITIZENS).get(&format!("/api/files/{}-1/fee", request.id)).expect(404);

    let cancel = action(&request.payment(), "cancel");
    ministry.take(&cancel, json!({"reason": "Mine."})).expect(403);
    request.take(&cancel, json!({"reason": "Zebulon rang."})).expect(200);
    let seen = json!([ministry.fee(), ministry.get("/history"), ministry.get("/swimlane"), ministry.notifications()]);
    assert!(!seen.to_string().to_lowercase().contains("zebulon"), "{seen}");
    assert!(!request.get("/history").to_string().contains("zebulon@"));

    assert!(!ministry.notifications().is_empty());
    request.edit(json!({"restricted": true})).expect(200);
    assert_eq!([SUPERVISOR, OTHER_ANALYST, HEALTH].map(|person| found(person, "quokka")), [1, 0, 0]);
    assert!(ministry.notifications().is_empty());
}

#[test]
fn the_demo_has_every_kind_of_payment_and_a_page_to_pay_on() {
    let server = demo();
    let all = server.get("/api/payments?show=all&limit=500").expect(200);
    let states = each(&all["rows"], "/stateLabel");
    for state in ["Awaiting payment", "Expired", "Deposit paid", "Paid in full", "Cancelled", "No link"] {
        assert!(states.iter().any(|found| found == state), "no {state} among {states:?}");
    }
    assert!(!listed(&server, "show=expiring").is_empty());
    assert_eq!(listed(&server, "show=expired&offset=1&limit=1"), listed(&server, "show=expired")[1..2]);
    assert!(each(&server.get("/api/notifications?limit=500").expect(200)["rows"], "/kind").contains(&"due".to_owned()));
    assert!(server.get("/api/attention/messages").expect(200).to_string().contains("foi-manage-payment"));
    // The one incident is a journey's, which the demo has on purpose.
    assert_eq!(each(&server.get("/api/attention/incidents").expect(200), "/step"), ["Create the application"]);

    let request = held(&server.local_user(), json!({}));
    let link = request.payment()["link"].as_str().unwrap().to_owned();
    let letter = request.get("/letters")[0].clone();
    assert!(
        letter["body"].as_str().unwrap().contains(&link)
            && letter["statusText"] == "Not sent: the demo never sends mail."
    );
    let page = link.replace("#/", "/api/demo/");
    assert_eq!(each(&server.get(&page).expect(200)["options"], "/amount"), ["117.50", "235.00"]);
    assert_eq!(server.post(&page, json!({"portion": "deposit"})).expect(200)["options"], json!([]));
    server.post(&page, json!({"portion": "full"})).refused(409, "no longer awaited");
    assert_eq!(json!([request.file(0)["state"], request.fee()["balance"]]), json!(["Call For Records", "117.50"]));
    assert!(request.history("/actor").contains(&"Online Payment".to_owned()));

    let (real, user) = standalone();
    let page = format!("/api/demo/pay/{}", held(&user, json!({})).payment()["id"].as_str().unwrap());
    real.get(&page).expect(404);
    real.post(&page, json!({"portion": "full"})).expect(404);
}

#[test]
fn a_file_that_is_reopened_to_its_hold_says_that_nobody_has_been_asked_to_pay() {
    let (_server, user) = standalone();
    let request = held(&user, json!({}));
    request.close(0);
    request.act(0, "reopen", json!({"to": "On Hold"})).expect(200);
    assert!(request.get("")["waitingFor"].as_str().unwrap().contains("no payment is asked for"));
    assert_eq!(action(&request.fee(), "fee/letter")["primary"], true);
    request.on_fee("fee/letter", json!({})).expect(201);
    assert_eq!(request.payments(), ["Cancelled", "Awaiting payment"]);
}
