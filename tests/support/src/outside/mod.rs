//! Stand-ins for Keycloak, RMA, Form.io and formsflow.ai that record what they are sent, and fail on demand.

mod behaviour;

use std::net::SocketAddr;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard};

use axum::Router;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tokio::net::TcpSocket;
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::task::JoinHandle;

pub use self::behaviour::Records;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Keycloak,
    Rma,
    Formio,
    Formsflow,
}

const SYSTEMS: [System; 4] = [System::Keycloak, System::Rma, System::Formio, System::Formsflow];

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Status(u16),
    /// Gives no answer until [`Outside::mend`], and then the usual one.
    Hang,
    /// Closes the connection without an answer.
    HangUp,
}

#[derive(Clone, Debug)]
pub struct Received {
    pub system: System,
    /// Such as `POST /api/foinotifications/reminder`.
    pub line: String,
    pub headers: HeaderMap,
    /// A string if it was not JSON, and null if it was empty.
    pub body: Value,
}

impl Received {
    /// Empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

#[derive(Default)]
struct Shared {
    records: Mutex<Records>,
    received: Mutex<Vec<Received>>,
    faults: watch::Sender<Vec<(String, Fault)>>,
}

/// The socket never listens. It keeps the port while connections are to be refused.
struct Port {
    reserved: TcpSocket,
    serving: Mutex<Option<JoinHandle<std::io::Result<()>>>>,
}

/// The four systems, each on a port of its own. They stop when this is dropped.
pub struct Outside {
    shared: Arc<Shared>,
    ports: [Port; 4],
    runtime: Runtime,
}

impl Outside {
    pub const CLIENT_ID: &str = "forms-flow-bpm";
    pub const CLIENT_SECRET: &str = "client-secret-7f3a9c";
    pub const FORMIO_EMAIL: &str = "root@example.org";
    pub const FORMIO_PASSWORD: &str = "formio-password-51d0e2";
    /// Only ever part of a link.
    pub const WEB_URL: &str = "https://pay.example.org";

    pub fn start() -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let ports = SYSTEMS.map(|_| Port { reserved: bind(([127, 0, 0, 1], 0).into()), serving: Mutex::default() });
        let outside = Self { shared: Arc::default(), ports, runtime };
        outside.mend();
        outside
    }

    /// Points a server at these systems.
    pub fn configure(&self, command: &mut Command) {
        command.env("KEYCLOAK_URL", self.url(System::Keycloak)).env("KEYCLOAK_URL_REALM", "foi");
        command.env("KEYCLOAK_CLIENTID", Self::CLIENT_ID).env("KEYCLOAK_CLIENTSECRET", Self::CLIENT_SECRET);
        command.env("FOI_REQ_MANAGEMENT_API_URL", self.url(System::Rma));
        command.env("FORMIO_URL", self.url(System::Formio) + "/formio");
        command.env("FORMIO_ROOT_EMAIL", Self::FORMIO_EMAIL).env("FORMIO_ROOT_PASSWORD", Self::FORMIO_PASSWORD);
        command.env("FORMSFLOW_API_URL", self.url(System::Formsflow)).env("FORMSFLOW_WEB_URL", Self::WEB_URL);
    }

    pub fn url(&self, system: System) -> String {
        format!("http://{}", self.ports[system as usize].reserved.local_addr().unwrap())
    }

    pub fn records(&self) -> MutexGuard<'_, Records> {
        self.shared.records.lock().unwrap()
    }

    /// The requests whose line holds `part`, in the order in which they arrived, the failed ones included.
    pub fn received(&self, part: &str) -> Vec<Received> {
        self.shared.received.lock().unwrap().iter().filter(|request| request.line.contains(part)).cloned().collect()
    }

    pub fn forget_received(&self) {
        self.shared.received.lock().unwrap().clear();
    }

    /// From now on, every request whose line holds `part` meets the fault.
    pub fn fail(&self, part: &str, fault: Fault) {
        self.shared.faults.send_modify(|faults| faults.push((part.into(), fault)));
    }

    pub fn refuse_connections(&self, system: System) {
        let serving = self.ports[system as usize].serving.lock().unwrap().take().unwrap();
        serving.abort();
        drop(self.runtime.block_on(serving));
    }

    /// Ends every fault.
    pub fn mend(&self) {
        self.shared.faults.send_replace(Vec::new());
        let _entered = self.runtime.enter();
        for (system, port) in SYSTEMS.into_iter().zip(&self.ports) {
            port.serving.lock().unwrap().get_or_insert_with(|| {
                let listener = bind(port.reserved.local_addr().unwrap()).listen(1024).unwrap();
                let shared = Arc::clone(&self.shared);
                let routes = Router::new().fallback(move |method: Method, uri: Uri, headers, text: String| {
                    let empty = text.is_empty().then_some(Value::Null);
                    let body = empty.or(serde_json::from_str(&text).ok()).unwrap_or(text.into());
                    serve(Arc::clone(&shared), Received { system, line: format!("{method} {uri}"), headers, body })
                });
                tokio::spawn(axum::serve(listener, routes).into_future())
            });
        }
    }
}

fn bind(address: SocketAddr) -> TcpSocket {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_reuseaddr(true).unwrap();
    socket.bind(address).unwrap();
    socket
}

async fn serve(shared: Arc<Shared>, request: Received) -> impl IntoResponse {
    // A kept connection would outlive `refuse_connections`.
    ([(header::CONNECTION, "close")], answer(&shared, request).await)
}

async fn answer(shared: &Shared, request: Received) -> Response {
    // Only a workflow's calls carry the key. The rest are the console's reads, which come at any time.
    if request.system == System::Rma && request.header("Idempotency-Key").is_empty() {
        return StatusCode::NOT_FOUND.into_response();
    }
    let mut faults = shared.faults.subscribe();
    let fault = faults.borrow().iter().find(|(part, _)| request.line.contains(part)).map(|(_, fault)| *fault);
    shared.received.lock().unwrap().push(request.clone());
    match fault {
        Some(Fault::Status(status)) => return StatusCode::from_u16(status).unwrap().into_response(),
        Some(Fault::Hang) => drop(faults.wait_for(Vec::is_empty).await),
        // Unwinding ends the connection's task, with no message.
        Some(Fault::HangUp) => std::panic::resume_unwind(Box::new(())),
        None => {}
    }
    shared.records.lock().unwrap().answer(&request)
}
