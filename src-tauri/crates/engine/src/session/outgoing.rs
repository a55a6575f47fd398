//! Calls to the outside. A call is a wait state: the host makes it after the commit and reports back.

use super::Session;
use crate::error::Result;
use crate::{CallFailure, CallReport, Error, Event, Id, Job, JobAction};

impl Session<'_> {
    /// Takes the report of one attempt. An answer is stored before the model goes on, so that a fault in what
    /// follows never repeats the call.
    pub fn end_attempt(&mut self, owner: Id, serial: u32, report: CallReport) -> Result {
        let mut job = self.take_job(owner, serial)?;
        let JobAction::Call { topic, attempts } = &mut job.action else {
            return Err(Error::Invalid(format!("Job {} is not a call", owner.with_serial(serial))));
        };
        *attempts += 1;
        self.record(owner, report.event(&job.activity, serial, topic, *attempts));
        match report.outcome {
            Ok(variables) => {
                let (due, retries) = (self.context.now, Job::DEFAULT_RETRIES);
                let job = Job { action: JobAction::Resume { variables }, due, retries, failure: None, ..job };
                self.execution_mut(owner)?.jobs.push(job);
                Ok(())
            }
            Err(CallFailure::Passing(message)) => self.put_back_failed(owner, job, message),
            Err(CallFailure::Final(message)) => self.put_back_failed(owner, Job { retries: 0, ..job }, message),
        }
    }
}

impl CallReport {
    pub fn event(&self, activity: &str, job: u32, topic: &str, attempt: u32) -> Event {
        let failure = self.outcome.as_ref().err().map(ToString::to_string);
        let (activity, topic, exchanges) = (activity.into(), topic.into(), self.exchanges.clone());
        Event::CallAttempted { job, activity, topic, attempt, exchanges, failure }
    }
}
