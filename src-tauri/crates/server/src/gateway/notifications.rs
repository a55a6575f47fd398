//! The notification integration point. Its checks run in the order of its table of answers.

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use laneway_exchange::view::NotificationOutcome;
use laneway_exchange::{Content, Notification, Rejection};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::Json;
use crate::state::{App, AppState};

const ID_HEADERS: [&str; 2] = ["correlationid", "x-correlation-id"];
/// A header whose name holds one of these is neither stored nor shown to an extractor.
const CREDENTIAL_WORDS: [&str; 8] = ["auth", "cookie", "token", "secret", "password", "key", "credential", "jwt"];

type Read = fn(Content, Vec<String>) -> Result<Notification, Rejection>;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NotificationReceipt {
    exchange_id: String,
    outcome: NotificationOutcome,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NotificationError {
    /// Always `F`.
    result: &'static str,
    result_messages: [ResultMessage; 1],
}

#[derive(Serialize, ToSchema)]
struct ResultMessage {
    code: &'static str,
    message: String,
}

pub fn routes() -> OpenApiRouter<AppState> {
    let router = OpenApiRouter::new().routes(routes!(notify)).routes(routes!(notify_custom));
    router
        .route("/notifications", axum::routing::put(notify))
        .route("/notifications/custom", axum::routing::put(notify_custom))
}

/// With or without the context root.
pub fn is_notification(path: &str) -> bool {
    super::first_segment(path) != "api" && path.strip_suffix("/custom").unwrap_or(path).ends_with("/notifications")
}

/// Any other error, in this endpoint's format.
pub fn refusal(error: ApiError) -> Response {
    let (_, code, message) = match error.status {
        StatusCode::UNAUTHORIZED => Rejection::NoCredentials.answer(),
        StatusCode::FORBIDDEN => Rejection::NoGrant.answer(),
        _ => (0, "NTF-000", error.message),
    };
    failure(error.status, code, message)
}

fn failure(status: StatusCode, code: &'static str, message: String) -> Response {
    (status, Json(NotificationError { result: "F", result_messages: [ResultMessage { code, message }] }))
        .into_response()
}

/// Resumes the exchange that waits for this correlation id. PUT does the same.
#[utoipa::path(
    post,
    path = "/notifications",
    request_body = Object,
    responses((status = 200, body = NotificationReceipt), (status = "4XX", body = NotificationError)),
)]
async fn notify(State(app): State<AppState>, caller: Caller, headers: HeaderMap, body: Body) -> Response {
    app.answer(caller, &headers, body, false).await
}

/// The same for a body of any kind, with the id in the header `correlationId`. PUT does the same.
#[utoipa::path(
    post,
    path = "/notifications/custom",
    params(("correlationId" = String, Header)),
    request_body(content = String, content_type = "*/*"),
    responses((status = 200, body = NotificationReceipt), (status = "4XX", body = NotificationError)),
)]
async fn notify_custom(State(app): State<AppState>, caller: Caller, headers: HeaderMap, body: Body) -> Response {
    app.answer(caller, &headers, body, true).await
}

impl App {
    async fn answer(&self, caller: Caller, headers: &HeaderMap, body: Body, is_custom: bool) -> Response {
        let outcome = match self.read_notification(&caller, headers, body, is_custom).await {
            Ok(notification) => self.change_gateway(caller, move |gateway, tx| gateway.notify(tx, &notification)).await,
            Err(rejection) => Ok(Err(rejection)),
        };
        match outcome {
            Ok(Ok((id, outcome))) => Json(NotificationReceipt { exchange_id: id.to_string(), outcome }).into_response(),
            Ok(Err(Rejection::UnknownId)) if self.gateway.settings().hides_unknown_ids => {
                StatusCode::NO_CONTENT.into_response()
            }
            Ok(Err(rejection)) => {
                let (status, code, message) = rejection.answer();
                failure(StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST), code, message)
            }
            Err(error) => refusal(error.into()),
        }
    }

    async fn read_notification(
        &self,
        caller: &Caller,
        headers: &HeaderMap,
        body: Body,
        is_custom: bool,
    ) -> Result<Notification, Rejection> {
        if !laneway_exchange::may_notify(&caller.0) {
            return Err(Rejection::NoGrant);
        }
        let text = |value: &header::HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
        let bytes = bytes_within(body, self.gateway.settings().notification_bytes).await?;
        let mut content = Content::new(&headers.get(header::CONTENT_TYPE).map(text).unwrap_or_default(), bytes);
        if is_custom {
            let harmless =
                headers.keys().filter(|name| !CREDENTIAL_WORDS.iter().any(|word| name.as_str().contains(word)));
            let joined = |name| Vec::from_iter(headers.get_all(name).iter().map(text)).join(", ");
            content.headers = harmless.map(|name| (name.to_string(), joined(name))).collect();
        }
        let read: Read = if is_custom { Notification::custom } else { Notification::standard };
        read(content, ID_HEADERS.into_iter().flat_map(|name| headers.get_all(name)).map(text).collect())
    }
}

async fn bytes_within(body: Body, most: u64) -> Result<Vec<u8>, Rejection> {
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    while let Some(chunk) = chunks.next().await {
        bytes.extend_from_slice(&chunk.map_err(|_| Rejection::Malformed("The body broke off.".into()))?);
        if bytes.len() as u64 > most {
            return Err(Rejection::TooLarge(most));
        }
    }
    Ok(bytes)
}
