//! Process definitions.

use axum::extract::State;
use axum::routing::get;
use laneway_bpmn::Process;
use laneway_runtime::{Db, Error, Runtime};
use laneway_store::definitions;
use laneway_store::query::DefinitionRow;
use serde_json::{Value as Wire, json};

use super::error::{Given, NOT_FOUND, REST_NOT_FOUND};
use super::listing::{self, Shown};
use super::{Reply, Routes};
use crate::body::{Json, Path};
use crate::state::{App, AppState};

pub fn routes() -> Routes {
    vec![
        ("/process-definition", listing::list::<DefinitionRow>()),
        ("/process-definition/count", listing::count::<DefinitionRow>()),
        ("/process-definition/{id}", get(by_id)),
        (
            "/process-definition/{id}/xml",
            get(async |app: State<AppState>, id| xml(&app.clone(), by_id(app, id).await?).await),
        ),
        ("/process-definition/key/{key}", get(by_key)),
        (
            "/process-definition/key/{key}/xml",
            get(async |app: State<AppState>, key| xml(&app.clone(), by_key(app, key).await?).await),
        ),
    ]
}

impl Shown for DefinitionRow {
    type Wire = Wire;

    fn show(self, runtime: &Runtime, db: &Db) -> Result<Wire, Error> {
        let definition =
            runtime.definition(db, self.key)?.ok_or_else(|| Error::Internal("A definition has no file".into()))?;
        let process = &definition.process;
        Ok(json!({
            "id": definition.public_id,
            "key": process.key(),
            "category": process.category,
            "description": process[Process::ROOT].documentation,
            "name": process[Process::ROOT].name,
            "version": self.version,
            "resource": self.resource,
            "deploymentId": self.deployment.to_string(),
            "diagram": null,
            "suspended": false,
            "tenantId": null,
            "versionTag": process.version_tag,
            "historyTimeToLive": process.history_time_to_live,
            "startableInTasklist": process.startable_in_tasklist,
        }))
    }
}

async fn by_id(State(app): State<AppState>, id: Given<Path<String>>) -> Reply<Json<Wire>> {
    let Path(id) = id?;
    let found = listing::find_one::<DefinitionRow>(&app, &[("processDefinitionId", &id)]).await?;
    found.map(Json).ok_or_else(|| NOT_FOUND.missing("Process definition", &id))
}

async fn by_key(State(app): State<AppState>, key: Given<Path<String>>) -> Reply<Json<Wire>> {
    let Path(key) = key?;
    let found = listing::find_one::<DefinitionRow>(&app, &[("key", &key), ("latestVersion", "true")]).await?;
    found.map(Json).ok_or_else(|| {
        REST_NOT_FOUND.error(format!("No matching process definition with key: {key:.200} and no tenant-id"))
    })
}

async fn xml(app: &App, Json(definition): Json<Wire>) -> Reply<Json<Wire>> {
    let id = definition["id"].as_str().unwrap_or_default().to_owned();
    let shown = app.runtime.read(move |db| {
        let file =
            definitions::find_by_public_id(db, &id)?.map(|(key, _)| definitions::file(db, key)).transpose()?.flatten();
        Ok(json!({ "id": id, "bpmn20Xml": file.as_deref().map(laneway_bpmn::text_of) }))
    });
    Ok(Json(shown.await?))
}
