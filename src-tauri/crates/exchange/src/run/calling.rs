//! The step that calls another system, and opens the wait for its notification.

use laneway_casework::refusal::Result;
use laneway_engine::{CallFailure, CallReport};
use laneway_runtime::Attempt;
use serde_json::{Value, json};

use super::steps::{Bench, answered};
use super::{Status, StepStatus, Wait, What, Work, after};
use crate::content::scripts::Scope;
use crate::demo::partner;
use crate::integration::{Destination, Step, Subtype};
use crate::outside::addresses;
use crate::outside::request::{Fate, Request};
use crate::store::waits;
use crate::{Content, internal};

/// The first, and three more after the engine's pauses.
const ATTEMPTS: u32 = 4;

struct Order {
    step: Step,
    destination: Destination,
    scope: Scope,
    /// A transform's result.
    body: Option<Content>,
    idempotency_key: String,
    correlation_id: Option<String>,
    callback_url: String,
}

struct Outcome {
    /// `None` if it could not be put together.
    request: Option<Request>,
    log: Vec<String>,
    fate: Fate,
}

impl Work<'_, '_> {
    pub(super) fn call(&mut self, position: usize, step: &Step, attempt: u32) -> Result<Attempt> {
        if self.is_notified(position, step) {
            return answered(self.finish(position, StepStatus::Done));
        }
        if self.state(position)?.is_under_way && step.method() != "GET" {
            return answered(self.unanswered(position, step, "had not answered when Laneway stopped"));
        }
        if self.exchange.wait.is_none() && self.exchange.deadline.is_some_and(|deadline| deadline < self.now()) {
            let why = format!("The integration's time allowed ended before '{}'.", step.title());
            return answered(self.give_up(Status::TimedOut, position, why));
        }
        if step.waits() && self.exchange.wait.is_none() {
            self.open_wait(position + 1, None)?;
        }
        let Some(destination) = self.destination(step)? else {
            return answered(self.finish(position, StepStatus::Done));
        };
        if let Some(deadline) = self.exchange.wait.as_ref().and_then(|wait| wait.deadline) {
            self.time_call(Some(deadline))?;
        }
        let transformed = (step.subtype == Subtype::Transform).then(|| self.exchange.steps.get(position - 1)?.output);
        let correlation_id = self.exchange.wait.as_ref().map(|wait| wait.correlation_id.clone());
        let order = Order {
            scope: self.scope()?,
            body: self.payload(transformed.flatten())?,
            idempotency_key: correlation_id.clone().unwrap_or_else(|| format!("{}-{position}", self.exchange.id)),
            callback_url: self.gateway.address_of(if step.extractor.is_some() {
                "/notifications/custom"
            } else {
                "/notifications"
            }),
            step: step.clone(),
            destination,
            correlation_id,
        };
        self.state(position)?.is_under_way = true;
        self.later(|bench| order.carry_out(bench), move |work, outcome| work.settle_call(position, attempt, outcome))
    }

    /// It is on disk before the call goes out, so that an early notification finds it.
    pub(super) fn open_wait(&mut self, position: usize, earlier: Option<&Wait>) -> Result {
        let correlation_id =
            earlier.map_or_else(|| self.new_correlation_id(position), |wait| Ok(wait.correlation_id.clone()))?;
        let (doubt, is_repeated) = earlier.map_or((None, false), |wait| (wait.doubt.clone(), wait.is_repeated));
        let own = after(self.now(), self.version.step(position)?.0.time_allowed);
        let deadline = own.into_iter().chain(self.exchange.deadline).min();
        self.state(position)?.correlation_id = Some(correlation_id.clone());
        self.set_status(Status::Waiting);
        self.log(self.line(
            What::Waiting,
            position,
            format!("Waiting for a notification with the id {correlation_id}"),
        ))?;
        self.exchange.wait = Some(Wait { position, correlation_id, deadline, doubt, is_repeated });
        // The call's answer brings the deadline too, but an operator may skip the call.
        let (instance, variables) = (self.exchange.instance.filter(|_| deadline.is_some()), self.variables(false));
        instance.map_or(Ok(()), |instance| self.drive(|session| session.update_variables(instance, variables, &[])))
    }

    fn new_correlation_id(&self, position: usize) -> Result<String> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(internal)?;
        let id = uuid::Builder::from_random_bytes(random).into_uuid().to_string();
        waits::add(self.tx.db(), &id, self.exchange.id, position)?;
        Ok(id)
    }

    fn is_notified(&self, position: usize, step: &Step) -> bool {
        step.waits() && self.exchange.steps.get(position + 1).is_some_and(|wait| wait.status == StepStatus::Done)
    }

    fn settle_call(
        &mut self,
        position: usize,
        attempt: u32,
        Outcome { request, log, fate }: &Outcome,
    ) -> Result<CallReport> {
        let (version, system) = (self.version.clone(), self.system(position));
        let (step, _) = version.step(position)?;
        self.state(position)?.is_under_way = false;
        self.log_script(position, log)?;
        if let Some(request) = request.as_ref().filter(|_| !matches!(fate, Fate::NotSent(_))) {
            // The path is logged as the integration has it, since properties may be personal.
            let words = format!("{} {} to {system}", request.method, step.path.as_deref().unwrap_or("/"));
            let body = request.body.as_ref().map(|body| self.keep(body)).transpose()?;
            self.log(self.line(What::Sent, position, words).with(body))?;
        }
        let (why, may_pass, reply) = match fate {
            Fate::Answered(status @ 200..300, reply) => return self.succeed(position, step, *status, reply),
            Fate::Answered(status, reply) => {
                (format!("{system} answered {status}."), [429, 503].contains(status), Some(reply))
            }
            Fate::Unanswered(what) if step.method() != "GET" || step.waits() => {
                return self.unanswered(position, step, what);
            }
            Fate::Unreached(what) | Fate::Unanswered(what) => (format!("{system} {what}."), true, None),
            Fate::NotSent(why) => (why.clone(), false, None),
        };
        let reply = reply.filter(|reply| !reply.bytes.is_empty()).map(|reply| self.keep(reply)).transpose()?;
        if !matches!(fate, Fate::NotSent(_)) {
            self.log(self.line(What::Trouble, position, &why).with(reply))?;
        }
        if self.is_notified(position, step) {
            self.note(position, "Its notification has already come, so the exchange goes on")?;
            self.finish(position, StepStatus::Done)
        } else if may_pass && attempt < ATTEMPTS {
            Ok(Err(CallFailure::Passing(why)).into())
        } else if self.exchange.wait.as_ref().is_some_and(|wait| wait.is_repeated) {
            self.keep_waiting(position, format!("{why} It may still have the first request."))
        } else {
            self.fail(position, why)
        }
    }

    fn succeed(&mut self, position: usize, step: &Step, status: u16, reply: &Content) -> Result<CallReport> {
        let (system, kept) = (self.system(position), (!reply.bytes.is_empty()).then(|| self.keep(reply)).transpose()?);
        self.log(self.line(What::Answered, position, format!("{system} answered {status}")).with(kept))?;
        if step.subtype == Subtype::Query
            && kept.is_some()
            && let Err(why) = if reply.is_json() { reply.json().map(drop) } else { reply.text().map(drop) }
        {
            return self.fail(position, format!("The answer from {system} is of no use. {why}"));
        }
        self.state(position)?.output = kept.filter(|_| !step.waits() && step.subtype != Subtype::Transform);
        if self.bench()?.is_simulated {
            partner::plan_answer(self)?;
        }
        self.finish(position, StepStatus::Done)
    }

    /// The work may have started, so the request is not sent again unless an operator says so.
    pub(super) fn unanswered(&mut self, position: usize, step: &Step, what: &str) -> Result<CallReport> {
        let why = format!("{} {what}, so it may or may not have the request.", self.system(position));
        if !step.waits() {
            return self.fail(position, why);
        }
        self.log(self.line(What::Trouble, position, &why))?;
        self.keep_waiting(position, why)
    }

    fn keep_waiting(&mut self, position: usize, why: String) -> Result<CallReport> {
        self.exchange.wait.iter_mut().for_each(|wait| wait.doubt = Some(why.clone()));
        self.finish(position, StepStatus::Done)
    }
}

impl Order {
    async fn carry_out(self, bench: Bench) -> Result<Outcome> {
        let (destination, has_script) = (self.destination.clone(), self.step.payload.is_some());
        let (request, log) = if has_script { bench.compute(move || self.request()).await? } else { self.request() };
        let fate = match &request {
            Ok(request) if bench.is_simulated => partner::receive(request),
            Ok(request) => bench.gateway.send(&destination, request).await,
            Err(why) => Fate::NotSent(why.clone()),
        };
        Ok(Outcome { request: request.ok(), log, fate })
    }

    /// Also gives what the payload's script logged.
    fn request(self) -> (std::result::Result<Request, String>, Vec<String>) {
        let Self { step, destination, scope, body, idempotency_key, correlation_id, callback_url } = self;
        let (method, properties, media_type) = (step.method(), scope.properties(), step.content_type.as_deref());
        let url = addresses::of_call(&destination, step.path.as_deref(), &properties);
        let callback_url = correlation_id.as_ref().map(|_| callback_url);
        let callback = [("correlationId", json!(correlation_id)), ("callbackUrl", json!(callback_url))];
        let (body, log) = match &step.payload {
            Some(script) => {
                let run = scope.run(&script.text(), callback.map(|(name, value)| (name, Ok(value))).into());
                let built = run
                    .result
                    .and_then(|value| (!value.is_null()).then(|| Content::of_result(value, media_type)).transpose());
                (built.map_err(|why| format!("The payload's script failed: {why}")), run.log)
            }
            None if method == "GET" || step.subtype == Subtype::Transform => (Ok(body), Vec::new()),
            None => {
                let own =
                    properties.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value.clone()));
                let usual: Value = own.chain(callback.into_iter().filter(|(_, value)| !value.is_null())).collect();
                (Content::of_result(usual, media_type).map(Some), Vec::new())
            }
        };
        (url.and_then(|url| Ok(Request { method, url, body: body?, idempotency_key, correlation_id })), log)
    }
}
