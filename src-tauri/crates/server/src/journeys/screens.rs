//! The console's screens of applications.

use axum::extract::State;
use laneway_casework::view::{Diagram, HistoryEntry, Swimlane};
use laneway_journey::view::{ApplicationPage, ApplicationQueue, ApplicationQueueQuery, JourneyAttention};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Reply;
use crate::auth::Caller;
use crate::body::{Json, Path, Query};
use crate::console::Reason;
use crate::state::AppState;

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(application_queue))
        .routes(routes!(application_page))
        .routes(routes!(application_swimlane))
        .routes(routes!(application_history))
        .routes(routes!(application_diagrams))
        .routes(routes!(journey_attention))
        .routes(routes!(replay_trigger))
        .routes(routes!(dismiss_trigger))
}

#[utoipa::path(get, path = "/api/applications", params(ApplicationQueueQuery), responses((status = 200, body = ApplicationQueue)))]
async fn application_queue(
    State(app): State<AppState>,
    caller: Caller,
    Query(query): Query<ApplicationQueueQuery>,
) -> Reply<ApplicationQueue> {
    app.read_journeys(caller, move |reader| reader.queue(&query)).await
}

#[utoipa::path(get, path = "/api/applications/{id}", params(("id" = String, Path)), responses((status = 200, body = ApplicationPage)))]
async fn application_page(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
) -> Reply<ApplicationPage> {
    app.read_journeys(caller, move |reader| reader.page(&id)).await
}

#[utoipa::path(get, path = "/api/applications/{id}/swimlane", params(("id" = String, Path)), responses((status = 200, body = Swimlane)))]
async fn application_swimlane(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<Swimlane> {
    app.read_journeys(caller, move |reader| reader.swimlane(&id)).await
}

/// The latest first.
#[utoipa::path(get, path = "/api/applications/{id}/history", params(("id" = String, Path)), responses((status = 200, body = Vec<HistoryEntry>)))]
async fn application_history(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
) -> Reply<Vec<HistoryEntry>> {
    app.read_journeys(caller, move |reader| reader.history(&id)).await
}

#[utoipa::path(get, path = "/api/applications/{id}/diagrams", params(("id" = String, Path)), responses((status = 200, body = Vec<Diagram>)))]
async fn application_diagrams(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
) -> Reply<Vec<Diagram>> {
    let runtime = app.runtime.clone();
    app.read_journeys(caller, move |reader| reader.diagrams(&id, &runtime)).await
}

#[utoipa::path(get, path = "/api/attention/journeys", responses((status = 200, body = JourneyAttention)))]
async fn journey_attention(State(app): State<AppState>, caller: Caller) -> Reply<JourneyAttention> {
    app.read_journeys(caller, move |reader| reader.attention()).await
}

/// Deals with a trigger as if it had just arrived. If it would be parked again, the reply says why.
#[utoipa::path(post, path = "/api/attention/triggers/{id}/replay", params(("id" = String, Path)), responses((status = 200, body = JourneyAttention)))]
async fn replay_trigger(State(app): State<AppState>, caller: Caller, Path(id): Path<i64>) -> Reply<JourneyAttention> {
    app.change_journeys(caller.clone(), move |journeys, tx| journeys.replay_trigger(tx, id)).await?;
    app.read_journeys(caller, move |reader| reader.attention()).await
}

#[utoipa::path(post, path = "/api/attention/triggers/{id}/dismiss", params(("id" = String, Path)), request_body = Reason, responses((status = 200, body = JourneyAttention)))]
async fn dismiss_trigger(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<i64>,
    Json(body): Json<Reason>,
) -> Reply<JourneyAttention> {
    app.change_journeys(caller.clone(), move |journeys, tx| journeys.dismiss_trigger(tx, id, body.text()?)).await?;
    app.read_journeys(caller, move |reader| reader.attention()).await
}
