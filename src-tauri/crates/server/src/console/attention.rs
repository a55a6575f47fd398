//! What needs an operator: incidents and refused messages, each with the action that mends it.

use axum::extract::State;
use futures_util::future::join_all;
use laneway_engine::{Id, JobAction, Variables};
use laneway_foi::view::{Moment, Subject};
use laneway_runtime::{CaseId, Db, Error, JobEdit, Refusal, Runtime, Tx};
use laneway_store::jobs::{self, StoredJob};
use laneway_store::unmatched::{self, Unmatched};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Reply;
use crate::api_error::ApiError;
use crate::auth::Caller;
use crate::body::{Json, Path, Query};
use crate::state::{App, AppState};

const MAX_PAGE: u32 = 200;
const MAX_BULK: u32 = 1000;
const MAX_REASON: usize = 2000;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AttentionCounts {
    incidents: i64,
    /// Steps that have failed, and that Laneway is still retrying by itself.
    retrying: i64,
    messages: i64,
    /// What `/api/attention/journeys` lists.
    journeys: i64,
    /// What `/api/attention/exchanges` lists.
    exchanges: i64,
}

/// A step that has failed.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Incident {
    id: String,
    subject: Option<Subject>,
    workflow: String,
    step: String,
    reason: String,
    /// When the step was first due.
    since: Moment,
    /// Null once the retries have run out, and someone must act.
    next_attempt: Option<Moment>,
    is_under_way: bool,
    /// For a call to another system, which can also be skipped.
    attempts: Option<u32>,
}

/// A message that was refused.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RefusedMessage {
    id: String,
    subject: Option<Subject>,
    /// What it asked for, and why it was refused, in staff words.
    label: String,
    why: String,
    name: String,
    sender: String,
    at: Moment,
    reason: String,
    /// Its address and variables.
    payload: serde_json::Value,
    can_replay: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Page {
    offset: Option<u32>,
    /// At most 200, which is also the default.
    limit: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
pub struct Retry {
    /// Up to 1,000. Without any, the first 1,000 incidents are retried.
    ids: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
pub struct Retried {
    id: String,
    /// Null if the step went through.
    failure: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct Reason {
    reason: String,
}

impl Page {
    fn bounds(&self) -> (u32, u32) {
        (self.limit.unwrap_or(MAX_PAGE).min(MAX_PAGE), self.offset.unwrap_or(0))
    }
}

impl Reason {
    pub fn text(&self) -> Result<&str, Error> {
        let text = Some(self.reason.trim()).filter(|text| (1..=MAX_REASON).contains(&text.chars().count()));
        text.ok_or_else(|| Error::invalid_field("reason", "Give a reason of up to 2,000 characters."))
    }
}

/// Each kind of work's view of one snapshot.
struct Reader<'a> {
    db: &'a Db,
    requests: laneway_foi::Reader<'a>,
    applications: laneway_journey::Reader<'a>,
    exchanges: laneway_exchange::Reader<'a>,
}

impl Reader<'_> {
    fn subject(&self, case: CaseId) -> Result<Option<Subject>, Error> {
        match self.requests.subject(case)? {
            None => Ok(self.applications.subject(case)?.or(self.exchanges.subject(case)?)),
            request => Ok(request),
        }
    }
}

impl App {
    async fn operator_screen<T: Send + 'static>(
        &self,
        caller: Caller,
        read: impl FnOnce(&Reader<'_>, &Db) -> Result<T, Error> + Send + 'static,
    ) -> Reply<T> {
        laneway_foi::only_overseers(&caller.0)?;
        let (Caller(actor), foi, journeys, now) = (caller, self.foi.clone(), self.journeys.clone(), self.runtime.now());
        let gateway = self.gateway.clone();
        let read = move |db: &Db| {
            let (requests, applications) = (foi.reader(db, &actor, now)?, journeys.reader(db, &actor, now)?);
            read(&Reader { db, requests, applications, exchanges: gateway.reader(db, &actor, now) }, db)
        };
        Ok(Json(self.runtime.read(read).await?))
    }

    async fn operator_command(
        &self,
        caller: Caller,
        command: impl FnOnce(&mut Tx<'_>) -> Result<(), Error> + Send + 'static,
    ) -> Reply<AttentionCounts> {
        laneway_foi::only_overseers(&caller.0)?;
        self.runtime.execute(caller.0.clone(), command).await?;
        self.operator_screen(caller, count).await
    }
}

fn count(reader: &Reader<'_>, db: &Db) -> Result<AttentionCounts, Error> {
    let (incidents, retrying) = jobs::count_failed(db)?;
    Ok(AttentionCounts {
        incidents,
        retrying,
        messages: unmatched::count(db)?,
        journeys: reader.applications.attention_count()?,
        exchanges: reader.exchanges.attention_count()?,
    })
}

#[utoipa::path(get, path = "/api/attention", responses((status = 200, body = AttentionCounts)))]
pub async fn counts(State(app): State<AppState>, caller: Caller) -> Reply<AttentionCounts> {
    app.operator_screen(caller, count).await
}

/// Incidents first, then the steps that are still being retried.
#[utoipa::path(get, path = "/api/attention/incidents", params(Page), responses((status = 200, body = Vec<Incident>)))]
pub async fn incidents(State(app): State<AppState>, caller: Caller, Query(page): Query<Page>) -> Reply<Vec<Incident>> {
    let (runtime, (limit, offset)) = (app.runtime.clone(), page.bounds());
    app.operator_screen(caller, move |reader, db| {
        jobs::failed(db, limit, offset)?.into_iter().map(|stored| incident(&runtime, reader, stored)).collect()
    })
    .await
}

fn incident(runtime: &Runtime, reader: &Reader<'_>, stored: StoredJob) -> Result<Incident, Error> {
    let definition = runtime.definition(reader.db, stored.definition)?;
    let name_of = |id: &str| {
        let node = definition.as_ref().and_then(|definition| definition.process.find(id));
        node.and_then(|node| node.name.as_deref()).unwrap_or(id).to_owned()
    };
    let job = &stored.job;
    Ok(Incident {
        id: stored.id.to_string(),
        subject: stored.owner.map(|(_, case)| reader.subject(case)).transpose()?.flatten(),
        workflow: definition.as_ref().map(|definition| name_of(definition.process.key())).unwrap_or_default(),
        step: name_of(&job.activity),
        reason: job.failure.clone().unwrap_or_else(|| "Its retries were taken away.".into()),
        since: Moment::at(job.created_at),
        next_attempt: (job.retries > 0).then(|| Moment::at(job.due)),
        is_under_way: stored.is_running(),
        attempts: if let JobAction::Call { attempts, .. } = job.action { Some(attempts) } else { None },
    })
}

fn job_id(text: &str) -> Result<Id, Error> {
    Id::parse(text).ok_or_else(|| Error::refused(Refusal::NotFound, "There is no such incident."))
}

/// Tries each step once more, and tells how each went. It waits up to 10 seconds for calls.
#[utoipa::path(post, path = "/api/attention/incidents/retry", request_body = Retry, responses((status = 200, body = Vec<Retried>)))]
pub async fn retry(
    State(app): State<AppState>,
    caller: Caller,
    Json(Retry { ids }): Json<Retry>,
) -> Reply<Vec<Retried>> {
    let Json(ids) = app
        .operator_screen(caller.clone(), |_, db| match ids {
            Some(ids) if ids.len() > MAX_BULK as usize => {
                Err(Error::invalid_field("ids", "Retry up to 1,000 at a time."))
            }
            Some(ids) => ids.iter().map(|id| job_id(id)).collect(),
            None => Ok(jobs::failed(db, MAX_BULK, 0)?
                .iter()
                .filter(|stored| stored.job.retries == 0)
                .map(|stored| stored.id)
                .collect::<Vec<_>>()),
        })
        .await?;
    let retries = ids.iter().map(|&id| app.runtime.retry_job(caller.0.clone(), id));
    let outcomes: Vec<_> = ids.iter().copied().zip(join_all(retries).await).collect();
    app.operator_screen(caller, |_, db| {
        let tell = |(id, outcome): (Id, Result<(), Error>)| {
            let failure = match jobs::find(db, id)? {
                None => None,
                Some(stored) if stored.is_running() => Some("The call is still under way.".into()),
                Some(stored) => stored.job.failure.or(outcome.err().map(|error| error.to_string())),
            };
            Ok(Retried { id: id.to_string(), failure })
        };
        outcomes.into_iter().map(tell).collect()
    })
    .await
}

/// Goes on without making the call, as when a mail turns out to have been sent.
#[utoipa::path(post, path = "/api/attention/incidents/{id}/skip", params(("id" = String, Path)), request_body = Reason, responses((status = 200, body = AttentionCounts)))]
pub async fn skip(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<String>,
    Json(why): Json<Reason>,
) -> Reply<AttentionCounts> {
    app.operator_command(caller, move |tx| tx.edit_job(job_id(&id)?, JobEdit::Skip, Some(why.text()?))).await
}

/// The newest first.
#[utoipa::path(get, path = "/api/attention/messages", params(Page), responses((status = 200, body = Vec<RefusedMessage>)))]
pub async fn messages(
    State(app): State<AppState>,
    caller: Caller,
    Query(page): Query<Page>,
) -> Reply<Vec<RefusedMessage>> {
    let (limit, offset) = page.bounds();
    app.operator_screen(caller, move |reader, db| {
        unmatched::newest(db, limit, offset)?.into_iter().map(|kept| refused(reader, kept)).collect()
    })
    .await
}

fn refused(reader: &Reader<'_>, kept: Unmatched) -> Result<RefusedMessage, Error> {
    let plain = |variables: Variables| {
        variables.iter().map(|(name, value)| (name.as_str(), value.to_json())).collect::<serde_json::Value>()
    };
    let (message, (keys, variables)) = (&kept.message, kept.message.contents());
    Ok(RefusedMessage {
        id: kept.sequence.to_string(),
        subject: kept.case.map(|case| reader.subject(case)).transpose()?.flatten(),
        label: laneway_foi::message_in_words(message),
        why: laneway_foi::refusal_in_words(&kept.reason, kept.case.is_some()).to_owned(),
        name: message.name.to_string(),
        at: Moment::at(kept.at),
        payload: serde_json::json!({
            "processInstanceId": message.instance,
            "businessKey": message.business_key,
            "keys": plain(keys),
            "variables": plain(variables),
        }),
        can_replay: kept.is_whole,
        sender: kept.sender,
        reason: kept.reason,
    })
}

/// Delivers the message as if it had just arrived. If it is refused again, it stays in the list.
#[utoipa::path(post, path = "/api/attention/messages/{id}/replay", params(("id" = String, Path)), responses((status = 200, body = AttentionCounts)))]
pub async fn replay(State(app): State<AppState>, caller: Caller, Path(id): Path<i64>) -> Reply<AttentionCounts> {
    let replayed = app.operator_command(caller, move |tx| tx.replay_unmatched(id)).await;
    replayed
        .map_err(|error| ApiError { message: laneway_foi::refusal_in_words(&error.message, true).to_owned(), ..error })
}

#[utoipa::path(post, path = "/api/attention/messages/{id}/dismiss", params(("id" = String, Path)), request_body = Reason, responses((status = 200, body = AttentionCounts)))]
pub async fn dismiss(
    State(app): State<AppState>,
    caller: Caller,
    Path(id): Path<i64>,
    Json(why): Json<Reason>,
) -> Reply<AttentionCounts> {
    app.operator_command(caller, move |tx| tx.dismiss_unmatched(id, why.text()?)).await
}
