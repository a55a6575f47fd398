//! The mirror of RMA's record, and the way that staff commands reach RMA.

use axum::extract::{FromRequestParts, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use laneway_foi::connected::{RmaError, SignedIn, Target};
use laneway_foi::view::{Done, Import};
use laneway_foi::{Foi, Reader};
use laneway_runtime::{Error, Tx};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Reply;
use crate::api_error::ApiError;
use crate::auth::{Caller, StaffToken};
use crate::body::{Json, Path};
use crate::state::{App, AppState};

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(refresh)).routes(routes!(import))
}

/// The caller, with the token that RMA may want.
pub struct Staff(pub SignedIn);

impl FromRequestParts<AppState> for Staff {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &AppState) -> Result<Self, Response> {
        let Caller(actor) = Caller::from_request_parts(parts, app).await.map_err(IntoResponse::into_response)?;
        let StaffToken(token) =
            StaffToken::from_request_parts(parts, app).await.map_err(IntoResponse::into_response)?;
        Ok(Self(SignedIn { actor, token }))
    }
}

impl From<RmaError> for ApiError {
    fn from(error: RmaError) -> Self {
        match error {
            RmaError::Refused(error) => error.into(),
            RmaError::Unavailable(message) => Self::new(StatusCode::SERVICE_UNAVAILABLE, message),
        }
    }
}

impl App {
    /// A command that changes the record, and so goes through RMA where RMA holds it.
    pub(super) async fn act(
        &self,
        Staff(person): Staff,
        target: Target,
        note: Option<String>,
        command: impl FnOnce(&Foi, &mut Tx<'_>) -> Result<Done, Error> + Send + 'static,
    ) -> Reply<Done> {
        Ok(Json(self.foi.act(&self.runtime, person, target, note, command).await?))
    }

    /// A screen that could show a request which a ministry has restricted in RMA.
    pub(super) async fn screen_of_requests<T: Send + 'static>(
        &self,
        Staff(person): Staff,
        read: impl FnOnce(&Reader<'_>) -> Result<T, Error> + Send + 'static,
    ) -> Reply<T> {
        self.foi.before_screen(&self.runtime, &person).await;
        self.screen(Caller(person.actor), read).await
    }
}

/// Reads RMA's record of a request now.
#[utoipa::path(
    post,
    path = "/api/requests/{id}/refresh",
    params(("id" = String, Path)),
    responses((status = 200, body = Done)),
)]
async fn refresh(State(app): State<AppState>, Staff(person): Staff, Path(id): Path<String>) -> Reply<Done> {
    Ok(Json(app.foi.refresh(&app.runtime, person, id).await?))
}

/// Starts bringing in the requests that are open in RMA and unknown here.
#[utoipa::path(post, path = "/api/mirror/import", responses((status = 200, body = Import)))]
async fn import(State(app): State<AppState>, Staff(person): Staff) -> Reply<Import> {
    Ok(Json(app.foi.import(&app.runtime, person).await?))
}
