//! Adding and removing deployments.

use std::collections::HashSet;

use laneway_bpmn::{Kind, Problem, Process, Trigger, schedule};
use laneway_engine::{Cancellation, Error as EngineError, Id, Version};
use laneway_store::deployments::{self, Label};
use laneway_store::jobs::{Progress, StoredJob};
use laneway_store::{definitions, history, instances};

use crate::error::Result;
use crate::jobs::start_timer;
use crate::{Error, Tx};

/// Files that have been read and checked. Reading is slow, so it is done before the writer sees them.
pub struct Deployment {
    label: Label,
    files: Vec<File>,
}

struct File {
    name: String,
    content: Vec<u8>,
    processes: Vec<Process>,
}

/// What to do with files that are the same as last time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duplicates {
    Deploy,
    /// Deploy nothing if no file has changed, and else all of them.
    SkipIfAll,
    SkipEach,
}

pub struct Deployed {
    pub id: Id,
    /// False when nothing had changed, and `id` is the earlier deployment.
    pub is_new: bool,
}

impl Deployment {
    pub fn read(label: Label, sources: Vec<(String, Vec<u8>)>) -> Result<Self> {
        let (mut files, mut faults) = (Vec::new(), Vec::new());
        for (name, content) in sources {
            let is_model = ["bpmn", "bpmn20.xml"].iter().any(|ending| name.to_lowercase().ends_with(ending));
            match if is_model { laneway_bpmn::read(&content) } else { Ok(Vec::new()) } {
                Ok(processes) => files.push(File { name, content, processes }),
                Err(problems) => faults.push((name, problems)),
            }
        }
        if !faults.is_empty() {
            return Err(Error::BadModels(faults));
        }
        let mut keys = HashSet::new();
        if let Some(twice) = files.iter().flat_map(|file| &file.processes).find(|process| !keys.insert(process.key())) {
            return Err(
                EngineError::Invalid(format!("The deployment defines the process '{}' twice", twice.key())).into()
            );
        }
        Ok(Self { label, files })
    }
}

impl Tx<'_> {
    pub fn deploy(&mut self, Deployment { label, files }: Deployment, duplicates: Duplicates) -> Result<Deployed> {
        self.check_topics(&files)?;
        let is_changed = |file: &File| {
            Ok(duplicates == Duplicates::Deploy
                || !deployments::is_unchanged(self.db, &label, &file.name, &file.content)?)
        };
        let changed = files.iter().map(is_changed).collect::<Result<Vec<_>>>()?;
        if !changed.contains(&true)
            && let Some(id) = deployments::latest_named(self.db, label.name.as_deref())?
        {
            return Ok(Deployed { id, is_new: false });
        }
        let id = self.new_id();
        deployments::add(self.db, id, &label, self.now)?;
        let wanted =
            files.into_iter().zip(changed).filter(|(_, changed)| *changed || duplicates != Duplicates::SkipEach);
        let mut keys = Vec::new();
        for (serial, (file, _)) in (1..).zip(wanted) {
            deployments::add_file(self.db, id.with_serial(serial), &file.name, &file.content)?;
            for process in file.processes {
                keys.push(process.key().to_string());
                deployments::disarm(self.db, process.key())?;
                deployments::add_definition(
                    self.db,
                    &self.shared.store.definitions,
                    self.new_id(),
                    id.with_serial(serial),
                    process,
                )?;
            }
        }
        keys.iter().try_for_each(|process| self.arm(process))?;
        self.touch("engine");
        Ok(Deployed { id, is_new: true })
    }

    /// Deploys one of Laneway's own models, unless it is there already or someone has deployed their own in its place.
    pub fn deploy_bundled(&mut self, name: &str, content: &[u8]) -> Result {
        let label = Label { name: Some(name.into()), source: Some("Laneway".into()), bundled: true };
        if deployments::is_unchanged(self.db, &label, name, content)? {
            return Ok(());
        }
        let deployment = Deployment::read(label, vec![(name.into(), content.into())])?;
        for process in deployment.files.iter().flat_map(|file| &file.processes) {
            if deployments::is_replaced(self.db, process.key())? {
                return Ok(());
            }
        }
        self.deploy(deployment, Duplicates::Deploy).map(drop)
    }

    /// Removes a deployment. With `cascade` its instances go too, and so does the history of those that are cases by themselves.
    pub fn undeploy(&mut self, id: Id, cascade: Option<&Cancellation>) -> Result {
        deployments::files(self.db, id)?
            .ok_or_else(|| EngineError::Missing(format!("Deployment with id '{id}' does not exist")))?;
        let defined = deployments::definitions(self.db, id.key)?;
        for (_, process) in &defined {
            let mut watching = self.shared.domains.iter().filter(|domain| domain.watches(process));
            watching.try_for_each(|domain| domain.allow_undeploy(process))?;
        }
        let mut replaced = Vec::new();
        for (definition, process) in defined {
            let running = instances::of_definition(self.db, definition)?;
            if let Some(how) = cascade {
                for instance in running {
                    self.engine(|session| {
                        if session.running(instance)?.is_some() {
                            session.delete_instance(instance, how)
                        } else {
                            Ok(())
                        }
                    })?;
                }
            } else if !running.is_empty() {
                let count = running.len();
                return Err(EngineError::Model(format!(
                    "'{process}' has {count} running instances, so deleting it needs cascade"
                ))
                .into());
            }
            if definitions::find(self.db, &process, Version::Latest)? == Some(definition) {
                deployments::disarm(self.db, &process)?;
                replaced.push(process);
            }
        }
        for (definition, _) in deployments::definitions(self.db, id.key)?.into_iter().filter(|_| cascade.is_some()) {
            for case in instances::forget_ended(self.db, definition)? {
                self.forget_history(case);
                history::erase(self.db, case)?;
                self.record(case, "erased", serde_json::json!({ "deployment": id.to_string() }));
            }
        }
        deployments::remove(self.db, id.key)?;
        self.touch("engine");
        replaced.iter().try_for_each(|process| self.arm(process))
    }

    /// A call that nothing answers would wait for ever.
    fn check_topics(&self, files: &[File]) -> Result {
        let unanswered = |file: &File| {
            let nodes = file.processes.iter().flat_map(|process| process.nodes());
            let problems = nodes.filter_map(|node| match &node.kind {
                Kind::External(topic) if !self.shared.connectors.iter().any(|connector| connector.serves(topic)) => {
                    let message =
                        format!("Laneway has no connector for the topic '{topic}', and serves no outside workers");
                    Some(Problem { message, line: node.line, column: 1, element: Some(node.id.to_string()) })
                }
                _ => None,
            });
            (file.name.clone(), problems.collect::<Vec<_>>())
        };
        let faults: Vec<_> = files.iter().map(unanswered).filter(|(_, problems)| !problems.is_empty()).collect();
        if faults.is_empty() { Ok(()) } else { Err(Error::BadModels(faults)) }
    }

    /// Sets up the message starts and start timers of a process's latest version.
    fn arm(&mut self, process: &str) -> Result {
        let key = definitions::find(self.db, process, Version::Latest)?;
        let Some(definition) = key.map(|key| self.shared.store.definitions.get(self.db, key)).transpose()?.flatten()
        else {
            return Ok(());
        };
        for (serial, (event, trigger)) in (1..).zip(definition.process.start_triggers()) {
            match trigger {
                Trigger::Message { name, .. } => {
                    let name = name.literal().unwrap_or_default();
                    if !deployments::add_message_start(self.db, name, definition.id.key)? {
                        return Err(EngineError::Invalid(format!(
                            "Another process already starts with the message '{name}'"
                        ))
                        .into());
                    }
                }
                Trigger::Timer(kind, value) => {
                    let due = schedule::first(*kind, value.source(), self.now, &self.shared.zone);
                    if let Some(due) =
                        due.map_err(|fault| EngineError::Invalid(format!("Start timer '{}': {fault}", event.id)))?
                    {
                        let (id, job) =
                            (definition.id.with_serial(serial), start_timer(serial, &event.id, due, self.now));
                        self.add_job(&StoredJob {
                            id,
                            definition: definition.id.key,
                            owner: None,
                            job,
                            progress: Progress::Ready,
                        })?;
                    }
                }
                Trigger::Error { .. } => {}
            }
        }
        Ok(())
    }
}
