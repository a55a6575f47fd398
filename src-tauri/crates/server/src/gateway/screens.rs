//! The console's screens of exchanges.

use axum::extract::State;
use laneway_casework::view::{Diagram, Swimlane};
use laneway_exchange::view::{ExchangeAttention, ExchangePage, ExchangeQuery, ExchangeQueue, Listener, PayloadPreview};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Reply;
use crate::auth::Caller;
use crate::body::{Path, Query};
use crate::state::AppState;

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(exchange_queue))
        .routes(routes!(exchange_page))
        .routes(routes!(exchange_swimlane))
        .routes(routes!(exchange_diagrams))
        .routes(routes!(payload_preview))
        .routes(routes!(exchange_attention))
        .routes(routes!(dismiss_notification))
        .routes(routes!(gateway_listener))
}

#[utoipa::path(get, path = "/api/exchanges", params(ExchangeQuery), responses((status = 200, body = ExchangeQueue)))]
async fn exchange_queue(
    State(app): State<AppState>,
    caller: Caller,
    Query(query): Query<ExchangeQuery>,
) -> Reply<ExchangeQueue> {
    app.read_gateway(caller, move |reader| reader.queue(&query)).await
}

#[utoipa::path(get, path = "/api/exchanges/{id}", params(("id" = String, Path)), responses((status = 200, body = ExchangePage)))]
async fn exchange_page(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<ExchangePage> {
    app.read_gateway(caller, move |reader| reader.page(&id)).await
}

#[utoipa::path(get, path = "/api/exchanges/{id}/swimlane", params(("id" = String, Path)), responses((status = 200, body = Swimlane)))]
async fn exchange_swimlane(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<Swimlane> {
    app.read_gateway(caller, move |reader| reader.swimlane(&id)).await
}

#[utoipa::path(get, path = "/api/exchanges/{id}/diagrams", params(("id" = String, Path)), responses((status = 200, body = Vec<Diagram>)))]
async fn exchange_diagrams(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<Vec<Diagram>> {
    let runtime = app.runtime.clone();
    app.read_gateway(caller, move |reader| reader.diagrams(&id, &runtime)).await
}

#[utoipa::path(
    get,
    path = "/api/exchanges/{id}/payloads/{payload}",
    params(("id" = String, Path), ("payload" = i64, Path)),
    responses((status = 200, body = PayloadPreview)),
)]
async fn payload_preview(
    State(app): State<AppState>,
    caller: Caller,
    Path((id, payload)): Path<(String, i64)>,
) -> Reply<PayloadPreview> {
    app.read_gateway(caller, move |reader| reader.payload_preview(&id, payload)).await
}

#[utoipa::path(get, path = "/api/attention/exchanges", responses((status = 200, body = ExchangeAttention)))]
async fn exchange_attention(State(app): State<AppState>, caller: Caller) -> Reply<ExchangeAttention> {
    app.read_gateway(caller, |reader| reader.attention()).await
}

/// Forgets a notification that matched nothing.
#[utoipa::path(post, path = "/api/attention/notifications/{id}/dismiss", params(("id" = String, Path)), responses((status = 200, body = ExchangeAttention)))]
async fn dismiss_notification(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<i64>,
) -> Reply<ExchangeAttention> {
    app.change_gateway(caller.clone(), move |gateway, tx| gateway.dismiss_unmatched(tx, id)).await?;
    app.read_gateway(caller, |reader| reader.attention()).await
}

#[utoipa::path(get, path = "/api/gateway", responses((status = 200, body = Listener)))]
async fn gateway_listener(State(app): State<AppState>, caller: Caller) -> Reply<Listener> {
    app.read_gateway(caller, |reader| reader.listener()).await
}
