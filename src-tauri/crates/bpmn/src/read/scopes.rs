//! Builds the nodes of a process, scope by scope.

use smol_str::format_smolstr;

use super::Reader;
use super::document::{Element, Space, is_true};
use crate::{Kind, Node, NodeIndex, Process, Trigger};

/// Elements of a scope that are not flow nodes.
fn is_inert(tag: &str) -> bool {
    let is_node = ["Event", "Task", "Gateway", "SubProcess"].iter().any(|ending| tag.ends_with(ending))
        || ["task", "subProcess", "callActivity", "transaction"].contains(&tag);
    !is_node
}

impl<'a> Reader<'a> {
    pub(super) fn at(&mut self, index: NodeIndex) -> &mut Node {
        &mut self.process.nodes[index.0]
    }

    fn add(&mut self, mut node: Node) -> NodeIndex {
        let index = NodeIndex(self.process.nodes.len());
        node.index = index;
        self.process.by_id.insert(node.id.clone(), index);
        self.process.nodes.push(node);
        index
    }

    /// Reads one flow node, and returns the node that its flows and boundary events attach to.
    pub(super) fn node(&mut self, element: &'a Element, parent: NodeIndex) -> NodeIndex {
        self.current = element.id();
        self.required(element, element.attribute("id"), "an id");
        let name = || element.attribute("name").map(Into::into);
        let looping = element.child("multiInstanceLoopCharacteristics").map(|characteristics| {
            let id = format_smolstr!("{}#multiInstanceBody", element.id());
            let body = Node {
                id,
                name: name(),
                parent,
                activity_type: "multiInstanceBody",
                is_scope: true,
                ..Node::default()
            };
            (self.add(body), characteristics)
        });
        let index = self.add(Node {
            id: element.id().into(),
            name: name(),
            line: element.line,
            documentation: element.child("documentation").map(|documentation| documentation.text().into()),
            parent: looping.map_or(parent, |(body, _)| body),
            ..Node::default()
        });
        if element.tag.ends_with("Event") {
            self.event(element, index);
        } else {
            self.activity(element, index);
        }
        self.listeners_and_mappings(element, index);
        let outer = looping.map_or(index, |(body, _)| body);
        self.job_settings(element, outer);
        if let Some((body, characteristics)) = looping {
            self.job_settings(characteristics, index);
            self.multi_instance(characteristics, body, index);
        }
        if matches!(element.tag.as_str(), "process" | "subProcess") {
            self.scope(element, index);
        }
        outer
    }

    fn scope(&mut self, element: &'a Element, scope: NodeIndex) {
        let children = element.children.iter().filter(|child| child.space == Space::Bpmn && !is_inert(&child.tag));
        let members: Vec<_> = children.map(|child| (child, self.node(child, scope))).collect();
        self.connect(element, scope, &members);
        self.current = element.id();
        let starts: Vec<_> = members.iter().filter(|(child, _)| child.tag == "startEvent").copied().collect();
        if scope == Process::ROOT {
            self.process_starts(element, &starts);
        } else if let [(start_element, start)] = starts[..] {
            self.subprocess_start(start_element, start, scope);
        } else {
            self.problem(element, "A subprocess needs exactly one start event");
        }
    }

    fn process_starts(&mut self, element: &Element, starts: &[(&Element, NodeIndex)]) {
        let mut plain = Vec::new();
        let mut messages = Vec::new();
        for (start_element, start) in starts {
            let fault = match &self.process[*start].trigger {
                None | Some(Trigger::Timer(..)) => {
                    plain.push(*start);
                    (plain.len() > 1).then_some("A process may have only one plain or timer start event")
                }
                Some(Trigger::Message { name, .. }) => {
                    let name = name.literal().map(str::to_owned);
                    let is_usable = name.is_some() && !messages.contains(&name);
                    messages.push(name);
                    (!is_usable).then_some("Each message start event needs a fixed name of its own")
                }
                Some(Trigger::Error { .. }) => Some("Only an event subprocess can start with an error"),
            };
            fault.into_iter().for_each(|fault| self.problem(start_element, fault));
        }
        self.required(element, starts.first(), "a start event");
        let only = starts.first().filter(|_| starts.len() == 1).map(|(_, start)| *start);
        self.at(Process::ROOT).initial = plain.first().copied().or(only);
    }

    fn subprocess_start(&mut self, element: &Element, start: NodeIndex, scope: NodeIndex) {
        self.at(scope).initial = Some(start);
        match (&self.process[scope].kind, &self.process[start].trigger) {
            (Kind::EventSubprocess, Some(trigger)) => {
                let is_error = matches!(trigger, Trigger::Error { .. });
                self.at(start).interrupts =
                    is_error || element.attribute("isInterrupting").is_none_or(|flag| is_true(Some(flag)));
                self.add_catcher(element, self.process[scope].parent, start);
            }
            (Kind::EventSubprocess, None) => self.problem(element, "The start of an event subprocess needs a trigger"),
            (_, Some(_)) => self.problem(element, "The start of an embedded subprocess cannot have a trigger"),
            (_, None) => {}
        }
    }

    /// Makes `owner`'s execution subscribe for `event`.
    pub(super) fn add_catcher(&mut self, at: &Element, owner: NodeIndex, event: NodeIndex) {
        let message = |index: NodeIndex| match &self.process[index].trigger {
            Some(Trigger::Message { name, accept_if: None }) => Some(name.source()),
            _ => None,
        };
        let clash = message(event)
            .filter(|name| self.process[owner].catchers.iter().any(|other| message(*other) == Some(name)));
        if let Some(name) = clash {
            let fault = format!("'{}' already waits for the message '{name}'", self.process[owner].id);
            self.problem(at, fault);
        }
        let owner = self.at(owner);
        owner.is_scope = true;
        owner.catchers.push(event);
    }
}
