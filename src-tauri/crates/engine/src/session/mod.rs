//! One command's view of the engine: the instances that it has touched, and the steps left to run.

mod activity;
mod agenda;
mod call_activity;
mod cancel;
mod catching;
mod gateways;
mod host;
mod inbox;
mod incoming;
mod jobs;
mod messages;
mod multi_instance;
mod outgoing;
mod start;
mod tasks;
mod variables;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::Arc;

use laneway_bpmn::schedule::TimeZone;
use laneway_bpmn::{Node, NodeIndex, Process};

pub use cancel::Cancellation;
pub use messages::{Delivery, Message};
pub use start::Start;

use crate::error::Result;
use crate::{
    Actor, ChangeSet, Changed, Definition, Error, Event, Execution, Happening, Id, Instance, Millis, Port, Undelivered,
};

/// The circumstances of a command.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub actor: &'a Actor,
    pub now: Millis,
    /// The zone for cron, and for timer dates that have no offset.
    pub zone: &'a TimeZone,
}

pub struct Session<'a> {
    port: &'a mut dyn Port,
    context: Context<'a>,
    loaded: BTreeMap<i64, Loaded>,
    agenda: agenda::Agenda,
    happenings: Vec<Happening>,
    /// The instances that may hold stored messages.
    with_inbox: BTreeSet<Id>,
    undelivered: Vec<Undelivered>,
    /// The weight of the values written so far.
    written: usize,
}

struct Loaded {
    instance: Instance,
    definition: Arc<Definition>,
}

/// A node of a definition, held apart from the session so that the session can change meanwhile.
struct Place {
    definition: Arc<Definition>,
    index: NodeIndex,
}

impl Place {
    fn process(&self) -> &Process {
        &self.definition.process
    }
}

impl Deref for Place {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.definition.process[self.index]
    }
}

impl<'a> Session<'a> {
    pub fn new(port: &'a mut dyn Port, context: Context<'a>) -> Self {
        let agenda = agenda::Agenda::default();
        Self {
            port,
            context,
            loaded: BTreeMap::new(),
            agenda,
            happenings: Vec::new(),
            with_inbox: BTreeSet::new(),
            undelivered: Vec::new(),
            written: 0,
        }
    }

    /// Ends the command. If any part of it failed midway, nothing may be kept.
    pub fn finish(mut self) -> Result<ChangeSet> {
        self.release_inboxes()?;
        self.agenda.check_sound()?;
        let changed = |Loaded { mut instance, definition }| Changed {
            before: instance.tree.take_changes(),
            instance,
            definition,
        };
        Ok(ChangeSet {
            instances: self.loaded.into_values().map(changed).collect(),
            happenings: self.happenings,
            undelivered: self.undelivered,
        })
    }

    /// The running instance that this id is, or belongs to.
    pub fn running(&mut self, id: Id) -> Result<Option<&Instance>> {
        Ok(self.load(id.key)?.filter(|instance| instance.id.salt == id.salt))
    }

    /// An instance that this command has touched, even if it has ended.
    pub fn touched(&self, id: Id) -> Option<(&Instance, &Arc<Definition>)> {
        self.loaded.get(&id.key).map(|loaded| (&loaded.instance, &loaded.definition))
    }

    fn load(&mut self, key: i64) -> Result<Option<&Instance>> {
        let loaded = match self.loaded.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let Some(instance) = self.port.take_instance(key)? else { return Ok(None) };
                let definition = self.port.definition(instance.definition)?;
                let definition =
                    definition.ok_or_else(|| Error::Storage(format!("Instance {} has no definition", instance.id)))?;
                self.with_inbox.extend(instance.inbox.first().map(|_| instance.id));
                entry.insert(Loaded { instance, definition })
            }
        };
        Ok(Some(&loaded.instance).filter(|instance| instance.ended.is_none()))
    }

    /// Loads the execution that a command names.
    fn require(&mut self, id: Id) -> Result {
        match self.running(id)?.and_then(|instance| instance.tree.get(id.serial)) {
            Some(_) => Ok(()),
            None => Err(Error::Missing(format!("execution {id} doesn't exist"))),
        }
    }

    fn instance(&self, id: Id) -> Result<&Instance> {
        self.loaded
            .get(&id.key)
            .map(|loaded| &loaded.instance)
            .filter(|instance| instance.ended.is_none())
            .ok_or(Error::Gone)
    }

    fn instance_mut(&mut self, id: Id) -> Result<&mut Instance> {
        let instance = self.loaded.get_mut(&id.key).map(|loaded| &mut loaded.instance);
        instance.filter(|instance| instance.ended.is_none()).ok_or(Error::Gone)
    }

    fn execution(&self, id: Id) -> Result<&Execution> {
        self.instance(id)?.tree.get(id.serial).ok_or(Error::Gone)
    }

    fn execution_mut(&mut self, id: Id) -> Result<&mut Execution> {
        self.instance_mut(id)?.tree.get_mut(id.serial).ok_or(Error::Gone)
    }

    fn parent(&self, id: Id) -> Result<Id> {
        Ok(id.with_serial(self.execution(id)?.parent()))
    }

    fn children(&self, id: Id) -> Result<Vec<Id>> {
        Ok(self.instance(id)?.tree.children(id.serial).map(|child| id.with_serial(child.serial)).collect())
    }

    /// Where the execution stands.
    fn place(&self, id: Id) -> Result<Place> {
        self.place_named(id, &self.execution(id)?.activity)
    }

    fn place_named(&self, id: Id, activity: &str) -> Result<Place> {
        let definition = &self.loaded.get(&id.key).ok_or(Error::Gone)?.definition;
        let node = definition.process.find(activity);
        let node =
            node.ok_or_else(|| Error::Storage(format!("{} has no activity '{activity}'", definition.public_id)))?;
        Ok(Place { index: node.index, definition: Arc::clone(definition) })
    }

    fn next_serial(&mut self, id: Id) -> Result<u32> {
        let instance = self.instance_mut(id)?;
        let serial = instance.last_serial.checked_add(1);
        instance.last_serial = serial.ok_or_else(|| Error::Model("The instance has run too many activities".into()))?;
        Ok(instance.last_serial)
    }

    /// Puts a new token before `node`, inside `scope`.
    fn spawn(&mut self, scope: Id, node: &Node) -> Result<Id> {
        self.execution(scope)?;
        let serial = self.next_serial(scope)?;
        let token = Execution { serial, activity: node.id.clone(), is_scope: node.is_scope, ..Execution::default() };
        self.instance_mut(scope)?.tree.add(scope.serial, token);
        Ok(scope.with_serial(serial))
    }

    fn remove(&mut self, id: Id) -> Result<Execution> {
        self.instance_mut(id)?.tree.remove(id.serial).ok_or(Error::Gone)
    }

    fn record(&mut self, id: Id, event: Event) {
        if let Some(Loaded { instance, .. }) = self.loaded.get(&id.key) {
            self.happenings.push(Happening { case: instance.case, instance: instance.id, event });
        }
    }
}
