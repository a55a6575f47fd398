//! Reading and writing variables through the scopes of the execution tree.

use std::sync::Arc;

use laneway_bpmn::Parameter;
use smol_str::SmolStr;

use super::{Place, Session};
use crate::error::Result;
use crate::{Error, Event, Id, Value, Variables};

const MAX_NAME_BYTES: usize = 255;
const MAX_PER_SCOPE: usize = 10_000;
const MAX_BYTES_PER_COMMAND: usize = 128 << 20;

impl Session<'_> {
    /// Sets and removes variables from an execution, or from the execution of a task.
    pub fn update_variables(&mut self, id: Id, set: Variables, remove: &[SmolStr]) -> Result {
        self.require(id)?;
        self.run(|session| {
            session.set_all(id, set)?;
            remove.iter().try_for_each(|name| session.unset(session.holder(id, name)?, name))
        })
    }

    pub(super) fn get(&self, id: Id, name: &str) -> Result<Option<&Value>> {
        Ok(self.instance(id)?.tree.ancestry(id.serial).find_map(|execution| execution.variables.get(name)))
    }

    /// The nearest execution that has the name, or else the instance.
    pub(super) fn holder(&self, id: Id, name: &str) -> Result<Id> {
        let mut ancestry = self.instance(id)?.tree.ancestry(id.serial);
        Ok(id.with_serial(
            ancestry.find(|execution| execution.variables.contains_key(name)).map_or(0, |holder| holder.serial),
        ))
    }

    /// The execution that Camunda's "local" methods address.
    pub(super) fn local(&self, id: Id) -> Result<Id> {
        Ok(self.instance(id)?.reported_execution(id.serial))
    }

    pub(super) fn set(&mut self, id: Id, name: SmolStr, value: Value) -> Result {
        self.set_here(self.holder(id, &name)?, name, value)
    }

    pub(super) fn set_all(&mut self, id: Id, variables: Variables) -> Result {
        variables.into_iter().try_for_each(|(name, value)| self.set(id, name, value))
    }

    pub(super) fn set_here(&mut self, id: Id, name: SmolStr, value: Value) -> Result {
        let held = &self.execution(id)?.variables;
        let old = held.get(&name);
        if old == Some(&value) {
            return Ok(());
        }
        self.admit(&name, &value, held.len() - usize::from(old.is_some()))?;
        self.execution_mut(id)?.variables.insert(name.clone(), value.clone());
        self.record(id, Event::VariableSet { serial: id.serial, name, value });
        Ok(())
    }

    pub(super) fn unset(&mut self, id: Id, name: &str) -> Result {
        if let Some((name, _)) = self.execution_mut(id)?.variables.remove_entry(name) {
            self.record(id, Event::VariableRemoved { serial: id.serial, name });
        }
        Ok(())
    }

    /// Checks the limits for a variable that is to stand beside `others` more.
    pub(super) fn admit(&mut self, name: &str, value: &Value, others: usize) -> Result {
        let weight = value.weight(Value::MAX_BYTES);
        self.written += weight.unwrap_or(0);
        let fault = if name.is_empty() || name.len() > MAX_NAME_BYTES {
            format!("a name must have 1 to {MAX_NAME_BYTES} bytes")
        } else if weight.is_none() {
            format!("a value may hold 16 MiB, nested {} deep", Value::MAX_DEPTH)
        } else if others >= MAX_PER_SCOPE {
            format!("a scope may hold {MAX_PER_SCOPE} variables")
        } else if self.written > MAX_BYTES_PER_COMMAND {
            "one command may write 128 MiB of variables".into()
        } else {
            return Ok(());
        };
        Err(Error::Invalid(format!("Cannot set the variable '{name:.80}': {fault}")))
    }

    /// Inputs read the surrounding scope, so none of them is stored until all are evaluated.
    pub(super) fn map_inputs(&mut self, id: Id, place: &Place) -> Result {
        let values = place.inputs.iter().map(|(name, input)| Ok((name.clone(), self.parameter(id, input)?)));
        values.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(|(name, value)| self.set_here(id, name, value))
    }

    pub(super) fn map_outputs(&mut self, id: Id, place: &Place) -> Result {
        for (name, output) in &place.outputs {
            let value = self.parameter(id, output)?;
            self.set(self.parent(id)?, name.clone(), value)?;
        }
        Ok(())
    }

    fn parameter(&mut self, id: Id, parameter: &Parameter) -> Result<Value> {
        Ok(match parameter {
            Parameter::Null => Value::NULL,
            Parameter::Expression(expression) => self.evaluate(id, expression)?,
            Parameter::List(items) => {
                Value::list(items.iter().map(|item| self.parameter(id, item)).collect::<Result<Vec<_>>>()?)
            }
            Parameter::Map(entries) => {
                let entries =
                    entries.iter().map(|(key, item)| Ok((self.evaluate(id, key)?.text(), self.parameter(id, item)?)));
                Value::Map(Arc::new(entries.collect::<Result<_>>()?))
            }
        })
    }
}
