//! What an operator does about incidents and refused messages.

use laneway_test_support::Fault;
use serde_json::{Value, json};

use crate::office::*;
use crate::shapes::*;

const RETRY: &str = "/api/attention/incidents/retry";

fn act(office: &Office, list: &str, item: &Value, action: &str) -> laneway_test_support::Reply {
    let path = format!("/api/attention/{list}/{}/{action}", text(&item["id"]));
    office.server.post(&path, json!({"reason": "Dealt with by telephone."}))
}

#[test]
fn incidents_are_retried_singly_and_in_bulk() {
    let office = Office::new();
    office.fail("addwfinstanceid", Fault::Status(500));
    (1..=4).for_each(|id| drop(office.start(id)));
    let incidents = office.use_up_retries();
    let first = json!({"ids": [incidents[0]["id"]]});
    assert_eq!(office.server.post(RETRY, first.clone()).expect(200)[0]["failure"], "RMA answered 500.");
    assert_eq!(office.server.get("/api/attention").expect(200)["incidents"], 4);

    office.mend();
    office.forget_received();
    assert_eq!(office.server.post(RETRY, first).expect(200), json!([{"id": incidents[0]["id"], "failure": null}]));
    assert_eq!((office.lines().len(), office.failed().len()), (1, 3));

    // As Camunda's clients do it.
    office
        .server
        .put(&format!("/engine-rest/job/{}/retries", text(&incidents[1]["id"])), json!({"retries": 1}))
        .expect(204);
    assert_eq!((office.lines().len(), office.failed().len()), (2, 2));

    let retried = office.server.post(RETRY, json!({})).expect(200);
    assert_eq!(
        retried,
        json!([{"id": incidents[2]["id"], "failure": null}, {"id": incidents[3]["id"], "failure": null}])
    );
    assert_eq!((office.lines().len(), office.failed()), (4, vec![]));
}

#[test]
fn skipping_a_call_goes_on_unless_the_link_depends_on_its_answer() {
    let office = Office::new();
    let file = office.file();
    for (step, links) in [(READ, 0), (CREATE, 0), (REGISTER, 1)] {
        office.fail(step, Fault::Status(500));
        office.deliver(file.hold(json!({})));
        act(&office, "incidents", &office.use_up_retries()[0], "skip").expect(200);
        assert_eq!((office.mails().len(), office.live_payments(), office.failed()), (links, links, vec![]), "{step}");
        office.mend();
    }
}

#[test]
fn a_payment_that_matched_nothing_is_kept_with_its_request_until_it_is_replayed() {
    let mut office = Office::new();
    let file = office.file();
    office.send(file.paid(CALL_FOR_RECORDS)).refused(400, "Cannot correlate");
    office.server.restart();
    let [kept] = office.unmatched().try_into().unwrap();
    assert_eq!([&kept["name"], &kept["payload"]["variables"]["paymentstatus"]], ["foi-manage-payment", "PAID"]);
    assert!(kept["subject"].is_object() && text(&kept["reason"]).contains("Cannot correlate"), "{kept}");

    assert_ne!(act(&office, "messages", &kept, "replay").status, 200);
    assert_eq!(office.unmatched(), std::slice::from_ref(&kept));
    office.deliver(file.hold(json!({})));
    assert_eq!(act(&office, "messages", &kept, "replay").expect(200)["messages"], 0);
    assert_eq!((office.status(&file).as_str(), office.forms()), (CALL_FOR_RECORDS, vec!["PAID".to_owned()]));
    act(&office, "messages", &kept, "replay").expect(404);
}

/// RMA cancels only a link that it holds as active, so that link may still be payable.
#[test]
fn a_cancellation_that_matched_nothing_is_kept_until_it_is_dismissed() {
    let office = Office::new();
    office.send(office.file().cancelled()).refused(400, "Cannot correlate");
    let [kept] = office.unmatched().try_into().unwrap();
    act(&office, "messages", &kept, "dismiss").expect(200);
    assert_eq!((office.unmatched(), office.lines()), (vec![], vec![]));
}

#[test]
fn a_second_payment_that_waited_for_the_firsts_calls_is_shown_to_staff() {
    let office = Office::new();
    let file = office.file();
    office.fail(SAVE, Fault::Status(500));
    office.deliver(file.hold(json!({})));
    office.deliver(file.paid(CALL_FOR_RECORDS));
    office.deliver(file.paid(CALL_FOR_RECORDS));
    office.recover();
    assert_eq!((office.mails().len(), office.unmatched().len()), (1, 1));
}

#[test]
fn an_old_payment_message_cannot_be_replayed_onto_a_later_payment() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.deliver(file.cancelled());
    office.send(file.paid(CALL_FOR_RECORDS)).expect(400);
    office.send(file.cancelled()).expect(400);
    office.deliver(file.hold(json!({"previousstatus": "Response"})));

    for kept in office.unmatched() {
        act(&office, "messages", &kept, "replay").refused(409, "began after this message came");
    }
    assert_eq!((office.unmatched().len(), office.forms()), (2, vec!["CANCELLED".to_owned(), "NOT PAID".to_owned()]));
}
