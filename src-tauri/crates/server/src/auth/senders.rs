//! The systems that call the gateway, each with a secret of its own, sent as a Bearer token or by Basic.

use axum::extract::Request;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use laneway_exchange::{SECRET_PREFIX, sender_with};
use laneway_runtime::Actor;

use super::{authorization, bearer, forbidden, unauthorized};
use crate::api_error::ApiError;
use crate::state::App;

/// `None` if the request does not claim to be a sender's.
pub fn identify(app: &App, request: &Request) -> Option<Result<Actor, ApiError>> {
    let basic = authorization(request.headers(), "basic")
        .and_then(|coded| String::from_utf8(STANDARD.decode(coded).ok()?).ok());
    let (user, secret) = match &basic {
        Some(pair) => pair.split_once(':').map(|(user, secret)| (Some(user), secret))?,
        None => (None, bearer(request.headers())?),
    };
    let is_at_gateway = app.is_gateway_path(request.uri().path());
    if !secret.starts_with(SECRET_PREFIX) {
        // For a client that speaks only Basic, the service token may be the password.
        return app.credentials.holder(secret).filter(|_| is_at_gateway).map(Ok);
    }
    let found = app.runtime.read_briefly(|db| sender_with(db, secret)).map_err(ApiError::from);
    Some(found.and_then(|found| {
        match found.filter(|sender| user.is_none_or(|user| user.eq_ignore_ascii_case(&sender.name))) {
            Some(sender) if is_at_gateway => Ok(sender),
            Some(_) => Err(forbidden("A sender may use only /notifications, /exchanges and /datafilesets.")),
            None => Err(unauthorized("No sender has this name and secret. It may have been revoked.")),
        }
    }))
}
