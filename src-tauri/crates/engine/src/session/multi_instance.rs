//! Multi-instance activities, parallel and sequential.

use laneway_bpmn::{Iterations, MultiInstance};
use smol_str::SmolStr;

use super::agenda::Step;
use super::{Cancellation, Place, Session};
use crate::error::Result;
use crate::{Error, Id, Value};

const MAX_ITERATIONS: usize = 100_000;

const TOTAL: SmolStr = SmolStr::new_static("nrOfInstances");
const ACTIVE: SmolStr = SmolStr::new_static("nrOfActiveInstances");
const COMPLETED: SmolStr = SmolStr::new_static("nrOfCompletedInstances");
const POSITION: SmolStr = SmolStr::new_static("loopCounter");

pub(super) fn is_loop_counter(name: &str) -> bool {
    [TOTAL, ACTIVE, COMPLETED].iter().any(|counter| counter == name)
}

impl Session<'_> {
    pub(super) fn begin_loop(&mut self, body: Id, place: &Place, settings: &MultiInstance) -> Result {
        let (total, items) = self.iterations(body, settings)?;
        if total == 0 {
            return self.leave(body);
        }
        let active = if settings.sequential { 1 } else { total };
        for (name, count) in [(TOTAL, total), (COMPLETED, 0), (ACTIVE, active)] {
            self.set_here(body, name, Value::whole(count as i64))?;
        }
        let tokens = (0..active).map(|position| self.add_iteration(body, place, settings, position, &items));
        for token in tokens.collect::<Result<Vec<_>>>()?.into_iter().rev() {
            self.plan(token, Step::Arrive);
        }
        Ok(())
    }

    pub(super) fn end_iteration(&mut self, id: Id, place: &Place, settings: &MultiInstance) -> Result {
        let body = self.parent(id)?;
        let completed = self.counter(body, &COMPLETED)? + 1;
        self.set_here(body, COMPLETED, Value::whole(completed))?;
        if !settings.sequential {
            self.set_here(body, ACTIVE, Value::whole(self.counter(body, &ACTIVE)? - 1))?;
        }
        let is_enough = settings.completion.as_ref().map_or(Ok(false), |condition| self.holds(id, condition))?;
        self.remove(id)?;
        if is_enough {
            self.cancel_children(body, &Cancellation::default())?;
        } else if settings.sequential && completed < self.counter(body, &TOTAL)? {
            let (_, items) = self.iterations(body, settings)?;
            let token = self.add_iteration(body, place, settings, completed as usize, &items)?;
            self.plan(token, Step::Arrive);
            return Ok(());
        }
        self.plan(body, Step::Settle);
        Ok(())
    }

    fn add_iteration(
        &mut self,
        body: Id,
        place: &Place,
        settings: &MultiInstance,
        position: usize,
        items: &Value,
    ) -> Result<Id> {
        let token = self.spawn(body, &place.process()[settings.inner])?;
        self.set_here(token, POSITION, Value::whole(position as i64))?;
        if let (Some(name), Value::List(items)) = (&settings.element, items) {
            self.set_here(token, name.clone(), items.get(position).cloned().into())?;
        }
        Ok(token)
    }

    /// How many iterations there are, and the list of their elements if there is one.
    fn iterations(&mut self, body: Id, settings: &MultiInstance) -> Result<(usize, Value)> {
        let (source, value) = match &settings.source {
            Iterations::Count(count) | Iterations::Collection(count) => (count.source(), self.evaluate(body, count)?),
            Iterations::Variable(name) => (name.as_str(), self.get(body, name)?.cloned().into()),
        };
        let value =
            if matches!(value, Value::Json(_) | Value::Object(_)) { Value::from_json(&value.to_json()) } else { value };
        let (total, expected) = match (&settings.source, &value) {
            (Iterations::Count(_), Value::Double(count)) => (Some(*count as usize), "a number"),
            (Iterations::Count(_), count) => (count.text().parse().ok(), "a number of zero or more"),
            (_, Value::List(items)) => (Some(items.len()), "a collection"),
            _ => (None, "a collection"),
        };
        match total {
            Some(total @ ..=MAX_ITERATIONS) => Ok((total, value)),
            Some(total) => {
                Err(Error::Model(format!("'{source}' asks for {total} iterations; the limit is {MAX_ITERATIONS}")))
            }
            None => Err(Error::Model(format!("'{source}' didn't resolve to {expected}"))),
        }
    }

    fn counter(&self, body: Id, name: &str) -> Result<i64> {
        let count = self.execution(body)?.variables.get(name).and_then(Value::as_whole);
        count
            .filter(|count| (0..i64::from(i32::MAX)).contains(count))
            .ok_or_else(|| Error::Model(format!("'{name}' is no longer a count")))
    }
}
