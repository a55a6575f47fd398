//! Services, and the change requests that version them.

use axum::extract::State;
use axum::http::StatusCode;
use laneway_journey::view::{
    ChangeRequest, ChangeRequestQuery, Generated, NewChangeRequest, PageQuery, Preview, PublishedService, ServiceKind,
};
use serde_json::Value;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Created, Reply};
use crate::auth::Caller;
use crate::body::{Json, Path, Query};
use crate::state::AppState;

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(services))
        .routes(routes!(change_requests, create_change_request))
        .routes(routes!(change_request))
        .routes(routes!(journey_mapping, save_journey_mapping))
        .routes(routes!(preview_journey_mapping))
        .routes(routes!(service_definition, save_service_definition))
        .routes(routes!(generated_workflow))
        .routes(routes!(publish))
        .routes(routes!(discard))
}

/// Each service's current version, by code.
#[utoipa::path(get, path = "/services", params(PageQuery), responses((status = 200, body = Vec<PublishedService>)))]
async fn services(
    State(app): State<AppState>,
    caller: Caller,
    Query(query): Query<PageQuery>,
) -> Reply<Vec<PublishedService>> {
    app.read_journeys(caller, move |reader| reader.services(&query)).await
}

/// The newest first.
#[utoipa::path(get, path = "/change-requests", params(ChangeRequestQuery), responses((status = 200, body = Vec<ChangeRequest>)))]
async fn change_requests(
    State(app): State<AppState>,
    caller: Caller,
    Query(query): Query<ChangeRequestQuery>,
) -> Reply<Vec<ChangeRequest>> {
    app.read_journeys(caller, move |reader| reader.change_requests(&query)).await
}

/// Starts an empty draft.
#[utoipa::path(post, path = "/change-requests", request_body = NewChangeRequest, responses((status = 201, body = ChangeRequest)))]
async fn create_change_request(
    State(app): State<AppState>,
    caller: Caller,
    Json(body): Json<NewChangeRequest>,
) -> Created<ChangeRequest> {
    Ok((
        StatusCode::CREATED,
        app.change_journeys(caller, move |journeys, tx| journeys.create_change_request(tx, &body)).await?,
    ))
}

#[utoipa::path(get, path = "/change-requests/{id}", params(("id" = String, Path)), responses((status = 200, body = ChangeRequest)))]
async fn change_request(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<ChangeRequest> {
    app.read_journeys(caller, move |reader| reader.change_request(&id)).await
}

/// The mapping as it was saved.
#[utoipa::path(get, path = "/change-requests/{id}/journey-mapping", params(("id" = String, Path)), responses((status = 200, body = Value)))]
async fn journey_mapping(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<Value> {
    app.read_journeys(caller, move |reader| reader.source(&id, ServiceKind::Journey)).await
}

/// Saves the mapping, and generates the workflow and the form. The reply is the mapping, with `warnings` if there are any.
#[utoipa::path(put, path = "/change-requests/{id}/journey-mapping", params(("id" = String, Path)), request_body = Value, responses((status = 200, body = Value)))]
async fn save_journey_mapping(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<Value>,
) -> Reply<Value> {
    app.change_journeys(caller, move |journeys, tx| journeys.save(tx, &id, ServiceKind::Journey, body)).await
}

/// What saving this mapping would find and generate. Nothing is changed.
#[utoipa::path(post, path = "/change-requests/{id}/journey-mapping/preview", params(("id" = String, Path)), request_body = Value, responses((status = 200, body = Preview)))]
async fn preview_journey_mapping(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<Value>,
) -> Reply<Preview> {
    app.read_journeys(caller, move |reader| reader.preview(&id, ServiceKind::Journey, &body)).await
}

/// A service's workflow, form and fee, as they were saved.
#[utoipa::path(get, path = "/change-requests/{id}/definition", params(("id" = String, Path)), responses((status = 200, body = Value)))]
async fn service_definition(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<Value> {
    app.read_journeys(caller, move |reader| reader.source(&id, ServiceKind::Service)).await
}

/// Saves the definition of a service that is not a journey.
#[utoipa::path(put, path = "/change-requests/{id}/definition", params(("id" = String, Path)), request_body = Value, responses((status = 200, body = Value)))]
async fn save_service_definition(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<Value>,
) -> Reply<Value> {
    app.change_journeys(caller, move |journeys, tx| journeys.save(tx, &id, ServiceKind::Service, body)).await
}

/// The states, transitions, form and BPMN that the last save made.
#[utoipa::path(get, path = "/change-requests/{id}/workflow", params(("id" = String, Path)), responses((status = 200, body = Generated)))]
async fn generated_workflow(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<Generated> {
    app.read_journeys(caller, move |reader| reader.generated(&id)).await
}

/// Makes it the version that new applications get.
#[utoipa::path(post, path = "/change-requests/{id}/publish", params(("id" = String, Path)), responses((status = 200, body = ChangeRequest)))]
async fn publish(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<ChangeRequest> {
    app.change_journeys(caller, move |journeys, tx| journeys.publish(tx, &id)).await
}

#[utoipa::path(post, path = "/change-requests/{id}/discard", params(("id" = String, Path)), responses((status = 200, body = ChangeRequest)))]
async fn discard(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<ChangeRequest> {
    app.change_journeys(caller, move |journeys, tx| journeys.discard(tx, &id)).await
}
