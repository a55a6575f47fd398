//! Invoking, reading and repairing exchanges, and their data file sets.

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::future::join_all;
use futures_util::stream;
use laneway_exchange::Gateway;
use laneway_exchange::view::{DataFileSet, ExchangeQuery, ExchangeSummary, ExchangeView, LogLine, Recover, Resume};
use laneway_runtime::{Error, Id, Tx};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tokio::io::AsyncReadExt;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Reply;
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::{Json, Path, Query, download};
use crate::console::Reason;
use crate::state::{App, AppState};

const MAX_BULK: usize = 1000;
const CHUNK_BYTES: usize = 64 << 10;

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(invoke_integration))
        .routes(routes!(list_exchanges))
        .routes(routes!(read_exchange))
        .routes(routes!(exchange_log))
        .routes(routes!(exchange_payload))
        .routes(routes!(recover_exchange))
        .routes(routes!(resume_exchange))
        .routes(routes!(send_exchange_again))
        .routes(routes!(dismiss_exchange))
        .routes(routes!(recover_exchanges))
        .routes(routes!(resume_exchanges))
        .routes(routes!(data_file_set))
        .routes(routes!(data_file))
}

impl App {
    async fn change_exchange(
        &self,
        caller: Caller,
        command: impl FnOnce(&Gateway, &mut Tx<'_>) -> Result<Id, Error> + Send + 'static,
    ) -> Reply<ExchangeView> {
        let id = self.change_gateway(caller.clone(), command).await?;
        self.read_gateway(caller, move |reader| reader.exchange(&id.to_string())).await
    }

    /// Each is a command of its own, so one that is refused does not stop the rest.
    async fn change_each<T: Send + Sync + 'static>(
        &self,
        caller: Caller,
        Bulk { exchanges, with }: Bulk<T>,
        command: fn(&Gateway, &mut Tx<'_>, &Chosen, &T) -> Result<Id, Error>,
    ) -> Reply<Vec<BulkOutcome>> {
        laneway_exchange::only_operators(&caller.0)?;
        if exchanges.len() > MAX_BULK {
            return Err(Error::invalid_field("exchanges", "Give up to 1,000 at a time.").into());
        }
        let with = std::sync::Arc::new(with);
        let change = |chosen: Chosen| {
            let (id, with) = (chosen.id.clone(), with.clone());
            let changed = self.change_gateway(caller.clone(), move |gateway, tx| command(gateway, tx, &chosen, &with));
            async { BulkOutcome { id, failure: changed.await.err().map(|error| error.to_string()) } }
        };
        Ok(Json(join_all(exchanges.into_iter().map(change)).await))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Bulk<T> {
    /// Up to 1,000.
    exchanges: Vec<Chosen>,
    with: T,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = ChosenExchange)]
struct Chosen {
    id: String,
    /// If given, a resume needs the exchange to be still in this wait.
    correlation_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct BulkOutcome {
    id: String,
    /// Null if it was done.
    failure: Option<String>,
}

/// Starts an exchange. The query's parameters and the body's keys become its properties.
#[utoipa::path(
    post,
    path = "/exchanges/integration/{code}",
    params(("code" = String, Path), ("Idempotency-Key" = Option<String>, Header)),
    request_body = HashMap<String, Value>,
    responses((status = 201, body = ExchangeView), (status = 200, body = ExchangeView, description = "The key was used before.")),
)]
async fn invoke_integration(
    State(app): State<AppState>,
    caller: Caller,
    Path(code): Path<String>,
    Query(query): Query<Vec<(String, String)>>,
    headers: HeaderMap,
    Json(mut given): Json<Map<String, Value>>,
) -> Result<Response, ApiError> {
    for (name, value) in query {
        if given.insert(name.clone(), value.as_str().into()).is_some_and(|other| other != value) {
            return Err(
                Error::invalid_field(&name, format!("The parameter {name:.100} has two different values.")).into()
            );
        }
    }
    let key = headers.get("idempotency-key").filter(|key| !key.is_empty());
    let key = key.map(|key| String::from_utf8_lossy(key.as_bytes()).into_owned());
    let invoked =
        app.change_gateway(caller.clone(), move |gateway, tx| gateway.invoke(tx, &code, given, key.as_deref()));
    let (id, is_new) = invoked.await?;
    let location = [(header::LOCATION, format!("{}/exchanges/{id}", app.gateway.settings().context_root))];
    let exchange = app.read_gateway(caller, move |reader| reader.exchange(&id.to_string())).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, location, exchange).into_response())
}

#[utoipa::path(get, path = "/exchanges", params(ExchangeQuery), responses((status = 200, body = Vec<ExchangeSummary>)))]
async fn list_exchanges(
    State(app): State<AppState>,
    caller: Caller,
    Query(query): Query<ExchangeQuery>,
) -> Reply<Vec<ExchangeSummary>> {
    app.read_gateway(caller, move |reader| reader.exchanges(&query)).await
}

#[utoipa::path(get, path = "/exchanges/{id}", params(("id" = String, Path)), responses((status = 200, body = ExchangeView)))]
async fn read_exchange(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<ExchangeView> {
    app.read_gateway(caller, move |reader| reader.exchange(&id)).await
}

/// Oldest first.
#[utoipa::path(get, path = "/exchanges/{id}/log", params(("id" = String, Path)), responses((status = 200, body = Vec<LogLine>)))]
async fn exchange_log(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<Vec<LogLine>> {
    app.read_gateway(caller, move |reader| reader.log(&id)).await
}

/// The bytes as they came, as a download.
#[utoipa::path(
    get,
    path = "/exchanges/{id}/payloads/{payload}",
    params(("id" = String, Path), ("payload" = i64, Path)),
    responses((status = 200, content_type = "*/*", body = String)),
)]
async fn exchange_payload(
    State(app): State<AppState>,
    caller: Caller,
    Path((id, payload)): Path<(String, i64)>,
) -> Result<Response, ApiError> {
    let Json(content) = app.read_gateway(caller, move |reader| reader.payload(&id, payload)).await?;
    Ok(typed(download(&format!("payload-{payload}"), content.bytes), &content.media_type))
}

fn typed(mut response: Response, media_type: &str) -> Response {
    let known = media_type.parse().ok().filter(|_| !media_type.is_empty());
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, known.unwrap_or(header::HeaderValue::from_static("application/octet-stream")));
    response
}

/// For an exchange that failed or timed out.
#[utoipa::path(post, path = "/exchanges/{id}/recover", params(("id" = String, Path)), request_body = Recover, responses((status = 200, body = ExchangeView)))]
async fn recover_exchange(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<Recover>,
) -> Reply<ExchangeView> {
    app.change_exchange(caller, move |gateway, tx| gateway.recover(tx, &id, &body)).await
}

/// Gives a waiting exchange its notification by hand.
#[utoipa::path(post, path = "/exchanges/{id}/resume", params(("id" = String, Path)), request_body = Resume, responses((status = 200, body = ExchangeView)))]
async fn resume_exchange(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<Resume>,
) -> Reply<ExchangeView> {
    app.change_exchange(caller, move |gateway, tx| gateway.resume(tx, &id, body.correlation_id.as_deref(), &body)).await
}

/// Repeats a request that got no answer, with the same correlation id.
#[utoipa::path(post, path = "/exchanges/{id}/send-again", params(("id" = String, Path)), request_body = Reason, responses((status = 200, body = ExchangeView)))]
async fn send_exchange_again(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(why): Json<Reason>,
) -> Reply<ExchangeView> {
    app.change_exchange(caller, move |gateway, tx| gateway.send_again(tx, &id, why.text()?)).await
}

/// Takes an exchange out of Attention.
#[utoipa::path(post, path = "/exchanges/{id}/dismiss", params(("id" = String, Path)), request_body = Reason, responses((status = 200, body = ExchangeView)))]
async fn dismiss_exchange(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(why): Json<Reason>,
) -> Reply<ExchangeView> {
    app.change_exchange(caller, move |gateway, tx| gateway.dismiss(tx, &id, why.text()?)).await
}

#[utoipa::path(post, path = "/exchanges/recover", request_body = Bulk<Recover>, responses((status = 200, body = Vec<BulkOutcome>)))]
async fn recover_exchanges(
    State(app): State<AppState>,
    caller: Caller,
    Json(bulk): Json<Bulk<Recover>>,
) -> Reply<Vec<BulkOutcome>> {
    app.change_each(caller, bulk, |gateway, tx, chosen, with| gateway.recover(tx, &chosen.id, with)).await
}

#[utoipa::path(post, path = "/exchanges/resume", request_body = Bulk<Resume>, responses((status = 200, body = Vec<BulkOutcome>)))]
async fn resume_exchanges(
    State(app): State<AppState>,
    caller: Caller,
    Json(bulk): Json<Bulk<Resume>>,
) -> Reply<Vec<BulkOutcome>> {
    app.change_each(caller, bulk, |gateway, tx, chosen, with| {
        gateway.resume(tx, &chosen.id, chosen.correlation_id.as_deref().or(with.correlation_id.as_deref()), with)
    })
    .await
}

/// An exchange's files. The set's code is the exchange's id.
#[utoipa::path(get, path = "/datafilesets/{set}", params(("set" = String, Path)), responses((status = 200, body = DataFileSet)))]
async fn data_file_set(State(app): State<AppState>, caller: Caller, Path(set): Path<String>) -> Reply<DataFileSet> {
    app.read_gateway(caller, move |reader| reader.data_file_set(&set)).await
}

#[utoipa::path(
    get,
    path = "/datafilesets/{set}/datafiles/{file}/data",
    params(("set" = String, Path), ("file" = String, Path)),
    responses((status = 200, content_type = "*/*", body = String)),
)]
async fn data_file(
    State(app): State<AppState>,
    caller: Caller,
    Path((set, file)): Path<(String, String)>,
) -> Result<Response, ApiError> {
    let Json((file, path)) = app.read_gateway(caller, move |reader| reader.data_file(&set, &file)).await?;
    let opened = tokio::fs::File::open(path)
        .await
        .map_err(|cause| Error::Internal(format!("The file cannot be read: {cause}.")))?;
    let chunks = stream::try_unfold(opened, async |mut opened| {
        let mut chunk = Vec::with_capacity(CHUNK_BYTES);
        Ok::<_, std::io::Error>((opened.read_buf(&mut chunk).await? > 0).then_some((chunk, opened)))
    });
    let length = [(header::CONTENT_LENGTH, file.size)];
    Ok(typed(download(&file.name, (length, Body::from_stream(chunks))), &file.media_type))
}
