//! What the tests share: servers, the demo's people, and a request as the console works it.

use std::sync::LazyLock;

use laneway_test_support::{Client, Reply, Server};
use serde_json::{Value, json};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_laneway-server");

pub const SUPERVISOR: &str = "sdemoe@idir";
pub const INTAKE: &str = "isample@idir";
pub const ANALYST: &str = "aexemplar@idir";
pub const OTHER_ANALYST: &str = "mfictive@idir";
pub const HEALTH: &str = "hmockett@idir";
pub const CITIZENS: &str = "cplaceholder@idir";

/// An empty desk, and the one person who works it.
pub fn standalone() -> (Server, Client) {
    let server = Server::start(PROGRAM);
    let user = server.local_user();
    (server, user)
}

pub fn demo() -> Server {
    demo_with(&[])
}

/// Filling a demo takes seconds, so one is filled and each test gets a copy of its store.
pub fn demo_with(environment: &[(&str, &str)]) -> Server {
    static STORE: LazyLock<[(&str, Vec<u8>); 2]> = LazyLock::new(|| {
        let mut server = Server::demo(PROGRAM);
        server.kill();
        ["laneway.db", "laneway.db-wal"].map(|name| (name, std::fs::read(server.folder().join(name)).unwrap()))
    });
    Server::start_with(PROGRAM, |command, folder| {
        STORE.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
        command.arg("--demo").envs(environment.iter().copied());
    })
}

pub fn merged(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

pub fn form(changes: Value) -> Value {
    let applicant = json!({"firstName": "Pat", "lastName": "Applicant", "email": "pat@example.org"});
    let usual =
        json!({"requestType": "general", "category": "Media", "description": "Ferry audits.", "applicant": applicant});
    merged(usual, changes)
}

/// The text at `pointer` in each item that has one.
pub fn each(list: &Value, pointer: &str) -> Vec<String> {
    list.as_array().unwrap().iter().filter_map(|item| Some(item.pointer(pointer)?.as_str()?.to_owned())).collect()
}

/// One of the actions that a file, a fee or a payment offers.
pub fn action(owner: &Value, id: &str) -> Value {
    let found = owner["actions"].as_array().unwrap().iter().find(|action| action["id"] == id);
    found.unwrap_or_else(|| panic!("no action {id} among {:?}", each(&owner["actions"], "/id"))).clone()
}

pub fn queue(client: &Client, query: &str) -> Value {
    client.get(&format!("/api/queue?{query}")).expect(200)
}

pub fn numbers(client: &Client, query: &str) -> Vec<String> {
    each(&queue(client, query)["rows"], "/number")
}

/// A request as one person works it. Files are picked by their place on the case page.
pub struct Request {
    pub client: Client,
    pub id: String,
}

impl Request {
    pub fn enter(client: &Client, changes: Value) -> Self {
        let done = client.post("/api/requests", form(changes)).expect(201);
        Self { client: client.clone(), id: done["requestId"].as_str().unwrap().into() }
    }

    /// Entered, opened, and with records called for from every ministry.
    pub fn called(client: &Client, changes: Value, ministries: &[&str]) -> Self {
        let request = Self::enter(client, changes);
        request.act(0, "open", json!({"ministries": ministries})).expect(200);
        (0..ministries.len()).for_each(|file| request.move_to(file, "Call For Records"));
        request
    }

    pub fn found(client: &Client, search: &str) -> Self {
        let id = queue(client, &format!("status=any&search={search}"))["rows"][0]["requestId"].as_str().unwrap().into();
        Self { client: client.clone(), id }
    }

    pub fn by(&self, person: &str) -> Self {
        Self { client: self.client.acting_as(person), id: self.id.clone() }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/api/requests/{}{rest}", self.id)
    }

    pub fn get(&self, rest: &str) -> Value {
        self.client.get(&self.path(rest)).expect(200)
    }

    pub fn file(&self, file: usize) -> Value {
        self.get("")["files"][file].clone()
    }

    pub fn number(&self, file: usize) -> String {
        self.file(file)["number"].as_str().unwrap().into()
    }

    pub fn date(&self, file: usize, id: &str) -> Value {
        self.file(file)["dates"].as_array().unwrap().iter().find(|date| date["id"] == id).cloned().unwrap_or_default()
    }

    /// Oldest first.
    pub fn history(&self, pointer: &str) -> Vec<String> {
        each(&self.get("/history"), pointer).into_iter().rev().collect()
    }

    /// Takes an action that the page offers, as the console does: its preset, its inputs' values, and what is typed.
    pub fn act(&self, file: usize, id: &str, typed: Value) -> Reply {
        self.take(&action(&self.file(file), id), typed)
    }

    pub fn take(&self, action: &Value, typed: Value) -> Reply {
        let inputs = action["inputs"].as_array().unwrap().iter().filter(|input| !input["value"].is_null());
        let values = inputs.map(|input| (input["name"].as_str().unwrap(), input["value"].clone())).collect();
        self.client.post(action["path"].as_str().unwrap(), merged(merged(action["preset"].clone(), values), typed))
    }

    /// Calls a file's route whether or not the page offers it.
    pub fn post(&self, file: usize, route: &str, body: Value) -> Reply {
        self.client.post(&format!("/api/files/{}/{route}", self.file(file)["id"].as_str().unwrap()), body)
    }

    #[track_caller]
    pub fn move_to(&self, file: usize, state: &str) {
        self.act(file, &format!("state:{state}"), json!({})).expect(200);
    }

    #[track_caller]
    pub fn close(&self, file: usize) {
        self.act(file, "close", json!({"reason": "Full Disclosure"})).expect(200);
    }

    pub fn edit(&self, changes: Value) -> Reply {
        let page = self.get("");
        self.client
            .put(&self.path(""), json!({"version": page["version"], "form": merged(page["form"].clone(), changes)}))
    }

    pub fn instances(&self) -> Vec<String> {
        each(&self.get("/diagrams"), "/instanceId")
    }

    /// The engine's open tasks of the request's latest instance, by name.
    pub fn tasks(&self, engine: &Client) -> Value {
        let instance = self.instances().pop().unwrap();
        engine.get(&format!("/engine-rest/task?processInstanceId={instance}&sortBy=name&sortOrder=asc")).expect(200)
    }
}
