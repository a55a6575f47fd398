//! Letters, their templates, and notifications.

use axum::extract::State;
use laneway_foi::view::{
    Letter, LetterTemplate, LetterTemplates, LetterText, MarkRead, NotificationPage, NotificationQuery,
};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::auth::Caller;
use crate::body::{Json, Path, Query};
use crate::console::Reply;
use crate::state::AppState;

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(letters))
        .routes(routes!(letter_templates))
        .routes(routes!(save_letter_template, restore_letter_template))
        .routes(routes!(preview_letter))
        .routes(routes!(notifications))
        .routes(routes!(mark_read))
}

/// A request's correspondence log, the latest first. Ministries are refused.
#[utoipa::path(
    get,
    path = "/api/requests/{id}/letters",
    params(("id" = String, Path)),
    responses((status = 200, body = Vec<Letter>)),
)]
async fn letters(State(app): State<AppState>, caller: Caller, Path(id): Path<String>) -> Reply<Vec<Letter>> {
    app.screen(caller, move |reader| reader.letters(&id)).await
}

/// The templates, and the fields that they may use.
#[utoipa::path(get, path = "/api/letter-templates", responses((status = 200, body = LetterTemplates)))]
async fn letter_templates(State(app): State<AppState>, caller: Caller) -> Reply<LetterTemplates> {
    app.screen(caller, |reader| reader.letter_templates()).await
}

/// Replaces a template. Letters already written stay as they are.
#[utoipa::path(
    put,
    path = "/api/letter-templates/{name}",
    params(("name" = String, Path)),
    request_body = LetterText,
    responses((status = 200, body = LetterTemplate)),
)]
async fn save_letter_template(
    State(app): State<AppState>,
    caller: Caller,
    Path(name): Path<String>,
    Json(text): Json<LetterText>,
) -> Reply<LetterTemplate> {
    set_template(app, caller, name, Some(text)).await
}

/// Brings the bundled template back.
#[utoipa::path(
    delete,
    path = "/api/letter-templates/{name}",
    params(("name" = String, Path)),
    responses((status = 200, body = LetterTemplate)),
)]
async fn restore_letter_template(
    State(app): State<AppState>,
    caller: Caller,
    Path(name): Path<String>,
) -> Reply<LetterTemplate> {
    set_template(app, caller, name, None).await
}

async fn set_template(
    app: AppState,
    Caller(actor): Caller,
    name: String,
    text: Option<LetterText>,
) -> Reply<LetterTemplate> {
    let foi = app.foi.clone();
    Ok(Json(app.runtime.execute(actor, move |tx| foi.set_letter_template(tx, &name, text)).await?))
}

/// Fills a template with examples, and saves nothing.
#[utoipa::path(
    post,
    path = "/api/letter-templates/{name}/preview",
    params(("name" = String, Path)),
    request_body = LetterText,
    responses((status = 200, body = LetterText)),
)]
async fn preview_letter(
    State(app): State<AppState>,
    caller: Caller,
    Path(name): Path<String>,
    Json(text): Json<LetterText>,
) -> Reply<LetterText> {
    app.screen(caller, move |reader| reader.preview_letter(&name, text)).await
}

/// The caller's notifications.
#[utoipa::path(get, path = "/api/notifications", params(NotificationQuery), responses((status = 200, body = NotificationPage)))]
async fn notifications(
    State(app): State<AppState>,
    caller: Caller,
    Query(query): Query<NotificationQuery>,
) -> Reply<NotificationPage> {
    app.screen(caller, move |reader| reader.notifications(&query)).await
}

/// Marks notifications as read. The reply has the new count, and no rows.
#[utoipa::path(post, path = "/api/notifications/read", request_body = MarkRead, responses((status = 200, body = NotificationPage)))]
async fn mark_read(State(app): State<AppState>, caller: Caller, Json(body): Json<MarkRead>) -> Reply<NotificationPage> {
    let foi = app.foi.clone();
    app.runtime.execute(caller.0.clone(), move |tx| foi.mark_read(tx, body)).await?;
    notifications(State(app), caller, Query(NotificationQuery { limit: Some(0), ..NotificationQuery::default() })).await
}
