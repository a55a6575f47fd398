//! Where a case's instances stand on their BPMN diagrams, and how they got there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use laneway_bpmn::{Kind, Process};
use laneway_engine::{CaseId, Definition, Event, Id, Millis, SmolStr, Stage};
use laneway_store::{Db, definitions, history, instances};

use crate::Runtime;
use crate::error::Result;

#[derive(Debug)]
pub struct Diagram {
    pub instance: Id,
    pub process: SmolStr,
    pub name: Option<SmolStr>,
    pub xml: String,
    pub started_at: Millis,
    pub ended_at: Option<Millis>,
    pub definition: Arc<Definition>,
    /// How many tokens wait at each element. A subprocess shows those inside it, not one of its own.
    pub tokens: BTreeMap<SmolStr, u32>,
    /// The elements and sequence flows that tokens have passed.
    pub visited: BTreeSet<SmolStr>,
    /// The element and message of each job that has run out of retries.
    pub incidents: Vec<(SmolStr, String)>,
}

impl Diagram {
    /// A model that a message starts just to make a call has nothing to show once it is over, and a case has many.
    fn is_finished_errand(&self) -> bool {
        let process = &self.definition.process;
        let waits = |node: &laneway_bpmn::Node| matches!(node.kind, Kind::Wait | Kind::UserTask(_) | Kind::Call(_));
        self.ended_at.is_some() && process.start_triggers().next().is_some() && !process.nodes().iter().any(waits)
    }
}

impl Runtime {
    /// One diagram per instance of the case, oldest first.
    pub fn diagrams(&self, db: &Db, case: CaseId) -> Result<Vec<Diagram>> {
        let mut diagrams = BTreeMap::new();
        for entry in history::of_case(db, case)? {
            for (instance, event) in entry.payload.events() {
                match event {
                    Event::InstanceStarted { definition, .. } => {
                        diagrams.extend(
                            self.diagram(db, instance, *definition, entry.at)?.map(|diagram| (instance, diagram)),
                        );
                    }
                    Event::ActivityStarted { activity: element, .. } | Event::FlowTaken { flow: element } => {
                        diagrams.get_mut(&instance).map(|diagram| diagram.visited.insert(element.clone()));
                    }
                    Event::InstanceEnded { .. } => {
                        diagrams.entry(instance).and_modify(|diagram| diagram.ended_at = Some(entry.at));
                    }
                    _ => {}
                }
            }
        }
        Ok(diagrams.into_values().filter(|diagram| !diagram.is_finished_errand()).collect())
    }

    fn diagram(&self, db: &Db, id: Id, definition: i64, started_at: Millis) -> Result<Option<Diagram>> {
        let Some((file, definition)) = definitions::file(db, definition)?.zip(self.definition(db, definition)?) else {
            return Ok(None);
        };
        let running = instances::find(db, id)?;
        let (mut tokens, mut incidents) = (BTreeMap::new(), Vec::new());
        for execution in running.iter().flat_map(|instance| instance.tree.iter()) {
            let is_container =
                |node: &laneway_bpmn::Node| matches!(node.kind, Kind::Scope | Kind::EventSubprocess | Kind::Loop(_));
            if execution.stage != Stage::Active
                || !definition.process.find(&execution.activity).is_some_and(is_container)
            {
                *tokens.entry(execution.activity.clone()).or_default() += 1;
            }
            let failed = execution.jobs.iter().filter(|job| job.retries == 0);
            incidents.extend(failed.map(|job| (job.activity.clone(), job.failure.clone().unwrap_or_default())));
        }
        Ok(Some(Diagram {
            instance: id,
            process: definition.process.key().clone(),
            name: definition.process[Process::ROOT].name.clone(),
            xml: laneway_bpmn::text_of(&file),
            started_at,
            ended_at: None,
            tokens,
            visited: BTreeSet::new(),
            incidents,
            definition,
        }))
    }
}
