//! Which of a journey's children a trigger is from.

use laneway_casework::refusal::{Result, conflict, no_such};
use laneway_engine::Id;

use super::Trigger;
use crate::application::{Application, Child, Outcome, Runs, Work};
use crate::store::applications;

pub enum Sender {
    /// Its own record bears the trigger out.
    Local(Child),
    StandIn(Child),
    /// Either a stand-in that was set aside, or the one that replaced it.
    Ambiguous,
    Unknown,
}

impl Work<'_, '_> {
    /// Another system may know its application only by an id of its own. The first that it gives is bound to the
    /// stand-in, if only one can be meant. A trigger that a local child cannot have sent is an error.
    pub(super) fn sender_of(&self, trigger: &Trigger) -> Result<Sender> {
        let (named, mut unbound) = (Id::parse(&trigger.child_application_id), Vec::new());
        for child in self.application.children.iter().filter(|it| it.service_code == trigger.child_service_code) {
            let record = applications::get(self.tx.db(), child.id)?.ok_or_else(|| no_such("application"))?;
            let is_named = Some(child.id) == named;
            match &record.runs {
                Runs::Here { .. } if is_named => return vouch(&record, trigger).map(|()| Sender::Local(child.clone())),
                Runs::Elsewhere { id, .. } if is_named || id.as_ref() == Some(&trigger.child_application_id) => {
                    return Ok(Sender::StandIn(child.clone()));
                }
                Runs::Elsewhere { id: None, .. } => unbound.push(child),
                _ => {}
            }
        }
        Ok(match unbound.iter().find(|child| child.outcome.is_none()) {
            Some(_) if unbound.iter().any(|child| child.outcome == Some(Outcome::SetAside)) => Sender::Ambiguous,
            Some(active) => Sender::StandIn((*active).clone()),
            None => Sender::Unknown,
        })
    }
}

/// The child may have moved on while its trigger travelled.
fn vouch(child: &Application, Trigger { child_state: state, sequence, .. }: &Trigger) -> Result {
    let is_latest = *sequence == child.sequence && *state == child.state.code;
    if is_latest || ((1..child.sequence).contains(sequence) && child.visited.contains(state)) {
        return Ok(());
    }
    Err(conflict(format!("{} runs in Laneway, and its record has no move {sequence} to {state}.", child.number)))
}
