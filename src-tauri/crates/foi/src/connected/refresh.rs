//! Reads a request from RMA into our copy: when it is due, when someone looks at it, and when someone asks.

use std::time::Duration;

use futures_util::future::join_all;
use laneway_runtime::{Actor, Db, Runtime, Tx};
use tokio::time::Instant;

use super::follow::Follower;
use super::read::Record;
use super::store::{self, Standing};
use super::{Outcome, RmaError, SETTLING, SignedIn, detached};
use crate::Foi;
use crate::change::{Change, FOI};
use crate::clock::zone::Millis;
use crate::desk::admitted;
use crate::record::{Mirrored, Request};
use crate::refusal::{Result, conflict, no_such};
use crate::rules::Viewer;
use crate::store::requests;
use crate::view::Done;

const PERIOD: Millis = 5 * 60_000;
/// However many requests are open, RMA gets no more periodic reads than this allows.
const PERIODIC_PACE: Duration = Duration::from_millis(500);
const URGENT_AT_ONCE: u8 = 4;
const FIRST_RETRY: Millis = 5_000;
/// After this many failures a request waits its turn among the periodic reads.
const URGENT_RETRIES: u32 = 3;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);
/// A case page waits this long for a new read, if the last was tried more than `FRESH` ago.
const MAX_PAGE_WAIT: Duration = Duration::from_secs(2);
const FRESH: Millis = 60_000;
const MAX_REREADS: usize = 3;
const WITHHELD: &str = "RMA would not show this request to Laneway, so it counts as restricted and its details may \
    be out of date. Its assignee can refresh it.";

/// RMA's record, which our copy matches until there are more messages than `messages`.
pub struct Fresh {
    pub record: Record,
    pub messages: i64,
}

/// Whom the history names for what a read finds.
pub fn rma_itself() -> Actor {
    Actor { name: "RMA".into(), ..Actor::SERVICE }
}

impl Foi {
    /// Runs until it is dropped. With nothing to read, it sleeps until it is woken.
    pub async fn keep_mirror(self, runtime: Runtime) {
        let (mut is_enrolled, mut next_periodic) = (false, Instant::now());
        loop {
            let is_connected = self.settings().is_connected();
            let pause = match (is_connected, is_enrolled) {
                (false, _) => Ok(None),
                (true, false) => {
                    let enrol = |tx: &mut Tx<'_>| store::enrol(tx.db(), tx.now().timestamp_millis());
                    runtime.execute(Actor::SYSTEM, enrol).await.map(|()| Some(Duration::ZERO))
                }
                (true, true) => self.read_what_is_due(&runtime, &mut next_periodic).await,
            };
            is_enrolled = is_connected && (is_enrolled || pause.is_ok());
            let pause = pause.inspect_err(|error| tracing::warn!("RMA's requests could not be listed: {error}"));
            let woken = self.mirror.wake.notified();
            match pause.unwrap_or(Some(PAUSE_AFTER_FAILURE)) {
                Some(pause) => drop(tokio::time::timeout(pause, woken).await),
                None => woken.await,
            }
        }
    }

    /// Gives how long there is until more is due.
    async fn read_what_is_due(&self, runtime: &Runtime, next_periodic: &mut Instant) -> Result<Option<Duration>> {
        // Through the writer, so as to come after the command that woke us.
        let lines = runtime.execute(Actor::SYSTEM, |tx| {
            Ok((store::first_in_line(tx.db(), true, URGENT_AT_ONCE)?, store::first_in_line(tx.db(), false, 1)?))
        });
        let (urgent, periodic) = lines.await?;
        let now = runtime.now().timestamp_millis();
        let wait = |due: Millis| Duration::from_millis((due - now).clamp(0, FRESH).unsigned_abs());
        let pace = next_periodic.saturating_duration_since(Instant::now());
        let urgent = urgent.into_iter().map(|(id, due)| (id, wait(due)));
        let waits: Vec<_> = urgent.chain(periodic.iter().map(|(id, due)| (*id, wait(*due).max(pace)))).collect();
        let due: Vec<i64> = waits.iter().filter(|(_, wait)| wait.is_zero()).map(|(id, _)| *id).collect();
        if due.is_empty() {
            return Ok(waits.into_iter().map(|(_, wait)| wait).min());
        }
        if periodic.iter().any(|(id, _)| due.contains(id)) {
            *next_periodic = Instant::now() + PERIODIC_PACE;
        }
        let reads = join_all(due.into_iter().map(|id| self.read_unless_busy(runtime, id))).await;
        if reads.iter().all(Outcome::is_err) {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
        }
        Ok(Some(Duration::ZERO))
    }

    async fn read_unless_busy(&self, runtime: &Runtime, id: i64) -> Outcome {
        let Ok(_turn) = self.mirror.turn(id).try_lock_owned() else {
            let later = move |tx: &mut Tx<'_>| store::hurry(tx.db(), id, tx.now().timestamp_millis() + SETTLING, false);
            return Ok(runtime.execute(Actor::SYSTEM, later).await?);
        };
        self.read_once(runtime, id, rma_itself(), None).await.map(drop)
    }

    /// For the Refresh button.
    pub async fn refresh(&self, runtime: &Runtime, person: SignedIn, request: String) -> Outcome<Done> {
        let viewer = Viewer::of(&person.actor)?;
        let request = runtime.read(move |db| admitted(db, &viewer, &request)).await?;
        if !self.is_rmas(&request) {
            return Err(conflict("This request is the desk's own, so there is nothing to refresh.").into());
        }
        self.must_be_connected()?;
        let (foi, runtime, id) = (self.clone(), runtime.clone(), request.id);
        let fresh = detached(async move {
            let _turn = foi.mirror.turn(id).lock_owned().await;
            let fresh = foi.read_afresh(&runtime, id, rma_itself(), person.token.as_deref()).await?;
            // A read that finds nothing new stirs no screen, but the copy's age was asked for.
            runtime.execute(Actor::SYSTEM, show_age).await?;
            Ok(fresh)
        });
        match fresh.await?.record {
            Record::Withheld => Err(RmaError::Unavailable(WITHHELD.to_owned())),
            _ => Ok(Done { request_id: id.to_string(), message: "This is RMA's record as it stands now.".to_owned() }),
        }
    }

    /// RMA gives no sign when it restricts a request, so an old copy is not shown without trying for a newer one.
    pub async fn before_case_page(&self, runtime: &Runtime, person: &SignedIn, request: &str) -> Result {
        let Some(id) = request.parse().ok().filter(|_| self.settings().is_connected()) else { return Ok(()) };
        let viewer = Viewer::of(&person.actor)?;
        let (request, standing) = runtime.read_briefly(|db| Ok((requests::get(db, id)?, store::standing(db, id)?)))?;
        let is_wanted = request.is_some_and(|request| {
            request.is_adopted() && request.live_files().any(|(_, file)| viewer.sees_file(file))
        });
        let is_old = standing.tried_at.is_none_or(|at| runtime.now().timestamp_millis() - at > FRESH);
        if is_wanted
            && is_old
            && let Ok(turn) = self.mirror.turn(id).try_lock_owned()
        {
            let (foi, runtime, token) = (self.clone(), runtime.clone(), person.token.clone());
            let reading = tokio::spawn(async move {
                // The page shows a failure, which is stored.
                drop((foi.read_once(&runtime, id, rma_itself(), token.as_deref()).await, turn));
            });
            drop(tokio::time::timeout(MAX_PAGE_WAIT, reading).await);
        }
        Ok(())
    }

    /// The caller holds the request's turn.
    pub(super) async fn read_afresh(
        &self,
        runtime: &Runtime,
        id: i64,
        actor: Actor,
        staff_token: Option<&str>,
    ) -> Outcome<Fresh> {
        for _ in 0..MAX_REREADS {
            if let Some(fresh) = self.read_once(runtime, id, actor.clone(), staff_token).await? {
                return Ok(fresh);
            }
        }
        Err(conflict("This request is being changed in RMA. Try again in a moment.").into())
    }

    /// `None` if a message came meanwhile: what was read may be older than that, and is dropped.
    async fn read_once(
        &self,
        runtime: &Runtime,
        id: i64,
        actor: Actor,
        staff_token: Option<&str>,
    ) -> Outcome<Option<Fresh>> {
        let began = runtime.now().timestamp_millis();
        let (request, before) = runtime.read_briefly(|db| Ok((stored(db, id)?, store::standing(db, id)?)))?;
        let read = match self.read_record(&request, staff_token).await {
            Ok(record) => {
                let (foi, messages) = (self.clone(), before.messages);
                let taken = runtime.execute(actor, move |tx| foi.take(tx, id, Fresh { record, messages }, began));
                taken.await.map_err(RmaError::from)
            }
            Err(error) => Err(error),
        };
        if let Err(error) = &read {
            let problem = error.to_string();
            runtime.execute(Actor::SYSTEM, move |tx| note_failure(tx, id, problem, began)).await?;
        }
        read
    }

    fn take(&self, tx: &mut Tx<'_>, id: i64, fresh: Fresh, began: Millis) -> Result<Option<Fresh>> {
        let (request, old) = (stored(tx.db(), id)?, store::standing(tx.db(), id)?);
        if old.messages != fresh.messages {
            return Ok(None);
        }
        let change = Change { tx, calendar: &self.calendar, request };
        let mut follower = Follower { change, is_first_read: old.read_at.is_none() };
        follower.follow(&fresh.record)?;
        let Change { tx, request, .. } = follower.change;
        if matches!(fresh.record, Record::Withheld) {
            note_failure(tx, id, WITHHELD.to_owned(), began)?;
            return Ok(Some(fresh));
        }
        if old.problem.is_some() {
            tx.touch(FOI);
        }
        let is_open = request.live_files().any(|(_, file)| !file.is_closed());
        let standing = Standing { read_at: Some(began), ..Standing::default() };
        store::settle(tx.db(), id, &standing, began, is_open.then_some((false, began + PERIOD)))?;
        Ok(Some(fresh))
    }
}

pub fn stored(db: &Db, id: i64) -> Result<Request> {
    requests::get(db, id)?.ok_or_else(|| no_such("request"))
}

fn show_age(tx: &mut Tx<'_>) -> Result {
    tx.touch(FOI);
    Ok(())
}

fn note_failure(tx: &mut Tx<'_>, id: i64, problem: String, began: Millis) -> Result {
    let (old, mut request) = (store::standing(tx.db(), id)?, stored(tx.db(), id)?);
    // One that came before Laneway was connected is RMA's too, whether or not it could be read.
    if !request.is_mirrored() {
        request.mirrored = Some(Mirrored::default());
        requests::save(tx.db(), &request)?;
    }
    if old.problem.as_ref() != Some(&problem) {
        tx.touch(FOI);
    }
    let delay = FIRST_RETRY.saturating_mul(2_i64.saturating_pow(old.failures)).min(PERIOD);
    let next = (old.failures < URGENT_RETRIES, tx.now().timestamp_millis() + delay);
    let standing = Standing { failures: old.failures.saturating_add(1), problem: Some(problem), ..old };
    store::settle(tx.db(), id, &standing, began, Some(next))
}
