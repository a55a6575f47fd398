//! The gateway's API. The rules are all in `laneway_exchange`.

mod exchanges;
mod notifications;
mod open;
mod screens;
mod secrets;
mod setup;

use axum::Router;
use laneway_exchange::{Gateway, Reader};
use laneway_runtime::{Error, Tx};
use utoipa_axum::router::OpenApiRouter;

pub use self::notifications::{is_notification, refusal};
pub use self::open::open;
pub use self::secrets::Secrets;
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::Json;
use crate::state::{App, AppState};

type Reply<T> = Result<Json<T>, ApiError>;

/// The first segments of the paths that other systems call.
const PUBLIC: [&str; 3] = ["notifications", "exchanges", "datafilesets"];

pub fn routes() -> OpenApiRouter<AppState> {
    public_routes().merge(screens::routes()).merge(setup::routes())
}

fn public_routes() -> OpenApiRouter<AppState> {
    notifications::routes().merge(exchanges::routes())
}

/// The same paths again, for the context root. The console goes on using the bare ones.
pub fn under(context_root: &str) -> Router<AppState> {
    if context_root.is_empty() { Router::new() } else { Router::new().nest(context_root, public_routes().into()) }
}

fn first_segment(path: &str) -> &str {
    path.split('/').nth(1).unwrap_or_default()
}

impl App {
    /// Whether a sender may call this path at all.
    pub fn is_gateway_path(&self, path: &str) -> bool {
        let below_root = path.strip_prefix(&self.gateway.settings().context_root).filter(|rest| rest.starts_with('/'));
        PUBLIC.contains(&first_segment(below_root.unwrap_or(path)))
    }

    async fn read_gateway<T: Send + 'static>(
        &self,
        Caller(actor): Caller,
        read: impl FnOnce(&Reader<'_>) -> Result<T, Error> + Send + 'static,
    ) -> Reply<T> {
        let (gateway, now) = (self.gateway.clone(), self.runtime.now());
        Ok(Json(self.runtime.read(move |db| read(&gateway.reader(db, &actor, now))).await?))
    }

    /// The reply does not wait for the exchange's calls: the caller may be the very system that is being called.
    fn change_gateway<T: Send + 'static, F: FnOnce(&Gateway, &mut Tx<'_>) -> Result<T, Error> + Send + 'static>(
        &self,
        Caller(actor): Caller,
        command: F,
    ) -> impl Future<Output = Result<T, Error>> + use<T, F> {
        let gateway = self.gateway.clone();
        self.runtime.execute_promptly(actor, move |tx| command(&gateway, tx))
    }
}
