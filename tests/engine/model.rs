//! Small models written inline, and the instances that run them.

use std::sync::atomic::{AtomicU32, Ordering};

use laneway_test_support::{Client, Reply, Server};
use serde_json::{Value, json};

/// A model's XML. Each line of `flows` is a chain such as `a > b > c`; `a >[${x}] b` adds a condition to the flow,
/// whose id is `a-b`. Messages `m1` to `m3` and errors `e1`, `e2` and `anyError` are declared, as is the start event `start`.
pub fn bpmn(key: &str, nodes: &str, flows: &str) -> String {
    let start = if nodes.contains(r#"id="start""#) { "" } else { r#"<startEvent id="start"/>"# };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:c="http://camunda.org/schema/1.0/bpmn"
 xmlns:laneway="urn:laneway:bpmn" targetNamespace="tests">
<message id="m1" name="m1"/><message id="m2" name="m2"/><message id="m3" name="m3"/><message id="own" name="{key}"/>
<error id="e1" errorCode="one" c:errorMessage="first"/><error id="e2" errorCode="two"/><error id="anyError"/>
<process id="{key}" isExecutable="true">{nodes}{start}{}</process></definitions>"#,
        chains(flows)
    )
}

pub fn chains(flows: &str) -> String {
    let mut xml = String::new();
    for chain in flows.split(['\n', ';']).filter(|chain| !chain.trim().is_empty()) {
        let steps: Vec<_> =
            chain.split(" >").map(|step| step.trim().rsplit_once("] ").unwrap_or(("", step.trim()))).collect();
        for pair in steps.windows(2) {
            let ((_, from), (condition, to)) = (pair[0], pair[1]);
            let condition =
                condition.strip_prefix('[').map(|text| format!("<conditionExpression>{text}</conditionExpression>"));
            xml += &format!(
                r#"<sequenceFlow id="{from}-{to}" sourceRef="{from}" targetRef="{to}">{}</sequenceFlow>"#,
                condition.unwrap_or_default()
            );
        }
    }
    xml
}

pub fn tasks(ids: &str) -> String {
    ids.split_whitespace().map(|id| format!(r#"<userTask id="{id}"/>"#)).collect()
}

/// An expression that appends a word to the variable `log`.
pub fn log(word: &str) -> String {
    format!("${{execution.setVariable('log', log.concat(' {word}'))}}")
}

pub fn listeners(name: &str) -> String {
    ["start", "end"]
        .map(|event| {
            format!(r#"<c:executionListener event="{event}" expression="{}"/>"#, log(&format!("{event}:{name}")))
        })
        .concat()
}

pub fn timer(tag: &str, value: &str) -> String {
    format!("<timerEventDefinition><{tag}>{value}</{tag}></timerEventDefinition>")
}

pub fn message(name: &str) -> String {
    format!(r#"<messageEventDefinition messageRef="{name}"/>"#)
}

/// Plain values as untyped variables.
pub fn untyped(values: Value) -> Value {
    values.as_object().unwrap().iter().map(|(name, value)| (name.clone(), json!({ "value": value }))).collect()
}

pub struct Engine {
    pub client: Client,
    pub server: Option<Server>,
}

impl Engine {
    /// Laneway, or the Camunda at `CAMUNDA_URL`.
    pub fn either() -> Self {
        match std::env::var("CAMUNDA_URL") {
            Ok(url) => Self { client: Client::new(url.trim_end_matches("/engine-rest"), ""), server: None },
            Err(_) => Self::laneway(),
        }
    }

    /// For what Laneway does differently on purpose.
    pub fn laneway() -> Self {
        let server = Server::start(crate::PROGRAM);
        Self { client: server.clone(), server: Some(server) }
    }

    pub fn restart(&mut self) {
        let server = self.server.as_mut().unwrap();
        server.restart();
        self.client = server.clone();
    }

    /// A key that no other test has used, even on a shared Camunda.
    pub fn fresh_key() -> String {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        format!("p{}x{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.client.get(&format!("/engine-rest{path}"))
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.client.post(&format!("/engine-rest{path}"), body)
    }

    pub fn put(&self, path: &str, body: Value) -> Reply {
        self.client.put(&format!("/engine-rest{path}"), body)
    }

    pub fn delete(&self, path: &str) -> Reply {
        self.client.delete(&format!("/engine-rest{path}"))
    }

    pub fn list(&self, path: &str) -> Vec<Value> {
        self.get(path).expect(200).as_array().unwrap().clone()
    }

    pub fn count(&self, path: &str) -> u64 {
        self.get(path).expect(200)["count"].as_u64().unwrap()
    }

    pub fn try_deploy(&self, key: &str, nodes: &str, flows: &str) -> Reply {
        self.client.deploy(&[(&format!("{key}.bpmn"), bpmn(key, nodes, flows).as_bytes())], &[])
    }

    #[track_caller]
    pub fn deploy(&self, nodes: &str, flows: &str) -> String {
        let key = Self::fresh_key();
        self.try_deploy(&key, nodes, flows).expect(200);
        key
    }

    pub fn try_start(&self, key: &str, body: Value) -> Reply {
        self.post(&format!("/process-definition/key/{key}/start"), body)
    }

    #[track_caller]
    pub fn start(&self, key: &str, variables: Value) -> Run<'_> {
        self.instance(&self.try_start(key, json!({ "variables": untyped(variables) })).expect(200)["id"])
    }

    #[track_caller]
    pub fn run(&self, nodes: &str, flows: &str, variables: Value) -> Run<'_> {
        self.start(&self.deploy(nodes, flows), variables)
    }

    pub fn instance(&self, id: &Value) -> Run<'_> {
        Run { engine: self, id: id.as_str().unwrap().into() }
    }
}

pub struct Run<'a> {
    engine: &'a Engine,
    pub id: String,
}

impl<'a> Run<'a> {
    /// The activities that hold a token, sorted and joined by spaces; `ended` once there are none.
    pub fn waiting(&self) -> String {
        fn leaves(node: &Value, found: &mut Vec<String>) {
            let children = ["childActivityInstances", "childTransitionInstances"]
                .map(|key| node[key].as_array().cloned().unwrap_or_default())
                .concat();
            if children.is_empty() {
                found.push(node["activityId"].as_str().unwrap().into());
            }
            children.iter().for_each(|child| leaves(child, found));
        }
        let reply = self.engine.get(&format!("/process-instance/{}/activity-instances", self.id));
        if reply.status == 404 {
            return "ended".into();
        }
        let mut found = Vec::new();
        leaves(&reply.expect(200), &mut found);
        found.sort();
        found.join(" ")
    }

    pub fn tasks(&self, activity: &str) -> Vec<Value> {
        self.engine.list(&format!(
            "/task?processInstanceId={}&taskDefinitionKey={activity}&sortBy=name&sortOrder=asc",
            self.id
        ))
    }

    pub fn task_path(&self, activity: &str) -> String {
        format!("/task/{}", self.tasks(activity)[0]["id"].as_str().unwrap())
    }

    pub fn try_complete(&self, activity: &str, variables: Value) -> Reply {
        self.engine.post(&format!("{}/complete", self.task_path(activity)), json!({ "variables": untyped(variables) }))
    }

    /// Completes the activity's first task, and tells where the instance then waits.
    #[track_caller]
    pub fn complete(&self, activity: &str) -> String {
        self.try_complete(activity, json!({})).expect(204);
        self.waiting()
    }

    pub fn try_send(&self, name: &str, mut rest: Value) -> Reply {
        (rest["messageName"], rest["processInstanceId"]) = (name.into(), self.id.as_str().into());
        self.engine.post("/message", rest)
    }

    #[track_caller]
    pub fn send(&self, name: &str) -> String {
        self.try_send(name, json!({})).expect(204);
        self.waiting()
    }

    pub fn jobs(&self) -> Vec<Value> {
        self.engine.list(&format!("/job?processInstanceId={}&sortBy=jobDueDate&sortOrder=asc", self.id))
    }

    pub fn job_path(&self) -> String {
        format!("/job/{}", self.jobs()[0]["id"].as_str().unwrap())
    }

    /// Runs the job that is due first.
    #[track_caller]
    pub fn fire(&self) -> String {
        self.engine.post(&format!("{}/execute", self.job_path()), json!({})).expect(204);
        self.waiting()
    }

    pub fn variables(&self) -> Value {
        self.engine.get(&format!("/process-instance/{}/variables?deserializeValues=false", self.id)).expect(200)
    }

    pub fn variable(&self, name: &str) -> Value {
        self.variables()[name]["value"].clone()
    }

    pub fn called(&self) -> Run<'a> {
        self.engine.instance(&self.engine.list(&format!("/process-instance?superProcessInstance={}", self.id))[0]["id"])
    }
}
