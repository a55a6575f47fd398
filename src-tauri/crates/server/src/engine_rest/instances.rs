//! Process instances: starting, finding and deleting them.

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post};
use laneway_engine::{Cancellation, Error as EngineError, Id, Session, SmolStr, Start, date};
use laneway_runtime::{Db, Error, Runtime, Tx};
use laneway_store::definitions;
use laneway_store::query::{HistoricInstanceRow, InstanceRow};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Wire, json};

use super::error::{ENGINE_FAILED, Given, INVALID, NOT_FOUND, REST_FAILED, REST_NOT_FOUND};
use super::listing::{self, Shown};
use super::variables::{self, WireVariables};
use super::{Reply, Routes, activity_instances};
use crate::auth::Caller;
use crate::body::{Json, Path, Query};
use crate::state::AppState;

pub fn routes() -> Routes {
    vec![
        ("/process-definition/key/{key}/start", post(start_by_key)),
        ("/process-definition/{id}/start", post(start_by_id)),
        ("/process-instance", listing::list::<InstanceRow>()),
        ("/process-instance/count", listing::count::<InstanceRow>()),
        ("/process-instance/{id}", get(one::<InstanceRow>).delete(delete)),
        ("/process-instance/{id}/activity-instances", get(activity_instances::tree)),
        ("/history/process-instance", listing::list::<HistoricInstanceRow>()),
        ("/history/process-instance/count", listing::count::<HistoricInstanceRow>()),
        ("/history/process-instance/{id}", get(one::<HistoricInstanceRow>)),
    ]
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WireInstance {
    links: [(); 0],
    id: String,
    definition_id: String,
    definition_key: SmolStr,
    business_key: Option<SmolStr>,
    case_instance_id: (),
    pub ended: bool,
    suspended: bool,
    tenant_id: (),
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variables: Option<Wire>,
}

impl WireInstance {
    /// An instance as a command has left it.
    pub fn touched(session: &Session<'_>, id: Id, with_variables: bool) -> Result<Self, EngineError> {
        let (instance, definition) = session.touched(id).ok_or(EngineError::Gone)?;
        Ok(Self {
            id: instance.id.to_string(),
            definition_id: definition.public_id.clone(),
            definition_key: definition.process.key().clone(),
            business_key: instance.business_key.clone(),
            ended: instance.ended.is_some(),
            variables: with_variables.then(|| variables::write_all(instance.variables(), false)),
            ..Self::default()
        })
    }
}

impl Shown for InstanceRow {
    type Wire = WireInstance;

    fn show(self, _: &Runtime, _: &Db) -> Result<WireInstance, Error> {
        Ok(WireInstance {
            id: self.id.to_string(),
            definition_id: self.definition_id,
            definition_key: self.process.into(),
            business_key: self.business_key.map(Into::into),
            ..WireInstance::default()
        })
    }
}

impl Shown for HistoricInstanceRow {
    type Wire = Wire;

    fn show(self, _: &Runtime, _: &Db) -> Result<Wire, Error> {
        Ok(json!({
            "id": self.instance.id.to_string(),
            "businessKey": self.instance.business_key,
            "processDefinitionId": self.instance.definition_id,
            "processDefinitionKey": self.instance.process,
            "processDefinitionName": self.process_name,
            "processDefinitionVersion": self.version,
            "startTime": date::format(self.started_at),
            "endTime": self.ended_at.map(date::format),
            "durationInMillis": self.ended_at.map(|ended_at| ended_at - self.started_at),
            "state": self.state,
            "tenantId": null,
        }))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StartRequest {
    variables: WireVariables,
    business_key: Option<SmolStr>,
    with_variables_in_return: Option<bool>,
    start_instructions: Option<Vec<serde::de::IgnoredAny>>,
}

impl StartRequest {
    /// The start, and whether the reply is to carry the variables.
    fn read(self) -> Reply<(Start, bool)> {
        if self.start_instructions.is_some_and(|instructions| !instructions.is_empty()) {
            return Err(INVALID.error("Laneway does not take startInstructions"));
        }
        let start =
            Start { variables: variables::read_all(self.variables)?, business_key: self.business_key, case: None };
        Ok((start, self.with_variables_in_return == Some(true)))
    }
}

async fn start_by_key(
    State(app): State<AppState>,
    Caller(actor): Caller,
    key: Given<Path<SmolStr>>,
    body: Given<Json<StartRequest>>,
) -> Reply<Json<WireInstance>> {
    let (Path(key), (start, with_variables)) = (key?, body?.0.read()?);
    let started = app.runtime.execute_engine(actor, move |tx| {
        let start = tx.place(&key, start)?;
        tx.engine(|session| {
            session.start(&key, start).and_then(|id| WireInstance::touched(session, id, with_variables))
        })
    });
    started.await.map(Json).map_err(REST_NOT_FOUND.or(REST_FAILED))
}

async fn start_by_id(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    body: Given<Json<StartRequest>>,
) -> Reply<Json<WireInstance>> {
    let (Path(id), (start, with_variables)) = (id?, body?.0.read()?);
    let started = app.runtime.execute_engine(actor, move |tx: &mut Tx<'_>| {
        let missing = || EngineError::Missing(format!("no deployed process definition found with id '{id:.200}'"));
        let (key, process) = definitions::find_by_public_id(tx.db(), &id)?.ok_or_else(missing)?;
        let start = tx.place(&process, start)?;
        tx.engine(|session| {
            session.start_definition(key, None, start).and_then(|id| WireInstance::touched(session, id, with_variables))
        })
    });
    started.await.map(Json).map_err(REST_FAILED.or(REST_FAILED))
}

async fn one<T: Shown>(State(app): State<AppState>, id: Given<Path<String>>) -> Reply<Json<T::Wire>> {
    let Path(id) = id?;
    let found = listing::find_one::<T>(&app, &[("processInstanceId", &id)]).await?;
    found.map(Json).ok_or_else(|| NOT_FOUND.missing("Process instance", &id))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Deletion {
    pub cascade: bool,
    skip_custom_listeners: bool,
    skip_io_mappings: bool,
    skip_subprocesses: bool,
    fail_if_not_exists: Option<bool>,
}

impl Deletion {
    pub fn cancellation(&self) -> Cancellation {
        Cancellation { skip_listeners: self.skip_custom_listeners, skip_mappings: self.skip_io_mappings, reason: None }
    }
}

async fn delete(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    how: Given<Query<Deletion>>,
) -> Reply<StatusCode> {
    let (Path(text), Query(how)) = (id?, how?);
    if how.skip_subprocesses {
        return Err(INVALID.error("Laneway does not take skipSubprocesses"));
    }
    let (id, cancellation) = (Id::parse(&text).filter(|id| id.serial == 0), how.cancellation());
    let deleted = app.runtime.execute_engine(actor, move |tx| {
        tx.engine(|session| match id {
            Some(id) if session.running(id)?.is_some() => session.delete_instance(id, &cancellation).map(|()| true),
            _ => Ok(false),
        })
    });
    match deleted.await.map_err(NOT_FOUND.or(ENGINE_FAILED))? || how.fail_if_not_exists == Some(false) {
        true => Ok(StatusCode::NO_CONTENT),
        false => Err(NOT_FOUND.missing("Process instance", &text)),
    }
}
