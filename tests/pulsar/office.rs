//! A server with the specification's example published.

use std::fs::{self, File};
use std::process::Command;

use laneway_test_support::{Client, Server, eventually};
use serde_json::{Value, json};

use crate::PROGRAM;

pub const EXAMPLE: &str = "NEW_CITIZEN";
/// The same, with the birth certificate on another system.
pub const REMOTE: &str = "BORN_ELSEWHERE";
const SERVICES: [&str; 2] = [
    include_str!("../../workflows/services/birth-certificate.json"),
    include_str!("../../workflows/services/passport.json"),
];

pub fn start(prepare: impl FnOnce(&mut Command)) -> Server {
    Server::start_with(PROGRAM, |command, folder| {
        prepare(command.stderr(File::create(folder.join("log")).unwrap()));
    })
}

pub fn log(server: &Server) -> String {
    fs::read_to_string(server.folder().join("log")).unwrap()
}

pub trait Office {
    fn client(&self) -> &Client;

    fn publish_journeys(&self) {
        let publish = |service: &Value, part: &str, source: &Value| {
            let named = json!({ "serviceCode": service["serviceCode"], "serviceName": service["serviceName"] });
            let id = id_of(&self.client().post("/change-requests", named).expect(201));
            self.client().put(&format!("/change-requests/{id}/{part}"), source.clone()).expect(200);
            self.client().post(&format!("/change-requests/{id}/publish"), json!({})).expect(200);
            id
        };
        let mut mapping: Value = serde_json::from_str(include_str!("example.json")).unwrap();
        for (index, service) in SERVICES.iter().enumerate() {
            let service = serde_json::from_str(service).unwrap();
            mapping["serviceSequence"][index]["changeRequestId"] = publish(&service, "definition", &service).into();
        }
        publish(&json!({ "serviceCode": EXAMPLE, "serviceName": "New Citizen" }), "journey-mapping", &mapping);
        mapping["serviceSequence"][0]["serviceSource"] = "IREMBO_2_0".into();
        publish(&json!({ "serviceCode": REMOTE, "serviceName": "Born Elsewhere" }), "journey-mapping", &mapping);
    }

    fn submit(&self, journey: &str) -> String {
        self.submit_with(journey, json!({ "FULL_NAME": "Ada Example" }))
    }

    fn submit_with(&self, journey: &str, birth: Value) -> String {
        let form =
            json!({ "BIRTH_CERT": birth, "PASSPORT": { "FULL_NAME": "Ada Example" }, "DO_YOU_NEED_PASSPORT": "Yes" });
        id_of(&self.client().post("/applications", json!({ "serviceCode": journey, "formModel": form })).expect(201))
    }

    fn approve_child_of(&self, parent: &str) {
        let children = self.client().get(&format!("/applications?parentApplicationId={parent}")).expect(200);
        let child = id_of(children.as_array().unwrap().last().unwrap());
        self.client().post(&format!("/applications/{child}/events"), json!({ "event": "APPROVE" })).expect(200);
    }

    fn application(&self, id: &str) -> Value {
        self.client().get(&format!("/applications/{id}")).expect(200)
    }

    fn wait_for_state(&self, id: &str, state: &str) -> Value {
        eventually(state, || Some(self.application(id)).filter(|application| application["state"] == state))
    }

    /// The state and result of each of a journey's triggers, once there are this many.
    fn wait_for_triggers(&self, id: &str, count: usize) -> Vec<String> {
        let in_short =
            |one: &Value| format!("{} {}", one["childState"].as_str().unwrap(), one["result"].as_str().unwrap());
        eventually("the triggers", || {
            let triggers = self.client().get(&format!("/applications/{id}/triggers")).expect(200);
            triggers.as_array().filter(|all| all.len() >= count).map(|all| all.iter().map(in_short).collect())
        })
    }

    fn attention(&self) -> Value {
        self.client().get("/api/attention/journeys").expect(200)
    }

    fn wait_for_problem(&self, cause: &str) -> Value {
        let names_cause = |broker: &Value| broker["problem"].as_str().is_some_and(|problem| problem.contains(cause));
        eventually(cause, || Some(self.attention()["broker"].take()).filter(names_cause))
    }

    fn wait_for_calm(&self) {
        let calm = json!({ "problem": null, "waiting": 0, "waitingSince": null });
        eventually("an empty outbox", || (self.attention()["broker"] == calm).then_some(()));
    }
}

impl Office for Client {
    fn client(&self) -> &Client {
        self
    }
}

fn id_of(value: &Value) -> String {
    value["id"].as_str().unwrap().to_owned()
}
