//! A running server, and what a client can see of it.

use laneway_test_support::{Reply, Server};
use serde_json::{Value, json};

use crate::shapes::*;

pub const START: &str = "/process-definition/key/foi-request/start";
/// The base that the FOI deployment gives RMA.
const BASE: &str = "/camunda/engine-rest";

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Task {
    name: String,
    groups: Vec<String>,
    assignee: Option<String>,
}

pub fn task(name: &str, group: Option<&str>, assignee: Option<&str>) -> Task {
    Task { name: name.into(), groups: Vec::from_iter(group.map(String::from)), assignee: assignee.map(String::from) }
}

/// The names of a file's two tasks from Call For Records on.
pub fn pair(file: &str) -> [String; 2] {
    [format!("{file} IAO"), format!("{file} Ministry Coordinator")]
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

fn id(row: &Value) -> String {
    text(&row["id"]).unwrap()
}

pub struct Engine(Server);

impl Engine {
    pub fn new() -> Self {
        Self(Server::start(env!("CARGO_BIN_EXE_laneway-server")))
    }

    /// RMA sends a content type on a GET too.
    pub fn get(&self, path: &str) -> Reply {
        Reply::of(self.0.request("GET", &format!("{BASE}{path}")).header("Content-Type", "application/json"))
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.0.post(&format!("{BASE}{path}"), body)
    }

    pub fn post_with_token(&self, path: &str, token: &str, body: Value) -> Reply {
        self.0.with_token(token).post(&format!("{BASE}{path}"), body)
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> Value {
        self.get(path).expect(200)
    }

    fn list(&self, path: &str) -> Vec<Value> {
        serde_json::from_value(self.read(path)).unwrap()
    }

    pub fn start(&self) -> String {
        self.start_with(start(None, None))
    }

    #[track_caller]
    pub fn start_with(&self, body: Value) -> String {
        id(&self.post(START, body).expect(200))
    }

    /// Opens the request, and gives the id of the ministries instance.
    #[track_caller]
    pub fn open_with(&self, intake: &str, metadata: &Value) -> String {
        self.deliver(intake_complete(intake, metadata));
        self.find_ministries(intake).unwrap()
    }

    pub fn open(&self, files: &[&str]) -> Request<'_> {
        let intake = self.start();
        let ministries = self.open_with(&intake, &opening(files.iter().map(|file| ministry(file))));
        Request { engine: self, intake, ministries }
    }

    #[track_caller]
    pub fn deliver(&self, message: Value) {
        self.post("/message", message).expect(204);
    }

    /// Checks that the message gets a 400 and changes nothing, and gives the reason.
    #[track_caller]
    pub fn refuse(&self, message: Value) -> String {
        let before = self.everything();
        let reply = self.post("/message", message).expect(400);
        assert_eq!(self.everything(), before);
        text(&reply["message"]).unwrap()
    }

    fn everything(&self) -> Vec<Value> {
        let mut all = self.list("/job");
        all.extend(self.list("/process-instance").iter().map(|instance| self.variables(&id(instance))));
        for task in self.list("/task") {
            all.extend(["variables", "identity-links"].map(|part| self.read(&format!("/task/{}/{part}", id(&task)))));
            all.push(task);
        }
        all
    }

    pub fn find_intake(&self) -> Option<String> {
        self.find("foi-request", &[("id", json!(RAW_REQUEST))])
    }

    pub fn find_ministries(&self, intake: &str) -> Option<String> {
        [json!(FOI_REQUEST), json!(FOI_REQUEST.to_string())].into_iter().find_map(|request| {
            self.find("foi-request-processing", &[("foiRequestID", request), ("rawRequestPID", json!(intake))])
        })
    }

    fn find(&self, key: &str, variables: &[(&str, Value)]) -> Option<String> {
        let found = self.post("/process-instance", search(key, variables)).expect(200);
        assert_eq!(found.get(1), None, "a request must never have two running instances of {key}");
        found.get(0).map(id).filter(|instance| self.is_running(instance))
    }

    pub fn is_running(&self, instance: &str) -> bool {
        self.get(&format!("/process-instance/{instance}")).status == 200
    }

    #[track_caller]
    pub fn variables(&self, instance: &str) -> Value {
        self.read(&format!("/process-instance/{instance}/variables"))
    }

    #[track_caller]
    pub fn status(&self, instance: &str) -> Option<String> {
        self.variables(instance).get("status").map(|status| text(&status["value"]).unwrap())
    }

    fn task_rows(&self, instance: &str) -> Vec<Value> {
        self.list(&format!("/task?processInstanceId={instance}"))
    }

    /// The open tasks, in order of name.
    pub fn tasks(&self, instance: &str) -> Vec<Task> {
        let describe = |row: &Value| {
            let links = self.list(&format!("/task/{}/identity-links", id(row)));
            let groups = links.iter().filter_map(|link| text(&link["groupId"])).collect();
            Task { name: text(&row["name"]).unwrap(), groups, assignee: text(&row["assignee"]) }
        };
        let mut tasks: Vec<_> = self.task_rows(instance).iter().map(describe).collect();
        tasks.sort();
        tasks
    }

    pub fn task_names(&self, instance: &str) -> Vec<String> {
        self.tasks(instance).into_iter().map(|task| task.name).collect()
    }

    #[track_caller]
    pub fn task_id(&self, instance: &str, name: &str) -> String {
        id(self.task_rows(instance).iter().find(|row| row["name"] == name).expect(name))
    }

    #[track_caller]
    pub fn on_task(&self, instance: &str, name: &str, action: &str, body: Value) {
        self.post(&format!("/task/{}/{action}", self.task_id(instance, name)), body).expect(204);
    }

    pub fn timers(&self, instance: &str) -> Vec<Value> {
        self.list(&format!("/job?processInstanceId={instance}&timers=true"))
    }

    /// Fires each of the instance's daily timers, `days` times.
    #[track_caller]
    pub fn pass_days(&self, instance: &str, days: usize) {
        for day in 1..=days {
            let timers = self.timers(instance);
            assert!(!timers.is_empty(), "no timer on day {day}");
            for timer in timers {
                self.post(&format!("/job/{}/execute", id(&timer)), json!({})).expect(204);
            }
        }
    }
}

/// An opened request.
pub struct Request<'a> {
    engine: &'a Engine,
    pub intake: String,
    pub ministries: String,
}

impl Request<'_> {
    #[track_caller]
    pub fn send(&self, name: &str, file: &str, state: &str) {
        self.engine.deliver(keyed(name, &self.ministries, &transition(file, "Open", state)));
    }

    #[track_caller]
    pub fn call_for_records(&self, file: &str) {
        self.send("foi-iao-open-complete", file, CALL_FOR_RECORDS);
    }

    #[track_caller]
    pub fn close(&self, file: &str) {
        self.send("foi-iao-complete", file, "Closed");
    }

    #[track_caller]
    pub fn reopen(&self, file: &str, state: &str) {
        self.engine.deliver(unkeyed("foi-iao-reopen", &self.ministries, &transition(file, "Closed", state)));
    }

    pub fn status(&self) -> Option<String> {
        self.engine.status(&self.ministries)
    }

    pub fn task_names(&self) -> Vec<String> {
        self.engine.task_names(&self.ministries)
    }

    /// A variable as one of the file's tasks sees it.
    #[track_caller]
    pub fn file_variable(&self, file: &str, name: &str) -> Value {
        let tasks = self.engine.task_rows(&self.ministries);
        let task = tasks.iter().find(|row| text(&row["name"]).unwrap().starts_with(file)).expect(file);
        self.engine.read(&format!("/task/{}/variables/{name}", id(task)))["value"].take()
    }
}
