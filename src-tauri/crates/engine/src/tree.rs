//! The execution tree. Siblings are linked, so that adding or removing one touches at most three others
//! however many there are, and the tree remembers what it changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Execution;

/// Serials of the neighbours. 0 means none, since the root is nobody's child or sibling.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Links {
    parent: u32,
    previous: u32,
    next: u32,
    first_child: u32,
    last_child: u32,
    child_count: u32,
}

impl Execution {
    pub fn parent(&self) -> u32 {
        self.links.parent
    }

    pub fn child_count(&self) -> u32 {
        self.links.child_count
    }
}

#[derive(Debug, Default)]
pub struct Tree {
    executions: BTreeMap<u32, Execution>,
    /// Each changed execution as it was when loaded; `None` for a new one.
    before: BTreeMap<u32, Option<Execution>>,
}

impl FromIterator<Execution> for Tree {
    fn from_iter<I: IntoIterator<Item = Execution>>(stored: I) -> Self {
        Self {
            executions: stored.into_iter().map(|execution| (execution.serial, execution)).collect(),
            ..Self::default()
        }
    }
}

impl Tree {
    pub fn get(&self, serial: u32) -> Option<&Execution> {
        self.executions.get(&serial)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Execution> {
        self.executions.values()
    }

    pub fn children(&self, serial: u32) -> impl Iterator<Item = &Execution> {
        let linked = |serial| self.get(serial).filter(|_| serial != 0);
        let first = self.get(serial).and_then(|parent| linked(parent.links.first_child));
        std::iter::successors(first, move |child| linked(child.links.next))
    }

    /// The execution itself, then each one above it.
    pub fn ancestry(&self, serial: u32) -> impl Iterator<Item = &Execution> {
        std::iter::successors(self.get(serial), |child| self.get(child.parent()).filter(|_| child.serial != 0))
    }

    pub(crate) fn get_mut(&mut self, serial: u32) -> Option<&mut Execution> {
        let execution = self.executions.get_mut(&serial)?;
        self.before.entry(serial).or_insert_with(|| Some(execution.clone()));
        Some(execution)
    }

    fn relink(&mut self, serial: u32, change: impl FnOnce(&mut Links)) {
        if let Some(execution) = self.get_mut(serial) {
            change(&mut execution.links);
        }
    }

    /// Adds the root, or the last child of `parent`.
    pub(crate) fn add(&mut self, parent: u32, mut execution: Execution) {
        let serial = execution.serial;
        let previous = self.get(parent).map_or(0, |parent| parent.links.last_child);
        execution.links = Links { parent, previous, ..Links::default() };
        self.relink(parent, |links| (links.last_child, links.child_count) = (serial, links.child_count + 1));
        self.link_forward(parent, previous, serial);
        self.before.insert(serial, None);
        self.executions.insert(serial, execution);
    }

    /// Removes an execution that has no children left.
    pub(crate) fn remove(&mut self, serial: u32) -> Option<Execution> {
        let Links { parent, previous, next, .. } = self.get_mut(serial)?.links;
        self.relink(parent, |links| links.child_count -= 1);
        self.link_forward(parent, previous, next);
        match next {
            0 => self.relink(parent, |links| links.last_child = previous),
            _ => self.relink(next, |links| links.previous = previous),
        }
        if matches!(self.before.get(&serial), Some(None)) {
            self.before.remove(&serial);
        }
        self.executions.remove(&serial)
    }

    fn link_forward(&mut self, parent: u32, from: u32, to: u32) {
        match from {
            0 => self.relink(parent, |links| links.first_child = to),
            _ => self.relink(from, |links| links.next = to),
        }
    }

    pub(crate) fn take_changes(&mut self) -> BTreeMap<u32, Option<Execution>> {
        std::mem::take(&mut self.before)
    }
}
