//! One request as a whole.

use axum::extract::State;
use laneway_foi::connected::Target;
use laneway_foi::view::{Diagram, Done, EditRequest, HistoryEntry, NewNote, RequestForm, RequestPage, Swimlane, Watch};

use super::connected::Staff;
use super::{Created, Reply, created};
use crate::auth::Caller;
use crate::body::{Json, Path};
use crate::state::AppState;

/// Enters a request.
#[utoipa::path(post, path = "/api/requests", request_body = RequestForm, responses((status = 201, body = Done)))]
pub async fn create(State(app): State<AppState>, staff: Staff, Json(body): Json<RequestForm>) -> Created {
    created(app.act(staff, Target::NewRequest, None, move |foi, tx| foi.create(tx, body)).await)
}

/// The case page, with the actions that the caller may take now.
#[utoipa::path(
    get,
    path = "/api/requests/{id}",
    params(("id" = String, Path)),
    responses((status = 200, body = RequestPage)),
)]
pub async fn request(State(app): State<AppState>, staff: Staff, Path(id): Path<String>) -> Reply<RequestPage> {
    app.foi.before_case_page(&app.runtime, &staff.0, &id).await?;
    app.screen_of_requests(staff, move |reader| reader.request(&id)).await
}

/// Replaces a request's form.
#[utoipa::path(
    put,
    path = "/api/requests/{id}",
    params(("id" = String, Path)),
    request_body = EditRequest,
    responses((status = 200, body = Done)),
)]
pub async fn edit(
    State(app): State<AppState>,
    staff: Staff,
    Path(id): Path<String>,
    Json(body): Json<EditRequest>,
) -> Reply<Done> {
    app.act(staff, Target::Request(id.clone()), None, move |foi, tx| foi.edit(tx, &id, body)).await
}

/// Who had the work, and when.
#[utoipa::path(
    get,
    path = "/api/requests/{id}/swimlane",
    params(("id" = String, Path)),
    responses((status = 200, body = Swimlane)),
)]
pub async fn swimlane(State(app): State<AppState>, staff: Staff, Path(id): Path<String>) -> Reply<Swimlane> {
    app.screen_of_requests(staff, move |reader| reader.swimlane(&id)).await
}

/// What has happened, the latest first.
#[utoipa::path(
    get,
    path = "/api/requests/{id}/history",
    params(("id" = String, Path)),
    responses((status = 200, body = Vec<HistoryEntry>)),
)]
pub async fn history(State(app): State<AppState>, staff: Staff, Path(id): Path<String>) -> Reply<Vec<HistoryEntry>> {
    app.screen_of_requests(staff, move |reader| reader.history(&id)).await
}

/// One diagram for each process instance, the oldest first.
#[utoipa::path(
    get,
    path = "/api/requests/{id}/diagrams",
    params(("id" = String, Path)),
    responses((status = 200, body = Vec<Diagram>)),
)]
pub async fn diagrams(State(app): State<AppState>, staff: Staff, Path(id): Path<String>) -> Reply<Vec<Diagram>> {
    let runtime = app.runtime.clone();
    app.screen_of_requests(staff, move |reader| reader.diagrams(&id, &runtime)).await
}

/// Starts or stops watching.
#[utoipa::path(
    put,
    path = "/api/requests/{id}/watch",
    params(("id" = String, Path)),
    request_body = Watch,
    responses((status = 200, body = Done)),
)]
pub async fn watch(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<Watch>,
) -> Reply<Done> {
    app.command(caller, move |foi, tx| foi.watch_within_limits(tx, &id, body)).await
}

/// Adds a note.
#[utoipa::path(
    post,
    path = "/api/requests/{id}/notes",
    params(("id" = String, Path)),
    request_body = NewNote,
    responses((status = 201, body = Done)),
)]
pub async fn add_note(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<NewNote>,
) -> Created {
    created(app.command(caller, move |foi, tx| foi.add_note(tx, &id, body)).await)
}
