//! Camunda 7's REST API, with its shapes, statuses and error bodies.

mod activity_instances;
mod definitions;
mod deployments;
mod error;
mod incidents;
mod instances;
mod jobs;
mod listing;
mod messages;
mod tasks;
mod variable_calls;
mod variables;

use axum::Router;
use axum::routing::{MethodRouter, get};
use serde_json::json;

pub use error::RestError;

use crate::body::Json;
use crate::state::AppState;

const BASES: [&str; 2] = ["/engine-rest", "/camunda/engine-rest"];
/// The release of Camunda whose behaviour Laneway follows.
const COMPATIBLE_VERSION: &str = "7.23.0";

type Routes = Vec<(&'static str, MethodRouter<AppState>)>;
type Reply<T> = Result<T, RestError>;

pub fn serves(path: &str) -> bool {
    BASES.iter().any(|base| path.starts_with(base))
}

pub fn routes() -> Router<AppState> {
    let about: Routes = vec![
        ("/engine", get(async || Json(json!([{ "name": "default" }])))),
        ("/version", get(async || Json(json!({ "version": COMPATIBLE_VERSION })))),
    ];
    let groups = [
        definitions::routes,
        deployments::routes,
        incidents::routes,
        instances::routes,
        jobs::routes,
        messages::routes,
        tasks::routes,
        variable_calls::routes,
    ];
    let mut router = Router::new();
    for (path, handlers) in groups.into_iter().flat_map(|group| group()).chain(about) {
        for base in BASES {
            for engine in ["", "/engine/default"] {
                router = router.route(&format!("{base}{engine}{path}"), handlers.clone());
            }
        }
    }
    router
}
