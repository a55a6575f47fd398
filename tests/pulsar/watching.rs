//! A server whose triggers take their time, and the waiting for them.

use std::fs::{self, File};
use std::process::Command;

use laneway_test_support::{Client, Server, eventually};
use serde_json::{Value, json};

use crate::office::*;

pub fn start(prepare: impl FnOnce(&mut Command)) -> Server {
    Server::start_with(PROGRAM, |command, folder| {
        prepare(command.stderr(File::create(folder.join("log")).unwrap()));
    })
}

pub fn log(server: &Server) -> String {
    fs::read_to_string(server.folder().join("log")).unwrap()
}

pub fn publish_example(client: &Client) {
    publish_service(client, sample("services/birth-certificate"));
    publish_service(client, sample("services/passport"));
    publish_journey(client, "NEW_CITIZEN", example(client));
}

/// The example, with a birth certificate whose triggers are larger than this.
pub fn large_citizen(client: &Client, bytes: usize) -> Application {
    let (birth, passport) = (json!({"FULL_NAME": "Ada", "NOTES": "x".repeat(bytes)}), json!({"FULL_NAME": "Ada"}));
    Application::submit(client, "NEW_CITIZEN", json!({"BIRTH_CERT": birth, "PASSPORT": passport}))
}

impl Application {
    pub fn wait_for_state(&self, state: &str) {
        eventually(state, || (self.state() == state).then_some(()));
    }

    /// The state and result of each of its triggers, once there are this many.
    pub fn wait_for_triggers(&self, count: usize) -> Vec<String> {
        let triggers = eventually("the triggers", || Some(self.triggers()).filter(|all| items(all).len() >= count));
        items(&triggers).iter().map(|one| format!("{} {}", text(&one["childState"]), text(&one["result"]))).collect()
    }
}

pub fn wait_for_problem(client: &Client, cause: &str) -> Value {
    let names_cause = |broker: &Value| broker["problem"].as_str().is_some_and(|problem| problem.contains(cause));
    eventually(cause, || Some(attention(client)["broker"].take()).filter(names_cause))
}

pub fn wait_for_calm(client: &Client) {
    let calm = json!({"problem": null, "waiting": 0, "waitingSince": null});
    eventually("an empty outbox", || (attention(client)["broker"] == calm).then_some(()));
}
