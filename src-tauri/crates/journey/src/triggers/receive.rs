//! A journey's inbox. Every trigger gets a recorded result, and only the active child's first match moves the journey.

use laneway_casework::refusal::{Result, conflict, invalid, no_such};
use laneway_engine::{Id, Variables};
use laneway_runtime::{Error, Tx};
use serde_json::json;

use super::message::{self, MAX_BYTES};
use super::{Trigger, merge};
use crate::application::{Child, Move, Outcome, Runs, Standing, WaitsFor, What, Work};
use crate::mapping::{CHILD_OUTCOME, CHILD_REJECTED, Stage};
use crate::service::answer_variable;
use crate::service::workflow::{APPROVE, Color, REJECT, in_words};
use crate::store::applications;
use crate::store::inbox::{self, Receipt};
use crate::view::TriggerResult;
use crate::{Journeys, TOPIC, access};

impl Journeys {
    /// Takes a message from anywhere. One that cannot be dealt with is parked, so that it holds up no other.
    /// `replacing` is the inbox row that it had before.
    pub(crate) fn receive_afterwards(&self, tx: &mut Tx<'_>, message: Vec<u8>, replacing: Option<i64>) {
        let (journeys, kept) = (self.clone(), message.clone());
        tx.afterwards_or(
            move |tx| journeys.receive(tx, &message, replacing),
            move |tx, error| {
                let receipt = Receipt::of(Trigger::read(&kept).ok().as_ref(), TriggerResult::Parked, error.to_string());
                tx.touch(TOPIC);
                Ok(inbox::put(
                    tx.db(),
                    replacing,
                    tx.now().timestamp_millis(),
                    &receipt,
                    kept.get(..MAX_BYTES).or(Some(&kept)),
                )?)
            },
        );
    }

    /// Takes a message from a caller, who can be told at once if it is unreadable. Gives its row in the inbox, which
    /// has its result when the command is answered.
    pub fn deliver_trigger(&self, tx: &mut Tx<'_>, message: Vec<u8>) -> Result<i64> {
        access::only_reporters(tx.actor())?;
        Trigger::read(&message).map_err(|cause| invalid("message", cause))?;
        let row = inbox::reserve(tx.db())?;
        self.receive_afterwards(tx, message, Some(row));
        Ok(row)
    }

    /// Tries a trigger that was not applied once more.
    pub fn replay_trigger(&self, tx: &mut Tx<'_>, id: i64) -> Result {
        access::only_operators(tx.actor())?;
        let message = inbox::message(tx.db(), id)?.ok_or_else(|| no_such("trigger to replay"))?;
        self.receive(tx, &message, Some(id))
    }

    /// Takes a trigger off the list of those that need attention.
    pub fn dismiss_trigger(&self, tx: &mut Tx<'_>, id: i64, reason: &str) -> Result {
        access::only_operators(tx.actor())?;
        tx.touch(TOPIC);
        let note = format!("Dismissed by {}: {}", tx.actor().name, reason.trim());
        inbox::dismiss(tx.db(), id, &note)?
            .then_some(())
            .ok_or_else(|| conflict("Someone has already dealt with this trigger."))
    }

    fn receive(&self, tx: &mut Tx<'_>, message: &[u8], replacing: Option<i64>) -> Result {
        let trigger = Trigger::read(message).map_err(conflict)?;
        let parent =
            Id::parse(&trigger.parent_application_id).map(|id| applications::get(tx.db(), id)).transpose()?.flatten();
        let unknown = || conflict(format!("There is no journey with the id {:.100}.", trigger.parent_application_id));
        let mut work = self.work(tx, parent.ok_or_else(unknown)?)?;
        let service = work.service()?;
        let stage = service.plan.journey.as_ref().ok_or_else(unknown)?.stage(&trigger.child_service_code);
        let receipt = work.take(trigger, stage, replacing)?;
        let kept = matches!(receipt.result, TriggerResult::NoMatch | TriggerResult::Stale).then_some(message);
        inbox::put(work.tx.db(), replacing, work.now(), &receipt, kept)?;
        work.tx.touch(TOPIC);
        if receipt.result == TriggerResult::Applied { work.save().map(drop) } else { Ok(()) }
    }
}

impl Work<'_, '_> {
    fn take(&mut self, trigger: Trigger, stage: Option<&Stage>, replacing: Option<i64>) -> Result<Receipt> {
        let (code, state) = (&trigger.child_service_code, &trigger.child_state);
        let receipt = |result, reason: String| Receipt::of(Some(&trigger), result, reason);
        if inbox::has(self.tx.db(), &receipt(TriggerResult::Duplicate, String::new()), replacing)? {
            return self.pass_over(receipt(TriggerResult::Duplicate, "It had already arrived.".into()));
        }
        let sender = self.sender_of(&trigger)?;
        if let Some((child, stage)) = sender.as_ref().zip(stage).filter(|(_, stage)| stage.remote.is_some()) {
            self.follow_remote(child.id, stage, &trigger)?;
        }
        let Some((stage, mapped)) = stage.and_then(|stage| Some((stage, stage.trigger(state)?))) else {
            return Ok(receipt(TriggerResult::NoMatch, format!("No trigger maps {state} of {code}.")));
        };
        let outcome = if stage.counts_as_approved(mapped) { Outcome::Approved } else { Outcome::Rejected };
        let is_current =
            self.service()?.stage_in(&self.application.state.code).is_some_and(|current| current.code == *code);
        let (reason, alert) = match sender.map(|child| child.outcome) {
            Some(None) if is_current => {
                let applied = receipt(
                    TriggerResult::Applied,
                    format!("It moved the journey by {}.", if mapped.approves { APPROVE } else { REJECT }),
                );
                return self.apply(trigger, stage, mapped.approves, outcome).map(|()| applied);
            }
            Some(Some(Outcome::SetAside)) => ("An operator had set this application aside.", false),
            Some(Some(earlier)) if earlier != outcome => {
                ("Its stage had already closed, with the opposite outcome.", true)
            }
            Some(_) => ("Its stage had already closed.", false),
            None => ("It is not from the application that this journey waits for.", true),
        };
        self.pass_over(Receipt { alert, ..receipt(TriggerResult::Stale, reason.into()) })
    }

    fn pass_over(&mut self, receipt: Receipt) -> Result<Receipt> {
        let (service, state) =
            (receipt.service.clone().unwrap_or_default(), receipt.state.as_deref().unwrap_or_default());
        let text = format!("Ignored {} from {service}", in_words(state));
        self.record(
            self.entry(What::Heard { service, is_applied: false }, text).because(Some(receipt.reason.clone())),
        )?;
        Ok(receipt)
    }

    fn apply(&mut self, trigger: Trigger, stage: &Stage, approves: bool, outcome: Outcome) -> Result {
        let (event, state) = (if approves { APPROVE } else { REJECT }, trigger.child_state.clone());
        let changes = merge::merge(&mut self.application.parts, &mut self.application.origins, trigger);
        let verdict = if outcome == Outcome::Approved { "approved" } else { "rejected" };
        let heard = self.entry(
            What::Heard { service: stage.code.clone(), is_applied: true },
            format!("{} was {verdict}", stage.name),
        );
        self.record(heard.with(json!({ "childState": state, "parentEvent": event, "merged": changes })))?;
        self.application.close_stage(outcome);
        let refusal = (outcome == Outcome::Rejected).then_some(CHILD_REJECTED);
        self.send(event, None, Variables::from([(answer_variable(CHILD_OUTCOME).into(), refusal.into())]))
    }

    /// Another system may know its application only by an id of its own. The first that it gives is bound to the stand-in.
    fn sender_of(&self, trigger: &Trigger) -> Result<Option<Child>> {
        let of_service =
            || self.application.children.iter().filter(|child| child.service_code == trigger.child_service_code);
        let named = Id::parse(&trigger.child_application_id);
        if let Some(child) = of_service().find(|child| Some(child.id) == named) {
            return Ok(Some(child.clone()));
        }
        for child in of_service() {
            match applications::get(self.tx.db(), child.id)?.map(|stand_in| stand_in.runs) {
                Some(Runs::Elsewhere { id: Some(id), .. }) if id == trigger.child_application_id => {
                    return Ok(Some(child.clone()));
                }
                Some(Runs::Elsewhere { id: None, .. }) if child.outcome.is_none() => return Ok(Some(child.clone())),
                _ => {}
            }
        }
        Ok(None)
    }

    /// A stand-in shows what its system last said, until a mapped state ends it.
    fn follow_remote(&mut self, id: Id, stage: &Stage, trigger: &Trigger) -> Result {
        let mut child = self.relative(id)?;
        let (record, mapped) = (&mut child.application, stage.trigger(&trigger.child_state));
        let Runs::Elsewhere { id: remote_id, source, .. } = &mut record.runs else { return Ok(()) };
        if record.ended_at.is_some() || (mapped.is_none() && trigger.sequence < record.sequence) {
            return Ok(());
        }
        if Id::parse(&trigger.child_application_id) != Some(id) {
            *remote_id = Some(trigger.child_application_id.clone());
        }
        record.moving = Some(Move { event: "REPORT".to_owned(), by: source.clone(), why: None });
        trigger.form_model.iter().for_each(|form| record.parts.form_model = form.clone());
        trigger.certificates.iter().for_each(|list| record.parts.certificates = list.clone());
        let color =
            mapped.map_or(
                Color::Yellow,
                |mapped| if stage.counts_as_approved(mapped) { Color::Success } else { Color::Danger },
            );
        let (code, since) = (trigger.child_state.clone(), child.now());
        child.stand(Standing { name: in_words(&code), code, color, waits_for: WaitsFor::System, since }, None)?;
        child.application.sequence = trigger.sequence;
        if mapped.is_some() {
            child.end()?;
        }
        child.save().map(drop)
    }

    /// An operator's word for what another system has decided.
    pub fn set_child_state(&mut self, state: &str, why: String) -> Result {
        let stage = self.current_stage()?;
        let child = self.application.active_child().filter(|_| stage.remote.is_some()).map(|child| child.id);
        let child =
            child.ok_or_else(|| conflict(format!("{} runs in Laneway, so its officers decide it.", stage.name)))?;
        if stage.trigger(state).is_none() {
            return Err(invalid("childState", format!("No trigger maps '{state:.100}' of {}.", stage.code)));
        }
        self.record(
            self.entry(What::Repair, format!("Entered {} for {}", in_words(state), stage.name)).because(Some(why)),
        )?;
        let trigger = json!({
            "version": message::VERSION,
            "parentApplicationId": self.application.id.to_string(),
            "childApplicationId": child.to_string(),
            "childServiceCode": stage.code,
            "childState": state,
            // No system's own count comes near this, so its later messages are not taken for duplicates.
            "sequence": u32::MAX,
        });
        self.journeys.receive_afterwards(
            self.tx,
            serde_json::to_vec(&trigger).map_err(|cause| Error::Internal(cause.to_string()))?,
            None,
        );
        Ok(())
    }

    /// Tries again the active child's triggers that matched nothing, in the order in which the child sent them.
    pub fn replay_unmatched(&mut self) -> Result {
        let Some(code) = self.application.active_child().map(|child| child.service_code.clone()) else { return Ok(()) };
        for (id, message) in inbox::unmatched(self.tx.db(), self.application.id, &code)? {
            self.journeys.receive_afterwards(self.tx, message, Some(id));
        }
        Ok(())
    }
}
