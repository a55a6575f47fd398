//! Interrupting activities and instances.

use super::Session;
use super::agenda::{Step, unless_gone};
use crate::error::Result;
use crate::{Ending, Event, Id, Stage};

#[derive(Clone, Debug, Default)]
pub struct Cancellation {
    pub skip_listeners: bool,
    pub skip_mappings: bool,
    pub reason: Option<String>,
}

impl Session<'_> {
    /// Ends an instance and those that it called. A caller loses its call activity, and ends if that was all it had.
    pub fn delete_instance(&mut self, id: Id, how: &Cancellation) -> Result {
        self.require(id)?;
        self.run(|session| {
            let mut doomed = id.instance();
            loop {
                if doomed.serial == 0 {
                    let caller = session.instance(doomed)?.caller;
                    session.cancel_instance(doomed, how, Ending::Deleted { reason: how.reason.clone() })?;
                    let Some(caller) = caller else { return Ok(()) };
                    session.require(caller)?;
                    doomed = caller;
                }
                let scope = session.parent(doomed)?;
                if session.execution(scope)?.child_count() > 1 {
                    session.plan(scope, Step::Settle);
                    return session.cancel(doomed, how);
                }
                doomed = scope;
            }
        })
    }

    /// Ends an activity with everything inside it, innermost first, and removes its token.
    pub(super) fn cancel(&mut self, id: Id, how: &Cancellation) -> Result {
        unless_gone(self.interrupt(id, how).and_then(|()| self.remove(id).map(drop)))
    }

    pub(super) fn cancel_children(&mut self, id: Id, how: &Cancellation) -> Result {
        // A listener of one child may start another.
        while self.execution(id)?.child_count() > 0 {
            self.children(id)?.into_iter().try_for_each(|child| self.cancel(child, how))?;
        }
        Ok(())
    }

    pub(super) fn cancel_instance(&mut self, id: Id, how: &Cancellation, ending: Ending) -> Result {
        unless_gone(self.interrupt(id, how).and_then(|()| self.end_instance(id, ending)))
    }

    fn interrupt(&mut self, id: Id, how: &Cancellation) -> Result {
        self.count_step()?;
        // From here on, nothing that a listener does can move this token or reach it with a message.
        let token = self.execution_mut(id)?;
        let stage = std::mem::replace(&mut token.stage, Stage::Departing);
        token.subscriptions.clear();
        if let Some(called) = token.called.take()
            && self.running(called)?.is_some()
        {
            self.cancel_instance(called, how, Ending::Interrupted)?;
        }
        self.cancel_children(id, how)?;
        match stage {
            Stage::Active => self.close(id, &self.place(id)?, Some(how))?,
            Stage::Ending if id.serial != 0 => {
                self.record(id, Event::ActivityEnded { serial: id.serial, cancelled: true })
            }
            _ => {}
        }
        self.delete_task(id, how)
    }
}
