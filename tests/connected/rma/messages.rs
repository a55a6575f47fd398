//! What RMA tells the engine. It finds or starts the instances first, and never looks at the answer to a message.

use laneway_test_support::Client;
use serde_json::{Value, json};

use super::Shared;
use crate::shapes::{claim, intake_complete, keyed, search, string, transition, unkeyed, with};

impl Shared {
    fn engine(&self) -> Option<Client> {
        self.records().engine.clone()
    }

    fn send(&self, message: Value) {
        self.engine().unwrap().post("/engine-rest/message", message);
    }

    fn find(&self, process: &str, variable: &str, id: usize) -> Option<String> {
        let found = self.engine()?.post("/engine-rest/process-instance", search(process, &[(variable, json!(id))]));
        found.expect(200)[0]["id"].as_str().map(str::to_owned)
    }

    pub(super) fn intake_instance(&self, id: usize) -> Option<String> {
        self.find("foi-request", "id", id).or_else(|| {
            let raw = self.records().raws[id - 1].clone();
            let variables = json!({"variables": {
                "id": {"type": "Integer", "value": id.to_string()},
                "assignedGroup": string(raw["assignedGroup"].clone()),
                "assignedTo": string(raw["assignedTo"].clone()),
            }});
            let started = self.engine()?.post("/engine-rest/process-definition/key/foi-request/start", variables);
            started.expect(200)["id"].as_str().map(str::to_owned)
        })
    }

    pub(super) fn ministries_instance(&self, file: usize) -> Option<String> {
        let request = self.records().files[file - 101].request.clone();
        let id = usize::try_from(request["id"].as_u64().unwrap()).unwrap();
        let intake = self.intake_instance(id - 10)?;
        self.find("foi-request-processing", "foiRequestID", id).or_else(|| {
            let metadata = json!({
                "id": id, "status": "Open", "ministries": self.records().opened_ministries(id - 10),
                "assignedGroup": request["assignedGroup"], "assignedTo": request["assignedTo"],
            });
            self.send(intake_complete(&intake, &metadata));
            self.find("foi-request-processing", "foiRequestID", id)
        })
    }

    pub(super) fn tell_of_intake(&self, id: usize, was: &Value) {
        let Some(instance) = self.intake_instance(id) else { return };
        let raw = self.records().raws[id - 1].clone();
        self.send(if raw["currentState"] == "Intake in Progress" {
            let name = if was["currentState"] == "Closed" { "foi-intake-reopen" } else { "foi-intake-assignment" };
            claim(name, &instance, raw["assignedTo"].as_str())
        } else {
            intake_complete(
                &instance,
                &json!({"id": id, "status": raw["currentState"], "assignedTo": raw["assignedTo"]}),
            )
        });
    }

    /// A save that leaves the state alone sends a message too broken to arrive, so only the read of variables is seen.
    pub(super) fn tell_of_file(&self, id: usize, was: &Value, by_ministry: bool) {
        let Some(instance) = self.ministries_instance(id) else { return };
        self.engine().unwrap().get(&format!("/engine-rest/process-instance/{instance}/variables")).expect(200);
        let file = self.records().files[id - 101].request.clone();
        let [number, from, to] =
            [&file["idNumber"], &was["currentState"], &file["currentState"]].map(|text| text.as_str().unwrap());
        let own = json!({"ministryRequestID": id, "isofflinepayment": file["isofflinepayment"] == true});
        let metadata = with(transition(number, from, to), own);
        match from {
            _ if from == to => {}
            "Closed" => self.send(unkeyed("foi-iao-reopen", &instance, &metadata)),
            "Open" => self.send(keyed("foi-iao-open-complete", &instance, &metadata)),
            _ if by_ministry => self.send(keyed("foi-ministry-complete", &instance, &metadata)),
            _ => self.send(keyed("foi-iao-complete", &instance, &metadata)),
        }
    }
}
