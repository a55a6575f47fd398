//! Applications and their files.

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use laneway_engine::Id;
use laneway_journey::Journeys;
use laneway_journey::view::{
    ApplicationQuery, ApplicationView, AttachFile, IssueCertificate, PageQuery, ReceivedTrigger, Repair, SendEvent,
    StoredFile, Submission,
};
use laneway_runtime::{Error, Tx};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Created, Reply};
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::{self, Json, Path, Query};
use crate::state::{App, AppState};

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(applications, submit_application))
        .routes(routes!(application))
        .routes(routes!(send_event))
        .routes(routes!(claim_application))
        .routes(routes!(release_application))
        .routes(routes!(attach_to_application))
        .routes(routes!(issue_certificate))
        .routes(routes!(repair_journey))
        .routes(routes!(triggers))
        .routes(routes!(deliver_trigger))
        .routes(routes!(upload_file))
        .routes(routes!(download_file))
}

impl App {
    /// Answers with the application as it stands once everything that the command set off has run.
    async fn change_application(
        &self,
        caller: Caller,
        command: impl FnOnce(&Journeys, &mut Tx<'_>) -> Result<Id, Error> + Send + 'static,
    ) -> Reply<ApplicationView> {
        let Json(id) = self.change_journeys(caller.clone(), command).await?;
        self.show_application(&caller, &id.to_string())
    }

    fn show_application(&self, Caller(actor): &Caller, id: &str) -> Reply<ApplicationView> {
        Ok(Json(self.runtime.read_briefly(|db| self.journeys.reader(db, actor, self.runtime.now())?.application(id))?))
    }
}

#[utoipa::path(get, path = "/applications", params(ApplicationQuery), responses((status = 200, body = Vec<ApplicationView>)))]
async fn applications(
    State(app): State<AppState>,
    caller: Caller,
    Query(query): Query<ApplicationQuery>,
) -> Reply<Vec<ApplicationView>> {
    app.read_journeys(caller, move |reader| reader.applications(&query)).await
}

/// Applies for a service's current version.
#[utoipa::path(post, path = "/applications", request_body = Submission, responses((status = 201, body = ApplicationView)))]
async fn submit_application(
    State(app): State<AppState>,
    caller: Caller,
    Json(body): Json<Submission>,
) -> Created<ApplicationView> {
    Ok((StatusCode::CREATED, app.change_application(caller, move |journeys, tx| journeys.submit(tx, body)).await?))
}

#[utoipa::path(get, path = "/applications/{id}", params(("id" = String, Path)), responses((status = 200, body = ApplicationView)))]
async fn application(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<ApplicationView> {
    app.show_application(&caller, &id)
}

/// A 409 lists the events that its state takes.
#[utoipa::path(post, path = "/applications/{id}/events", params(("id" = String, Path)), request_body = SendEvent, responses((status = 200, body = ApplicationView)))]
async fn send_event(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<SendEvent>,
) -> Reply<ApplicationView> {
    app.change_application(caller, move |journeys, tx| journeys.send_event(tx, &id, body)).await
}

/// A 409 names the holder.
#[utoipa::path(post, path = "/applications/{id}/claim", params(("id" = String, Path)), responses((status = 200, body = ApplicationView)))]
async fn claim_application(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
) -> Reply<ApplicationView> {
    app.change_application(caller, move |journeys, tx| journeys.claim(tx, &id)).await
}

#[utoipa::path(post, path = "/applications/{id}/release", params(("id" = String, Path)), responses((status = 200, body = ApplicationView)))]
async fn release_application(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
) -> Reply<ApplicationView> {
    app.change_application(caller, move |journeys, tx| journeys.release(tx, &id)).await
}

/// Adds an officer's attachment.
#[utoipa::path(post, path = "/applications/{id}/attachments", params(("id" = String, Path)), request_body = AttachFile, responses((status = 201, body = ApplicationView)))]
async fn attach_to_application(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<AttachFile>,
) -> Created<ApplicationView> {
    Ok((
        StatusCode::CREATED,
        app.change_application(caller, move |journeys, tx| journeys.attach(tx, &id, &body)).await?,
    ))
}

#[utoipa::path(post, path = "/applications/{id}/certificates", params(("id" = String, Path)), request_body = IssueCertificate, responses((status = 201, body = ApplicationView)))]
async fn issue_certificate(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<IssueCertificate>,
) -> Created<ApplicationView> {
    Ok((
        StatusCode::CREATED,
        app.change_application(caller, move |journeys, tx| journeys.issue_certificate(tx, &id, &body)).await?,
    ))
}

#[utoipa::path(post, path = "/applications/{id}/repairs", params(("id" = String, Path)), request_body = Repair, responses((status = 200, body = ApplicationView)))]
async fn repair_journey(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(body): Json<Repair>,
) -> Reply<ApplicationView> {
    app.change_application(caller, move |journeys, tx| journeys.repair(tx, &id, &body)).await
}

/// What became of each trigger that a journey has had, oldest first.
#[utoipa::path(get, path = "/applications/{id}/triggers", params(("id" = String, Path), PageQuery), responses((status = 200, body = Vec<ReceivedTrigger>)))]
async fn triggers(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Query(query): Query<PageQuery>,
) -> Reply<Vec<ReceivedTrigger>> {
    app.read_journeys(caller, move |reader| reader.triggers(&id, &query)).await
}

/// Reports a child's state without a broker. The body is the message that would be published, and the reply says what
/// became of it.
#[utoipa::path(post, path = "/triggers", request_body = serde_json::Value, responses((status = 200, body = ReceivedTrigger)))]
async fn deliver_trigger(
    State(app): State<AppState>,
    caller: Caller,
    message: Result<Bytes, BytesRejection>,
) -> Reply<ReceivedTrigger> {
    let message = message?.into();
    let Json(row) = app.change_journeys(caller.clone(), |journeys, tx| journeys.deliver_trigger(tx, message)).await?;
    app.read_journeys(caller, move |reader| reader.trigger(row)).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct FileName {
    name: String,
}

/// Stores the body as a file, for a form or a command to refer to.
#[utoipa::path(
    post,
    path = "/application-files",
    params(FileName),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 201, body = StoredFile)),
)]
async fn upload_file(
    State(app): State<AppState>,
    caller: Caller,
    Query(file): Query<FileName>,
    content: Result<Bytes, BytesRejection>,
) -> Created<StoredFile> {
    let content = content?;
    Ok((
        StatusCode::CREATED,
        app.change_journeys(caller, move |journeys, tx| journeys.upload(tx, &file.name, &content)).await?,
    ))
}

#[utoipa::path(
    get,
    path = "/application-files/{id}",
    params(("id" = String, Path)),
    responses((status = 200, body = String, content_type = "application/octet-stream")),
)]
async fn download_file(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, ApiError> {
    let Json((name, content)) = app.read_journeys(caller, move |reader| reader.file(&id)).await?;
    Ok(body::download(&name, content))
}
