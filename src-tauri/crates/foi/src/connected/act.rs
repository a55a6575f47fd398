//! A staff command on a request that RMA holds. RMA enforces no rules, so the desk's own command is rehearsed on a
//! fresh copy and undone, and what it would have changed is then asked of RMA with that person's token.

use laneway_runtime::{Actor, Error, Runtime, Tx};
use tokio::sync::oneshot;

use super::plan::{Plan, Planner, Version};
use super::read::Record;
use super::refresh::{rma_itself, stored};
use super::{Outcome, RmaError, SignedIn, detached, store};
use crate::Foi;
use crate::change::Change;
use crate::desk::admitted;
use crate::record::{Event, FileId, INTAKE};
use crate::refusal::{Result, conflict, forbidden, no_such};
use crate::rules::{Viewer, form};
use crate::store::{requests, staff};
use crate::view::{Done, EventKind, Watch};

/// What a command is about, as its address names it.
pub enum Target {
    NewRequest,
    Request(String),
    File(String),
}

pub trait Command: FnOnce(&Foi, &mut Tx<'_>) -> Result<Done> + Send + 'static {}

impl<F: FnOnce(&Foi, &mut Tx<'_>) -> Result<Done> + Send + 'static> Command for F {}

enum Route<C> {
    Done(Done),
    /// No file, for a new request.
    ThroughRma(Option<FileId>, C),
}

struct Rehearsal {
    before: Option<Version>,
    after: Version,
    done: Done,
}

impl Foi {
    /// Runs a staff command wherever its request's record is. `note` is the reason that came with it.
    pub async fn act(
        &self,
        runtime: &Runtime,
        person: SignedIn,
        target: Target,
        note: Option<String>,
        command: impl Command,
    ) -> Outcome<Done> {
        let foi = self.clone();
        let route = runtime.execute(person.actor.clone(), move |tx| foi.route(tx, &target, command)).await?;
        let (file, command) = match route {
            Route::Done(done) => return Ok(done),
            Route::ThroughRma(file, command) => (file, command),
        };
        self.must_be_connected()?;
        let token = person.token()?.to_owned();
        self.before_screen(runtime, &person).await;
        let errand = Errand { foi: self.clone(), runtime: runtime.clone(), actor: person.actor, token, note };
        detached(async move {
            match file {
                Some(file) => errand.change(file, command).await,
                None => errand.create(command).await,
            }
        })
        .await
    }

    /// A watcher may see a restricted request, and only RMA may grant that for its own.
    pub fn watch_within_limits(&self, tx: &mut Tx<'_>, request: &str, watch: Watch) -> Result<Done> {
        let known = admitted(tx.db(), &Viewer::of(tx.actor())?, request)?;
        if watch.watching && known.is_mirrored() && known.form.restricted {
            return Err(conflict("A restricted request of RMA's can be watched only in RMA."));
        }
        self.watch(tx, request, watch)
    }

    fn route<C: Command>(&self, tx: &mut Tx<'_>, target: &Target, command: C) -> Result<Route<C>> {
        let file = match target {
            Target::NewRequest if self.settings().is_connected() => return Ok(Route::ThroughRma(None, command)),
            Target::NewRequest => None,
            Target::Request(id) => id.parse().ok().map(|request| FileId { request, index: INTAKE }),
            Target::File(id) => id.parse().ok(),
        };
        let request = file.map(|file| requests::get(tx.db(), file.request)).transpose()?.flatten();
        let Some(request) = request.filter(|request| self.is_rmas(request)) else {
            return command(self, tx).map(Route::Done);
        };
        // A restriction is left for the rehearsal to judge, since RMA may just have assigned the request.
        let viewer = Viewer::of(tx.actor())?;
        let is_in_sight = request.live_files().any(|(_, file)| viewer.sees_file(file));
        if is_in_sight { Ok(Route::ThroughRma(file, command)) } else { Err(no_such("request")) }
    }
}

struct Errand {
    foi: Foi,
    runtime: Runtime,
    actor: Actor,
    token: String,
    note: Option<String>,
}

impl Errand {
    async fn change(&self, FileId { request: id, index }: FileId, command: impl Command) -> Outcome<Done> {
        let (foi, runtime, token) = (&self.foi, &self.runtime, Some(self.token.as_str()));
        // Of two who claim at once, the second waits here and then finds the first in RMA's record.
        let _turn = foi.mirror.turn(id).lock_owned().await;
        let (done, after, plan) = async {
            let fresh = foi.read_afresh(runtime, id, rma_itself(), token).await?;
            if matches!(fresh.record, Record::Withheld) {
                return Err(forbidden("RMA would not show you this request. It may be restricted.").into());
            }
            let Rehearsal { before, after, done } = self.rehearse(Some((id, fresh.messages)), command).await?;
            let plan = self.planner(&after).change(before.as_ref().unwrap_or(&after), index, &fresh.record).await?;
            Ok((done, after, plan))
        }
        .await
        .map_err(RmaError::before_any_change)?;
        if plan.saves.is_empty() {
            return Ok(done);
        }
        let mut saved = Ok(());
        for (position, (path, body)) in plan.saves.iter().enumerate() {
            if let Err(error) = foi.rma_as(&self.token).post(path, body.clone()).await {
                saved = Err(error.during_change(position > 0));
                break;
            }
        }
        // Even after a failure, since RMA may have saved before it failed.
        let actor = if saved.is_ok() { self.actor.clone() } else { rma_itself() };
        let reread = foi.read_afresh(runtime, id, actor, token).await;
        saved?;
        self.sign(id, plan, after).await?;
        let caveat = if reread.is_ok() { "" } else { " RMA has saved that, but could not be read again just now." };
        Ok(Done { message: done.message + caveat, ..done })
    }

    async fn create(&self, command: impl Command) -> Outcome<Done> {
        let Rehearsal { after, .. } = self.rehearse(None, command).await?;
        let (path, body) = self.planner(&after).creation().await.map_err(RmaError::before_any_change)?;
        let reply = self.foi.rma_as(&self.token).post(&path, body).await.map_err(|error| error.during_change(false))?;
        let raw_id = reply["id"].to_string();
        let Some(request) = self.runtime.read_briefly(|db| Ok(requests::adopted_as(db, &raw_id)?))? else {
            return Err(RmaError::Unavailable(format!(
                "RMA has entered the request as U-00{raw_id:.20}, but has not told Laneway of it. Do not enter it \
                again: check that RMA can reach Laneway, and then bring in RMA's open requests."
            )));
        };
        let _turn = self.foi.mirror.turn(request.id).lock_owned().await;
        // The case page shows a failure, which is stored.
        drop(self.foi.read_afresh(&self.runtime, request.id, self.actor.clone(), Some(&self.token)).await);
        let plan = Plan { index: INTAKE, saves: Vec::new(), deed: Some("Entered the request".to_owned()) };
        self.sign(request.id, plan, after).await?;
        Ok(Done {
            request_id: request.id.to_string(),
            message: format!("{} is entered.", request.files[INTAKE].number),
        })
    }

    fn planner<'a>(&'a self, after: &'a Version) -> Planner<'a> {
        let today = crate::clock::zone::date(self.runtime.now().timestamp_millis());
        let is_ministry = Viewer::of(&self.actor).is_ok_and(|viewer| viewer.is_ministry());
        Planner { rma: self.foi.rma_as(&self.token), calendar: &self.foi.calendar, today, is_ministry, after }
    }

    /// `copy` is the request, with the count of messages that it was read at.
    async fn rehearse(&self, copy: Option<(i64, i64)>, command: impl Command) -> Result<Rehearsal> {
        let (foi, (report, reported)) = (self.foi.clone(), oneshot::channel());
        let undone = self.runtime.execute(self.actor.clone(), move |tx| -> Result {
            let db = tx.db();
            let version = |id| -> Result<Version> {
                Ok(Version { request: stored(db, id)?, applicant: requests::applicant(db, id)?.unwrap_or_default() })
            };
            if let Some((id, messages)) = copy
                && store::standing(db, id)?.messages != messages
            {
                return Err(conflict("This request has just been changed in RMA. Look at it, and try again."));
            }
            let before = copy.map(|(id, _)| version(id)).transpose()?;
            let done = command(&foi, tx)?;
            let after = version(done.request_id.parse().map_err(|_| no_such("request"))?)?;
            drop(report.send(Rehearsal { before, after, done }));
            Err(conflict("This was a rehearsal."))
        });
        let refusal = undone.await.err().unwrap_or(Error::Stopped);
        reported.await.map_err(|_| refusal)
    }

    /// RMA's messages do not say who acted or why, and its record does not give back all that it was sent.
    async fn sign(&self, id: i64, Plan { index, deed, .. }: Plan, after: Version) -> Result {
        let (foi, why) = (self.foi.clone(), form::reason(self.note.clone())?);
        let command = move |tx: &mut Tx<'_>| {
            let viewer = Viewer::of(tx.actor())?;
            staff::remember(tx.db(), &viewer.staff, &viewer.groups)?;
            let Some(deed) = deed.or_else(|| why.is_some().then(|| "Made the change".to_owned())) else {
                return Ok(());
            };
            let mut change = Change { request: stored(tx.db(), id)?, tx, calendar: &foi.calendar };
            let (file, rehearsed) = (&mut change.request.files[index], &after.request.files[index]);
            if file.state() == rehearsed.state() {
                file.close_reason.clone_from(&rehearsed.close_reason);
                file.sign_off.clone_from(&rehearsed.sign_off);
            }
            let event = change.event(EventKind::Message, Some(index), format!("{deed}, through RMA"));
            change.record(Event { why, by_ministry: viewer.is_ministry(), ..event })?;
            change.save()
        };
        self.runtime.execute(self.actor.clone(), command).await
    }
}
