//! User tasks.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use laneway_engine::{Candidate, Error as EngineError, Id, Session, SmolStr, date};
use laneway_runtime::{Actor, Db, Error, Runtime};
use laneway_store::instances;
use laneway_store::query::TaskRow;
use serde::{Deserialize, Serialize};

use super::error::{ENGINE_FAILED, ENGINE_NOT_FOUND, Given, INVALID, NOT_FOUND, NULL_VALUE, REST_FAILED, Style};
use super::listing::{self, Shown};
use super::variables::{self, WireVariables};
use super::{Reply, Routes};
use crate::auth::Caller;
use crate::body::{Json, Path};
use crate::state::{App, AppState};

pub fn routes() -> Routes {
    vec![
        ("/task", listing::list::<TaskRow>()),
        ("/task/count", listing::count::<TaskRow>()),
        ("/task/{id}", get(one)),
        ("/task/{id}/claim", post(claim)),
        ("/task/{id}/unclaim", post(unclaim)),
        ("/task/{id}/assignee", post(assign)),
        ("/task/{id}/complete", post(complete)),
        ("/task/{id}/identity-links", get(links).post(link::<true>)),
        ("/task/{id}/identity-links/delete", post(link::<false>)),
    ]
}

/// The `()` fields are for features that Laneway lacks, and that Camunda writes as null when unused.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WireTask {
    id: String,
    name: Option<String>,
    assignee: Option<String>,
    created: String,
    due: Option<String>,
    follow_up: Option<String>,
    last_updated: Option<String>,
    delegation_state: (),
    description: Option<String>,
    execution_id: String,
    owner: (),
    parent_task_id: (),
    priority: i32,
    process_definition_id: String,
    process_instance_id: String,
    task_definition_key: String,
    case_execution_id: (),
    case_instance_id: (),
    case_definition_id: (),
    suspended: bool,
    form_key: Option<String>,
    camunda_form_ref: (),
    tenant_id: (),
    task_state: &'static str,
}

impl Shown for TaskRow {
    type Wire = WireTask;

    fn show(self, _: &Runtime, _: &Db) -> Result<WireTask, Error> {
        Ok(WireTask {
            id: self.id.to_string(),
            name: self.name,
            assignee: self.assignee,
            created: date::format(self.created_at),
            due: self.due.map(date::format),
            follow_up: self.follow_up.map(date::format),
            last_updated: self.updated_at.map(date::format),
            description: self.description,
            execution_id: self.execution.to_string(),
            priority: self.priority,
            process_definition_id: self.definition_id,
            process_instance_id: self.id.instance().to_string(),
            task_definition_key: self.activity,
            form_key: self.form_key,
            task_state: if self.updated_at.is_some() { "Updated" } else { "Created" },
            ..WireTask::default()
        })
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Link {
    user_id: Option<SmolStr>,
    group_id: Option<SmolStr>,
    r#type: Option<SmolStr>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Completion {
    variables: WireVariables,
    with_variables_in_return: Option<bool>,
}

async fn one(State(app): State<AppState>, id: Given<Path<String>>) -> Reply<Json<WireTask>> {
    let Path(id) = id?;
    listing::find_one::<TaskRow>(&app, &[("taskId", &id)])
        .await?
        .map(Json)
        .ok_or_else(|| NOT_FOUND.missing("Task", &id))
}

async fn change(
    app: &App,
    actor: Actor,
    id: &str,
    missing: Style,
    change: impl FnOnce(&mut Session<'_>, Id) -> Result<(), EngineError> + Send + 'static,
) -> Reply<StatusCode> {
    let id = missing.id("Task", id)?;
    let changed = app.runtime.execute_engine(actor, move |tx| tx.engine(|session| change(session, id)));
    changed.await.map(|()| StatusCode::NO_CONTENT).map_err(missing.or(ENGINE_FAILED))
}

async fn claim(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    body: Given<Json<Link>>,
) -> Reply<StatusCode> {
    let user = body?.0.user_id;
    change(&app, actor, &id?.0, NULL_VALUE, |session, id| session.claim(id, user)).await
}

async fn assign(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    body: Given<Json<Link>>,
) -> Reply<StatusCode> {
    let user = body?.0.user_id;
    change(&app, actor, &id?.0, ENGINE_NOT_FOUND, |session, id| session.assign(id, user)).await
}

async fn unclaim(app: State<AppState>, caller: Caller, id: Given<Path<String>>) -> Reply<StatusCode> {
    assign(app, caller, id, Ok(Json(Link::default()))).await
}

async fn complete(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    body: Given<Json<Completion>>,
) -> Reply<Response> {
    let Json(sent) = body?;
    let (variables, report) = (variables::read_all(sent.variables)?, sent.with_variables_in_return == Some(true));
    let id = REST_FAILED.id("Task", &id?.0)?;
    let completed =
        app.runtime.execute_engine(actor, move |tx| tx.engine(|session| session.complete(id, variables, report)));
    let seen = completed.await.map_err(REST_FAILED.or(REST_FAILED))?;
    Ok(if report {
        Json(variables::write_all(&seen, false)).into_response()
    } else {
        StatusCode::NO_CONTENT.into_response()
    })
}

async fn links(
    State(app): State<AppState>,
    id: Given<Path<String>>,
    wanted: Given<crate::body::Query<Link>>,
) -> Reply<Json<Vec<Link>>> {
    let Path(text) = id?;
    let (id, wanted) = (NULL_VALUE.id("Task", &text)?, wanted?.0.r#type);
    let instance = app.runtime.read(move |db| Ok(instances::find(db, id)?)).await?;
    let task = instance.as_ref().and_then(|instance| instance.tree.get(id.serial)?.task.as_ref());
    let task = task.ok_or_else(|| NULL_VALUE.missing("Task", &text))?;
    let candidates = task.candidates.iter().cloned().map(|candidate| match candidate {
        Candidate::User(user) => Link { user_id: Some(user), group_id: None, r#type: Some("candidate".into()) },
        Candidate::Group(group) => Link { user_id: None, group_id: Some(group), r#type: Some("candidate".into()) },
    });
    let assignee =
        task.assignee.clone().map(|user| Link { user_id: Some(user), group_id: None, r#type: Some("assignee".into()) });
    Ok(Json(candidates.chain(assignee).filter(|link| wanted.is_none() || link.r#type == wanted).collect()))
}

async fn link<const ADD: bool>(
    State(app): State<AppState>,
    Caller(actor): Caller,
    id: Given<Path<String>>,
    body: Given<Json<Link>>,
) -> Reply<StatusCode> {
    let (Path(id), Json(Link { user_id, group_id, r#type })) = (id?, body?);
    let missing = if ADD { ENGINE_NOT_FOUND } else { NULL_VALUE };
    let candidate = match (r#type.as_deref(), user_id, group_id) {
        (Some("assignee"), Some(user), None) => {
            return change(&app, actor, &id, missing, move |session, id| session.assign(id, ADD.then_some(user))).await;
        }
        (Some("candidate"), Some(user), None) => Candidate::User(user),
        (Some("candidate"), None, Some(group)) => Candidate::Group(group),
        _ => {
            return Err(INVALID.error(
                "An identity link needs the type 'candidate' with a userId or a groupId, or 'assignee' with a userId",
            ));
        }
    };
    let edit = move |session: &mut Session<'_>, id| {
        if ADD { session.add_candidate(id, candidate) } else { session.remove_candidate(id, &candidate) }
    };
    change(&app, actor, &id, missing, edit).await
}
