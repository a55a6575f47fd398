//! What the tests of fees share.

use laneway_store::Store;
use laneway_store::settings::Setting;
use laneway_test_support::{Client, Reply, Server};
use serde_json::{Value, json};

use crate::desk::*;

/// It comes to $235.00.
pub fn example() -> Value {
    json!({"locatingHours": 5, "producingHours": 4, "preparingHours": 1, "paperPages": 250})
}

/// In Fee Estimate, with the example approved.
pub fn estimated(client: &Client, changes: Value) -> Request {
    let request = Request::called(client, changes, &["HTH"]);
    request.act(0, "state:Fee Estimate", example()).expect(200);
    request.on_fee("fee/approve", json!({})).expect(200);
    request
}

pub fn held(client: &Client, changes: Value) -> Request {
    let request = estimated(client, changes);
    request.move_to(0, "On Hold");
    request
}

/// Kills the server and starts it again at a time in British Columbia, such as `2026-10-05T09:00`.
pub fn wake_at(server: &mut Server, time: &str) -> Client {
    server.kill();
    let (store, db) = Store::open(server.folder()).unwrap();
    let offset = "SELECT (unixepoch(? || '-07:00') - unixepoch()) * 1000";
    Setting::ClockOffset.set(&db, db.one(offset, [time], |row| row.get(0)).unwrap().unwrap()).unwrap();
    drop((store, db));
    server.restart();
    server.local_user()
}

/// Runs the daily reminders now.
pub fn remind(server: &Server) {
    let jobs = server.get("/engine-rest/job?processDefinitionKey=due_reminder_notifications&timers=true").expect(200);
    server.post(&format!("/engine-rest/job/{}/execute", each(&jobs, "/id")[0]), json!({})).expect(204);
}

/// The first file's fee.
impl Request {
    pub fn seen_by(&self, client: &Client) -> Self {
        Self { client: client.clone(), id: self.id.clone() }
    }

    pub fn fee(&self) -> Value {
        self.client.get(&format!("/api/files/{}/fee", self.file(0)["id"].as_str().unwrap())).expect(200)
    }

    pub fn on_fee(&self, id: &str, typed: Value) -> Reply {
        self.take(&action(&self.fee(), id), typed)
    }

    pub fn totals(&self) -> Vec<String> {
        let totals = self.fee()["totals"].clone();
        each(&totals, "/label")
            .iter()
            .zip(each(&totals, "/value"))
            .map(|(label, value)| format!("{label} {value}"))
            .collect()
    }

    /// The latest.
    pub fn payment(&self) -> Value {
        self.fee()["payments"][0].clone()
    }

    /// Their states, oldest first.
    pub fn payments(&self) -> Vec<String> {
        each(&self.fee()["payments"], "/stateLabel").into_iter().rev().collect()
    }

    /// Oldest first.
    pub fn notifications(&self) -> Vec<String> {
        let page = self.client.get("/api/notifications?limit=500").expect(200);
        let own = page["rows"].as_array().unwrap().iter().rev().filter(|row| row["requestId"] == self.id.as_str());
        each(&own.cloned().collect(), "/text")
    }
}
