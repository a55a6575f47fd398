//! Timers and other jobs.

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post, put};
use laneway_engine::{Error as EngineError, date};
use laneway_runtime::{Actor, Db, Error, JobEdit, Runtime};
use laneway_store::query::JobRow;
use serde::Deserialize;
use serde_json::{Value as Wire, json};

use super::error::{Given, INVALID, NOT_FOUND, Style};
use super::listing::{self, Shown};
use super::{Reply, Routes, error};
use crate::auth::Caller;
use crate::body::{Json, Path};
use crate::state::{App, AppState};

pub fn routes() -> Routes {
    vec![
        ("/job", listing::list::<JobRow>()),
        ("/job/count", listing::count::<JobRow>()),
        ("/job/{id}", get(one).delete(delete)),
        ("/job/{id}/stacktrace", get(stacktrace)),
        ("/job/{id}/execute", post(execute)),
        ("/job/{id}/retries", put(retries)),
        ("/job/{id}/duedate", put(due_date)),
    ]
}

impl Shown for JobRow {
    type Wire = Wire;

    fn show(self, _: &Runtime, _: &Db) -> Result<Wire, Error> {
        let (execution, job) = (self.stored.execution(), self.stored.job);
        Ok(json!({
            "id": self.stored.id.to_string(),
            "jobDefinitionId": null,
            "processInstanceId": execution.map(|execution| execution.instance().to_string()),
            "processDefinitionId": self.definition_id,
            "processDefinitionKey": self.process,
            "executionId": execution.map(|execution| execution.to_string()),
            "failedActivityId": job.failure.as_ref().map(|_| &job.activity),
            "exceptionMessage": job.failure,
            "retries": job.retries,
            "dueDate": date::format(job.due),
            "suspended": false,
            "priority": 0,
            "tenantId": null,
            "createTime": date::format(job.created_at),
            "batchId": null,
        }))
    }
}

#[derive(Deserialize)]
struct Retries {
    retries: u16,
}

#[derive(Deserialize)]
struct DueDate {
    duedate: Option<String>,
}

async fn one(State(app): State<AppState>, id: Given<Path<String>>) -> Reply<Json<Wire>> {
    let Path(id) = id?;
    listing::find_one::<JobRow>(&app, &[("jobId", &id)]).await?.map(Json).ok_or_else(|| NOT_FOUND.missing("Job", &id))
}

async fn stacktrace(app: State<AppState>, id: Given<Path<String>>) -> Reply<String> {
    Ok(one(app, id).await?.0["exceptionMessage"].as_str().unwrap_or_default().into())
}

async fn execute(State(app): State<AppState>, Caller(actor): Caller, id: Given<Path<String>>) -> Reply<StatusCode> {
    let id = NOT_FOUND.id("Job", &id?.0)?;
    // Camunda reports any failure inside the job as 404.
    app.runtime.run_job(actor, id).await.map_err(|error| match error {
        Error::Engine(cause) if !matches!(cause, EngineError::Storage(_)) => NOT_FOUND.error(cause.to_string()),
        other => other.into(),
    })?;
    // A call fails after its command has ended, so only its row tells.
    let left = app.runtime.read_briefly(|db| Ok(laneway_store::jobs::find(db, id)?))?;
    let failure = left.filter(|stored| !stored.is_running()).and_then(|stored| stored.job.failure);
    failure.map_or(Ok(StatusCode::NO_CONTENT), |failure| Err(NOT_FOUND.error(failure)))
}

async fn edit(app: &App, actor: Actor, id: &str, missing: Style, edit: JobEdit) -> Reply<StatusCode> {
    let id = missing.id("Job", id)?;
    let edited = app.runtime.execute(actor, move |tx| tx.edit_job(id, edit, None));
    edited.await.map(|()| StatusCode::NO_CONTENT).map_err(missing.or(missing))
}

async fn retries(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    body: Given<Json<Retries>>,
) -> Reply<StatusCode> {
    edit(&app, actor, &id?.0, error::INVALID_FAILED, JobEdit::Retries(body?.0.retries.into())).await
}

async fn due_date(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    body: Given<Json<DueDate>>,
) -> Reply<StatusCode> {
    let due = match body?.0.duedate {
        None => app.runtime.now().timestamp_millis(),
        Some(text) => date::parse(&text)
            .ok_or_else(|| INVALID.error("'duedate' must be a date such as 2027-01-31T09:30:00.000+0000"))?,
    };
    edit(&app, actor, &id?.0, error::INVALID_FAILED, JobEdit::Due(due)).await
}

async fn delete(State(app): State<AppState>, Caller(actor): Caller, id: Given<Path<String>>) -> Reply<StatusCode> {
    edit(&app, actor, &id?.0, NOT_FOUND, JobEdit::Delete).await
}
