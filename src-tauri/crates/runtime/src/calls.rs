//! Making outgoing calls: after the commit, in order, and at least once.

use std::collections::{HashMap, VecDeque};
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use laneway_engine::{Actor, CallFailure, CallReport, CaseId, Changed, Id, Job, JobAction};
use laneway_store::instances;
use laneway_store::jobs::{self, Progress, StoredJob};
use tokio::sync::oneshot;

use crate::error::Result;
use crate::writer::Writer;
use crate::{Attempt, Call, Error, Runtime, Settle};

/// A model that loops over calls that are answered at once gets this long, and then takes turns with the timers.
const MAX_CHAIN_WORK: Duration = Duration::from_secs(1);
const PAUSE_BEFORE_REPORTING_AGAIN: Duration = Duration::from_secs(1);

/// A reply waits until every copy of its hold has been dropped.
type Hold = Arc<oneshot::Sender<()>>;

/// Which replies wait for which calls. It is kept in memory only, since no reply outlives the process.
#[derive(Default)]
pub struct Chains {
    holds: HashMap<Id, Vec<Hold>>,
    /// The holds that the running command passes on to the calls that it causes.
    current: Vec<Hold>,
    /// Holds that are done with. They last until the commit, so that a reply never comes before what it waited for.
    spent: Vec<Hold>,
    released: Option<oneshot::Receiver<()>>,
    /// Calls to attempt as soon as the running command ends.
    fresh: VecDeque<Id>,
    launches: Vec<Launch>,
}

struct Launch {
    stored: StoredJob,
    work: Pin<Box<dyn Future<Output = Settle> + Send>>,
}

fn settled(report: CallReport) -> Settle {
    Arc::new(move |_| Ok(report.clone()))
}

fn failed(failure: CallFailure) -> Settle {
    settled(Err(failure).into())
}

/// What one command did to the calls.
#[derive(Default)]
pub struct CallChanges {
    ended: Vec<Id>,
    awaited: Vec<Id>,
}

impl CallChanges {
    /// A command waits for the calls that it made due, and for those that keep a message of its own waiting.
    pub fn note(&mut self, changed: &Changed, stored_a_message: bool, now: i64) {
        fn calls(execution: Option<&laneway_engine::Execution>) -> impl Iterator<Item = &Job> {
            execution.into_iter().flat_map(|execution| &execution.jobs).filter(|job| job.is_call())
        }
        let id = |job: &Job| changed.instance.id.with_serial(job.serial);
        let is_due = |job: &&Job| job.retries > 0 && job.due <= now;
        for (before, after) in changed.executions() {
            self.ended.extend(calls(before).filter(|old| !calls(after).any(|new| new == *old)).map(id));
            self.awaited
                .extend(calls(after).filter(|new| !calls(before).any(|old| old == *new)).filter(is_due).map(id));
        }
        if stored_a_message {
            self.awaited.extend(
                changed.instance.tree.iter().flat_map(|execution| calls(Some(execution))).filter(is_due).map(id),
            );
        }
    }

    pub fn ended_any(&self) -> bool {
        !self.ended.is_empty()
    }
}

impl Chains {
    pub fn apply(&mut self, changes: CallChanges) {
        changes.ended.iter().for_each(|id| self.stop_waiting_for(*id));
        changes.awaited.into_iter().for_each(|id| self.wait_for(id));
    }

    /// A hold on a call that is attempted by hand, for [`Self::answer_after`].
    pub fn hold_for(&mut self, call: Id) -> oneshot::Receiver<()> {
        let (hold, released) = oneshot::channel();
        self.holds.entry(call).or_default().push(Arc::new(hold));
        released
    }

    pub fn answer_after(&mut self, released: oneshot::Receiver<()>) {
        self.released = Some(released);
    }

    fn wait_for(&mut self, call: Id) {
        if self.current.is_empty() {
            let (hold, released) = oneshot::channel();
            (self.current, self.released) = (vec![Arc::new(hold)], Some(released));
        }
        self.holds.entry(call).or_default().extend(self.current.iter().cloned());
        self.fresh.push_back(call);
    }

    fn stop_waiting_for(&mut self, call: Id) {
        self.spent.extend(self.holds.remove(&call).into_iter().flatten());
    }

    /// Ends the running command's part in its chain. The receiver ends when the first attempts of that chain have.
    pub fn end_command(&mut self) -> Option<oneshot::Receiver<()>> {
        self.spent.append(&mut self.current);
        self.released.take()
    }

    fn continue_from(&mut self, call: Id) {
        (self.current, self.released) = (self.holds.remove(&call).unwrap_or_default(), None);
    }
}

impl Writer {
    /// Attempts the calls that the last command caused, and runs what it left for afterwards, so that they share its commit.
    pub fn attempt_fresh_calls(&mut self) -> Result {
        let started = Instant::now();
        while let Some(id) = self.run_afterwards().map(|()| self.memory.chains.fresh.pop_front())? {
            let stored =
                jobs::find(&self.db, id)?.filter(|stored| stored.progress == Progress::Ready && stored.job.retries > 0);
            if let Some(stored) = stored.filter(|_| started.elapsed() < MAX_CHAIN_WORK) {
                self.attempt_due(&stored)?;
            }
        }
        Ok(())
    }

    /// Runs a job that has fallen due, as part of whichever chains wait for it.
    pub fn attempt_due(&mut self, stored: &StoredJob) -> Result {
        let attempted = match (stored.owner, stored.job.service()) {
            (Some((_, case)), Some(service)) => self.call_in_turn(stored, case, service),
            _ => {
                self.memory.chains.continue_from(stored.id);
                self.attempt(&Actor::SYSTEM, stored).map(drop)
            }
        };
        self.memory.chains.end_command();
        attempted
    }

    fn call_in_turn(&mut self, stored: &StoredJob, case: CaseId, service: &str) -> Result {
        let topic = if let JobAction::Call { topic, .. } = &stored.job.action { Some(topic.as_str()) } else { None };
        let overtaking =
            topic.filter(|topic| self.shared.connectors.iter().any(|connector| connector.overtakes(topic)));
        match jobs::first_call(&self.db, case, service, overtaking)?.filter(|first| first.id != stored.id) {
            None => self.call(stored),
            Some(first) => {
                if first.job.failure.is_some() && !first.is_running() {
                    // No first attempt will come before that retry, so no reply should wait for one.
                    self.memory.chains.stop_waiting_for(stored.id);
                }
                Ok(jobs::set_progress(&self.db, stored.id, Progress::Behind)?)
            }
        }
    }

    /// Begins an attempt, whether or not it is this call's turn.
    pub fn call(&mut self, stored: &StoredJob) -> Result {
        let (Some((owner, case)), JobAction::Call { topic, attempts }) = (stored.owner, &stored.job.action) else {
            return Ok(());
        };
        let begun = self.command(&Actor::SYSTEM, |tx| {
            let input = tx.engine(|session| {
                let execution = session.running(owner)?.and_then(|instance| instance.tree.get(owner.serial));
                Ok(execution.map(|execution| execution.variables.clone()).unwrap_or_default())
            })?;
            let connector = tx.shared.connectors.iter().find(|connector| connector.serves(topic));
            let connector = connector.ok_or_else(|| Error::Internal(format!("Nothing answers the topic '{topic}'")))?;
            connector.begin(tx, &Call { id: stored.id, case, topic: topic.clone(), input, attempt: attempts + 1 })
        });
        let (progress, work): (_, Pin<Box<dyn Future<Output = Settle> + Send>>) = match begun {
            Ok(Attempt::Settled(work)) => (Progress::Running, work),
            Ok(Attempt::Outside { repeatable, work }) => {
                let progress = if repeatable { Progress::Running } else { Progress::RunningOnce };
                (progress, Box::pin(async { settled(work.await) }))
            }
            Ok(Attempt::Answered(report)) => return self.report(stored, &settled(report)),
            Err(error) => return self.report(stored, &failed(CallFailure::Passing(error.to_string()))),
        };
        jobs::set_progress(&self.db, stored.id, progress)?;
        self.memory.chains.launches.push(Launch { stored: stored.clone(), work });
        Ok(())
    }

    fn report(&mut self, stored: &StoredJob, settle: &Settle) -> Result {
        let (Some((owner, case)), JobAction::Call { topic, attempts }) = (stored.owner, &stored.job.action) else {
            return Ok(());
        };
        self.memory.chains.continue_from(stored.id);
        let noted = self.command(&Actor::SYSTEM, |tx| {
            let report = settle(tx)?;
            if let Err(failure) = &report.outcome {
                tracing::warn!("Call {} to {topic} failed: {failure}", stored.id);
            }
            if jobs::find(tx.db, stored.id)?.is_some() {
                return tx.engine(|session| session.end_attempt(owner, stored.id.serial, report));
            }
            // The token was cancelled while its call was under way, but the call was made all the same.
            if instances::case_of(tx.db, owner)?.is_some() {
                tx.record_event(
                    case,
                    owner.instance(),
                    report.event(&stored.job.activity, stored.id.serial, topic, attempts + 1),
                );
            }
            Ok(())
        });
        self.memory.chains.end_command();
        noted.or_else(|error| {
            self.fail_row(&Actor::SYSTEM, stored, 0, format!("The call's result could not be stored: {error}"))
        })
    }

    /// Deals with the calls that were under way when Laneway last stopped.
    pub fn recover_calls(&mut self) -> Result {
        for stored in jobs::running(&self.db)? {
            if stored.progress == Progress::RunningOnce {
                let unknown = "Laneway stopped during this call, so it may or may not have taken effect. Check before you retry it.";
                self.report(&stored, &failed(CallFailure::Final(unknown.into())))?;
            } else {
                jobs::set_progress(&self.db, stored.id, Progress::Ready)?;
                self.memory.expect_job(Some(stored.job.due));
            }
        }
        Ok(())
    }

    /// Sends the calls whose beginning is now on disk, and frees the replies whose calls' results are.
    pub fn launch_calls(&mut self) {
        self.memory.chains.spent.clear();
        for launch in self.memory.chains.launches.drain(..) {
            let runtime = Runtime { shared: Arc::clone(&self.shared) };
            let under_way = self.shared.calls_under_way.subscribe();
            self.shared.tasks.spawn(async move { (runtime.make(launch).await, under_way) });
        }
    }
}

impl Runtime {
    async fn make(&self, Launch { stored, work }: Launch) {
        let crashed = |_| failed(CallFailure::Final("Laneway failed unexpectedly during this call.".into()));
        let settle = tokio::spawn(work).await.unwrap_or_else(crashed);
        loop {
            let (stored, settle) = (stored.clone(), Arc::clone(&settle));
            match self.submit(move |writer| writer.report(&stored, &settle)).await {
                Ok(()) | Err(Error::Stopped) => return,
                Err(_) => tokio::time::sleep(PAUSE_BEFORE_REPORTING_AGAIN).await,
            }
        }
    }
}
