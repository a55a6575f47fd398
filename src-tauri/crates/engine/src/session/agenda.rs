//! Runs steps depth first, as Camunda does. A nested command runs its own steps to the end before it returns.

use laneway_bpmn::NodeIndex;

use super::Session;
use crate::error::Result;
use crate::{Error, Id};

const MAX_STEPS: u32 = 500_000;
const MAX_NESTING: u32 = 32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// Runs the listeners of the flow that the token travels, then arrives.
    Take {
        source: NodeIndex,
        flow: usize,
    },
    Arrive,
    Leave,
    /// Looks again at a scope whose tokens have changed: it may be complete, or a join may be free.
    Settle,
    /// Offers the instance's stored messages to the steps that now listen.
    DeliverStored,
}

#[derive(Default)]
pub(super) struct Agenda {
    steps: Vec<(Id, Step)>,
    taken: u32,
    nesting: u32,
    failure: Option<Error>,
}

impl Agenda {
    pub(super) fn check_sound(&self) -> Result {
        self.failure.clone().map_or(Ok(()), Err)
    }
}

/// Treats the loss of a token as the end of its work.
pub(super) fn unless_gone(result: Result) -> Result {
    result.or_else(|error| if error == Error::Gone { Ok(()) } else { Err(error) })
}

impl Session<'_> {
    /// The step planned last runs first.
    pub(super) fn plan(&mut self, id: Id, step: Step) {
        self.agenda.steps.push((id, step));
    }

    /// Makes a change, and runs everything that follows from it until every token waits.
    pub(super) fn run(&mut self, change: impl FnOnce(&mut Self) -> Result) -> Result {
        let floor = self.agenda.steps.len();
        self.agenda.nesting += 1;
        let result = if self.agenda.nesting > MAX_NESTING {
            Err(Error::Model(format!("Commands inside the model are nested more than {MAX_NESTING} deep")))
        } else {
            unless_gone(change(self)).and_then(|()| self.run_down_to(floor))
        };
        self.agenda.nesting -= 1;
        result.inspect_err(|error| self.agenda.failure = Some(error.clone()))
    }

    fn run_down_to(&mut self, floor: usize) -> Result {
        while self.agenda.steps.len() > floor
            && let Some((id, step)) = self.agenda.steps.pop()
        {
            self.count_step()?;
            unless_gone(match step {
                Step::Take { source, flow } => self.take(id, source, flow),
                Step::Arrive => self.arrive(id),
                Step::Leave => self.leave(id),
                Step::Settle => self.settle(id),
                Step::DeliverStored => self.deliver_stored(id),
            })?;
        }
        Ok(())
    }

    pub(super) fn count_step(&mut self) -> Result {
        self.agenda.taken += 1;
        if self.agenda.taken > MAX_STEPS || self.port.is_overdue() {
            let steps = self.agenda.taken;
            return Err(Error::Model(format!(
                "The model was stopped after {steps} steps without reaching a wait state"
            )));
        }
        Ok(())
    }
}
