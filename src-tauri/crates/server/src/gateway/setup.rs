//! Integrations, their secrets, and senders.

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use laneway_casework::refusal::{forbidden, no_such};
use laneway_exchange::view::{
    ExtractorTrial, IntegrationView, NewSender, Sender, SenderRights, SenderSecret, TrialResult,
};
use laneway_exchange::{Draft, only_administrators};
use laneway_runtime::Error;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Reply;
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::{Json, Path};
use crate::state::AppState;

type Created<T> = Result<(StatusCode, Json<T>), ApiError>;

pub fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(list_integrations, import_integration))
        .routes(routes!(read_integration))
        .routes(routes!(integration_model))
        .routes(routes!(set_destination_secret))
        .routes(routes!(try_extractor))
        .routes(routes!(list_senders, add_sender))
        .routes(routes!(set_sender_rights))
        .routes(routes!(renew_sender))
        .routes(routes!(revoke_sender))
}

#[derive(Serialize, ToSchema)]
struct IntegrationModel {
    xml: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DestinationSecret {
    /// Empty to remove it.
    secret: String,
}

#[utoipa::path(get, path = "/integrations", responses((status = 200, body = Vec<IntegrationView>)))]
async fn list_integrations(State(app): State<AppState>, caller: Caller) -> Reply<Vec<IntegrationView>> {
    app.read_gateway(caller, |reader| reader.integrations()).await
}

/// Makes the file the integration's next version. Exchanges that have started keep theirs.
#[utoipa::path(
    post,
    path = "/integrations",
    request_body = Object,
    responses((status = 201, body = IntegrationView), (status = 200, body = IntegrationView, description = "Nothing had changed.")),
)]
async fn import_integration(
    State(app): State<AppState>,
    caller: Caller,
    file: Result<Bytes, BytesRejection>,
) -> Created<IntegrationView> {
    only_administrators(&caller.0)?;
    let file = file?;
    let draft = tokio::task::spawn_blocking(move || Draft::read(&file))
        .await
        .map_err(|cause| Error::Internal(cause.to_string()))??;
    let code = draft.code().to_owned();
    let is_new = app.change_gateway(caller.clone(), |gateway, tx| gateway.import(tx, draft)).await?;
    Ok((
        if is_new { StatusCode::CREATED } else { StatusCode::OK },
        app.read_gateway(caller, move |reader| reader.integration(&code)).await?,
    ))
}

#[utoipa::path(get, path = "/integrations/{code}", params(("code" = String, Path)), responses((status = 200, body = IntegrationView)))]
async fn read_integration(
    State(app): State<AppState>,
    caller: Caller,
    Path(code): Path<String>,
) -> Reply<IntegrationView> {
    app.read_gateway(caller, move |reader| reader.integration(&code)).await
}

/// The BPMN that it is compiled to.
#[utoipa::path(get, path = "/integrations/{code}/model", params(("code" = String, Path)), responses((status = 200, body = IntegrationModel)))]
async fn integration_model(
    State(app): State<AppState>,
    caller: Caller,
    Path(code): Path<String>,
) -> Reply<IntegrationModel> {
    app.read_gateway(caller, move |reader| Ok(IntegrationModel { xml: reader.model(&code)? })).await
}

/// Keeps a destination's secret in the system's keyring, for its present address alone.
#[utoipa::path(
    put,
    path = "/integrations/{code}/destinations/{destination}/secret",
    params(("code" = String, Path), ("destination" = String, Path)),
    request_body = DestinationSecret,
    responses((status = 200, body = IntegrationView)),
)]
async fn set_destination_secret(
    State(app): State<AppState>,
    caller: Caller,
    Path((code, destination)): Path<(String, String)>,
    Json(DestinationSecret { secret }): Json<DestinationSecret>,
) -> Reply<IntegrationView> {
    only_administrators(&caller.0)?;
    if app.demo {
        return Err(forbidden("The demo keeps no secrets.").into());
    }
    let integration = app.read_gateway(caller, move |reader| reader.integration(&code)).await?;
    let found = integration.0.destinations.iter().find(|found| found.code == destination);
    let (name, origin) = found
        .and_then(|found| Some((found.secret.as_ref()?, &found.origin)))
        .ok_or_else(|| no_such("destination with a credential"))?;
    app.secrets.set(name, origin, secret.trim()).await?;
    Ok(integration)
}

/// Runs an extractor on a sample, and changes nothing.
#[utoipa::path(post, path = "/api/extractor-trials", request_body = ExtractorTrial, responses((status = 200, body = TrialResult)))]
async fn try_extractor(
    State(app): State<AppState>,
    Caller(actor): Caller,
    Json(trial): Json<ExtractorTrial>,
) -> Reply<TrialResult> {
    Ok(Json(app.gateway.try_extractor(&actor, trial).await?))
}

#[utoipa::path(get, path = "/senders", responses((status = 200, body = Vec<Sender>)))]
async fn list_senders(State(app): State<AppState>, caller: Caller) -> Reply<Vec<Sender>> {
    app.read_gateway(caller, |reader| reader.senders()).await
}

#[utoipa::path(post, path = "/senders", request_body = NewSender, responses((status = 201, body = SenderSecret)))]
async fn add_sender(State(app): State<AppState>, caller: Caller, Json(new): Json<NewSender>) -> Created<SenderSecret> {
    Ok((StatusCode::CREATED, Json(app.change_gateway(caller, |gateway, tx| gateway.add_sender(tx, new)).await?)))
}

#[utoipa::path(put, path = "/senders/{name}", params(("name" = String, Path)), request_body = SenderRights, responses((status = 200, body = Sender)))]
async fn set_sender_rights(
    State(app): State<AppState>,
    caller: Caller,
    Path(name): Path<String>,
    Json(rights): Json<SenderRights>,
) -> Reply<Sender> {
    Ok(Json(app.change_gateway(caller, move |gateway, tx| gateway.set_sender_rights(tx, &name, rights)).await?))
}

/// Gives it a new secret. The old one stops working at once.
#[utoipa::path(post, path = "/senders/{name}/renew", params(("name" = String, Path)), responses((status = 200, body = SenderSecret)))]
async fn renew_sender(State(app): State<AppState>, caller: Caller, Path(name): Path<String>) -> Reply<SenderSecret> {
    Ok(Json(app.change_gateway(caller, move |gateway, tx| gateway.renew_sender(tx, &name)).await?))
}

#[utoipa::path(post, path = "/senders/{name}/revoke", params(("name" = String, Path)), responses((status = 200, body = Sender)))]
async fn revoke_sender(State(app): State<AppState>, caller: Caller, Path(name): Path<String>) -> Reply<Sender> {
    Ok(Json(app.change_gateway(caller, move |gateway, tx| gateway.revoke_sender(tx, &name)).await?))
}
