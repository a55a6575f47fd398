//! The life of one visit to an activity, in Camunda's order.

use laneway_bpmn::{Kind, NodeIndex};
use laneway_expression::Expression;

use super::agenda::Step;
use super::{Cancellation, Place, Session};
use crate::error::Result;
use crate::{Ending, Error, Event, Id, JobAction, Stage};

impl Session<'_> {
    pub(super) fn take(&mut self, id: Id, source: NodeIndex, flow: usize) -> Result {
        let place = self.place(id)?;
        let flow = place.process()[source].outgoing.get(flow).ok_or(Error::Gone)?;
        self.record(id, Event::FlowTaken { flow: flow.id.clone() });
        self.notify(id, &flow.listeners)?;
        self.arrive(id)
    }

    pub(super) fn arrive(&mut self, id: Id) -> Result {
        let place = self.place(id)?;
        if place.async_before {
            self.add_job(id, &place, JobAction::Begin, self.context.now)
        } else {
            self.begin(id, &place)
        }
    }

    pub(super) fn begin(&mut self, id: Id, place: &Place) -> Result {
        let token = self.execution(id)?;
        self.record(
            id,
            Event::ActivityStarted { serial: id.serial, parent: token.parent(), activity: place.id.clone() },
        );
        self.open(id, place)?;
        let listens = !self.execution(id)?.subscriptions.is_empty() && !self.instance(id)?.inbox.is_empty();
        self.behave(id, place)?;
        if listens {
            // Planned last, a stored message interrupts a subprocess before its first step.
            self.plan(id.instance(), Step::DeliverStored);
        }
        Ok(())
    }

    fn behave(&mut self, id: Id, place: &Place) -> Result {
        match &place.kind {
            Kind::Scope | Kind::EventSubprocess => self.enter(id, place, place.initial.ok_or(Error::Gone)?),
            Kind::Loop(settings) => self.begin_loop(id, place, settings),
            Kind::Start | Kind::Boundary | Kind::Pass | Kind::ExclusiveGateway => self.leave(id),
            Kind::Wait | Kind::EventGateway => Ok(()),
            Kind::Evaluate { expression, result: None } => self.perform(id, expression).and_then(|()| self.leave(id)),
            Kind::Evaluate { expression, result: Some(name) } => {
                let value = self.evaluate(id, expression)?;
                self.set(id, name.clone(), value)?;
                self.leave(id)
            }
            Kind::External(topic) => {
                self.add_job(id, place, JobAction::Call { topic: topic.clone(), attempts: 0 }, self.context.now)
            }
            Kind::UserTask(settings) => self.create_task(id, settings),
            Kind::Call(call) => self.call(id, place, call),
            Kind::ThrowError { code, message } => {
                let message = message.as_ref().map(|message| self.evaluate(id, message)).transpose()?;
                self.throw(id, code, message.into())
            }
            Kind::Terminate => {
                for sibling in self.children(self.parent(id)?)?.into_iter().filter(|sibling| *sibling != id) {
                    self.cancel(sibling, &Cancellation::default())?;
                }
                self.leave(id)
            }
            Kind::ParallelGateway | Kind::InclusiveGateway => self.try_join(id, place),
        }
    }

    /// Everything that precedes an activity's own behaviour.
    pub(super) fn open(&mut self, id: Id, place: &Place) -> Result {
        self.execution_mut(id)?.stage = Stage::Active;
        self.map_inputs(id, place)?;
        self.subscribe(id, place)?;
        self.notify(id, &place.start_listeners)?;
        // A listener may have completed or interrupted the activity already.
        if self.execution(id)?.stage == Stage::Active { Ok(()) } else { Err(Error::Gone) }
    }

    /// Starts a token at `node`, inside `scope`.
    pub(super) fn enter(&mut self, scope: Id, place: &Place, node: NodeIndex) -> Result {
        let token = self.spawn(scope, &place.process()[node])?;
        self.plan(token, Step::Arrive);
        Ok(())
    }

    pub(super) fn leave(&mut self, id: Id) -> Result {
        if self.execution(id)?.stage != Stage::Active {
            return Ok(());
        }
        let place = self.place(id)?;
        let flows = self.choose_flows(id, &place)?;
        self.close(id, &place, None)?;
        if place.async_after {
            let flows = flows.iter().map(|flow| place.outgoing[*flow].id.clone()).collect();
            return self.add_job(id, &place, JobAction::Depart { flows }, self.context.now);
        }
        self.depart(id, &place, &flows)
    }

    /// Ends the activity, whether it completed or was cancelled. Its token stays where it is.
    pub(super) fn close(&mut self, id: Id, place: &Place, cancellation: Option<&Cancellation>) -> Result {
        let token = self.execution_mut(id)?;
        token.stage = Stage::Ending;
        token.subscriptions.clear();
        token.jobs.clear();
        if !cancellation.is_some_and(|cancellation| cancellation.skip_listeners) {
            self.notify(id, &place.end_listeners)?;
        }
        if !cancellation.is_some_and(|cancellation| cancellation.skip_mappings) {
            self.map_outputs(id, place)?;
        }
        self.execution_mut(id)?.stage = Stage::Departing;
        if id.serial != 0 {
            self.record(id, Event::ActivityEnded { serial: id.serial, cancelled: cancellation.is_some() });
        }
        Ok(())
    }

    /// Moves a token on from an activity that has ended.
    pub(super) fn depart(&mut self, id: Id, place: &Place, flows: &[usize]) -> Result {
        if id.serial == 0 {
            self.return_to_caller(id)?;
            return self.end_instance(id, Ending::Completed);
        }
        let scope = self.parent(id)?;
        let around = &place.process()[place.parent];
        if let Kind::Loop(settings) = &around.kind {
            return self.end_iteration(id, place, settings);
        }
        let left = self.remove(id)?;
        if flows.is_empty() || !around.inclusive_joins.is_empty() {
            self.plan(scope, Step::Settle);
        }
        // Every branch exists before the first one runs, so that joins and the scope wait for them all.
        let targets = flows.iter().map(|flow| self.spawn(scope, &place.process()[place.outgoing[*flow].target]));
        let tokens = targets.collect::<Result<Vec<_>>>()?;
        if let [token] = tokens[..]
            && !left.is_scope
        {
            self.execution_mut(token)?.variables = left.variables;
        }
        for (token, &flow) in tokens.into_iter().zip(flows).rev() {
            self.plan(token, Step::Take { source: place.index, flow });
        }
        Ok(())
    }

    pub(super) fn settle(&mut self, scope: Id) -> Result {
        if self.execution(scope)?.child_count() == 0 {
            self.plan(scope, Step::Leave);
            return Ok(());
        }
        self.recheck_joins(scope)
    }

    pub(super) fn end_instance(&mut self, id: Id, ending: Ending) -> Result {
        let process = self.execution_mut(id)?.activity.clone();
        self.record(id, Event::InstanceEnded { process, ending: ending.clone() });
        self.instance_mut(id)?.ended = Some(ending);
        Ok(())
    }

    fn notify(&mut self, id: Id, listeners: &[Expression]) -> Result {
        listeners.iter().try_for_each(|listener| self.perform(id, listener))
    }
}
