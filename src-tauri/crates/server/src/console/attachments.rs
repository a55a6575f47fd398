//! Files attached to a request.

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::response::IntoResponse;
use laneway_foi::view::Done;
use serde::Deserialize;
use utoipa::IntoParams;

use super::{Created, Reply, created};
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::{self, Json, Path, Query};
use crate::state::AppState;

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Upload {
    name: String,
    /// Shares the attachment with this file's ministry.
    file_id: Option<String>,
}

/// Attaches the body as a file.
#[utoipa::path(
    post,
    path = "/api/requests/{id}/attachments",
    params(("id" = String, Path), Upload),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 201, body = Done)),
)]
pub async fn attach(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Query(upload): Query<Upload>,
    content: Result<Bytes, BytesRejection>,
) -> Created {
    let content = content?;
    created(
        app.command(caller, move |foi, tx| foi.attach(tx, &id, &upload.name, upload.file_id.as_deref(), &content))
            .await,
    )
}

/// The attachment's bytes, always as a download and never as something for a browser to show.
#[utoipa::path(
    get,
    path = "/api/attachments/{id}",
    params(("id" = String, Path)),
    responses((status = 200, body = String, content_type = "application/octet-stream")),
)]
pub async fn download(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, ApiError> {
    let Json((name, content)) = app.screen(caller, move |reader| reader.attachment(&id)).await?;
    Ok(body::download(&name, content))
}

/// Removes an attachment.
#[utoipa::path(delete, path = "/api/attachments/{id}", params(("id" = String, Path)), responses((status = 200, body = Done)))]
pub async fn remove(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<Done> {
    app.command(caller, move |foi, tx| foi.remove_attachment(tx, &id)).await
}
