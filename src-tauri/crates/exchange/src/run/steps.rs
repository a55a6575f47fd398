//! Runs each step as a call of the engine. Scripts, requests and files are dealt with off the writer.

use std::sync::Arc;

use futures_util::FutureExt;
use laneway_casework::refusal::{Result, no_such};
use laneway_engine::{CallFailure, CallReport};
use laneway_expression::script::Run;
use laneway_runtime::{Attempt, Call, Connector, Settle, Tx};
use serde_json::{Value, json};

use super::{Status, StepStatus, What, Work};
use crate::content::scripts::Scope;
use crate::demo::partner;
use crate::integration::{ERASE, Part, Script, TOPIC_PREFIX, position_of};
use crate::outside::files;
use crate::store::payloads;
use crate::{Gateway, internal};

impl Connector for Gateway {
    fn serves(&self, topic: &str) -> bool {
        topic.starts_with(TOPIC_PREFIX)
    }

    fn begin(&self, tx: &mut Tx<'_>, call: &Call) -> Result<Attempt> {
        let element = call.topic.strip_prefix(TOPIC_PREFIX).unwrap_or_default();
        if element == partner::ANSWER && self.shared.is_demo {
            return partner::answer(self, tx, call);
        }
        let mut work = self.work_on(tx, call.case.0)?;
        if work.exchange.instance != Some(call.id.instance()) {
            return Err(no_such("exchange"));
        }
        let attempt = if element == ERASE { work.erase() } else { work.begin(element, call.attempt) }?;
        work.save()?;
        Ok(attempt)
    }
}

/// Where a step's work is done.
#[derive(Clone)]
pub struct Bench {
    pub gateway: Gateway,
    /// The demo's partner is played inside the transaction, so that it keeps up with the demo's clock.
    pub is_simulated: bool,
}

impl Bench {
    pub async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        if self.is_simulated { Ok(work()) } else { self.gateway.compute(work).await }
    }
}

pub fn answered(report: Result<CallReport>) -> Result<Attempt> {
    report.map(Attempt::Answered)
}

impl Work<'_, '_> {
    fn begin(&mut self, element: &str, attempt: u32) -> Result<Attempt> {
        let (version, position) = (Arc::clone(&self.version), position_of(element).ok_or_else(|| no_such("step"))?);
        let (step, part) = version.step(position)?;
        self.catch_up(element);
        if self.exchange.status == Status::New {
            self.set_status(Status::Started);
        }
        if self.state(position)?.status != StepStatus::Initial {
            return answered(self.go_on(position));
        }
        self.state(position)?.attempts += 1;
        match (part, &step.condition) {
            (Part::EvaluateCondition, Some(condition)) => self.evaluate(position, condition),
            (Part::Transform, _) => self.transform(position, step),
            (Part::Invoke, _) => self.call(position, step, attempt),
            (Part::CheckResult, _) => self.check(position, step),
            (Part::DownloadFiles, _) => self.download(position, step),
            (Part::EvaluateCondition | Part::ReceiveNotification, _) => Err(no_such("step")),
        }
    }

    pub(super) fn bench(&self) -> Result<Bench> {
        let mut is_simulated = self.gateway.shared.is_demo;
        for (step, _) in self.version.tasks().filter(|_| self.gateway.shared.is_demo) {
            is_simulated &= self.destination(step)?.is_none_or(|destination| partner::plays(&destination));
        }
        Ok(Bench { gateway: self.gateway.clone(), is_simulated })
    }

    /// Does `work` once this command is on disk, and then `settle` in the command that stores its result.
    pub(super) fn later<T: Send + Sync + 'static, F: Future<Output = Result<T>> + Send + 'static>(
        &mut self,
        work: impl FnOnce(Bench) -> F,
        settle: impl Fn(&mut Work<'_, '_>, &T) -> Result<CallReport> + Send + Sync + 'static,
    ) -> Result<Attempt> {
        let bench = self.bench()?;
        if bench.is_simulated {
            let result = work(bench).now_or_never().ok_or_else(|| internal("A simulated step tried to wait."))??;
            return answered(settle(self, &result));
        }
        let (gateway, key, instance) = (self.gateway.clone(), self.exchange.id.key, self.exchange.instance);
        Ok(Attempt::Settled(Box::pin(work(bench).map(move |result| -> Settle {
            Arc::new(move |tx| {
                let mut work = gateway.work_on(tx, key)?;
                if work.exchange.instance != instance {
                    return Ok(Err(CallFailure::Final("The exchange was stopped meanwhile.".into())).into());
                }
                let report = settle(&mut work, result.as_ref().map_err(Clone::clone)?)?;
                work.save().map(|_| report)
            })
        }))))
    }

    pub(super) fn scope(&self) -> Result<Scope> {
        let exchange = &self.exchange;
        let mut outputs = Vec::new();
        for ((step, _), state) in self.version.tasks().zip(&exchange.steps) {
            outputs.extend(self.payload(state.output)?.map(|output| (step.output_name().to_owned(), output)));
        }
        Ok(Scope {
            exchange: json!({ "id": exchange.id.to_string(), "number": exchange.number(), "integration": exchange.integration }),
            properties: self.payload(exchange.properties)?,
            outputs,
        })
    }

    fn go_on(&self, position: usize) -> Result<CallReport> {
        let skips = self.exchange.steps.get(position + 1).is_some_and(|next| next.status == StepStatus::Skipped);
        Ok(Ok(self.variables(skips)).into())
    }

    pub(super) fn finish(&mut self, position: usize, status: StepStatus) -> Result<CallReport> {
        self.end_step(position, status)?;
        self.go_on(position)
    }

    pub(super) fn fail(&mut self, position: usize, why: impl Into<String>) -> Result<CallReport> {
        self.end_step(position, StepStatus::Failed)?;
        self.exchange.wait = None;
        self.give_up(Status::Failed, position, why.into())
    }

    /// The reason may quote a payload, so the engine and the program's log are not told it.
    pub(super) fn give_up(&mut self, status: Status, position: usize, why: String) -> Result<CallReport> {
        self.stop(status, Some(position), why)?;
        Ok(Err(CallFailure::Final(format!("{} has stopped. Its log says why.", self.exchange.number()))).into())
    }

    fn evaluate(&mut self, position: usize, condition: &Script) -> Result<Attempt> {
        let (scope, body) = (self.scope()?, condition.returned());
        let evaluate = |bench: Bench| async move { bench.compute(move || scope.run(&body, Vec::new())).await };
        self.later(evaluate, move |work, Run { result, log }| {
            work.log_script(position, log)?;
            match result {
                Ok(Value::Bool(true)) => {}
                Ok(Value::Bool(false)) => work.skip_rest(position)?,
                Ok(_) => return work.fail(position, "The condition gave neither true nor false."),
                Err(why) => return work.fail(position, format!("The condition failed: {why}")),
            }
            work.finish(position, StepStatus::Done)
        })
    }

    fn skip_rest(&mut self, position: usize) -> Result {
        let version = Arc::clone(&self.version);
        let (step, _) = version.step(position)?;
        (position + 1..position + step.parts().count())
            .try_for_each(|later| self.end_step(later, StepStatus::Skipped))?;
        self.note(position, format!("Skipped '{}', since its condition is false", step.title()))
    }

    fn erase(&mut self) -> Result<Attempt> {
        let folder = self.gateway.folder_of(self.exchange.id);
        let remove = |bench: Bench| async move { bench.compute(move || files::remove_all(&folder)).await };
        self.later(remove, |work, removed| {
            if let Err(cause) = removed {
                return Ok(Err(CallFailure::Passing(format!("The files could not be erased: {cause}."))).into());
            }
            payloads::erase(work.tx.db(), work.exchange.id)?;
            work.exchange.steps.iter_mut().for_each(|step| step.files.clear());
            work.exchange.is_erased = true;
            work.log(work.line(What::Note, None, "Erased the payloads and files, whose time was up"))?;
            Ok(Ok(work.variables(false)).into())
        })
    }
}
