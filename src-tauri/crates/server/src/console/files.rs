//! The actions on one file.

use axum::extract::State;
use laneway_foi::connected::Target;
use laneway_foi::view::{Assign, ChangeState, Close, DecideExtension, Done, Extend, Hold, OpenRequest, Reopen};

use super::connected::Staff;
use super::{Created, Reply, created};
use crate::body::{Json, Path};
use crate::state::AppState;

/// Takes a file that nobody holds. A 409 names the holder.
#[utoipa::path(
    post,
    path = "/api/files/{id}/claim",
    params(("id" = String, Path)),
    request_body = Hold,
    responses((status = 200, body = Done)),
)]
pub async fn claim(
    State(app): State<AppState>,
    staff: Staff,
    Path(id): Path<String>,
    Json(body): Json<Hold>,
) -> Reply<Done> {
    app.act(staff, Target::File(id.clone()), None, move |foi, tx| foi.claim(tx, &id, body)).await
}

/// Gives a file back to its team.
#[utoipa::path(
    post,
    path = "/api/files/{id}/release",
    params(("id" = String, Path)),
    request_body = Hold,
    responses((status = 200, body = Done)),
)]
pub async fn release(
    State(app): State<AppState>,
    staff: Staff,
    Path(id): Path<String>,
    Json(body): Json<Hold>,
) -> Reply<Done> {
    app.act(staff, Target::File(id.clone()), None, move |foi, tx| foi.release(tx, &id, body)).await
}

/// Gives a file to a person or a team.
#[utoipa::path(
    post,
    path = "/api/files/{id}/assign",
    params(("id" = String, Path)),
    request_body = Assign,
    responses((status = 200, body = Done)),
)]
pub async fn assign(
    State(app): State<AppState>,
    staff: Staff,
    Path(id): Path<String>,
    Json(body): Json<Assign>,
) -> Reply<Done> {
    app.act(staff, Target::File(id.clone()), None, move |foi, tx| foi.assign(tx, &id, body)).await
}

/// Opens a request to its ministries.
#[utoipa::path(
    post,
    path = "/api/files/{id}/open",
    params(("id" = String, Path)),
    request_body = OpenRequest,
    responses((status = 200, body = Done)),
)]
pub async fn open(
    State(app): State<AppState>,
    staff: Staff,
    Path(id): Path<String>,
    Json(body): Json<OpenRequest>,
) -> Reply<Done> {
    app.act(staff, Target::File(id.clone()), body.note.clone(), move |foi, tx| foi.open(tx, &id, body)).await
}

/// Moves a file along the transition table.
#[utoipa::path(
    post,
    path = "/api/files/{id}/state",
    params(("id" = String, Path)),
    request_body = ChangeState,
    responses((status = 200, body = Done)),
)]
pub async fn change_state(
    State(app): State<AppState>,
    staff: Staff,
    Path(id): Path<String>,
    Json(body): Json<ChangeState>,
) -> Reply<Done> {
    app.act(staff, Target::File(id.clone()), body.note.clone(), move |foi, tx| foi.change_state(tx, &id, body)).await
}

/// Closes a file.
#[utoipa::path(
    post,
    path = "/api/files/{id}/close",
    params(("id" = String, Path)),
    request_body = Close,
    responses((status = 200, body = Done)),
)]
pub async fn close(
    State(app): State<AppState>,
    staff: Staff,
    Path(id): Path<String>,
    Json(body): Json<Close>,
) -> Reply<Done> {
    app.act(staff, Target::File(id.clone()), body.note.clone(), move |foi, tx| foi.close(tx, &id, body)).await
}

/// Reopens a closed file, however long ago it was closed.
#[utoipa::path(
    post,
    path = "/api/files/{id}/reopen",
    params(("id" = String, Path)),
    request_body = Reopen,
    responses((status = 200, body = Done)),
)]
pub async fn reopen(
    State(app): State<AppState>,
    staff: Staff,
    Path(id): Path<String>,
    Json(body): Json<Reopen>,
) -> Reply<Done> {
    app.act(staff, Target::File(id.clone()), body.note.clone(), move |foi, tx| foi.reopen(tx, &id, body)).await
}

/// Records an extension.
#[utoipa::path(
    post,
    path = "/api/files/{id}/extensions",
    params(("id" = String, Path)),
    request_body = Extend,
    responses((status = 201, body = Done)),
)]
pub async fn extend(
    State(app): State<AppState>,
    staff: Staff,
    Path(id): Path<String>,
    Json(body): Json<Extend>,
) -> Created {
    created(app.act(staff, Target::File(id.clone()), body.note.clone(), move |foi, tx| foi.extend(tx, &id, body)).await)
}

/// Records the commissioner's answer to a pending extension.
#[utoipa::path(
    post,
    path = "/api/files/{id}/extensions/{extension}/decision",
    params(("id" = String, Path), ("extension" = String, Path)),
    request_body = DecideExtension,
    responses((status = 200, body = Done)),
)]
pub async fn decide_extension(
    State(app): State<AppState>,
    staff: Staff,
    Path((id, extension)): Path<(String, String)>,
    Json(body): Json<DecideExtension>,
) -> Reply<Done> {
    app.act(staff, Target::File(id.clone()), body.note.clone(), move |foi, tx| {
        foi.decide_extension(tx, &id, &extension, body)
    })
    .await
}
