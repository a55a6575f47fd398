//! Giving RMA the ids of a request's instances. RMA rereads them as soon as it has our reply.

use laneway_test_support::{Fault, System};
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

#[test]
fn rma_has_each_instance_id_by_the_time_of_the_reply() {
    let office = Office::new();
    let intake = office.start(RAW_REQUEST);
    let call = office.only(INTAKE_ID);
    assert_eq!(call.body, json!({"wfinstanceid": intake, "notes": "Workflow ID update"}));
    assert_eq!(call.header("Content-Type"), "application/json");

    let update = |status| json!({"wfinstanceid": intake, "notes": "Status update", "status": status});
    office.forget_received();
    office.deliver(claim("foi-intake-assignment", &intake, Some(ANALYST)));
    assert_eq!(office.only(INTAKE_ID).body, update("Intake in Progress"));

    for metadata in [intake_state("Redirect"), opening([ministry(FORESTS), ministry(HEALTH)])] {
        office.forget_received();
        office.deliver(intake_complete(&intake, &metadata));
        assert_eq!(office.only(INTAKE_ID).body, update("Archived"));
    }
    assert_eq!(office.only(MINISTRIES_ID).body, json!({"wfinstanceId": office.ministries_of(&intake)}));
    assert_eq!(office.running("foi-rawrequest-api-manager"), [""; 0]);
}

#[test]
fn the_reply_waits_for_a_slow_callback_while_rma_reads_the_instance() {
    let office = Office::new();
    let intake = office.start(RAW_REQUEST);
    office.fail(MINISTRIES_ID, Fault::Hang);
    let reply = office.in_background("/engine-rest/message", intake_complete(&intake, &opening([ministry(FORESTS)])));
    office.wait_for(MINISTRIES_ID);
    assert_eq!(office.only(MINISTRIES_ID).body["wfinstanceId"], office.ministries_of(&intake));
    assert!(!reply.is_finished());
    office.mend();
    assert_eq!(reply.join().unwrap(), Some(204));
}

#[test]
fn a_request_is_worked_while_rma_is_down_and_its_callbacks_follow_in_order() {
    let office = Office::new();
    office.refuse_connections(System::Rma);
    let intake = office.start(RAW_REQUEST);
    office.deliver(claim("foi-intake-assignment", &intake, Some(ANALYST)));
    office.deliver(intake_complete(&intake, &opening([ministry(FORESTS)])));
    assert_eq!(office.list("/engine-rest/task")[0]["name"], FORESTS);

    office.recover();
    office.only(MINISTRIES_ID);
    let states: Vec<_> = office.received(INTAKE_ID).iter().map(|call| call.body["status"].clone()).collect();
    assert_eq!(json!(states), json!([null, "Intake in Progress", "Archived"]));
}

#[test]
fn opening_gives_rma_its_id_before_the_reply_while_an_intake_callback_is_retried() {
    let office = Office::new();
    office.fail(INTAKE_ID, Fault::Status(500));
    let intake = office.start(RAW_REQUEST);
    office.deliver(intake_complete(&intake, &opening([ministry(FORESTS)])));
    assert_eq!(office.only(MINISTRIES_ID).body["wfinstanceId"], office.ministries_of(&intake));
}
