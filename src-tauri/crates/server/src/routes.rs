//! Every path that the host serves.

use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::response::Response;
use axum::routing::get;
use axum::{Json, Router, middleware};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Info, OpenApi, SecurityRequirement};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api_error::ApiError;
use crate::state::AppState;
use crate::{assets, auth, body, console, engine_rest, events, gateway};

fn console_api() -> OpenApiRouter<AppState> {
    console::routes().routes(routes!(events::events))
}

/// The description of the console's API.
pub fn openapi() -> OpenApi {
    let mut document = console_api().merge(auth::routes()).into_openapi();
    document.info = Info::new("Laneway console", env!("CARGO_PKG_VERSION"));
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", bearer);
    document.security = Some(vec![SecurityRequirement::new("token", Vec::<String>::new())]);
    document
}

pub fn router(state: &AppState) -> Router {
    let guarded = Router::from(console_api())
        .route("/openapi.json", get(async || Json(openapi())))
        .merge(gateway::under(&state.gateway.settings().context_root))
        .layer(middleware::map_response(keep_private))
        .merge(engine_rest::routes())
        .fallback(async |uri: Uri| no_route(StatusCode::NOT_FOUND, &uri, "Laneway serves nothing at"))
        .method_not_allowed_fallback(async |method: Method, uri: Uri| {
            no_route(StatusCode::METHOD_NOT_ALLOWED, &uri, &format!("{method} is not served at"))
        })
        .layer(middleware::from_fn_with_state(state.clone(), auth::require_credentials))
        .layer(DefaultBodyLimit::max(body::MAX_BYTES));
    guarded
        .merge(Router::from(auth::routes()).layer(middleware::map_response(keep_private)))
        .route("/health", get(async || Json(serde_json::json!({ "status": "up" }))))
        .route("/", get(assets::page))
        .route("/assets/{*name}", get(assets::asset))
        .with_state(state.clone())
}

fn no_route(status: StatusCode, uri: &Uri, words: &str) -> Response {
    auth::refuse(uri.path(), ApiError::new(status, format!("{words} {:.200}", uri.path())))
}

/// Case data must not linger in a browser's cache, nor be taken for a page.
async fn keep_private(mut response: Response) -> Response {
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
