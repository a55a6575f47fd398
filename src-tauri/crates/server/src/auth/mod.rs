//! Who is calling. Everything but `/health`, sign-in and the console's own files passes through here.

mod claims;
mod keys;
mod local;
mod realm;
mod routes;
mod senders;
mod sessions;
mod sign_in;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::SystemTime;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use laneway_runtime::{Actor, Error};

use self::claims::Holder;
pub use self::local::Credentials;
pub use self::realm::{Keycloak, Realm};
pub use self::routes::routes;
use self::sessions::Session;
pub use self::sign_in::{DesktopSignIn, redirect_uri};
use crate::api_error::ApiError;
use crate::state::{App, AppState};
use crate::{engine_rest, gateway, unread};

/// The actor behind a request.
#[derive(Clone)]
pub struct Caller(pub Actor);

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        parts.extensions.remove().ok_or_else(no_token)
    }
}

/// A member of staff's current Keycloak access token. The launch token and service tokens have none.
pub struct StaffToken(pub Option<String>);

impl<S: Sync> FromRequestParts<S> for StaffToken {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(parts.extensions.get::<Pass>().map(|pass| pass.access_token.clone())))
    }
}

/// What a member of staff was let in with.
#[derive(Clone)]
pub struct Pass {
    access_token: String,
    expires: SystemTime,
    /// `None` for a caller who brought a Keycloak token of their own.
    session: Option<Arc<Session>>,
}

impl Pass {
    /// Resolves when the pass no longer holds. Until then it keeps the session's tokens fresh.
    pub async fn lapsed(self) {
        match self.session {
            Some(session) => session.keep_fresh().await,
            None => tokio::time::sleep(time_until(self.expires)).await,
        }
    }
}

pub async fn require_credentials(State(app): State<AppState>, request: Request, next: Next) -> Response {
    let mut request = unread::drained_if_dropped(request);
    let actor = match bearer(request.headers()).and_then(|token| app.credentials.holder(token)) {
        Some(actor) => Ok(actor),
        None => match senders::identify(&app, &request) {
            Some(sender) => sender,
            // Boxed, so that the calls above do not pay for its size.
            None => Box::pin(ask_keycloak(&app, &mut request)).await,
        },
    };
    match actor.and_then(|actor| admit(&app, actor, &request)) {
        Ok(actor) => {
            request.extensions_mut().insert(Caller(actor));
            next.run(request).await
        }
        Err(error) => refuse(request.uri().path(), error),
    }
}

async fn ask_keycloak(app: &App, request: &mut Request) -> Result<Actor, ApiError> {
    let token = bearer(request.headers()).ok_or_else(no_token)?.to_owned();
    let (actor, pass) = if sessions::is_ticket(&token) {
        let session = app.keycloak.realm().and_then(|realm| realm.sessions.find(&token));
        session.ok_or_else(sessions::ended)?.pass().await?
    } else {
        let verified = app.keycloak.realm().ok_or_else(no_token)?.verify(&token).await?;
        match verified.holder {
            Holder::Service => return admit_service(request.method(), request.uri().path()),
            Holder::Staff(actor) => (actor, Pass { access_token: token, expires: verified.expires, session: None }),
        }
    };
    crate::console::person(&actor)?;
    request.extensions_mut().insert(pass);
    Ok(actor)
}

fn admit_service(method: &Method, path: &str) -> Result<Actor, ApiError> {
    let call = path.split_once("/engine-rest").filter(|_| engine_rest::serves(path));
    let (_, call) = call.ok_or_else(|| forbidden("A service's Keycloak token may use only /engine-rest."))?;
    if !method.is_safe() && call.trim_start_matches("/engine/default").starts_with("/deployment") {
        return Err(forbidden("A service's Keycloak token may not change deployments. Use LANEWAY_SERVICE_TOKEN."));
    }
    Ok(Actor::SERVICE)
}

fn admit(app: &App, holder: Actor, request: &Request) -> Result<Actor, ApiError> {
    let actor = match request.headers().get("laneway-act-as") {
        None => holder,
        Some(_) if !app.demo => return Err(forbidden("Only the demo lets you act as someone else.")),
        Some(_) if laneway_exchange::is_sender(&holder) => {
            return Err(forbidden("A sender cannot act as someone else."));
        }
        Some(id) => {
            let person = id.to_str().ok().and_then(crate::console::demo_person);
            person.ok_or_else(|| forbidden("The demo has no such person."))?
        }
    };
    if !actor.all_rights && engine_rest::serves(request.uri().path()) {
        return Err(forbidden("Your role may not call the engine directly."));
    }
    Ok(actor)
}

/// Answers in the error format of the API that the path belongs to.
pub fn refuse(path: &str, error: ApiError) -> Response {
    // Some clients send Basic only once they are asked for it.
    let schemes = if gateway::is_notification(path) { r#"Basic realm="Laneway", Bearer"# } else { "Bearer" };
    let challenge = (error.status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, schemes)]);
    if gateway::is_notification(path) {
        (challenge, gateway::refusal(error)).into_response()
    } else if engine_rest::serves(path) {
        (challenge, engine_rest::RestError::from(error)).into_response()
    } else {
        (challenge, error).into_response()
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    authorization(headers, "bearer")
}

fn authorization<'a>(headers: &'a HeaderMap, wanted: &str) -> Option<&'a str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case(wanted).then(|| token.trim())
}

fn no_token() -> ApiError {
    unauthorized("This call needs a valid token in the header 'Authorization: Bearer'.")
}

fn unauthorized(message: impl Into<String>) -> ApiError {
    ApiError::new(StatusCode::UNAUTHORIZED, message)
}

fn forbidden(message: &str) -> ApiError {
    ApiError::new(StatusCode::FORBIDDEN, message)
}

/// 256 random bits, as text that is safe in an address.
fn random_token() -> Result<String, Error> {
    let mut random = [0; 32];
    getrandom::fill(&mut random)
        .map_err(|cause| Error::Internal(format!("The system gives no random numbers: {cause}")))?;
    Ok(URL_SAFE_NO_PAD.encode(random))
}

/// Tokens are timed by the wall clock, because it goes on while a laptop sleeps.
fn time_until(moment: SystemTime) -> std::time::Duration {
    moment.duration_since(SystemTime::now()).unwrap_or_default()
}
