//! A server that is connected to the recording systems, and a file to take payments on.

use std::ops::Deref;

use laneway_test_support::{Client, Outside, Received, Reply, Server, System, eventually};
use serde_json::{Value, json};

use crate::shapes::*;

pub const EXPIRY: &str = "2099-11-03";
pub const LOG: &str = "server.log";

// Each is the line of one call for the Forests file, or a part that no other call's line has.
pub const TOKEN: &str = "POST /auth/realms/foi/protocol/openid-connect/token";
pub const LOG_IN: &str = "POST /formio/user/login";
pub const INTAKE_ID: &str = "PUT /api/foirawrequestbpm/addwfinstanceid/42";
pub const MINISTRIES_ID: &str = "PUT /api/foirequests/7";
pub const READ: &str = "GET /api/foirequests/7/ministryrequest/101/payonline";
pub const CREATE: &str = "POST /formio/form/";
pub const REGISTER: &str = "POST /application/create";
/// The line of [`CANCEL`] holds this too.
pub const SAVE: &str = "POST /api/foipayment/7/ministryrequest/101";
pub const CANCEL: &str = "POST /api/foipayment/7/ministryrequest/101/cancel";
pub const PATCH: &str = "PATCH /formio/form/";
pub const MAIL: &str = "POST /api/foiemail/7/ministryrequest/101/";
pub const NOTIFY: &str = "POST /api/foinotifications/7/ministryrequest/101/payment/expiry";

pub fn link(form: &str, submission: u32) -> String {
    format!("{}/public/form/{form}-id/submission/submission-{submission}/edit", Outside::WEB_URL)
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

/// Dereferences to the recording systems.
pub struct Office {
    pub server: Server,
    outside: Outside,
}

impl Deref for Office {
    type Target = Outside;

    fn deref(&self) -> &Outside {
        &self.outside
    }
}

impl Office {
    pub fn new() -> Self {
        Self::with(&[])
    }

    pub fn with(environment: &[(&str, &str)]) -> Self {
        let outside = Outside::start();
        let server = Server::start_with(env!("CARGO_BIN_EXE_laneway-server"), |command, folder| {
            outside.configure(command);
            command.envs(environment.iter().copied()).stderr(std::fs::File::create(folder.join(LOG)).unwrap());
        });
        Self { server, outside }
    }

    #[track_caller]
    pub fn list(&self, path: &str) -> Vec<Value> {
        serde_json::from_value(self.server.get(path).expect(200)).unwrap()
    }

    pub fn send(&self, message: Value) -> Reply {
        self.server.post("/engine-rest/message", message)
    }

    #[track_caller]
    pub fn deliver(&self, message: Value) {
        self.send(message).expect(204);
    }

    /// For a message whose reply is expected to wait.
    pub fn in_background(&self, path: &'static str, body: Value) -> std::thread::JoinHandle<Option<u16>> {
        let client: Client = self.server.clone();
        std::thread::spawn(move || Some(Reply::try_from(client.request("POST", path).json(&body)).ok()?.status))
    }

    pub fn start(&self, raw_id: u32) -> String {
        let body = json!({"variables": {"id": {"type": "Integer", "value": raw_id.to_string()}}});
        text(&self.server.post("/engine-rest/process-definition/key/foi-request/start", body).expect(200)["id"])
    }

    pub fn ministries_of(&self, intake: &str) -> String {
        let query = search("foi-request-processing", &[("rawRequestPID", json!(intake))]);
        text(&self.server.post("/engine-rest/process-instance", query).expect(200)[0]["id"])
    }

    /// Opens a request and takes its files to Fee Estimate. The calls so far are forgotten.
    pub fn files<const N: usize>(&self, numbers: [&'static str; N]) -> [File; N] {
        let intake = self.start(RAW_REQUEST);
        self.deliver(intake_complete(&intake, &opening(numbers.map(ministry))));
        let files = numbers.map(|number| File { number, ministries: self.ministries_of(&intake) });
        for file in &files {
            self.deliver(file.message("foi-iao-open-complete", transition(file.number, "Open", CALL_FOR_RECORDS)));
            self.deliver(file.message("foi-ministry-complete", transition(file.number, "", "Fee Estimate")));
        }
        self.forget_received();
        files
    }

    pub fn file(&self) -> File {
        let [file] = self.files([FORESTS]);
        file
    }

    /// A file on hold whose link has been mailed. The calls so far are forgotten.
    pub fn file_awaiting_payment(&self) -> File {
        let file = self.file();
        self.deliver(file.hold(json!({})));
        assert_eq!(self.mails(), ["payonline"]);
        self.forget_received();
        file
    }

    pub fn variables(&self, instance: &str) -> Value {
        self.server.get(&format!("/engine-rest/process-instance/{instance}/variables")).expect(200)
    }

    /// The state that RMA would read.
    pub fn status(&self, file: &File) -> String {
        text(&self.variables(&file.ministries)["status"]["value"])
    }

    pub fn running(&self, process: &str) -> Vec<String> {
        let instances = self.list(&format!("/engine-rest/process-instance?processDefinitionKey={process}"));
        instances.iter().map(|instance| text(&instance["id"])).collect()
    }

    pub fn live_payments(&self) -> usize {
        self.running("foi-fee-processing").len()
    }

    pub fn jobs(&self, process: &str) -> Vec<Value> {
        self.list(&format!("/engine-rest/job?processDefinitionKey={process}"))
    }

    pub fn execute(&self, job: &Value) -> Reply {
        self.server.post(&format!("/engine-rest/job/{}/execute", text(&job["id"])), json!({}))
    }

    /// The steps that have failed, whether or not they are still being retried.
    pub fn failed(&self) -> Vec<Value> {
        self.list("/api/attention/incidents")
    }

    /// Brings every retry forward until none is left, and gives the incidents.
    pub fn use_up_retries(&self) -> Vec<Value> {
        eventually("the retries to run out", || {
            let failed = self.failed();
            let retrying: Vec<_> = failed.iter().filter(|step| !step["nextAttempt"].is_null()).collect();
            retrying.iter().for_each(|step| drop(self.execute(step)));
            retrying.is_empty().then_some(failed)
        })
    }

    /// Ends the faults, and retries what failed until every call has gone through.
    pub fn recover(&self) {
        self.mend();
        eventually("the calls to end", || {
            let ids: Vec<_> = self.failed().iter().map(|step| step["id"].clone()).collect();
            self.server.post("/api/attention/incidents/retry", json!({"ids": ids})).expect(200);
            self.list("/engine-rest/job?messages=true").is_empty().then_some(())
        });
    }

    pub fn unmatched(&self) -> Vec<Value> {
        self.list("/api/attention/messages")
    }

    /// The calls' lines in order, without those that fetch a token.
    pub fn lines(&self) -> Vec<String> {
        let calls = self.received("").into_iter().filter(|call| call.system != System::Keycloak && call.line != LOG_IN);
        calls.map(|call| call.line).collect()
    }

    /// Form.io is told of an outcome side by side with RMA, so only the order within one system is fixed.
    pub fn lines_to(&self, system: System) -> Vec<String> {
        let calls = self.received("").into_iter().filter(|call| call.system == system && call.line != LOG_IN);
        calls.map(|call| call.line).collect()
    }

    #[track_caller]
    pub fn only(&self, part: &str) -> Received {
        let [call] = self.received(part).try_into().unwrap();
        call
    }

    pub fn wait_for(&self, part: &str) {
        eventually(part, || self.received(part).pop());
    }

    /// The service key of each mail.
    pub fn mails(&self) -> Vec<String> {
        self.received(MAIL).iter().map(|call| call.line[MAIL.len()..].to_owned()).collect()
    }

    /// The `paymentstatus` of each form, oldest first.
    pub fn forms(&self) -> Vec<String> {
        self.records().submissions.values().map(|data| text(&data["paymentstatus"])).collect()
    }
}

/// Makes RMA's messages about one file.
pub struct File {
    pub number: &'static str,
    pub ministries: String,
}

impl File {
    pub fn message(&self, name: &str, metadata: Value) -> Value {
        keyed(name, &self.ministries, &metadata)
    }

    /// IAO moves the file from Fee Estimate to On Hold, unless `changes` to the metadata say otherwise.
    pub fn hold(&self, changes: Value) -> Value {
        let metadata = with(transition(self.number, "Fee Estimate", "On Hold"), json!({"paymentExpiryDate": EXPIRY}));
        self.message("foi-iao-complete", with(metadata, changes))
    }

    /// IAO takes the file off hold while its payment is active.
    pub fn release(&self, changes: Value) -> Value {
        let moved = json!({"previousstatus": "On Hold", "status": CALL_FOR_RECORDS, "isPaymentActive": true});
        self.hold(with(moved, changes))
    }

    pub fn letter(&self, changes: Value) -> Value {
        let metadata = with(fee_letter(self.number, "On Hold"), json!({"paymentExpiryDate": EXPIRY}));
        self.message("foi-iao-correnspodence", with(metadata, changes))
    }

    pub fn paid(&self, next_state: &str) -> Value {
        self.payment("PAID", json!({"status": next_state, "nextStateName": next_state}))
    }

    pub fn cancelled(&self) -> Value {
        self.payment("CANCELLED", json!({}))
    }

    pub fn payment(&self, outcome: &str, changes: Value) -> Value {
        let metadata = json!({
            "id": self.number, "status": "On Hold", "nextStateName": null,
            "assignedGroup": IAO_TEAM, "assignedTo": ANALYST, "assignedministrygroup": FORESTS_TEAM,
            "ministryRequestID": ministry_request_id(self.number).to_string(), "foiRequestID": FOI_REQUEST.to_string(),
        });
        json!({
            "messageName": "foi-manage-payment",
            "correlationKeys": {"axisRequestId": string(self.number)},
            "processVariables": {
                "foiRequestMetaData": {"value": with(metadata, changes).to_string()},
                "paymentstatus": string(outcome),
            },
        })
    }
}
