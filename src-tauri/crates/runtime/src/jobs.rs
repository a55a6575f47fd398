//! Running jobs when they fall due, and what operators may do to them.

use laneway_bpmn::schedule;
use laneway_engine::{Actor, Id, Job, JobAction, Millis, Start, Variables, date};
use laneway_store::jobs::{self, StoredJob};
use laneway_store::settings::Setting;

use crate::error::Result;
use crate::writer::Writer;
use crate::{Error, Refusal, Tx};

#[derive(Clone, Copy, Debug)]
pub enum JobEdit {
    Retries(u32),
    /// Makes it due at once, with at least one attempt left.
    RetryNow,
    Due(Millis),
    Delete,
    /// Goes on from a call as if it had been answered, with no variables.
    Skip,
}

/// A job that is not under way.
fn find(db: &laneway_store::Db, id: Id) -> Result<StoredJob> {
    match jobs::find(db, id)? {
        None => Err(laneway_engine::Error::Missing(format!("No job found with id '{id}'")).into()),
        Some(stored) if stored.is_running() => {
            Err(Error::refused(Refusal::Conflict, "This call is under way. Wait for its result."))
        }
        Some(stored) => Ok(stored),
    }
}

impl Writer {
    /// Runs the jobs that are due, oldest first, for as long as `may_go_on` allows.
    pub fn fire_due_jobs(&mut self, may_go_on: impl Fn() -> bool) -> Result {
        let now = self.shared.clock.now();
        while self.memory.next_due.is_some_and(|due| due <= now) && may_go_on() {
            // One at a time, because a job may cancel the next one or make an earlier one.
            let earliest = jobs::earliest(&self.db)?;
            self.memory.next_due = earliest.as_ref().map(|stored| stored.job.due);
            if let Some(stored) = earliest.filter(|stored| stored.job.due <= now) {
                self.attempt_due(&stored)?;
                self.attempt_fresh_calls()?;
            }
        }
        Ok(())
    }

    pub fn run_job(&mut self, actor: &Actor, id: Id) -> Result {
        let stored = find(&self.db, id)?;
        if stored.job.service().is_none() {
            return self.attempt(actor, &stored)?;
        }
        let released = self.memory.chains.hold_for(id);
        self.call(&stored)?;
        self.memory.chains.answer_after(released);
        Ok(())
    }

    pub fn retry_job(&mut self, actor: &Actor, id: Id) -> Result {
        self.command(actor, |tx| tx.edit_job(id, JobEdit::RetryNow, None))?;
        // A call has just joined the fresh ones, which are attempted next.
        Some(find(&self.db, id)?)
            .filter(|stored| !stored.job.is_call())
            .map_or(Ok(()), |stored| self.attempt(actor, &stored)?)
    }

    /// Moves the clock forward, stopping at each job on the way so that it runs at its own time.
    pub fn advance_clock(&mut self, to: Millis) -> Result {
        while let Some(stored) = jobs::earliest(&self.db)?.filter(|stored| stored.job.due <= to) {
            self.shared.clock.set(stored.job.due.max(self.shared.clock.now()));
            self.attempt_due(&stored)?;
            self.attempt_fresh_calls()?;
        }
        self.set_clock(to)
    }

    pub fn set_clock(&mut self, to: Millis) -> Result {
        self.command(&Actor::SYSTEM, |tx| {
            tx.touch("clock");
            Ok(Setting::ClockOffset.set(tx.db, tx.shared.clock.set(to))?)
        })
    }

    /// The inner error is the job's own, which has cost it a retry. The outer one is the store's.
    pub fn attempt(&mut self, actor: &Actor, stored: &StoredJob) -> Result<Result> {
        let Err(error) = self.engine_command(actor, |tx| tx.run_job(stored)) else { return Ok(Ok(())) };
        tracing::warn!("Job {} at '{}' failed: {error}", stored.id, stored.job.activity);
        let failure = error.to_string();
        let noted = stored.execution().map(|owner| {
            self.command(actor, |tx| tx.engine(|session| session.fail_job(owner, stored.id.serial, failure.clone())))
        });
        if !matches!(noted, Some(Ok(()))) {
            // A start timer has no instance to note this in. Nor has a damaged one, whose job must not block the rest.
            self.fail_row(actor, stored, stored.job.retries.saturating_sub(1), failure)?;
        }
        Ok(Err(error))
    }

    /// Notes a failure in the job's row alone.
    pub fn fail_row(&mut self, actor: &Actor, stored: &StoredJob, retries: u32, failure: String) -> Result {
        let job = Job { retries, failure: Some(failure), ..stored.job.clone() };
        self.command(actor, |tx| tx.replace_job(stored, Some(job)))
    }
}

impl Tx<'_> {
    pub fn edit_job(&mut self, id: Id, edit: JobEdit, reason: Option<&str>) -> Result {
        let (stored, now) = (find(self.db, id)?, self.now);
        if matches!(edit, JobEdit::Skip) && stored.job.service().is_none() {
            return Err(Error::refused(Refusal::Conflict, "Only a call to another system can be skipped."));
        }
        let apply = |job: &Job| match edit {
            JobEdit::Retries(retries) => Some(Job { retries, ..job.clone() }),
            JobEdit::RetryNow => Some(Job { retries: job.retries.max(1), due: now, ..job.clone() }),
            JobEdit::Skip => {
                let action = JobAction::Resume { variables: Variables::new() };
                Some(Job { action, retries: 1, due: now, failure: None, ..job.clone() })
            }
            JobEdit::Due(due) => Some(Job { due, ..job.clone() }),
            JobEdit::Delete => None,
        };
        let Some(owner) = stored.execution() else { return self.replace_job(&stored, apply(&stored.job)) };
        let change = match edit {
            JobEdit::Retries(retries) => format!("retries set to {retries}"),
            JobEdit::Due(due) => format!("due time set to {}", date::format(due)),
            JobEdit::Delete => "deleted".into(),
            JobEdit::RetryNow => "retried".into(),
            JobEdit::Skip => "skipped".into(),
        };
        let change = reason.map_or(change.clone(), |reason| format!("{change}: {reason}"));
        self.engine(|session| {
            let execution = session.running(owner)?.and_then(|instance| instance.tree.get(owner.serial));
            let edited = execution
                .and_then(|execution| execution.jobs.iter().find(|job| job.serial == id.serial))
                .and_then(apply);
            session.edit_job(owner, id.serial, edited, change)
        })
    }

    fn run_job(&mut self, stored: &StoredJob) -> Result {
        let StoredJob { definition, job, .. } = stored;
        if let Some(owner) = stored.execution() {
            return self.engine(|session| session.run_job(owner, job.serial));
        }
        self.allow_refusal()?;
        let cycle = if let JobAction::Timer { repeat } = &job.action { repeat.as_deref() } else { None };
        let next = cycle.and_then(|cycle| schedule::next(cycle, job.due, self.now, &self.shared.zone));
        self.replace_job(stored, next.map(|due| start_timer(job.serial, &job.activity, due, self.now)))?;
        self.engine(|session| session.start_definition(*definition, Some(&job.activity), Start::default())).map(drop)
    }

    fn replace_job(&mut self, old: &StoredJob, new: Option<Job>) -> Result {
        jobs::remove(self.db, old.id)?;
        new.map_or(Ok(()), |job| self.add_job(&StoredJob { job, ..old.clone() }))
    }

    pub(crate) fn add_job(&mut self, stored: &StoredJob) -> Result {
        self.memory.expect_job(Some(stored.job.due));
        jobs::add(self.db, stored).map_err(Error::from)
    }
}

pub(crate) fn start_timer(serial: u32, activity: &str, due: schedule::Due, now: Millis) -> Job {
    let action = JobAction::Timer { repeat: due.repeat };
    Job {
        serial,
        activity: activity.into(),
        action,
        created_at: now,
        due: due.at,
        retries: Job::DEFAULT_RETRIES,
        failure: None,
    }
}
