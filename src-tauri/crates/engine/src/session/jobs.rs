//! Timers and asynchronous continuations, and their retries.

use laneway_bpmn::{Node, schedule};

use super::Session;
use super::agenda::Step;
use crate::error::Result;
use crate::{Error, Event, Id, Job, JobAction, Millis};

/// For a call whose task sets no cycle of its own.
const CALL_RETRY_CYCLE: &str = "PT5S,PT30S,PT2M";

impl Session<'_> {
    /// Runs one of an execution's jobs now, whatever its due time.
    pub fn run_job(&mut self, owner: Id, serial: u32) -> Result {
        let job = self.take_job(owner, serial)?;
        self.run(|session| {
            let place = session.place_named(owner, &job.activity)?;
            match job.action {
                JobAction::Begin => session.begin(owner, &place),
                JobAction::Call { .. } => Err(Error::Invalid("The host makes calls, not the interpreter".into())),
                JobAction::Resume { variables } => {
                    session.plan(owner, Step::Leave);
                    session.set_all(owner, variables)
                }
                JobAction::Depart { flows } => {
                    let chosen = (0..place.outgoing.len()).filter(|flow| flows.contains(&place.outgoing[*flow].id));
                    session.depart(owner, &place, &chosen.collect::<Vec<_>>())
                }
                JobAction::Timer { repeat } => {
                    let (now, zone) = (session.context.now, session.context.zone);
                    if let Some(due) = repeat.and_then(|cycle| schedule::next(&cycle, job.due, now, zone)) {
                        session.add_job(owner, &place, JobAction::Timer { repeat: due.repeat }, due.at)?;
                    }
                    session.record(owner, Event::TimerFired { activity: job.activity });
                    session.trigger(owner, &place)
                }
            }
        })
    }

    /// Notes that a run of the job failed and was undone. It uses up a retry.
    pub fn fail_job(&mut self, owner: Id, serial: u32, message: String) -> Result {
        let job = self.take_job(owner, serial)?;
        self.put_back_failed(owner, job, message)
    }

    pub(super) fn put_back_failed(&mut self, owner: Id, mut job: Job, message: String) -> Result {
        let pauses = retry_pauses(&*self.place_named(owner, &job.activity)?, &job.action);
        (job.retries, job.due) = (job.retries.saturating_sub(1), self.context.now);
        if job.retries > 0
            && let Some(pause) =
                pauses.and_then(|pauses| pauses.get(pauses.len().saturating_sub(job.retries as usize)).copied())
        {
            job.due = self.context.now + pause;
        }
        job.failure = Some(message.clone());
        self.record(owner, Event::JobFailed { activity: job.activity.clone(), message, retries: job.retries });
        self.execution_mut(owner)?.jobs.push(job);
        Ok(())
    }

    /// Replaces a job with an edited copy of it, or deletes it. `change` tells history what was done.
    pub fn edit_job(&mut self, owner: Id, serial: u32, edited: Option<Job>, change: String) -> Result {
        let activity = self.take_job(owner, serial)?.activity;
        self.record(owner, Event::JobEdited { activity, change });
        self.execution_mut(owner)?.jobs.extend(edited);
        Ok(())
    }

    pub(super) fn add_job(&mut self, owner: Id, node: &Node, action: JobAction, due: Millis) -> Result {
        let retries = retry_pauses(node, &action).map_or(Job::DEFAULT_RETRIES, |pauses| pauses.len() as u32 + 1);
        let (serial, created_at) = (self.next_serial(owner)?, self.context.now);
        let job = Job { serial, activity: node.id.clone(), action, created_at, due, retries, failure: None };
        self.execution_mut(owner)?.jobs.push(job);
        Ok(())
    }

    pub(super) fn take_job(&mut self, owner: Id, serial: u32) -> Result<Job> {
        self.require(owner)?;
        let jobs = &mut self.execution_mut(owner)?.jobs;
        let position = jobs.iter().position(|job| job.serial == serial);
        Ok(jobs.remove(
            position.ok_or_else(|| Error::Missing(format!("No job found with id '{}'", owner.with_serial(serial))))?,
        ))
    }
}

fn retry_pauses(node: &Node, action: &JobAction) -> Option<Vec<Millis>> {
    let default = matches!(action, JobAction::Call { .. }).then_some(CALL_RETRY_CYCLE);
    schedule::retry_pauses(node.retry_cycle.as_deref().or(default)?).ok()
}
