//! The host's own short questions to other systems, which someone is waiting on.

use std::time::Duration;

use axum::http::StatusCode;
use laneway_runtime::http::{self, Client, RequestBuilder};
use serde_json::Value;

use crate::api_error::ApiError;

pub const KEYCLOAK: &str = "Keycloak";
const TIMEOUT: Duration = Duration::from_secs(8);
const MAX_BYTES: usize = 1 << 20;

pub struct Answer {
    pub status: u16,
    /// Null if the reply was not JSON.
    pub body: Value,
}

/// Any status is an answer.
pub async fn ask(system: &str, request: impl FnOnce(&Client) -> RequestBuilder) -> Result<Answer, ApiError> {
    let unanswered = |error: http::Error| {
        unavailable(match error.is_timeout() {
            true => format!("{system} did not answer in time."),
            false => format!("{system} could not be reached: {}.", http::root_cause(&error)),
        })
    };
    let mut response = request(http::client()?).timeout(TIMEOUT).send().await.map_err(unanswered)?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unanswered)? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > MAX_BYTES {
            return Err(unavailable(format!("{system} answered with more than 1 MiB.")));
        }
    }
    Ok(Answer { status: response.status().as_u16(), body: serde_json::from_slice(&bytes).unwrap_or_default() })
}

pub fn unavailable(message: String) -> ApiError {
    ApiError::new(StatusCode::SERVICE_UNAVAILABLE, message)
}
