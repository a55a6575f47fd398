//! Call activities: a separate instance, started and finished inside the caller's commands.

use laneway_bpmn::{Binding, Call, Kind, Mapping, Source};

use super::agenda::Step;
use super::multi_instance::is_loop_counter;
use super::{Place, Session, Start};
use crate::error::Result;
use crate::{Error, Id, Variables, Version};

impl Session<'_> {
    pub(super) fn call(&mut self, id: Id, place: &Place, call: &Call) -> Result {
        let key = self.evaluate(id, &call.key)?.text();
        let version = match &call.binding {
            Binding::Latest => Version::Latest,
            Binding::Deployment => Version::InDeployment(place.definition.deployment),
            Binding::Version(number) => {
                let number = self.evaluate(id, number)?.text();
                Version::Number(
                    number.parse().map_err(|_| Error::Model(format!("'{number}' is not a version number")))?,
                )
            }
        };
        let definition = self.port.find_definition(&key, version)?;
        let definition = definition.ok_or_else(|| Error::Model(format!("no processes deployed with key '{key}'")))?;
        let mut variables = Variables::new();
        for input in &call.inputs {
            variables.extend(self.read_mapping(id, input, input.local)?);
        }
        let business_key = self.evaluate_text(id, call.business_key.as_ref())?;
        self.create_instance(definition, None, Some(id), Start { variables, business_key, case: None }).map(drop)
    }

    /// Lets the caller of a completed instance go on.
    pub(super) fn return_to_caller(&mut self, called: Id) -> Result {
        if let Some(caller) = self.pass_outputs(called)? {
            self.plan(caller, Step::Leave);
        }
        Ok(())
    }

    /// Copies the `camunda:out` values to the call activity that waits for this instance, and returns it.
    pub(super) fn pass_outputs(&mut self, called: Id) -> Result<Option<Id>> {
        let Some(caller) = self.instance(called)?.caller else { return Ok(None) };
        self.require(caller)?;
        self.execution_mut(caller)?.called = None;
        let place = self.place(caller)?;
        let Kind::Call(call) = &place.kind else { return Ok(None) };
        for output in &call.outputs {
            for (name, value) in self.read_mapping(called, output, false)? {
                match output.local {
                    _ if is_loop_counter(&name) => {}
                    true => self.set_here(caller, name, value)?,
                    false => self.set(caller, name, value)?,
                }
            }
        }
        Ok(Some(caller))
    }

    fn read_mapping(&mut self, from: Id, mapping: &Mapping, only_local: bool) -> Result<Variables> {
        Ok(match &mapping.source {
            Source::All if only_local => self.execution(from)?.variables.clone(),
            Source::All => self.instance(from)?.visible_variables(from.serial),
            Source::Variable { name, target } => {
                let value = if only_local { self.execution(from)?.variables.get(name) } else { self.get(from, name)? };
                [(target.clone(), value.cloned().into())].into()
            }
            Source::Expression { expression, target } => [(target.clone(), self.evaluate(from, expression)?)].into(),
        })
    }
}
