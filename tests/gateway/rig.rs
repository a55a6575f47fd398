//! What the tests share: a server with its partner, and an exchange as a client works it.

use std::ops::Deref;
use std::path::Path;
use std::process::Command;

pub use laneway_test_support::{Client, Reply, Server, eventually};
pub use serde_json::{Value, json};

pub use crate::office::{PROGRAM, each, items, sample, text, with};
use crate::partner::Partner;

pub const JSON: &str = "application/json";
pub const STANDARD: &str = "/notifications";
pub const CUSTOM: &str = "/notifications/custom";

/// Dereferences to its server.
pub struct Rig {
    pub server: Server,
    pub partner: Partner,
}

impl Deref for Rig {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

/// A step that calls the partner and waits an hour, with `more` keys.
pub fn work(more: Value) -> Value {
    let step = json!({
        "code": "work", "subtype": "PROCESS", "destination": "partner", "path": "/work",
        "indicatorExpectNotification": true, "timeAllowed": 60,
    });
    merged(step, more)
}

/// A step that tells the partner what every earlier step gave.
pub fn report() -> Value {
    json!({"code": "report", "subtype": "DELIVERY", "destination": "partner", "path": "/report", "payload": "return outputs"})
}

pub fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

#[track_caller]
pub fn assert_has(said: &Value, part: &str) {
    assert!(said.to_string().contains(part), "no '{part}' in {said}");
}

/// An exchange, and the correlation id of its wait.
pub struct Wait {
    pub id: String,
    pub correlation: String,
}

impl Wait {
    pub fn saying(&self, status: &str) -> Value {
        json!({"correlationId": self.correlation, "status": status})
    }

    pub fn custom(&self, client: &Client, media_type: &str, body: &[u8]) -> Reply {
        let request = client.request("POST", CUSTOM).header("correlationId", &self.correlation);
        Reply::of(request.header("Content-Type", media_type).body(body.to_vec()))
    }
}

impl Rig {
    /// Its integration `job` works and then reports.
    pub fn new() -> Self {
        Self::with(|_, _| {})
    }

    pub fn with(prepare: impl FnOnce(&mut Command, &Path)) -> Self {
        let server = Server::start_with(PROGRAM, |command, folder| prepare(command.env("NO_PROXY", "*"), folder));
        let rig = Self { server, partner: Partner::start() };
        rig.define(json!({}));
        rig
    }

    /// `job`, with `more` keys.
    pub fn source(&self, more: Value) -> Value {
        let destinations = json!({"partner": {"name": "Partner", "url": self.partner.url, "timeoutSeconds": 600}});
        merged(json!({"code": "job", "destinations": destinations, "steps": [work(json!({})), report()]}), more)
    }

    #[track_caller]
    pub fn define(&self, more: Value) {
        let imported = self.post("/integrations", self.source(more));
        assert!(imported.status <= 201, "{}", imported.body);
    }

    /// Gives `job`'s first step `more` keys.
    #[track_caller]
    pub fn define_work(&self, more: Value) {
        self.define(json!({"steps": [work(more), report()]}));
    }

    #[track_caller]
    pub fn invoke(&self, properties: Value) -> String {
        text(&self.post("/exchanges/integration/job", properties).expect(201)["id"]).into()
    }

    /// A new exchange whose call has ended.
    pub fn waiting(&self) -> Wait {
        self.wait_of(&self.invoke(json!({})))
    }

    pub fn wait_of(&self, id: &str) -> Wait {
        let correlation = eventually("a wait", || {
            let shown = self.exchange(id);
            let next = items(&shown["steps"]).iter().find(|step| step["status"] == "Initial");
            let is_waiting = shown["status"] == "W" && next?["name"] == "receiveNotification";
            is_waiting.then(|| text(&shown["correlationId"]).into())
        });
        Wait { id: id.into(), correlation }
    }

    pub fn exchange(&self, id: &str) -> Value {
        self.get(&format!("/exchanges/{id}")).expect(200)
    }

    /// Waits for it to end, and checks how.
    #[track_caller]
    pub fn ends(&self, id: &str, status: &str) -> Value {
        let has_ended = |shown: &Value| ["C", "F", "T"].contains(&text(&shown["status"]));
        let shown = eventually("the exchange's end", || Some(self.exchange(id)).filter(has_ended));
        assert_eq!(shown["status"], status, "{shown}");
        shown
    }

    #[track_caller]
    pub fn fails(&self, id: &str, cause: &str) -> Value {
        let shown = self.ends(id, "F");
        assert_has(&shown["failure"], cause);
        shown
    }

    #[track_caller]
    pub fn notify(&self, wait: &Wait, status: &str) -> Value {
        self.post(STANDARD, wait.saying(status)).expect(200)["outcome"].take()
    }

    pub fn act(&self, id: &str, action: &str, body: Value) -> Reply {
        self.post(&format!("/exchanges/{id}/{action}"), body)
    }

    /// The log's lines of one kind.
    pub fn logged(&self, id: &str, kind: &str) -> Vec<Value> {
        let log = self.get(&format!("/exchanges/{id}/log")).expect(200);
        items(&log).iter().filter(|line| line["kind"] == kind).cloned().collect()
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        self.request("GET", path).send().unwrap().error_for_status().unwrap().bytes().unwrap().into()
    }

    /// The engine's path to its running instance.
    pub fn instance(&self, id: &str) -> Option<String> {
        let path = format!("/engine-rest/process-instance?businessKey={}", text(&self.exchange(id)["number"]));
        each(&self.get(&path).expect(200), "/id").pop()
    }

    /// The path that runs its timer or its retry at once.
    pub fn job(&self, id: &str, filter: &str) -> Option<String> {
        let jobs = self.get(&format!("/engine-rest/job?processInstanceId={}&{filter}=true", self.instance(id)?));
        Some(format!("/engine-rest/job/{}/execute", each(&jobs.expect(200), "/id").pop()?))
    }

    pub fn fire_timer(&self, id: &str) {
        self.post(&eventually("a timer", || self.job(id, "timers")), json!({})).expect(204);
    }

    pub fn timed_out(&self) -> Wait {
        let wait = self.waiting();
        self.fire_timer(&wait.id);
        self.ends(&wait.id, "T");
        wait
    }

    /// Adds a sender, and gives its secret.
    pub fn sender(&self, name: &str, grants: &[&str], integrations: &[&str]) -> String {
        let new = json!({"name": name, "grants": grants, "integrations": integrations});
        text(&self.post("/senders", new).expect(201)["secret"]).into()
    }

    pub fn attention(&self) -> Value {
        self.get("/api/attention/exchanges").expect(200)
    }
}
