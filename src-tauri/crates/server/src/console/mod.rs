//! The console's API. The rules are all in the kinds of work; these routes only carry their commands and screens.

mod attachments;
mod attention;
mod connected;
mod demo;
mod fees;
mod files;
mod queue;
mod requests;
mod session;
mod settings;

use axum::http::StatusCode;
use laneway_foi::view::Done;
use laneway_foi::{Foi, Reader};
use laneway_runtime::{Error, Tx};
use utoipa::OpenApi;
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub use self::attention::Reason;
pub use self::session::{demo_person, person};
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::Json;
use crate::state::{App, AppState};

type Reply<T> = Result<Json<T>, ApiError>;
type Created = Result<(StatusCode, Json<Done>), ApiError>;

/// The schemas that no body refers to.
#[derive(OpenApi)]
#[openapi(components(schemas(
    ApiError,
    laneway_foi::view::DateField,
    laneway_foi::view::Direction,
    laneway_foi::view::SearchField,
    laneway_foi::view::Status,
    laneway_foi::view::Timeliness,
)))]
struct Schemas;

pub fn routes() -> OpenApiRouter<AppState> {
    let mut router = OpenApiRouter::with_openapi(Schemas::openapi())
        .routes(routes!(session::session))
        .routes(routes!(queue::reference))
        .routes(routes!(queue::queue))
        .routes(routes!(queue::event_queue))
        .routes(routes!(requests::create))
        .routes(routes!(requests::request, requests::edit))
        .routes(routes!(requests::swimlane))
        .routes(routes!(requests::history))
        .routes(routes!(requests::diagrams))
        .routes(routes!(requests::watch))
        .routes(routes!(requests::add_note))
        .routes(routes!(attachments::attach))
        .routes(routes!(attachments::download, attachments::remove))
        .routes(routes!(files::claim))
        .routes(routes!(files::release))
        .routes(routes!(files::assign))
        .routes(routes!(files::open))
        .routes(routes!(files::change_state))
        .routes(routes!(files::close))
        .routes(routes!(files::reopen))
        .routes(routes!(files::extend))
        .routes(routes!(files::decide_extension))
        .routes(routes!(attention::counts))
        .routes(routes!(attention::incidents))
        .routes(routes!(attention::retry))
        .routes(routes!(attention::skip))
        .routes(routes!(attention::messages))
        .routes(routes!(attention::replay))
        .routes(routes!(attention::dismiss))
        .routes(routes!(demo::move_clock))
        .routes(routes!(demo::reset))
        .merge(connected::routes())
        .merge(fees::routes())
        .merge(crate::journeys::routes())
        .merge(crate::gateway::routes())
        .merge(settings::routes());

    let error = Content::new(Some(Ref::from_schema_name("ApiError")));
    let refusal =
        ResponseBuilder::new().description("Why not. Nothing was changed.").content("application/json", error).build();
    for path in router.get_openapi_mut().paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.post, &mut path.put, &mut path.delete].into_iter().flatten() {
            operation.responses.responses.insert("default".to_owned(), refusal.clone().into());
        }
    }
    router
}

impl App {
    async fn screen<T: Send + 'static>(
        &self,
        Caller(actor): Caller,
        read: impl FnOnce(&Reader<'_>) -> Result<T, Error> + Send + 'static,
    ) -> Reply<T> {
        let (foi, now) = (self.foi.clone(), self.runtime.now());
        Ok(Json(self.runtime.read(move |db| read(&foi.reader(db, &actor, now)?)).await?))
    }

    async fn command(
        &self,
        Caller(actor): Caller,
        command: impl FnOnce(&Foi, &mut Tx<'_>) -> Result<Done, Error> + Send + 'static,
    ) -> Reply<Done> {
        let foi = self.foi.clone();
        Ok(Json(self.runtime.execute(actor, move |tx| command(&foi, tx)).await?))
    }
}

fn created(reply: Reply<Done>) -> Created {
    Ok((StatusCode::CREATED, reply?))
}
