//! The Settings screen.

use axum::extract::{FromRequestParts, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use laneway_runtime::Error;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Reply;
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::{Json, Path};
use crate::settings::{Changes, Service, SettingsPage, Verdict};
use crate::state::AppState;

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(settings, save_settings)).routes(routes!(test_settings))
}

/// The holder of the launch token or of `LANEWAY_SERVICE_TOKEN`.
struct Administrator;

impl<S: Sync> FromRequestParts<S> for Administrator {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        let Caller(actor) = Caller::from_request_parts(parts, state).await?;
        let refusal = || ApiError::new(StatusCode::FORBIDDEN, "Only whoever runs Laneway can see its settings.");
        actor.all_rights.then_some(Self).ok_or_else(refusal)
    }
}

/// Every setting, and where it comes from. A secret's value is never given.
#[utoipa::path(get, path = "/api/settings", responses((status = 200, body = SettingsPage)))]
async fn settings(State(app): State<AppState>, _: Administrator) -> Reply<SettingsPage> {
    Ok(Json(app.settings_page().await))
}

/// Saves some settings, which apply at once.
#[utoipa::path(put, path = "/api/settings", request_body = Changes, responses((status = 200, body = SettingsPage)))]
async fn save_settings(
    State(app): State<AppState>,
    _: Administrator,
    Json(changes): Json<Changes>,
) -> Reply<SettingsPage> {
    // It runs to its end even if the caller hangs up, so that what is saved is also what applies.
    let saving = tokio::spawn(async move {
        app.save_settings(&changes).await?;
        Ok(Json(app.settings_page().await))
    });
    saving.await.map_err(|cause| Error::Internal(cause.to_string()))?
}

/// Tries a service as it would be with these changes, and saves nothing.
#[utoipa::path(
    post,
    path = "/api/settings/test/{service}",
    params(("service" = Service, Path)),
    request_body = Changes,
    responses((status = 200, body = Verdict))
)]
async fn test_settings(
    State(app): State<AppState>,
    _: Administrator,
    Path(service): Path<Service>,
    Json(changes): Json<Changes>,
) -> Reply<Verdict> {
    Ok(Json(app.try_settings(service, &changes).await?))
}
