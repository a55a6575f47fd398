//! Deployments and their files.

use std::collections::{BTreeMap, HashMap};

use axum::extract::multipart::{MultipartError, MultipartRejection};
use axum::extract::{Multipart, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use laneway_engine::date;
use laneway_runtime::{Db, Deployment, Duplicates, Error, Runtime};
use laneway_store::deployments::{self, Label};
use laneway_store::query::{DefinitionRow, DeploymentRow};
use serde_json::{Value as Wire, json};

use super::error::{ENGINE_FAILED, Given, INVALID, NOT_FOUND};
use super::instances::Deletion;
use super::listing::{self, Shown};
use super::{Reply, RestError, Routes};
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::{Json, Path, Query};
use crate::state::AppState;

const SETTINGS: [&str; 4] =
    ["deployment-name", "deployment-source", "enable-duplicate-filtering", "deploy-changed-only"];
const UNSUPPORTED_SETTINGS: [&str; 2] = ["tenant-id", "deployment-activation-time"];

pub fn routes() -> Routes {
    vec![
        ("/deployment", listing::list::<DeploymentRow>()),
        ("/deployment/count", listing::count::<DeploymentRow>()),
        ("/deployment/create", post(create)),
        ("/deployment/{id}", get(one).delete(delete)),
        ("/deployment/{id}/resources", get(files)),
        ("/deployment/{id}/resources/{file}", get(file)),
        ("/deployment/{id}/resources/{file}/data", get(content)),
    ]
}

impl Shown for DeploymentRow {
    type Wire = Wire;

    fn show(self, _: &Runtime, _: &Db) -> Result<Wire, Error> {
        let (id, time) = (self.id.to_string(), date::format(self.deployed_at));
        Ok(
            json!({ "links": [], "id": id, "name": self.name, "source": self.source, "deploymentTime": time, "tenantId": null }),
        )
    }
}

impl From<MultipartError> for RestError {
    fn from(error: MultipartError) -> Self {
        ApiError::new(error.status(), format!("The form cannot be read (it may hold 16 MiB): {}", error.body_text()))
            .into()
    }
}

async fn read_form(mut form: Multipart) -> Reply<(Label, Duplicates, Vec<(String, Vec<u8>)>)> {
    let (mut settings, mut files) = (HashMap::new(), BTreeMap::new());
    while let Some(part) = form.next_field().await? {
        let (name, file_name) = (part.name().unwrap_or_default().to_owned(), part.file_name().map(String::from));
        if SETTINGS.contains(&name.as_str()) {
            settings.insert(name, part.text().await?);
        } else if UNSUPPORTED_SETTINGS.contains(&name.as_str()) {
            if !part.text().await?.is_empty() {
                return Err(INVALID.error(format!("Laneway does not take '{name}'")));
            }
        } else {
            let file_name =
                file_name.ok_or_else(|| INVALID.error(format!("The part '{name:.80}' has no file name")))?;
            if files.insert(file_name.clone(), part.bytes().await?.to_vec()).is_some() {
                return Err(INVALID.error(format!("Two files are named '{file_name:.200}'")));
            }
        }
    }
    if files.is_empty() {
        return Err(INVALID.error("No deployment resources contained in the form upload."));
    }
    let is_on = |name| settings.get(name).is_some_and(|flag: &String| flag.trim().eq_ignore_ascii_case("true"));
    let duplicates = match (is_on("deploy-changed-only"), is_on("enable-duplicate-filtering")) {
        (true, _) => Duplicates::SkipEach,
        (_, true) => Duplicates::SkipIfAll,
        _ => Duplicates::Deploy,
    };
    let label = Label {
        name: settings.remove("deployment-name"),
        source: settings.remove("deployment-source"),
        bundled: false,
    };
    Ok((label, duplicates, files.into_iter().collect()))
}

async fn create(
    State(app): State<AppState>,
    Caller(actor): Caller,
    form: Result<Multipart, MultipartRejection>,
) -> Reply<Json<Wire>> {
    let form = form
        .map_err(|rejection| INVALID.error(format!("A deployment is a multipart form: {}", rejection.body_text())))?;
    let (label, duplicates, files) = read_form(form).await?;
    let deployment = tokio::task::spawn_blocking(|| Deployment::read(label, files)).await;
    let deployment = deployment.map_err(|cause| Error::Internal(cause.to_string()))??;
    let deployed = app.runtime.execute(actor, move |tx| tx.deploy(deployment, duplicates)).await?;

    let id = deployed.id.to_string();
    let definitions = listing::find::<DefinitionRow>(&app, &[("deploymentId", &id)]).await?;
    let by_id = definitions
        .into_iter()
        .map(|definition| (definition["id"].as_str().unwrap_or_default().to_owned(), definition));
    let by_id = Some(by_id.collect::<serde_json::Map<_, _>>()).filter(|by_id| deployed.is_new && !by_id.is_empty());
    let Json(mut shown) = one(State(app), Ok(Path(id))).await?;
    shown["deployedProcessDefinitions"] = by_id.into();
    for absent in ["deployedCaseDefinitions", "deployedDecisionDefinitions", "deployedDecisionRequirementsDefinitions"]
    {
        shown[absent] = Wire::Null;
    }
    Ok(Json(shown))
}

async fn one(State(app): State<AppState>, id: Given<Path<String>>) -> Reply<Json<Wire>> {
    let Path(id) = id?;
    listing::find_one::<DeploymentRow>(&app, &[("id", &id)])
        .await?
        .map(Json)
        .ok_or_else(|| NOT_FOUND.missing("Deployment", &id))
}

async fn delete(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    how: Given<Query<Deletion>>,
) -> Reply<StatusCode> {
    let (id, Query(how)) = (NOT_FOUND.id("Deployment", &id?.0)?, how?);
    let deleted =
        app.runtime.execute(actor, move |tx| tx.undeploy(id, how.cascade.then(|| how.cancellation()).as_ref()));
    deleted.await.map(|()| StatusCode::NO_CONTENT).map_err(NOT_FOUND.or(ENGINE_FAILED))
}

async fn files(State(app): State<AppState>, id: Given<Path<String>>) -> Reply<Json<Vec<Wire>>> {
    let Path(text) = id?;
    let id = NOT_FOUND.id("Deployment", &text)?;
    let files = app.runtime.read(move |db| Ok(deployments::files(db, id)?)).await?;
    let show = |(serial, name)| json!({ "id": id.with_serial(serial).to_string(), "name": name, "deploymentId": id.to_string() });
    Ok(Json(files.ok_or_else(|| NOT_FOUND.missing("Deployment", &text))?.into_iter().map(show).collect()))
}

async fn file(app: State<AppState>, path: Given<Path<(String, String)>>) -> Reply<Json<Wire>> {
    let Path((deployment, id)) = path?;
    let Json(files) = files(app, Ok(Path(deployment))).await?;
    files
        .into_iter()
        .find(|file| file["id"] == id)
        .map(Json)
        .ok_or_else(|| NOT_FOUND.missing("Deployment resource", &id))
}

async fn content(State(app): State<AppState>, path: Given<Path<(String, String)>>) -> Reply<impl IntoResponse> {
    let Json(file) = file(State(app.clone()), path).await?;
    let id = NOT_FOUND.id("Deployment resource", file["id"].as_str().unwrap_or_default())?;
    let content = app.runtime.read(move |db| Ok(deployments::content(db, id)?)).await?;
    Ok(([(header::CONTENT_DISPOSITION, "attachment")], content.unwrap_or_default()))
}
