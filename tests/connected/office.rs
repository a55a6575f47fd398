//! Laneway, RMA and Keycloak together, and the people who use them.

use laneway_test_support::{Client, Issuer, Reply, Server, eventually};
use serde_json::{Value, json};

use crate::rma::Rma;
use crate::shapes::with;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_laneway-server");
/// The first request to arrive, and its first ministry's file in Laneway and in RMA.
pub const REQUEST: &str = "/api/requests/1";
pub const FILE: &str = "1-1";
pub const RMA_FILE: &str = "foirequests/11/ministryrequest/101";

pub struct Office {
    pub server: Server,
    pub rma: Rma,
    pub issuer: Issuer,
}

impl Office {
    pub fn start() -> Self {
        let office = Self::standalone();
        office.set_rma_url(&office.rma.url);
        office
    }

    /// RMA drives the engine, but Laneway has not been told where RMA is.
    pub fn standalone() -> Self {
        let (rma, issuer) = (Rma::start(), Issuer::start());
        let server = Server::start_with(PROGRAM, |command, _| issuer.configure(command));
        let office = Self { server, rma, issuer };
        office.let_rma_speak();
        office
    }

    pub fn set_rma_url(&self, url: &str) {
        self.server.put("/api/settings", json!({"values": {"FOI_REQ_MANAGEMENT_API_URL": url}})).expect(200);
    }

    /// With a request that is opened to Health, held by Central Team, and read.
    pub fn with_open_file() -> Self {
        let office = Self::start();
        office.open_in_rma(&["HTH"], json!({}));
        office.page_once("the file is read", |page| page["opened"] == true && page["mirror"]["readAt"].is_object());
        office.refresh();
        office
    }

    pub fn let_rma_speak(&self) {
        self.rma.records().engine = Some(self.server.with_token(&self.issuer.service_token()));
    }

    pub fn staff(&self, id: &str, group: &str) -> Client {
        self.server.with_token(&self.issuer.staff_token(id, &[group]))
    }

    pub fn intake(&self) -> Client {
        self.staff("ida.sample@idir", "Intake Team")
    }

    pub fn analyst(&self) -> Client {
        self.staff("ada.quill@idir", "Central Team")
    }

    pub fn coordinator(&self) -> Client {
        self.staff("milo.example@idir", "HTH Ministry Team")
    }

    /// An applicant uses RMA's online form. Gives the request's id in RMA.
    pub fn submit(&self, changes: Value) -> u64 {
        let request = json!({
            "sourceOfSubmission": "onlineform", "requestType": "general", "description": "Ferry timetables",
            "firstName": "Pat", "lastName": "Fictional", "email": "pat@example.invalid", "city": "Victoria",
            "assignedGroup": "Intake Team", "assignedTo": null, "receivedDateUF": "2026-06-01 10:15:00",
            "selectedMinistries": [{"code": "HTH", "name": "Health", "selected": true}],
        });
        self.rma.post("foirawrequests", with(request, changes))["id"].as_u64().unwrap()
    }

    pub fn open_in_rma(&self, ministries: &[&str], changes: Value) {
        let id = self.submit(changes.clone());
        let raw = self.rma.records().raws.last().unwrap().clone();
        let opening = json!({
            "id": id, "category": "Media", "receivedMode": "Online Form", "linkedRequests": [],
            "requestProcessStart": "2026-06-01", "dueDate": "2026-07-13", "assignedGroup": "Central Team",
            "selectedMinistries": Value::from_iter(ministries.iter().map(|code| json!({"code": code}))),
        });
        self.rma.post("foirequests", with(with(raw, opening), changes));
    }

    /// Someone saves the first file on RMA's own screen.
    pub fn save_in_rma(&self, changes: Value) {
        self.rma.post(RMA_FILE, with(self.rma_file(), changes));
    }

    pub fn rma_file(&self) -> Value {
        self.rma.records().files[0].request.clone()
    }

    pub fn refresh(&self) {
        self.server.post(&format!("{REQUEST}/refresh"), json!({})).expect(200);
    }

    /// The case page, as an administrator sees it.
    pub fn page(&self) -> Value {
        self.server.get(REQUEST).expect(200)
    }

    pub fn file(&self) -> Value {
        self.page()["files"][0].clone()
    }

    pub fn page_once(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || Some(self.server.get(REQUEST).body).filter(&holds))
    }

    /// Each entry as `actor: text`, the latest first.
    pub fn history(&self) -> Vec<String> {
        let entries = self.server.get(&format!("{REQUEST}/history")).expect(200);
        let line = |entry: &Value| format!("{}: {}", entry["actor"].as_str().unwrap(), entry["text"].as_str().unwrap());
        entries.as_array().unwrap().iter().map(line).collect()
    }
}

pub fn act(person: &Client, file: &str, action: &str, body: Value) -> Reply {
    person.post(&format!("/api/files/{file}/{action}"), body)
}

#[track_caller]
pub fn move_to(person: &Client, state: &str) {
    act(person, FILE, "state", json!({"to": state})).expect(200);
}

/// The numbers in a person's queue. Unlike the case page, it never asks RMA for a request.
pub fn queue(person: &Client) -> Vec<String> {
    rows(person).iter().map(|row| row["number"].as_str().unwrap().to_owned()).collect()
}

pub fn rows(person: &Client) -> Vec<Value> {
    person.get("/api/queue?chip=all").expect(200)["rows"].as_array().unwrap().clone()
}

pub fn date(file: &Value, id: &str) -> Value {
    let found = file["dates"].as_array().unwrap().iter().find(|date| date["id"] == id);
    found.map_or(Value::Null, |date| date["day"]["iso"].clone())
}

/// One of the actions that a person is offered on the first file, or null.
pub fn offered(person: &Client, id: &str) -> Value {
    let page = person.get(REQUEST).expect(200);
    page["files"][0]["actions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|action| action["id"] == id)
        .cloned()
        .unwrap_or_default()
}
