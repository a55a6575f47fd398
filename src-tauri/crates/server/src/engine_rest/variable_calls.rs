//! Reading and changing the variables of an instance, or those that a task sees.

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use laneway_engine::{Id, SmolStr, Value, Variables};
use laneway_runtime::Actor;
use laneway_store::instances;
use serde::Deserialize;

use super::error::{Given, INVALID, NOT_FOUND, NULL_VALUE, REST_FAILED};
use super::variables::{self, WireVariable, WireVariables};
use super::{Reply, Routes};
use crate::auth::Caller;
use crate::body::{Json, Path, Query};
use crate::state::{App, AppState};

/// A task has the id of its execution and an instance that of its root, so one set of handlers serves both.
pub fn routes() -> Routes {
    let (all, one) = (get(list).post(modify), get(read).put(put).delete(delete));
    vec![
        ("/process-instance/{id}/variables", all.clone()),
        ("/process-instance/{id}/variables/{name}", one.clone()),
        ("/process-instance/{id}/variables/{name}/data", get(data)),
        ("/task/{id}/variables", all),
        ("/task/{id}/variables/{name}", one),
        ("/task/{id}/variables/{name}/data", get(data)),
    ]
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    #[serde(alias = "deserializeValue")]
    deserialize_values: Option<bool>,
}

#[derive(Deserialize)]
struct Modification {
    modifications: WireVariables,
    deletions: Option<Vec<SmolStr>>,
}

async fn visible(app: &App, text: &str) -> Reply<Variables> {
    let id = NULL_VALUE.id("Execution", text)?;
    let instance = app.runtime.read(move |db| Ok(instances::find(db, id)?)).await?;
    let instance = instance.filter(|instance| instance.tree.get(id.serial).is_some());
    Ok(instance.ok_or_else(|| NULL_VALUE.missing("Execution", text))?.visible_variables(id.serial))
}

async fn named(app: &App, id: &str, name: &str) -> Reply<Value> {
    visible(app, id)
        .await?
        .remove(name)
        .ok_or_else(|| NOT_FOUND.error(format!("variable with name {name:.200} does not exist")))
}

async fn list(
    State(app): State<AppState>,
    id: Given<Path<String>>,
    reading: Given<Query<Reading>>,
) -> Reply<Json<serde_json::Value>> {
    let Path(id) = id?;
    let found = visible(&app, &id).await?;
    // This read is the only sign that RMA gives of an edit or a reassignment.
    Id::parse(&id).into_iter().for_each(|id| app.foi.variables_were_read(&app.runtime, id));
    Ok(Json(variables::write_all(&found, reading?.0.deserialize_values != Some(false))))
}

async fn read(
    State(app): State<AppState>,
    path: Given<Path<(String, String)>>,
    reading: Given<Query<Reading>>,
) -> Reply<Json<serde_json::Value>> {
    let Path((id, name)) = path?;
    Ok(Json(variables::write(&named(&app, &id, &name).await?, reading?.0.deserialize_values != Some(false))))
}

async fn data(State(app): State<AppState>, path: Given<Path<(String, String)>>) -> Reply<Response> {
    let Path((id, name)) = path?;
    let content = match named(&app, &id, &name).await? {
        Value::Bytes(content) => content.to_vec(),
        Value::File(file) => file.content.clone(),
        _ => return Err(INVALID.error(format!("Value of variable {name:.200} is not a binary value"))),
    };
    Ok(([(header::CONTENT_DISPOSITION, "attachment")], content).into_response())
}

async fn update(app: &App, actor: Actor, id: &str, set: Variables, remove: Vec<SmolStr>) -> Reply<StatusCode> {
    let id = REST_FAILED.id("Execution", id)?;
    let updated =
        app.runtime.execute_engine(actor, move |tx| tx.engine(|session| session.update_variables(id, set, &remove)));
    updated.await.map_err(REST_FAILED.or(REST_FAILED))?;
    Ok(StatusCode::NO_CONTENT)
}

async fn modify(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    body: Given<Json<Modification>>,
) -> Reply<StatusCode> {
    let Modification { modifications, deletions } = body?.0;
    update(&app, actor, &id?.0, variables::read_all(modifications)?, deletions.unwrap_or_default()).await
}

async fn put(
    State(app): State<AppState>,
    Caller(actor): Caller,
    path: Given<Path<(String, SmolStr)>>,
    body: Given<Json<WireVariable>>,
) -> Reply<StatusCode> {
    let Path((id, name)) = path?;
    let value = body?.0.read(&name)?;
    update(&app, actor, &id, [(name, value)].into(), Vec::new()).await
}

async fn delete(
    State(app): State<AppState>,
    Caller(actor): Caller,
    path: Given<Path<(String, SmolStr)>>,
) -> Reply<StatusCode> {
    let Path((id, name)) = path?;
    update(&app, actor, &id, Variables::new(), vec![name]).await
}
