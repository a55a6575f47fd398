//! What the case swimlane shows of payments, mail and calls.

use laneway_test_support::Fault;
use serde_json::{Value, json};

use crate::office::*;

fn swimlane(office: &Office) -> Value {
    let lanes = office.server.get("/api/requests/1/swimlane").expect(200);
    let ids: Vec<_> = each(&lanes["lanes"]).map(|lane| &lane["id"]).collect();
    for arrow in each(&lanes["arrows"]) {
        assert!(ids.contains(&&arrow["from"]) && ids.contains(&&arrow["to"]), "{arrow} leaves the lanes {ids:?}");
    }
    lanes
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn arrow(office: &Office, label: &str) -> Value {
    each(&swimlane(office)["arrows"]).find(|arrow| arrow["label"] == label).expect(label).clone()
}

#[test]
fn a_payment_has_its_bar_and_every_message_and_call_its_arrow() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.deliver(file.paid("Call For Records"));

    let lanes = swimlane(&office);
    let labels: Vec<_> = each(&lanes["lanes"]).map(|lane| text(&lane["label"])).collect();
    assert_eq!(labels[4..], ["Fees", "Email", "Form.io", "RMA", "formsflow.ai"]);
    let bar = each(&lanes["bars"]).find(|bar| bar["lane"] == "fees-1").unwrap();
    assert!(text(&bar["state"]).starts_with("Paid") && !bar["end"].is_null(), "{bar}");

    let paid = arrow(&office, "Reported the payment");
    assert_eq!([&paid["from"], &paid["to"]], ["outside-RMA", "fees-1"]);
    assert_eq!(paid["payload"]["processVariables"]["paymentstatus"], "PAID");
    let saved = arrow(&office, "Save the payment link");
    let exchange = &saved["traffic"]["attempts"][0]["exchanges"][0];
    assert_eq!((&exchange["request"], &exchange["status"]), (&json!(SAVE), &json!(200)));
    assert_eq!(exchange["sent"]["paymenturl"], link("payfeeonline", 1));
    assert_eq!(arrow(&office, "Mail the applicant")["from"], "email");
}

#[test]
fn a_failing_call_shows_each_attempt_and_how_it_stands() {
    let office = Office::new();
    let file = office.file();
    let stands = || {
        let traffic = &arrow(&office, "Make the payment form")["traffic"];
        (text(&traffic["status"]), each(&traffic["attempts"]).count())
    };
    office.fail(CREATE, Fault::Status(500));
    office.deliver(file.hold(json!({})));
    assert_eq!(stands(), ("retrying".into(), 1));
    office.deliver(file.cancelled());
    assert_eq!(arrow(&office, "Cancelled the payment link")["traffic"]["status"], "stored");
    office.use_up_retries();
    assert_eq!(stands(), ("incident".into(), 4));
    office.recover();
    assert_eq!(stands(), ("done".into(), 5));
}

#[test]
fn a_refused_message_is_drawn_and_listed_in_plain_words() {
    let office = Office::new();
    let file = office.file();
    office.send(file.paid("Call For Records")).expect(400);
    assert_eq!(arrow(&office, "A message was refused")["traffic"]["status"], "refused");
    let listed = &office.unmatched()[0];
    assert!(text(&listed["label"]).starts_with("Payment received for FOR-"), "{listed}");
    assert!(text(&listed["why"]).starts_with("Nothing was waiting for it"), "{listed}");

    office.deliver(file.hold(json!({})));
    office.server.post(&format!("/api/attention/messages/{}/replay", text(&listed["id"])), json!({})).expect(200);
    assert_eq!(arrow(&office, "A message was refused")["traffic"]["status"], "done");
}
