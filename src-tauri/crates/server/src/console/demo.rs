//! The demo's controls. A real store has none.

use axum::extract::State;
use axum::http::StatusCode;
use laneway_foi::demo;
use laneway_foi::view::{MoveClock, Pay, PayPage, Session};
use laneway_runtime::Error;

use super::{Reply, session};
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::{Json, Path};
use crate::state::AppState;

/// Moves the demo's clock forward, firing timers on the way.
#[utoipa::path(post, path = "/api/demo/clock", request_body = MoveClock, responses((status = 200, body = Session)))]
pub async fn move_clock(State(app): State<AppState>, caller: Caller, Json(by): Json<MoveClock>) -> Reply<Session> {
    control(app, caller, |app| async move { demo::move_clock(&app.runtime, &app.foi, by).await }).await
}

/// Empties the demo and fills it anew.
#[utoipa::path(post, path = "/api/demo/reset", responses((status = 200, body = Session)))]
pub async fn reset(State(app): State<AppState>, caller: Caller) -> Reply<Session> {
    control(app, caller, |app| async move {
        demo::rewind(&app.runtime).await?;
        app.reset_demo().await
    })
    .await
}

/// What the demo's stand-in for a payment site shows.
#[utoipa::path(get, path = "/api/demo/pay/{id}", params(("id" = String, Path)), responses((status = 200, body = PayPage)))]
pub async fn pay_page(State(app): State<AppState>, Path(id): Path<String>) -> Reply<PayPage> {
    only_demo(&app)?;
    let foi = app.foi.clone();
    Ok(Json(app.runtime.read(move |db| demo::pay_page(&foi, db, &id)).await?))
}

/// Pays as the applicant would. No money moves.
#[utoipa::path(
    post,
    path = "/api/demo/pay/{id}",
    params(("id" = String, Path)),
    request_body = Pay,
    responses((status = 200, body = PayPage)),
)]
pub async fn pay(State(app): State<AppState>, Path(id): Path<String>, Json(body): Json<Pay>) -> Reply<PayPage> {
    only_demo(&app)?;
    let foi = app.foi.clone();
    Ok(Json(app.runtime.execute(demo::payer(), move |tx| demo::pay(&foi, tx, &id, body)).await?))
}

fn only_demo(app: &AppState) -> Result<(), ApiError> {
    if app.demo { Ok(()) } else { Err(ApiError::new(StatusCode::NOT_FOUND, "Only the demo has these controls.")) }
}

/// Runs one control at a time, and to its end even if the caller hangs up.
async fn control<F>(app: AppState, caller: Caller, work: impl FnOnce(AppState) -> F) -> Reply<Session>
where
    F: Future<Output = Result<(), Error>> + Send + 'static,
{
    only_demo(&app)?;
    let (work, turns) = (work(app.clone()), app.clone());
    let running = tokio::spawn(async move {
        let _turn = turns.demo_controls.lock().await;
        work.await
    });
    running.await.map_err(|cause| Error::Internal(cause.to_string()))??;
    session::session(State(app), caller).await
}
