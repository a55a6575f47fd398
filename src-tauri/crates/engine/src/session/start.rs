//! Starting instances.

use std::sync::Arc;

use laneway_bpmn::{NodeIndex, Process};
use smol_str::SmolStr;

use super::agenda::unless_gone;
use super::{Loaded, Session};
use crate::error::Result;
use crate::{CaseId, Definition, Error, Event, Execution, Id, Instance, Tree, Variables, Version};

const MAX_CALL_DEPTH: u32 = 100;

#[derive(Clone, Debug, Default)]
pub struct Start {
    pub variables: Variables,
    pub business_key: Option<SmolStr>,
    /// The case that the instance belongs to. With none, it is a case by itself.
    pub case: Option<CaseId>,
}

impl Session<'_> {
    /// Starts the latest version of a process.
    pub fn start(&mut self, process: &str, start: Start) -> Result<Id> {
        let definition = self.port.find_definition(process, Version::Latest)?;
        let missing = || Error::Missing(format!("No matching process definition with key: {process} and no tenant-id"));
        self.start_at(definition.ok_or_else(missing)?, None, start)
    }

    /// Starts one version of a process, at the start event with the given id or else at its ordinary one.
    pub fn start_definition(&mut self, definition: i64, event: Option<&str>, start: Start) -> Result<Id> {
        let missing = || Error::Missing("The process definition is no longer deployed".into());
        let definition = self.port.definition(definition)?.ok_or_else(missing)?;
        let event = event.and_then(|event| definition.process.find(event)).map(|event| event.index);
        self.start_at(definition, event, start)
    }

    pub(super) fn start_at(
        &mut self,
        definition: Arc<Definition>,
        event: Option<NodeIndex>,
        start: Start,
    ) -> Result<Id> {
        let mut started = Err(Error::Gone);
        self.run(|session| session.create_instance(definition, event, None, start).map(|id| started = Ok(id)))?;
        started
    }

    pub(super) fn create_instance(
        &mut self,
        definition: Arc<Definition>,
        event: Option<NodeIndex>,
        caller: Option<Id>,
        Start { mut variables, business_key, case }: Start,
    ) -> Result<Id> {
        let process = definition.process.key().clone();
        let event = event.or(definition.process[Process::ROOT].initial);
        let event = event.ok_or_else(|| Error::Model(format!("Process '{process}' has no default start event")))?;
        let calling = caller.map(|caller| self.instance(caller)).transpose()?;
        let depth = calling.map_or(0, |calling| calling.depth + 1);
        if depth > MAX_CALL_DEPTH {
            return Err(Error::Model(format!("Call activities are nested more than {MAX_CALL_DEPTH} deep")));
        }
        let case = calling.map(|calling| calling.case).or(case);
        if let Some(name) = &definition.process[event].initiator {
            variables.insert(name.clone(), self.user().map(|user| user.id.clone()).into());
        }
        variables.iter().try_for_each(|(name, value)| self.admit(name, value, variables.len() - 1))?;

        let id = self.port.new_id();
        let mut tree = Tree::default();
        tree.add(
            0,
            Execution {
                activity: process.clone(),
                is_scope: true,
                variables: variables.clone(),
                ..Execution::default()
            },
        );
        let instance = Instance {
            id,
            case: case.unwrap_or(CaseId(id.key)),
            definition: definition.id.key,
            business_key: business_key.clone(),
            caller,
            depth,
            started_at: self.context.now,
            version: 0,
            last_serial: 0,
            inbox: Vec::new(),
            tree,
            ended: None,
        };
        let started =
            Event::InstanceStarted { definition: instance.definition, process, business_key, caller, variables };
        self.loaded.insert(id.key, Loaded { instance, definition });
        self.record(id, started);
        if let Some(caller) = caller {
            self.execution_mut(caller)?.called = Some(id);
        }
        let root = self.place(id)?;
        unless_gone(self.open(id, &root).and_then(|()| self.enter(id, &root, event)))?;
        Ok(id)
    }
}
