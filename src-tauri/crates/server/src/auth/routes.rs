//! The paths under `/auth/`. They need no credentials.

use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::bearer;
use super::sign_in::{CALLBACK_PATH, Return};
use crate::api_error::ApiError;
use crate::body::{Json, Query};
use crate::state::AppState;

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(sign_in_offer, begin_sign_in))
        .routes(routes!(finish_sign_in, sign_out))
        .route(CALLBACK_PATH, get(callback))
}

#[derive(Serialize, ToSchema)]
struct SignInOffer {
    available: bool,
}

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
struct Begin {
    /// Where the tab has the console open.
    origin: String,
}

#[derive(Serialize, ToSchema)]
struct SignInBegun {
    /// Keycloak's page.
    url: String,
    /// The tab keeps this, and shows it to no one.
    secret: String,
}

#[derive(Serialize, ToSchema)]
struct SignedIn {
    /// The bearer token for the console's API.
    ticket: String,
}

#[derive(Serialize, ToSchema)]
struct SignedOut {
    /// Set if the session at Keycloak may live on.
    warning: Option<String>,
}

/// Whether staff can sign in.
#[utoipa::path(get, path = "/auth/sign-in", security(), responses((status = 200, body = SignInOffer)))]
async fn sign_in_offer(State(app): State<AppState>) -> Json<SignInOffer> {
    Json(SignInOffer { available: app.keycloak.realm().is_some() })
}

/// Begins a sign-in in a browser tab.
#[utoipa::path(post, path = "/auth/sign-in", security(), params(Begin), responses((status = 200, body = SignInBegun)))]
async fn begin_sign_in(State(app): State<AppState>, Query(begin): Query<Begin>) -> Result<Json<SignInBegun>, ApiError> {
    let (url, secret) = app.begin_in_tab(&begin.origin)?;
    Ok(Json(SignInBegun { url: url.into(), secret }))
}

/// Finishes it. The bearer token is the tab's secret, and the query is the one that Keycloak sent back.
#[utoipa::path(post, path = "/auth/session", responses((status = 200, body = SignedIn)))]
async fn finish_sign_in(
    State(app): State<AppState>,
    headers: HeaderMap,
    Query(back): Query<Return>,
) -> Result<Json<SignedIn>, ApiError> {
    Ok(Json(SignedIn { ticket: app.finish_in_tab(bearer(&headers).unwrap_or_default(), &back).await? }))
}

/// Ends the session whose ticket is the bearer token, here and at Keycloak.
#[utoipa::path(delete, path = "/auth/session", responses((status = 200, body = SignedOut)))]
async fn sign_out(State(app): State<AppState>, headers: HeaderMap) -> Json<SignedOut> {
    let mut failure = None;
    if let Some(realm) = app.keycloak.realm()
        && let Some(session) = bearer(&headers).and_then(|ticket| realm.sessions.find(ticket))
    {
        failure = session.sign_out(&realm).await.err();
    }
    let warning = failure.map(|error| format!("You may still be signed in at Keycloak. {}", error.message));
    Json(SignedOut { warning })
}

/// Where Keycloak sends the browser. A tab goes on to the console, which has the secret to finish with.
async fn callback(State(app): State<AppState>, RawQuery(query): RawQuery, Query(back): Query<Return>) -> Response {
    let (title, text) = match app.finish_for_desktop(&back).await {
        None => return Redirect::to(&format!("/#signed-in?{}", query.unwrap_or_default())).into_response(),
        Some(Ok(())) => ("You are signed in", "You can close this tab and go back to Laneway."),
        Some(Err(_)) => ("You are not signed in", "Go back to Laneway, which says why."),
    };
    let page = include_str!("returned.html").replace("{title}", title).replace("{text}", text);
    let policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
    ([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response()
}
