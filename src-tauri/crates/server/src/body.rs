//! Reading a request's parts, with errors that name the cause in the API's own format.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api_error::ApiError;

pub const MAX_BYTES: usize = 16 << 20;

/// A JSON body or reply. An empty body reads as `{}`.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Json<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        let bytes = Bytes::from_request(request, state).await?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let text = if text.trim_ascii().is_empty() { b"{}" } else { text };
        serde_json::from_slice(text).map(Self).map_err(|cause| {
            // Tracking the path costs time, so it is done only to explain a failure.
            let tracked = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(text));
            let field = tracked
                .err()
                .filter(|_| cause.is_data())
                .map(|error| error.path().to_string())
                .filter(|path| path != ".");
            let place = field.as_ref().map(|field| format!(" at '{field}'")).unwrap_or_default();
            ApiError {
                field,
                ..ApiError::new(
                    StatusCode::BAD_REQUEST,
                    format!("The JSON body cannot be read{place}: {:.300}", cause.to_string()),
                )
            }
        })
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        Ok(Self(axum::extract::Query::try_from_uri(&parts.uri)?.0))
    }
}

pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        Ok(Self(axum::extract::Path::from_request_parts(parts, state).await?.0))
    }
}

/// A file as a download, and never as something for a browser to show.
pub fn download(name: &str, content: impl IntoResponse) -> Response {
    let plain = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !" .-".contains(letter), "_");
    let exact = utf8_percent_encode(name, NON_ALPHANUMERIC);
    let disposition = format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{exact}");
    ([(header::CONTENT_DISPOSITION, disposition)], content).into_response()
}
