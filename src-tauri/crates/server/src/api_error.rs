//! Errors as the console's API reports them.

use axum::extract::rejection::{BytesRejection, PathRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use laneway_engine::Error as EngineError;
use laneway_runtime::{Error, Fault, Refusal};
use serde::Serialize;

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct ApiError {
    #[serde(skip)]
    pub status: StatusCode,
    /// A stable word for programs, such as `conflict`.
    pub code: &'static str,
    /// A plain sentence for staff.
    pub message: String,
    /// The input that is at fault, if it is one. Several are separated by commas, and `message` then has a line for each.
    pub field: Option<String>,
    /// Every fault of a document that was refused.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
}

impl ApiError {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        let code = match status.as_u16() {
            401 => "unauthorized",
            403 => "forbidden",
            404 => "notFound",
            409 => "conflict",
            413 => "tooLarge",
            503 => "unavailable",
            500.. => "failed",
            _ => "invalid",
        };
        Self { status, code, message: message.into(), field: None, faults: Vec::new() }
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let status = match &error {
            Error::Refused { refusal: Refusal::Forbidden, .. } => StatusCode::FORBIDDEN,
            Error::Refused { refusal: Refusal::NotFound, .. } | Error::Engine(EngineError::Missing(_)) => {
                StatusCode::NOT_FOUND
            }
            Error::Refused { refusal: Refusal::Conflict, .. }
            | Error::Engine(EngineError::Mismatch(_) | EngineError::AlreadyClaimed { .. }) => StatusCode::CONFLICT,
            Error::Refused { .. } | Error::Engine(EngineError::Invalid(_)) | Error::Faults(_) | Error::BadModels(_) => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            Error::Overloaded | Error::Stopped => StatusCode::SERVICE_UNAVAILABLE,
            Error::Engine(_) | Error::Internal(_) => {
                tracing::error!("A request failed: {error}");
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        let field = if let Error::Refused { field, .. } = &error { field.clone() } else { None };
        let faults = if let Error::Faults(faults) = &error { faults.clone() } else { Vec::new() };
        Self { field, faults, ..Self::new(status, error.to_string()) }
    }
}

impl From<BytesRejection> for ApiError {
    fn from(rejection: BytesRejection) -> Self {
        match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Self::new(rejection.status(), "A request may hold 16 MiB."),
            status => Self::new(status, rejection.body_text()),
        }
    }
}

impl From<QueryRejection> for ApiError {
    fn from(rejection: QueryRejection) -> Self {
        Self::new(rejection.status(), rejection.body_text())
    }
}

impl From<PathRejection> for ApiError {
    fn from(rejection: PathRejection) -> Self {
        Self::new(rejection.status(), rejection.body_text())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status, axum::Json(self)).into_response()
    }
}
