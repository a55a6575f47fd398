//! Waiting for events, and what happens when one occurs.

use laneway_bpmn::{Kind, Node, Trigger, schedule};

use super::agenda::Step;
use super::{Cancellation, Place, Session};
use crate::error::Result;
use crate::{Ending, Error, Id, JobAction, Stage, Subscription, Value};

impl Session<'_> {
    /// Makes the subscriptions and timers that the execution owns.
    pub(super) fn subscribe(&mut self, id: Id, place: &Place) -> Result {
        for event in place.catchers.iter().map(|event| &place.process()[*event]) {
            match &event.trigger {
                Some(Trigger::Message { name, .. }) => {
                    let message = self.evaluate(id, name)?.text();
                    self.execution_mut(id)?.subscriptions.push(Subscription { message, activity: event.id.clone() });
                }
                Some(Trigger::Timer(kind, value)) => {
                    let text = self.evaluate(id, value)?.text();
                    if let Some(due) = schedule::first(*kind, &text, self.context.now, self.context.zone)? {
                        let repeats = matches!(event.kind, Kind::Boundary | Kind::Start) && !event.interrupts;
                        self.add_job(id, event, JobAction::Timer { repeat: due.repeat.filter(|_| repeats) }, due.at)?;
                    }
                }
                Some(Trigger::Error { .. }) | None => {}
            }
        }
        Ok(())
    }

    /// Acts on an event that `owner` waited for.
    pub(super) fn trigger(&mut self, owner: Id, event: &Place) -> Result {
        let scope = self.parent(owner)?;
        match event.kind {
            Kind::Wait => {
                self.plan(owner, Step::Leave);
                Ok(())
            }
            Kind::Boundary => {
                if event.interrupts {
                    self.cancel(owner, &Cancellation::default())?;
                }
                self.enter(scope, event, event.index)
            }
            Kind::Start => {
                if event.interrupts {
                    self.cancel_children(owner, &Cancellation::default())?;
                    // The scope's own boundary events go on listening; its event subprocesses do not.
                    let stays = |activity: &str| {
                        event.process().find(activity).is_some_and(|node| !matches!(node.kind, Kind::Start))
                    };
                    let scope = self.execution_mut(owner)?;
                    scope.subscriptions.retain(|subscription| stays(&subscription.activity));
                    scope.jobs.retain(|job| stays(&job.activity));
                }
                self.enter(owner, event, event.parent)
            }
            _ => {
                let gateway = self.place(owner)?;
                let flow = gateway.outgoing.iter().position(|flow| flow.target == event.index).ok_or(Error::Gone)?;
                self.close(owner, &gateway, None)?;
                self.depart(owner, &gateway, &[flow])
            }
        }
    }

    /// Hands a BPMN error to the nearest handler, in this instance or a calling one. With none, the token just ends.
    pub(super) fn throw(&mut self, id: Id, code: &str, message: Value) -> Result {
        let mut ended_instances = Vec::new();
        let mut below = self.place(id)?;
        let mut at = id;
        let handler = loop {
            let place = self.place(at)?;
            if let Some(handler) = handler(&place, &below, code)
                .filter(|_| self.execution(at).is_ok_and(|scope| scope.stage == Stage::Active))
            {
                break self.place_named(at, &handler.id)?;
            }
            below = place;
            at = match (at.serial, self.instance(at)?.caller) {
                (0, None) => return self.leave(id),
                (0, Some(caller)) => {
                    self.require(caller)?;
                    ended_instances.push(at);
                    caller
                }
                _ => self.parent(at)?,
            };
        };
        self.close(id, &self.place(id)?, None)?;
        for instance in ended_instances {
            self.pass_outputs(instance)?;
            self.cancel_instance(instance, &Cancellation::default(), Ending::Interrupted)?;
        }
        if let Some(Trigger::Error { code_variable, message_variable, .. }) = &handler.trigger {
            for (name, value) in [(code_variable, code.into()), (message_variable, message)] {
                name.clone().map_or(Ok(()), |name| self.set(at, name, value))?;
            }
        }
        self.trigger(at, &handler)
    }
}

/// An event subprocess comes before a boundary event, and a handler with the code before one with none.
/// No event subprocess catches what was thrown inside it.
fn handler<'p>(scope: &'p Place, thrown_in: &Place, thrown: &str) -> Option<&'p Node> {
    let is_thrower = |event: &Node| {
        scope.process()[event.parent].id == thrown_in.id && matches!(thrown_in.kind, Kind::EventSubprocess)
    };
    let ranked =
        scope.catchers.iter().rev().map(|event| &scope.process()[*event]).filter_map(|event| match &event.trigger {
            Some(Trigger::Error { code, .. })
                if code.as_ref().is_none_or(|code| code == thrown) && !is_thrower(event) =>
            {
                Some(((matches!(event.kind, Kind::Start), code.is_some()), event))
            }
            _ => None,
        });
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, event)| event)
}
