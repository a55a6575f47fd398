//! The API of services, applications and journeys. The rules are all in `laneway_journey`.

mod applications;
mod change_requests;
mod screens;

use axum::http::StatusCode;
use laneway_journey::{Journeys, Reader};
use laneway_runtime::{Error, Tx};
use utoipa_axum::router::OpenApiRouter;

use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::Json;
use crate::state::{App, AppState};

type Reply<T> = Result<Json<T>, ApiError>;
type Created<T> = Result<(StatusCode, Json<T>), ApiError>;

pub fn routes() -> OpenApiRouter<AppState> {
    applications::routes().merge(change_requests::routes()).merge(screens::routes())
}

impl App {
    async fn read_journeys<T: Send + 'static>(
        &self,
        Caller(actor): Caller,
        read: impl FnOnce(&Reader<'_>) -> Result<T, Error> + Send + 'static,
    ) -> Reply<T> {
        let (journeys, now) = (self.journeys.clone(), self.runtime.now());
        Ok(Json(self.runtime.read(move |db| read(&journeys.reader(db, &actor, now)?)).await?))
    }

    async fn change_journeys<T: Send + 'static>(
        &self,
        Caller(actor): Caller,
        command: impl FnOnce(&Journeys, &mut Tx<'_>) -> Result<T, Error> + Send + 'static,
    ) -> Reply<T> {
        let journeys = self.journeys.clone();
        Ok(Json(self.runtime.execute(actor, move |tx| command(&journeys, tx)).await?))
    }
}
