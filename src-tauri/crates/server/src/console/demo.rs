//! The demo's controls. A real store has none.

use axum::extract::State;
use axum::http::StatusCode;
use laneway_foi::demo;
use laneway_foi::view::{MoveClock, Session};
use laneway_runtime::Error;

use super::{Reply, queue};
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::Json;
use crate::state::AppState;

/// Moves the demo's clock forward, firing timers on the way.
#[utoipa::path(post, path = "/api/demo/clock", request_body = MoveClock, responses((status = 200, body = Session)))]
pub async fn move_clock(State(app): State<AppState>, caller: Caller, Json(by): Json<MoveClock>) -> Reply<Session> {
    control(app, caller, |app| async move { demo::move_clock(&app.runtime, &app.foi, by).await }).await
}

/// Empties the demo and fills it anew.
#[utoipa::path(post, path = "/api/demo/reset", responses((status = 200, body = Session)))]
pub async fn reset(State(app): State<AppState>, caller: Caller) -> Reply<Session> {
    control(app, caller, |app| async move { app.reset_demo().await }).await
}

/// Runs one control at a time, and to its end even if the caller hangs up.
async fn control<F>(app: AppState, caller: Caller, work: impl FnOnce(AppState) -> F) -> Reply<Session>
where
    F: Future<Output = Result<(), Error>> + Send + 'static,
{
    if !app.demo {
        return Err(ApiError::new(StatusCode::NOT_FOUND, "Only the demo has these controls."));
    }
    let (work, turns) = (work(app.clone()), app.clone());
    let running = tokio::spawn(async move {
        let _turn = turns.demo_controls.lock().await;
        work.await
    });
    running.await.map_err(|cause| Error::Internal(cause.to_string()))??;
    queue::session(State(app), caller).await
}
