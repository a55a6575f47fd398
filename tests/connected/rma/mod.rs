//! A stand-in for RMA that keeps records, answers as RMA does, and tells the engine of each change.

mod messages;
mod routes;

use std::sync::{Arc, Mutex, MutexGuard};

use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::{Json, Router};
use base64::Engine;
use laneway_test_support::{Client, eventually};
use serde_json::{Value, json};
use tokio::sync::watch;

pub struct Rma {
    pub url: String,
    shared: Shared,
    serving: Option<tokio::runtime::Runtime>,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Records>>);

#[derive(Default)]
pub struct Records {
    /// The id of each is its position plus 1.
    pub raws: Vec<Value>,
    /// The id of each is its position plus 101. Its request's is the raw id plus 10.
    pub files: Vec<File>,
    /// With none, RMA's messages are lost.
    pub engine: Option<Client>,
    pub calls: Vec<Call>,
    faults: Vec<(String, Fault)>,
}

pub struct File {
    pub request: Value,
    pub extensions: Vec<Value>,
    pub fee_form: Value,
    pub is_restricted_at_ministry: bool,
}

#[derive(Clone, Debug)]
pub struct Call {
    /// Such as `POST foirequests`.
    pub line: String,
    /// The token's claims.
    pub caller: Value,
    pub body: Value,
}

pub enum Fault {
    Answer(u16, Value),
    /// Saves, and then answers 500.
    FailAfterwards,
    /// Works out its answer, and gives it when the gate opens.
    Hold(watch::Receiver<bool>),
}

impl Shared {
    fn records(&self) -> MutexGuard<'_, Records> {
        self.0.lock().unwrap()
    }

    async fn serve(self, method: Method, uri: Uri, headers: HeaderMap, body: String) -> (StatusCode, Json<Value>) {
        let claims = headers["authorization"].to_str().unwrap().split('.').nth(1).unwrap();
        let call = Call {
            line: format!("{method} {}", uri.path().strip_prefix("/api/").unwrap()),
            caller: serde_json::from_slice(&base64::prelude::BASE64_URL_SAFE_NO_PAD.decode(claims).unwrap()).unwrap(),
            body: serde_json::from_str(&body).unwrap_or_default(),
        };
        let fault = {
            let faults = &mut self.records().faults;
            faults.iter().position(|(start, _)| call.line.starts_with(start)).map(|at| faults.remove(at).1)
        };
        let (shared, asked) = (self.clone(), call.clone());
        let mut answer = match &fault {
            Some(Fault::Answer(status, body)) => (*status, body.clone()),
            _ => tokio::task::spawn_blocking(move || shared.answer(&asked)).await.unwrap(),
        };
        self.records().calls.push(call);
        match fault {
            Some(Fault::FailAfterwards) => answer = (500, json!({"message": "Internal Server Error"})),
            Some(Fault::Hold(mut gate)) => drop(gate.wait_for(|is_open| *is_open).await),
            _ => {}
        }
        (StatusCode::from_u16(answer.0).unwrap(), Json(answer.1))
    }
}

impl Rma {
    pub fn start() -> Self {
        let serving = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = serving.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, shared) = (format!("http://{}", listener.local_addr().unwrap()), Shared::default());
        let state = shared.clone();
        let routes = Router::new().fallback(move |method, uri, headers, body| state.serve(method, uri, headers, body));
        serving.spawn(axum::serve(listener, routes).into_future());
        Self { url, shared, serving: Some(serving) }
    }

    /// Refuses connections from now on.
    pub fn stop(&mut self) {
        self.serving = None;
    }

    pub fn records(&self) -> MutexGuard<'_, Records> {
        self.shared.records()
    }

    /// For the next call whose line begins with `start`.
    pub fn fail(&self, start: &str, fault: Fault) {
        self.records().faults.push((start.to_owned(), fault));
    }

    /// Holds the next such call's answer until the gate is dropped.
    pub fn hold(&self, start: &str) -> watch::Sender<bool> {
        let (gate, waiting) = watch::channel(false);
        self.records().calls.retain(|call| !call.line.starts_with(start));
        self.fail(start, Fault::Hold(waiting));
        gate
    }

    pub fn wait_for(&self, start: &str) {
        eventually(start, || self.records().calls.iter().any(|call| call.line.starts_with(start)).then_some(()));
    }

    /// What was posted, the workflow's own calls aside.
    pub fn saves(&self) -> Vec<Call> {
        let is_save = |call: &&Call| call.line.starts_with("POST") && call.caller["groups"].is_array();
        self.records().calls.iter().filter(is_save).cloned().collect()
    }

    /// A call from RMA's own screens.
    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        let (status, reply) = self.shared.answer(&Call { line: format!("POST {path}"), caller: json!({}), body });
        assert_eq!(status, 200, "{reply}");
        reply
    }
}
