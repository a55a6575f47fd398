//! A stand-in for RMA and Form.io that notes the credentials it is sent.

use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::json;

pub const FORMIO_PASSWORD: &str = "formio-password-for-tests";

#[derive(Clone, Debug)]
pub struct Call {
    pub path: String,
    pub bearer: String,
}

pub struct Recorder {
    pub url: String,
    calls: Arc<Mutex<Vec<Call>>>,
    _serving: tokio::runtime::Runtime,
}

impl Recorder {
    pub fn start() -> Self {
        let serving = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = serving.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, calls) = (format!("http://{}", listener.local_addr().unwrap()), Arc::default());
        serving
            .spawn(axum::serve(listener, Router::new().fallback(answer).with_state(Arc::clone(&calls))).into_future());
        Self { url, calls, _serving: serving }
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }
}

async fn answer(State(calls): State<Arc<Mutex<Vec<Call>>>>, uri: Uri, headers: HeaderMap, body: String) -> Response {
    let bearer = headers.get("authorization").and_then(|value| value.to_str().unwrap().strip_prefix("Bearer "));
    calls.lock().unwrap().push(Call { path: uri.path().into(), bearer: bearer.unwrap_or_default().into() });
    match uri.path() {
        "/user/login" if body.contains(FORMIO_PASSWORD) => ([("x-jwt-token", "a-login")], "{}").into_response(),
        _ if bearer.is_none() => StatusCode::UNAUTHORIZED.into_response(),
        "/api/foiflow/programareas" => Json(json!([])).into_response(),
        path if path.starts_with("/api/foirawrequestbpm/") => Json(json!({ "status": true })).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}
