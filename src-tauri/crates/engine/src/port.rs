//! What the interpreter reads, and what it hands back to be stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use laneway_bpmn::Process;

use crate::error::Result;
use crate::{CaseId, Execution, Happening, Id, Instance, Message, Value};

/// One version of a process.
#[derive(Debug)]
pub struct Definition {
    pub id: Id,
    /// The id that clients see: `key:version:id`.
    pub public_id: String,
    pub deployment: i64,
    pub process: Process,
}

#[derive(Clone, Copy, Debug)]
pub enum Version {
    Latest,
    Number(i64),
    InDeployment(i64),
}

/// The narrowest index that a message's criteria allow.
#[derive(Clone, Copy, Debug)]
pub enum Lookup<'a> {
    BusinessKey(&'a str),
    Variable(&'a str, &'a Value),
    Subscription(&'a str),
}

pub trait Port {
    /// Hands a running instance over. It comes back in the [`ChangeSet`], changed or not, unless the command fails.
    fn take_instance(&mut self, key: i64) -> Result<Option<Instance>>;

    /// The keys of running instances that may match. The interpreter checks each one.
    fn find_instances(&mut self, lookup: Lookup<'_>) -> Result<Vec<i64>>;

    fn definition(&mut self, key: i64) -> Result<Option<Arc<Definition>>>;

    fn find_definition(&mut self, process: &str, version: Version) -> Result<Option<Arc<Definition>>>;

    /// The definition that a message of this name starts.
    fn started_by(&mut self, message: &str) -> Result<Option<Arc<Definition>>>;

    fn new_id(&mut self) -> Id;

    /// Whether the command has run for so long that it must be stopped.
    fn is_overdue(&self) -> bool;
}

#[derive(Debug, Default)]
pub struct ChangeSet {
    /// Every instance that the command read or made. Each still has the version that was read.
    pub instances: Vec<Changed>,
    pub happenings: Vec<Happening>,
    pub undelivered: Vec<Undelivered>,
}

/// A message that waited for its instance's calls, and then matched nothing.
#[derive(Debug)]
pub struct Undelivered {
    pub case: CaseId,
    pub message: Message,
    pub reason: String,
}

#[derive(Debug)]
pub struct Changed {
    pub instance: Instance,
    pub definition: Arc<Definition>,
    /// Each execution that changed, as it was; `None` for a new one. Empty if the instance was only read.
    pub before: BTreeMap<u32, Option<Execution>>,
}

impl Changed {
    /// Each changed execution, before and after.
    pub fn executions(&self) -> impl Iterator<Item = (Option<&Execution>, Option<&Execution>)> {
        let after = |serial| self.instance.tree.get(serial).filter(|_| self.instance.ended.is_none());
        self.before.iter().map(move |(serial, before)| (before.as_ref(), after(*serial)))
    }
}
