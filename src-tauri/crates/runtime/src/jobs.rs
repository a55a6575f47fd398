//! Running jobs when they fall due, and what operators may do to them.

use laneway_bpmn::schedule;
use laneway_engine::{Actor, Id, Job, JobAction, Millis, Start, date};
use laneway_store::jobs::{self, StoredJob};
use laneway_store::settings::Setting;

use crate::error::Result;
use crate::writer::Writer;
use crate::{Error, Tx};

#[derive(Clone, Copy, Debug)]
pub enum JobEdit {
    Retries(u32),
    Due(Millis),
    Delete,
}

fn find(db: &laneway_store::Db, id: Id) -> Result<StoredJob> {
    Ok(jobs::find(db, id)?.ok_or_else(|| laneway_engine::Error::Missing(format!("No job found with id '{id}'")))?)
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
                self.attempt(&Actor::SYSTEM, &stored).map(drop)?;
            }
        }
        Ok(())
    }

    pub fn run_job(&mut self, actor: &Actor, id: Id) -> Result {
        self.attempt(actor, &find(&self.db, id)?)?
    }

    /// Moves the clock forward, stopping at each job on the way so that it runs at its own time.
    pub fn advance_clock(&mut self, to: Millis) -> Result {
        while let Some(stored) = jobs::earliest(&self.db)?.filter(|stored| stored.job.due <= to) {
            self.shared.clock.set(stored.job.due.max(self.shared.clock.now()));
            self.attempt(&Actor::SYSTEM, &stored).map(drop)?;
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
    fn attempt(&mut self, actor: &Actor, stored: &StoredJob) -> Result<Result> {
        let Err(error) = self.engine_command(actor, |tx| tx.run_job(stored)) else { return Ok(Ok(())) };
        tracing::warn!("Job {} at '{}' failed: {error}", stored.id, stored.job.activity);
        let failure = error.to_string();
        let noted = stored.execution.map(|owner| {
            self.command(actor, |tx| tx.engine(|session| session.fail_job(owner, stored.id.serial, failure.clone())))
        });
        if !matches!(noted, Some(Ok(()))) {
            // A start timer has no instance to note this in. Nor has a damaged one, whose job must not block the rest.
            let job =
                Job { retries: stored.job.retries.saturating_sub(1), failure: Some(failure), ..stored.job.clone() };
            self.command(actor, |tx| tx.replace_job(stored, Some(job)))?;
        }
        Ok(Err(error))
    }
}

impl Tx<'_> {
    pub fn edit_job(&mut self, id: Id, edit: JobEdit) -> Result {
        let stored = find(self.db, id)?;
        let apply = |job: &Job| match edit {
            JobEdit::Retries(retries) => Some(Job { retries, ..job.clone() }),
            JobEdit::Due(due) => Some(Job { due, ..job.clone() }),
            JobEdit::Delete => None,
        };
        let Some(owner) = stored.execution else { return self.replace_job(&stored, apply(&stored.job)) };
        let change = match edit {
            JobEdit::Retries(retries) => format!("retries set to {retries}"),
            JobEdit::Due(due) => format!("due time set to {}", date::format(due)),
            JobEdit::Delete => "deleted".into(),
        };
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
        if let Some(owner) = stored.execution {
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
