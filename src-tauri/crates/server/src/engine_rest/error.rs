//! Errors as Camunda reports them: `{type, message, code}`.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use laneway_bpmn::Problem;
use laneway_engine::{Error as EngineError, Id};
use laneway_runtime::Error;
use laneway_store::query::BadQuery;
use serde::Serialize;
use serde_json::json;

use crate::api_error::ApiError;

/// A status and an exception's name, as one endpoint reports something missing or a failing model.
#[derive(Clone, Copy, Debug)]
pub struct Style(StatusCode, &'static str);

pub const INVALID: Style = Style(StatusCode::BAD_REQUEST, "InvalidRequestException");
pub const NOT_FOUND: Style = Style(StatusCode::NOT_FOUND, "InvalidRequestException");
pub const INVALID_FAILED: Style = Style(StatusCode::INTERNAL_SERVER_ERROR, "InvalidRequestException");
pub const REST_BAD: Style = Style(StatusCode::BAD_REQUEST, "RestException");
pub const REST_NOT_FOUND: Style = Style(StatusCode::NOT_FOUND, "RestException");
pub const REST_FAILED: Style = Style(StatusCode::INTERNAL_SERVER_ERROR, "RestException");
pub const ENGINE_FAILED: Style = Style(StatusCode::INTERNAL_SERVER_ERROR, "ProcessEngineException");
pub const ENGINE_NOT_FOUND: Style = Style(StatusCode::BAD_REQUEST, "NotFoundException");
pub const NULL_VALUE: Style = Style(StatusCode::INTERNAL_SERVER_ERROR, "NullValueException");

#[derive(Debug, Serialize)]
pub struct RestError {
    #[serde(skip)]
    status: StatusCode,
    #[serde(rename = "type")]
    exception: &'static str,
    message: String,
    /// 0 when an engine error lies behind it.
    code: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Box<serde_json::Value>>,
}

impl Style {
    pub fn error(self, message: impl Into<String>) -> RestError {
        let code = (self.1 == NULL_VALUE.1).then_some(0);
        RestError { status: self.0, exception: self.1, message: message.into(), code, details: None }
    }

    fn engine_error(self, error: &Error) -> RestError {
        RestError { code: Some(0), ..self.error(error.to_string()) }
    }

    /// Reads an id from a path. One that is not a UUID names nothing, and is reported in this style.
    pub fn id(self, what: &str, text: &str) -> Result<Id, RestError> {
        Id::parse(text).ok_or_else(|| self.missing(what, text))
    }

    pub fn missing(self, what: &str, id: &str) -> RestError {
        self.error(format!("{what} with id {id:.200} does not exist"))
    }

    /// Reports what is missing in this style, and a failing model in another.
    pub fn or(self, failed: Self) -> impl Fn(Error) -> RestError {
        move |error| match &error {
            Error::Engine(EngineError::Missing(_)) => self.engine_error(&error),
            Error::Engine(EngineError::Model(_)) => failed.engine_error(&error),
            _ => error.into(),
        }
    }
}

impl From<Error> for RestError {
    fn from(error: Error) -> Self {
        match &error {
            Error::Engine(EngineError::Mismatch(_)) => REST_BAD.engine_error(&error),
            Error::Engine(EngineError::AlreadyClaimed { .. }) => {
                Style(StatusCode::INTERNAL_SERVER_ERROR, "TaskAlreadyClaimedException").engine_error(&error)
            }
            Error::Engine(EngineError::Invalid(_)) | Error::Refused { .. } => INVALID.error(error.to_string()),
            Error::Engine(EngineError::Missing(_)) => NOT_FOUND.engine_error(&error),
            Error::Engine(EngineError::Model(_)) => ENGINE_FAILED.engine_error(&error),
            Error::BadModels(files) => {
                let details = files.iter().map(|(file, problems)| {
                    (
                        file.as_str(),
                        json!({ "errors": problems.iter().map(problem).collect::<Vec<_>>(), "warnings": [] }),
                    )
                });
                let details = Some(Box::new(details.collect()));
                Self { details, ..Style(StatusCode::BAD_REQUEST, "ParseException").engine_error(&error) }
            }
            _ => ApiError::from(error).into(),
        }
    }
}

fn problem(Problem { message, line, column, element }: &Problem) -> serde_json::Value {
    json!({ "message": message, "line": line, "column": column, "mainElementId": element, "elementIds": element.as_slice() })
}

impl From<ApiError> for RestError {
    fn from(error: ApiError) -> Self {
        let exception = match error.status.as_u16() {
            401 => "AuthenticationException",
            403 => "AuthorizationException",
            404 => "NotFoundException",
            405 => "NotAllowedException",
            500.. => "ProcessEngineException",
            _ => "InvalidRequestException",
        };
        Style(error.status, exception).error(error.message)
    }
}

impl From<BadQuery> for RestError {
    fn from(error: BadQuery) -> Self {
        INVALID.error(error.0)
    }
}

impl IntoResponse for RestError {
    fn into_response(self) -> Response {
        (self.status, axum::Json(self)).into_response()
    }
}

/// An extractor whose failure the handler reports with `?`, so that it takes Camunda's form.
pub type Given<T> = Result<T, ApiError>;
