//! What the tests share: servers, services, mappings, and an application as a client works it.

use std::sync::LazyLock;

use laneway_test_support::{Client, Reply, Server};
use serde_json::{Value, json};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_laneway-server");
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
pub const NOBODY: &str = "01900000-0000-7000-8000-000000000000";

/// A store with the five sample services and nothing else.
pub fn office() -> Server {
    let server = Server::start(PROGRAM);
    for name in ["birth-certificate", "passport", "business-name", "trade-licence", "food-permit"] {
        publish_service(&server, sample(&format!("services/{name}")));
    }
    server
}

/// Filling a demo takes seconds, so one is filled and each test gets a copy of its store.
pub fn demo() -> Server {
    static STORE: LazyLock<[(&str, Vec<u8>); 2]> = LazyLock::new(|| {
        let mut server = Server::demo(PROGRAM);
        server.kill();
        ["laneway.db", "laneway.db-wal"].map(|name| (name, std::fs::read(server.folder().join(name)).unwrap()))
    });
    Server::start_with(PROGRAM, |command, folder| {
        STORE.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
        command.arg("--demo");
    })
}

pub fn sample(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("{ROOT}/workflows/{name}.json")).unwrap()).unwrap()
}

/// The specification's mapping, with its two ids filled in.
pub fn example(client: &Client) -> Value {
    let fill = |mapping: String, code| {
        let versions = client.get(&format!("/change-requests?serviceCode={code}")).expect(200);
        mapping.replacen("<uuid>", text(&versions[0]["id"]), 1)
    };
    let filled = ["BIRTH_CERT", "PASSPORT"].into_iter().fold(include_str!("example.json").to_owned(), fill);
    serde_json::from_str(&filled).unwrap()
}

/// An office that has published the example as `NEW_CITIZEN`.
pub fn example_office() -> Server {
    let server = office();
    publish_journey(&server, "NEW_CITIZEN", example(&server));
    server
}

pub fn citizen(client: &Client, needs_passport: Value) -> Application {
    let (birth, passport) = (json!({"FULL_NAME": "Ada Example"}), json!({"FULL_NAME": "Ada B. Example"}));
    let form = json!({"BIRTH_CERT": birth, "PASSPORT": passport, "DO_YOU_NEED_PASSPORT": needs_passport});
    Application::submit(client, "NEW_CITIZEN", form)
}

pub fn business_form() -> Value {
    json!({
        "BUSINESS_NAME": {"PROPOSED_NAME": "Mock Bakery", "LEGAL_FORM": "Company"},
        "TRADE_LICENCE": {"ADDRESS": "1 Sample Road", "TRADE": "Retail"},
        "FOOD_PERMIT": {"FOOD_SERVED": "Bread", "HAS_RUNNING_WATER": true},
    })
}

/// The sample journey with a fee, at the stage of its unpaid bill.
pub fn billed_business(client: &Client) -> Application {
    publish_journey(client, "OPEN_A_BUSINESS", sample("journeys/open-a-business"));
    let journey = Application::submit(client, "OPEN_A_BUSINESS", business_form());
    journey.child().send("APPROVE");
    journey
}

/// A mapping of services in another system, each of which ends as `GRANTED` or `REFUSED`. They are named as coded.
pub fn remote_mapping(services: &[(&str, bool)]) -> Value {
    let entry = |(order, (code, required)): (usize, &(&str, bool))| {
        json!({
            "order": order + 1, "serviceCode": code, "serviceName": code, "required": required,
            "serviceSource": "IREMBO_2_0", "stateMapping": {"approve": "GRANTED", "reject": "REFUSED"},
        })
    };
    let triggers =
        services.iter().flat_map(|(code, _)| [trigger(code, "GRANTED", "APPROVE"), trigger(code, "REFUSED", "REJECT")]);
    json!({
        "serviceSequence": Value::from_iter(services.iter().enumerate().map(entry)),
        "triggerParentMappings": Value::from_iter(triggers),
    })
}

pub fn trigger(code: &str, state: &str, event: &str) -> Value {
    json!({"childServiceCode": code, "childState": state, "parentEvent": event})
}

pub fn transition(event: &str, from: &str, to: &str) -> Value {
    json!({"event": event, "startState": from, "endStateOne": {"stateCode": to}})
}

pub fn file(name: &str, base64: &str) -> Value {
    json!({"fileName": name, "data": base64})
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

pub fn items(list: &Value) -> &Vec<Value> {
    list.as_array().unwrap_or_else(|| panic!("{list} is not a list"))
}

/// The text at `pointer` in each item that has one.
pub fn each(list: &Value, pointer: &str) -> Vec<String> {
    items(list).iter().filter_map(|item| Some(item.pointer(pointer)?.as_str()?.to_owned())).collect()
}

/// A copy with one value put in, whether or not its key was there.
pub fn with(document: &Value, pointer: &str, value: Value) -> Value {
    let (mut copy, (parent, last)) = (document.clone(), pointer.rsplit_once('/').unwrap());
    match copy.pointer_mut(parent).unwrap() {
        Value::Array(list) if last == "-" => list.push(value),
        Value::Array(list) => list[last.parse::<usize>().unwrap()] = value,
        object => object[last] = value,
    }
    copy
}

/// The paths of a 422's faults, sorted.
#[track_caller]
pub fn fault_paths(reply: Reply) -> Vec<String> {
    let mut paths = each(&reply.expect(422)["faults"], "/path");
    paths.sort();
    paths
}

pub struct Draft {
    client: Client,
    pub id: String,
}

impl Draft {
    #[track_caller]
    pub fn new(client: &Client, code: &str, name: &str) -> Self {
        let made = client.post("/change-requests", json!({"serviceCode": code, "serviceName": name})).expect(201);
        Self { client: client.clone(), id: text(&made["id"]).into() }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/change-requests/{}{rest}", self.id)
    }

    pub fn get(&self, rest: &str) -> Reply {
        self.client.get(&self.path(rest))
    }

    pub fn map(&self, mapping: Value) -> Reply {
        self.client.put(&self.path("/journey-mapping"), mapping)
    }

    pub fn define(&self, definition: Value) -> Reply {
        self.client.put(&self.path("/definition"), definition)
    }

    pub fn publish(&self) -> Reply {
        self.client.post(&self.path("/publish"), json!({}))
    }

    pub fn state_codes(&self) -> Vec<String> {
        each(&self.get("/workflow").expect(200)["states"], "/stateCode")
    }
}

#[track_caller]
pub fn publish_service(client: &Client, definition: Value) -> Draft {
    let draft = Draft::new(client, text(&definition["serviceCode"]), text(&definition["serviceName"]));
    draft.define(definition).expect(200);
    draft.publish().expect(200);
    draft
}

/// Has these services carried out by an integration that only waits.
#[track_caller]
pub fn bind_elsewhere(client: &Client, services: &[String]) {
    let integration = with(&sample("integrations/await-partner"), "/journeyServices", json!(services));
    let imported = client.post("/integrations", with(&integration, "/code", json!("elsewhere")));
    assert!(imported.status <= 201, "{}", imported.body);
}

/// It is named as it is coded. Its services in other systems are bound first.
#[track_caller]
pub fn publish_journey(client: &Client, code: &str, mapping: Value) -> Draft {
    let is_remote = |entry: &&Value| entry["serviceSource"].as_str().is_some_and(|it| it.starts_with("IREMBO_2"));
    let remote = each(&items(&mapping["serviceSequence"]).iter().filter(is_remote).cloned().collect(), "/serviceCode");
    if !remote.is_empty() {
        bind_elsewhere(client, &remote);
    }
    let draft = Draft::new(client, code, code);
    draft.map(mapping).expect(200);
    draft.publish().expect(200);
    draft
}

pub struct Application {
    pub client: Client,
    pub id: String,
}

impl Application {
    #[track_caller]
    pub fn submit(client: &Client, code: &str, form: Value) -> Self {
        Self::submit_whole(client, json!({"serviceCode": code, "formModel": form}))
    }

    #[track_caller]
    pub fn submit_whole(client: &Client, submission: Value) -> Self {
        Self::of(client, &client.post("/applications", submission).expect(201))
    }

    pub fn of(client: &Client, shown: &Value) -> Self {
        Self { client: client.clone(), id: text(&shown["id"]).into() }
    }

    /// The same application through another client.
    pub fn through(&self, client: &Client) -> Self {
        Self { client: client.clone(), id: self.id.clone() }
    }

    pub fn get(&self) -> Value {
        self.client.get(&format!("/applications/{}", self.id)).expect(200)
    }

    pub fn state(&self) -> String {
        text(&self.get()["state"]).into()
    }

    pub fn children(&self) -> Value {
        self.client.get(&format!("/applications?parentApplicationId={}", self.id)).expect(200)
    }

    /// The latest.
    pub fn child(&self) -> Self {
        Self::of(&self.client, items(&self.children()).last().unwrap())
    }

    pub fn post(&self, route: &str, body: Value) -> Reply {
        self.client.post(&format!("/applications/{}/{route}", self.id), body)
    }

    pub fn try_send(&self, event: &str) -> Reply {
        self.post("events", json!({"event": event}))
    }

    #[track_caller]
    pub fn send(&self, event: &str) -> Value {
        self.try_send(event).expect(200)
    }

    pub fn repair(&self, action: &str) -> Reply {
        self.post("repairs", json!({"action": action, "reason": "The applicant rang."}))
    }

    pub fn screen(&self, rest: &str) -> Value {
        self.client.get(&format!("/api/applications/{}{rest}", self.id)).expect(200)
    }

    /// Oldest first.
    pub fn history(&self, pointer: &str) -> Vec<String> {
        each(&self.screen("/history"), pointer).into_iter().rev().collect()
    }

    /// The states that it has itself entered, in order.
    pub fn path(&self) -> Vec<String> {
        let history = self.screen("/history");
        let own = items(&history).iter().rev().filter(|entry| entry["fileNumber"].is_null());
        each(&own.cloned().collect(), "/payload/state")
    }

    pub fn triggers(&self) -> Value {
        self.client.get(&format!("/applications/{}/triggers", self.id)).expect(200)
    }

    /// What another system would send this journey about its own application.
    pub fn message(&self, code: &str, state: &str, sequence: u32) -> Value {
        json!({
            "version": 1, "parentApplicationId": self.id, "childApplicationId": format!("their-{code}"),
            "childServiceCode": code, "childState": state, "sequence": sequence,
        })
    }

    /// Gives the recorded result.
    #[track_caller]
    pub fn hear(&self, code: &str, state: &str, sequence: u32) -> String {
        deliver(&self.client, self.message(code, state, sequence))
    }

    pub fn instance(&self) -> String {
        let path = format!("/engine-rest/process-instance?businessKey={}", text(&self.get()["applicationNumber"]));
        text(&self.client.get(&path).expect(200)[0]["id"]).into()
    }

    /// Runs its one timer or failed call now, whatever its due time.
    pub fn run_job(&self) {
        let jobs = self.client.get(&format!("/engine-rest/job?processInstanceId={}", self.instance())).expect(200);
        self.client.post(&format!("/engine-rest/job/{}/execute", text(&jobs[0]["id"])), json!({}));
    }
}

#[track_caller]
pub fn deliver(client: &Client, message: Value) -> String {
    text(&client.post("/triggers", message).expect(200)["result"]).into()
}

pub fn attention(client: &Client) -> Value {
    client.get("/api/attention/journeys").expect(200)
}

pub fn incidents(client: &Client) -> Value {
    client.get("/api/attention/incidents").expect(200)
}
