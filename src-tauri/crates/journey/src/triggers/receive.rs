//! A journey's inbox. Every trigger gets a recorded result, and only the active child's first match moves the journey.

use laneway_casework::refusal::{Result, conflict, invalid, no_such};
use laneway_engine::{Id, Variables};
use laneway_runtime::Tx;
use serde_json::json;

use super::message::MAX_BYTES;
use super::sender::Sender;
use super::{Trigger, merge};
use crate::application::{Outcome, What, Work};
use crate::mapping::{CHILD_OUTCOME, CHILD_REJECTED, Stage};
use crate::service::answer_variable;
use crate::service::workflow::{APPROVE, REJECT, in_words};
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
        let kept = (receipt.alert || matches!(receipt.result, TriggerResult::NoMatch | TriggerResult::Stale))
            .then_some(message);
        inbox::put(work.tx.db(), replacing, work.now(), &receipt, kept)?;
        work.tx.touch(TOPIC);
        if receipt.result == TriggerResult::Applied { work.save().map(drop) } else { Ok(()) }
    }
}

impl Work<'_, '_> {
    fn take(&mut self, mut trigger: Trigger, stage: Option<&Stage>, replacing: Option<i64>) -> Result<Receipt> {
        let (code, state) = (trigger.child_service_code.clone(), trigger.child_state.clone());
        let blank = Receipt::of(Some(&trigger), TriggerResult::NoMatch, String::new());
        let earlier = inbox::states_before(self.tx.db(), &blank, replacing)?;
        let receipt = |result, reason: String, alert| Receipt { result, reason, alert, ..blank };
        if earlier.contains(&state) {
            return self.pass_over(receipt(TriggerResult::Duplicate, "It had already arrived.".into(), false));
        }
        let (sender, mapped) = (self.sender_of(&trigger)?, stage.and_then(|stage| stage.trigger(&state)));
        // A local child's own record has borne its outcome out, whatever came under its number before.
        if let Some(other) = earlier.first().filter(|_| mapped.is_none() || !matches!(sender, Sender::Local(_))) {
            let reason = format!("A trigger with the same sequence had already arrived, but with the state {other}.");
            return self.pass_over(receipt(TriggerResult::Duplicate, reason, true));
        }
        let child = match sender {
            Sender::Local(child) => Some(child),
            Sender::StandIn(child) => {
                stage.map_or(Ok(()), |stage| self.follow_remote(child.id, stage, &mut trigger))?;
                Some(child)
            }
            Sender::Ambiguous => {
                let reason = "It may be from the application that was withdrawn, or from the one that replaced it. \
                    Ask the other system, and enter the outcome by hand.";
                return self.pass_over(receipt(TriggerResult::Stale, reason.into(), true));
            }
            Sender::Unknown => None,
        };
        let Some((stage, mapped)) = stage.zip(mapped) else {
            return Ok(receipt(TriggerResult::NoMatch, format!("No trigger maps {state} of {code}."), false));
        };
        let outcome = if stage.counts_as_approved(mapped) { Outcome::Approved } else { Outcome::Rejected };
        let is_current =
            self.service()?.stage_in(&self.application.state.code).is_some_and(|current| current.code == code);
        let (reason, alert) = match child.map(|child| child.outcome) {
            Some(None) if is_current => {
                let reason = format!("It moved the journey by {}.", if mapped.approves { APPROVE } else { REJECT });
                self.apply(trigger, stage, mapped.approves, outcome)?;
                return Ok(receipt(TriggerResult::Applied, reason, false));
            }
            Some(Some(Outcome::SetAside)) if outcome == Outcome::Approved => {
                ("An operator had set this application aside, and it has been approved all the same.", true)
            }
            Some(Some(Outcome::SetAside)) => ("An operator had set this application aside.", false),
            Some(Some(earlier)) if earlier != outcome => {
                ("Its stage had already closed, with the opposite outcome.", true)
            }
            Some(_) => ("Its stage had already closed.", false),
            None => ("It is not from the application that this journey waits for.", true),
        };
        self.pass_over(receipt(TriggerResult::Stale, reason.into(), alert))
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
        self.drop_request()?;
        self.application.close_stage(outcome);
        let refusal = (outcome == Outcome::Rejected).then_some(CHILD_REJECTED);
        self.send(event, None, Variables::from([(answer_variable(CHILD_OUTCOME).into(), refusal.into())]))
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
