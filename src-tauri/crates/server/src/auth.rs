//! Who is calling. Everything but `/health` and the console's own files passes through here.

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use laneway_runtime::Actor;
use subtle::ConstantTimeEq;

use crate::api_error::ApiError;
use crate::state::{App, AppState};
use crate::{StartError, engine_rest};

pub struct Credentials {
    launch_token: String,
    service_token: Option<String>,
    /// Whoever started the host, and so holds the launch token.
    local_user: Actor,
}

impl Credentials {
    pub fn new() -> Result<Self, StartError> {
        let mut random = [0; 32];
        getrandom::fill(&mut random)
            .map_err(|cause| StartError::Setting(format!("The system gives no random numbers: {cause}")))?;
        let set =
            |name| std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
        let user = set("USER").or(set("USERNAME")).unwrap_or_else(|| "Local user".into());
        let id = format!("{}@local", user.to_lowercase().replace(' ', "-"));
        Ok(Self {
            launch_token: base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(random),
            service_token: set("LANEWAY_SERVICE_TOKEN"),
            local_user: Actor { id: id.into(), name: user.into(), groups: Vec::new(), all_rights: true },
        })
    }

    pub fn launch_token(&self) -> &str {
        &self.launch_token
    }

    fn holder(&self, headers: &HeaderMap) -> Option<Actor> {
        let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        let is = |known: &str| {
            scheme.eq_ignore_ascii_case("bearer") && bool::from(known.as_bytes().ct_eq(token.trim().as_bytes()))
        };
        if self.service_token.as_deref().is_some_and(is) {
            Some(Actor::SERVICE)
        } else {
            is(&self.launch_token).then(|| self.local_user.clone())
        }
    }
}

/// The actor behind a request.
#[derive(Clone)]
pub struct Caller(pub Actor);

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        parts.extensions.remove().ok_or_else(unauthorized)
    }
}

fn unauthorized() -> ApiError {
    ApiError::new(StatusCode::UNAUTHORIZED, "This call needs a valid token in the header 'Authorization: Bearer'.")
}

fn identify(app: &App, request: &Request) -> Result<Actor, ApiError> {
    let holder = app.credentials.holder(request.headers()).ok_or_else(unauthorized)?;
    let actor = match request.headers().get("laneway-act-as") {
        None => holder,
        Some(_) if !app.demo => {
            return Err(ApiError::new(StatusCode::FORBIDDEN, "Only the demo lets you act as someone else."));
        }
        Some(id) => {
            let person = id.to_str().ok().and_then(laneway_foi::demo::person);
            person.ok_or_else(|| ApiError::new(StatusCode::FORBIDDEN, "The demo has no such person."))?
        }
    };
    if !actor.all_rights && engine_rest::serves(request.uri().path()) {
        return Err(ApiError::new(StatusCode::FORBIDDEN, "Your role may not call the engine directly."));
    }
    Ok(actor)
}

pub async fn require_credentials(State(app): State<AppState>, mut request: Request, next: Next) -> Response {
    match identify(&app, &request) {
        Ok(actor) => {
            request.extensions_mut().insert(Caller(actor));
            next.run(request).await
        }
        Err(error) => refuse(request.uri().path(), error),
    }
}

/// Answers in the error format of the API that the path belongs to.
pub fn refuse(path: &str, error: ApiError) -> Response {
    let challenge = (error.status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
    if engine_rest::serves(path) {
        (challenge, engine_rest::RestError::from(error)).into_response()
    } else {
        (challenge, error).into_response()
    }
}
