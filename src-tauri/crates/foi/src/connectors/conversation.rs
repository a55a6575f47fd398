//! The HTTP requests of one attempt at a call, and what history may keep of them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use laneway_engine::{CallFailure, Exchange};
use laneway_runtime::http::{self, Method, RequestBuilder, Url, header};
use serde_json::{Map, Value as Json};
use tokio::sync::Semaphore;

use super::Outcome;
use super::token::TokenCache;
use crate::{Key, Settings};

const CALLS_AT_ONCE: usize = 16;
const MAX_QUEUEING: Duration = Duration::from_secs(120);
const MAX_REPLY_MIB: usize = 4;
const MAX_KEPT_CHARS: usize = 2000;

/// Each has its own share of calls, so that a slow one holds up no other.
#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Keycloak,
    Rma,
    /// RMA's route that sends a mail: it is slower than the others, and unsafe to repeat.
    Mail,
    Formio,
    Formsflow,
}

impl System {
    pub fn name(self) -> &'static str {
        match self {
            Self::Keycloak => "Keycloak",
            Self::Rma | Self::Mail => "RMA",
            Self::Formio => "Form.io",
            Self::Formsflow => "formsflow.ai",
        }
    }

    fn address(self) -> Key {
        match self {
            Self::Keycloak => Key::KeycloakUrl,
            Self::Rma | Self::Mail => Key::RmaUrl,
            Self::Formio => Key::FormioUrl,
            Self::Formsflow => Key::FormsflowApiUrl,
        }
    }
}

/// What all calls share.
pub struct Lines {
    pub(super) service_token: TokenCache,
    pub(super) formio_token: TokenCache,
    turns: [Semaphore; System::Formsflow as usize + 1],
}

impl Default for Lines {
    fn default() -> Self {
        let turns = std::array::from_fn(|_| Semaphore::new(CALLS_AT_ONCE));
        Self { service_token: TokenCache::default(), formio_token: TokenCache::default(), turns }
    }
}

pub struct Request {
    pub system: System,
    pub method: Method,
    /// Under the system's address. Each segment must be safe already.
    pub path: String,
    /// History keeps it, so a credential is added apart from it.
    pub body: Option<Json>,
    /// The reply's fields that history may keep. Any other could hold a token or an applicant's identity.
    pub kept: &'static [&'static str],
}

pub struct Reply {
    system: System,
    pub status: u16,
    pub headers: header::HeaderMap,
    /// A string if the reply was not JSON.
    pub body: Json,
}

impl Reply {
    pub fn require(self, status: u16) -> Outcome<Self> {
        let (name, found) = (self.system.name(), self.status);
        match found {
            _ if found == status => Ok(self),
            // A proxy gave up waiting, and RMA may have carried on.
            502 | 504 if self.system == System::Mail => Err(unknown_mail(&format!("{name} answered {found}"))),
            401 | 403 => Err(CallFailure::Passing(format!("{name} did not accept Laneway's credentials ({found})."))),
            _ => Err(CallFailure::Passing(format!("{name} answered {found}."))),
        }
    }

    /// A failure for a reply that lacks what was asked for.
    pub fn lacks(&self, what: &str) -> CallFailure {
        CallFailure::Passing(format!("{} answered without {what}.", self.system.name()))
    }
}

pub struct Conversation {
    pub lines: Arc<Lines>,
    pub settings: Arc<Settings>,
    idempotency_key: Option<String>,
    /// The tokens in use, which a service might echo.
    pub tokens: Vec<String>,
    pub exchanges: Vec<Exchange>,
}

impl Conversation {
    pub fn new(lines: Arc<Lines>, settings: Arc<Settings>, idempotency_key: Option<String>) -> Self {
        Self { lines, settings, idempotency_key, tokens: Vec::new(), exchanges: Vec::new() }
    }

    pub fn setting(&self, key: Key) -> Outcome<String> {
        let value = self.settings.get(key).map(str::to_owned);
        value.ok_or_else(|| CallFailure::Final(format!("{} is not set. Set it, and then retry.", key.name())))
    }

    /// A path under the address that a setting holds.
    pub fn url(&self, key: Key, path: &str) -> Outcome<Url> {
        let url = Url::parse(&format!("{}/{path}", self.setting(key)?.trim_end_matches('/'))).ok();
        url.filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| CallFailure::Final(format!("{} is not an http or https address.", key.name())))
    }

    /// Any status is a reply. `sign` adds the credential.
    pub async fn ask(
        &mut self,
        request: &Request,
        sign: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Outcome<Reply> {
        let (system, lines) = (request.system, Arc::clone(&self.lines));
        let url = self.url(system.address(), &request.path)?;
        let line = format!("{} {}", request.method, url.path());
        let client = http::client().map_err(|cause| CallFailure::Passing(cause.to_string()))?;
        let mut builder = client.request(request.method.clone(), url).header(header::ACCEPT, "application/json");
        if let Some(key) = &self.idempotency_key {
            builder = builder.header("Idempotency-Key", key);
        }
        if let Some(body) = &request.body {
            builder = builder.json(body);
        }
        let Ok(_turn) = tokio::time::timeout(MAX_QUEUEING, lines.turns[system as usize].acquire()).await else {
            return Err(CallFailure::Passing(format!("{} is too far behind with earlier calls.", system.name())));
        };
        let started = Instant::now();
        let reply = receive(system, sign(builder)).await;
        let answered = reply.as_ref().ok();
        self.exchanges.push(Exchange {
            system: system.name().into(),
            request: line,
            sent: request.body.as_ref().map(|body| self.for_history(body)),
            status: answered.map(|reply| reply.status),
            received: answered.and_then(|reply| only(&reply.body, request.kept)).map(|kept| self.for_history(&kept)),
            millis: started.elapsed().as_millis().try_into().unwrap_or(u32::MAX),
        });
        reply
    }

    fn for_history(&self, json: &Json) -> String {
        let secrets = Key::ALL.iter().filter(|key| key.is_secret()).filter_map(|key| self.settings.get(*key));
        let hidden = secrets.chain(self.tokens.iter().map(String::as_str)).fold(json.to_string(), |text, secret| {
            let quoted = Json::from(secret).to_string();
            text.replace(&quoted[1..quoted.len() - 1], "(hidden)")
        });
        hidden.chars().take(MAX_KEPT_CHARS).collect()
    }
}

async fn receive(system: System, builder: RequestBuilder) -> Outcome<Reply> {
    let mut response = builder.send().await.map_err(|error| unanswered(system, error))?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| unanswered(system, error))? {
        if bytes.len() + chunk.len() > MAX_REPLY_MIB << 20 {
            let name = system.name();
            return Err(CallFailure::Final(format!("{name} answered with more than {MAX_REPLY_MIB} MiB.")));
        }
        bytes.extend_from_slice(&chunk);
    }
    let body = serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
    Ok(Reply { system, status: response.status().as_u16(), headers: std::mem::take(response.headers_mut()), body })
}

fn unanswered(system: System, error: http::Error) -> CallFailure {
    // The address could hold a password.
    let (name, error) = (system.name(), error.without_url());
    if error.is_connect() || error.is_builder() {
        return CallFailure::Passing(format!("{name} could not be reached: {}.", http::root_cause(&error)));
    }
    let what = if error.is_timeout() { "did not answer in time" } else { "broke off without answering" };
    match system {
        System::Mail => unknown_mail(&format!("{name} {what}")),
        _ => CallFailure::Passing(format!("{name} {what}.")),
    }
}

fn unknown_mail(what: &str) -> CallFailure {
    CallFailure::Final(format!("{what}, so the mail may or may not have gone. Check before you retry it."))
}

fn only(body: &Json, fields: &[&str]) -> Option<Json> {
    let kept: Map<_, _> =
        fields.iter().filter_map(|field| Some(((*field).to_owned(), body.get(field)?.clone()))).collect();
    (!kept.is_empty()).then_some(kept.into())
}
