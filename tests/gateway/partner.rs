//! An outside system that records what it is sent, and answers as a test says.

use std::sync::{Arc, Mutex, mpsc};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use laneway_test_support::eventually;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

#[derive(Clone)]
pub struct Call {
    /// Such as `POST /base/work`.
    pub line: String,
    headers: HeaderMap,
    pub body: Bytes,
}

impl Call {
    /// Empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

type Manner = Arc<dyn Fn(&Call) -> Response + Send + Sync>;

pub struct Partner {
    pub url: String,
    calls: Arc<Mutex<Vec<Call>>>,
    manner: Arc<Mutex<Manner>>,
    _runtime: Runtime,
}

impl Partner {
    /// It answers 202 until it is told otherwise.
    pub fn start() -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/base", listener.local_addr().unwrap());
        let usual: Manner = Arc::new(|_| StatusCode::ACCEPTED.into_response());
        let (calls, manner) = (Arc::<Mutex<Vec<Call>>>::default(), Arc::new(Mutex::new(usual)));
        let (record, current) = (calls.clone(), manner.clone());
        let routes = Router::new().fallback(move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| {
            let (call, manner) =
                (Call { line: format!("{method} {uri}"), headers, body }, current.lock().unwrap().clone());
            record.lock().unwrap().push(call.clone());
            async { tokio::task::spawn_blocking(move || manner(&call)).await.unwrap() }
        });
        runtime.spawn(async { axum::serve(listener, routes).await });
        Self { url, calls, manner, _runtime: runtime }
    }

    /// `manner` may block.
    pub fn answer<R: IntoResponse>(&self, manner: impl Fn(&Call) -> R + Send + Sync + 'static) {
        *self.manner.lock().unwrap() = Arc::new(move |call| manner(call).into_response());
    }

    pub fn answer_status(&self, status: u16) {
        self.answer(move |_| StatusCode::from_u16(status).unwrap());
    }

    /// Keeps every answer back until what this returns is dropped.
    #[must_use]
    pub fn hold(&self, status: u16) -> mpsc::Sender<()> {
        let (hold, released) = mpsc::channel();
        let released = Mutex::new(released);
        self.answer(move |_| {
            _ = released.lock().unwrap().recv();
            StatusCode::from_u16(status).unwrap()
        });
        hold
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }

    pub fn lines(&self) -> Vec<String> {
        self.calls().into_iter().map(|call| call.line).collect()
    }

    /// Waits for it. The first is 0.
    pub fn call(&self, index: usize) -> Call {
        eventually("a call", || self.calls().get(index).cloned())
    }
}
