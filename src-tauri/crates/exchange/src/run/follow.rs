//! Drives an exchange's process instance, and keeps the record in step with it.

use chrono::DateTime;
use laneway_casework::refusal::{Result, conflict, forbidden};
use laneway_engine::{Cancellation, CaseId, Event, Happening, Job, Message, Millis, Session, Start, Variables};
use laneway_runtime::{Db, Domain, Tx};
use serde_json::Map;

use super::{Status, StepStatus, What, Work};
use crate::Gateway;
use crate::integration::{COMPLETED, DEADLINE, NOTIFIED, PROCESS_PREFIX, SKIPS, element_of, position_of};
use crate::store::exchanges;

/// After a start or a wake, for senders who found nobody listening.
const GRACE: Millis = 5 * 60_000;
/// A timer that fires later than this was slept through.
const SLEPT: Millis = 20_000;
const SCHEDULE: &str = "The schedule";

impl Domain for Gateway {
    fn watches(&self, process: &str) -> bool {
        process.starts_with(PROCESS_PREFIX)
    }

    fn case_for(&self, _: &Db, _: &str, _: &Start) -> Result<Option<CaseId>> {
        Err(forbidden("An integration is started by POST /exchanges/integration/{code}."))
    }

    fn address(&self, _: &Db, message: &mut Message) -> Result {
        if message.name == NOTIFIED {
            return Err(forbidden("An exchange is resumed by POST /notifications."));
        }
        Ok(())
    }

    fn allow_undeploy(&self, _: &str) -> Result {
        Err(conflict("An integration's model cannot be deleted, since its exchanges need it. Disable the integration."))
    }

    /// Schedules, timers, completion, and whatever is done to an instance over `/engine-rest`.
    fn observe(&self, tx: &mut Tx<'_>, case: CaseId, happenings: &[Happening]) -> Result {
        for Happening { instance, event, .. } in happenings {
            let react: fn(&mut Work<'_, '_>) -> Result = match event {
                Event::InstanceStarted { definition, caller: None, .. } if case.0 == instance.key => {
                    let mut work =
                        self.create(tx, self.version(tx.db(), *definition)?, *instance, SCHEDULE, Map::new(), None)?;
                    work.exchange.instance = Some(*instance);
                    work.save()?;
                    continue;
                }
                Event::InstanceStarted { .. } => return Err(forbidden("Another model cannot call an integration.")),
                Event::TimerFired { .. } => |work| work.deadline_passed(),
                Event::ActivityStarted { activity, .. } if activity == COMPLETED => |work| work.complete(),
                Event::InstanceEnded { .. } => |work| work.instance_ended(),
                _ => continue,
            };
            let own = exchanges::with_key(tx.db(), case.0)?.filter(|exchange| exchange.instance == Some(*instance));
            if let Some(exchange) = own {
                let mut work = self.work(tx, exchange)?;
                react(&mut work)?;
                work.save()?;
            }
        }
        Ok(())
    }
}

impl Work<'_, '_> {
    pub(super) fn drive<T>(
        &mut self,
        work: impl FnOnce(&mut Session<'_>) -> std::result::Result<T, laneway_engine::Error>,
    ) -> Result<T> {
        Ok(self.tx.engine_for(Some(self.exchange.case()), work)?.0)
    }

    /// What the model reads.
    pub(super) fn variables(&self, skips: bool) -> Variables {
        let deadline = self.exchange.wait.as_ref().and_then(|wait| DateTime::from_timestamp_millis(wait.deadline?));
        let deadline = deadline.map(|at| (DEADLINE.into(), at.to_rfc3339().into()));
        deadline.into_iter().chain([(SKIPS.into(), skips.into())]).collect()
    }

    pub(super) fn start_at(&mut self, element: &str) -> Result {
        let (definition, business_key) = (self.exchange.definition, Some(self.exchange.number().into()));
        let start = Start { variables: self.variables(false), business_key, case: Some(self.exchange.case()) };
        self.exchange.instance =
            Some(self.drive(|session| session.start_definition(definition, Some(element), start))?);
        Ok(())
    }

    /// A call that opens a wait has a timer too. This gives it the wait's deadline, or takes it away.
    pub(super) fn time_call(&mut self, due: Option<Millis>) -> Result {
        let Some(id) = self.exchange.instance else { return Ok(()) };
        self.drive(|session| {
            let mut executions = session.running(id)?.into_iter().flat_map(|instance| instance.tree.iter());
            let calling = executions.find(|execution| execution.jobs.iter().any(Job::is_call));
            let timer = calling
                .and_then(|calling| Some((calling.serial, calling.jobs.iter().find(|job| !job.is_call())?.clone())));
            drop(executions);
            let Some((owner, timer)) = timer.filter(|(_, timer)| Some(timer.due) != due) else { return Ok(()) };
            let edited = due.map(|due| Job { due, ..timer.clone() });
            session.edit_job(id.with_serial(owner), timer.serial, edited, "set by the wait".into())
        })
    }

    /// Cancels its instance if that still runs, and leaves the record as it is.
    pub(super) fn halt(&mut self) -> Result {
        let Some(instance) = self.exchange.instance.take() else { return Ok(()) };
        self.drive(|session| match session.running(instance)? {
            Some(_) => session.delete_instance(instance, &Cancellation::default()),
            None => Ok(()),
        })
    }

    /// Ends it as Failed or TimedOut.
    pub(super) fn stop(&mut self, status: Status, position: Option<usize>, why: String) -> Result {
        self.halt()?;
        self.set_status(status);
        self.log(self.line(if status == Status::Failed { What::Failed } else { What::TimedOut }, position, &why))?;
        (self.exchange.concern, self.exchange.failure) = (Some(why.clone()), Some(why));
        Ok(())
    }

    /// Marks as skipped whatever an operator has made the token pass over.
    pub(super) fn catch_up(&mut self, element: &str) {
        let passed = self.exchange.steps.iter_mut().take(position_of(element).unwrap_or(usize::MAX));
        passed.filter(|step| step.status == StepStatus::Initial).for_each(|step| step.status = StepStatus::Skipped);
    }

    fn complete(&mut self) -> Result {
        self.catch_up(COMPLETED);
        self.set_status(Status::Completed);
        self.log(self.line(What::Completed, None, "Completed"))
    }

    fn instance_ended(&mut self) -> Result {
        if self.exchange.status.is_final() {
            self.exchange.instance = None;
            return Ok(());
        }
        self.stop(Status::Failed, self.exchange.current(), "Its workflow was cancelled.".into())
    }

    /// A notification closes the wait in the same way, on the one writer, so exactly one of the two wins.
    fn deadline_passed(&mut self) -> Result {
        let (now, is_open) = (self.now(), self.exchange.status == Status::Waiting);
        let Some(wait) = self.exchange.wait.as_mut().filter(|_| is_open) else { return Ok(()) };
        let (position, late) = (wait.position, now - wait.deadline.unwrap_or(now));
        let is_in_time = late <= SLEPT.min(self.gateway.shared.started.elapsed().as_millis() as Millis);
        if !is_in_time {
            wait.deadline = Some(now + GRACE);
        }
        let (version, call) = (self.version.clone(), position - 1);
        if self.state(call)?.is_under_way {
            self.unanswered(call, version.step(call)?.0, "had not answered when the time allowed ended")?;
        }
        if is_in_time {
            let what = if self.exchange.position() == Some(call) {
                "did not take the request"
            } else {
                "sent no notification"
            };
            return self.stop(
                Status::TimedOut,
                Some(position),
                format!("{} {what} in the time allowed.", self.system(position)),
            );
        }
        self.exchange.deadline = self.exchange.deadline.map(|deadline| deadline.max(now + GRACE));
        self.note(position, "The time allowed ended while Laneway was stopped or asleep, so it waits 5 more minutes")?;
        self.start_at(&element_of(self.exchange.position().unwrap_or(position)))
    }
}
