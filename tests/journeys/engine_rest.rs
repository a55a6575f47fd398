//! What Camunda's API can and cannot do to an application's instance.

use serde_json::json;

use crate::office::*;

#[test]
fn messages_starts_and_variables_cannot_steer_an_application() {
    let server = example_office();
    let journey = citizen(&server, json!("Yes"));
    let variables = json!({"event": {"value": "APPROVE"}});
    let message = json!({"messageName": "laneway-application-event", "processVariables": variables});
    for (key, address) in [("/processInstanceId", json!(journey.instance())), ("/all", json!(true))] {
        server.post("/engine-rest/message", with(&message, key, address)).refused(400, "/applications");
    }
    let definition = server.get("/engine-rest/process-definition/key/laneway-service-PASSPORT").expect(200);
    for which in ["key/laneway-service-PASSPORT", text(&definition["id"])] {
        server.post(&format!("/engine-rest/process-definition/{which}/start"), json!({})).refused(400, "/applications");
    }
    let variables = format!("/engine-rest/process-instance/{}/variables", journey.instance());
    assert!(!server.get(&variables).expect(200).to_string().contains("Ada"));
    server.put(&format!("{variables}/answer_DO_YOU_NEED_PASSPORT"), json!({"value": "No"})).expect(204);
    journey.child().send("APPROVE");
    assert_eq!(journey.state(), "PASSPORT_PROCESSING");
}

#[test]
fn deleting_a_childs_instance_stalls_its_journey_and_deleting_the_journeys_withdraws_both() {
    let server = example_office();
    let journey = citizen(&server, json!("Yes"));
    let delete =
        |it: &Application| server.delete(&format!("/engine-rest/process-instance/{}", it.instance())).expect(204);
    delete(&journey.child());
    assert!(text(&journey.get()["stalled"]).contains("withdrawn"));
    journey.repair("NEW_CHILD").expect(200);
    delete(&journey);
    assert_eq!([&journey.get()["withdrawn"], &journey.child().get()["withdrawn"]], [true, true]);
    assert_eq!(server.get("/engine-rest/process-instance/count").expect(200)["count"], 0);
    assert_eq!(server.get("/api/applications").expect(200)["total"], 0);
    assert_eq!(attention(&server)["stalledCount"], 0);
}

#[test]
fn a_model_deployed_under_a_services_key_is_not_the_service() {
    let server = example_office();
    let definition = server.get("/engine-rest/process-definition/key/laneway-service-BIRTH_CERT/xml").expect(200);
    let other = text(&definition["bpmn20Xml"]).replace("flow_", "other_");
    server.deploy(&[("other.bpmn", other.as_bytes())], &[]).expect(200);
    let journey = citizen(&server, json!("No"));
    journey.child().send("APPROVE");
    assert_eq!(journey.state(), "NEW_CITIZEN_COMPLETED");
}

#[test]
fn a_published_workflow_cannot_be_undeployed() {
    let server = example_office();
    let journey = citizen(&server, json!("Yes"));
    for code in ["NEW_CITIZEN", "BIRTH_CERT", "PASSPORT"] {
        let definition = server.get(&format!("/engine-rest/process-definition/key/laneway-service-{code}")).expect(200);
        for cascade in [true, false] {
            let path = format!("/engine-rest/deployment/{}?cascade={cascade}", text(&definition["deploymentId"]));
            server.delete(&path).refused(400, "published version");
        }
    }
    (0..2).for_each(|_| _ = journey.child().send("APPROVE"));
    assert_eq!(journey.state(), "NEW_CITIZEN_COMPLETED");
}
