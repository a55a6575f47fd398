//! Joins the nodes of one scope: sequence flows, links, boundary events and event-based gateways.

use std::collections::HashMap;

use super::Reader;
use super::document::Element;
use crate::{Flow, Kind, NodeIndex};

type Member<'a> = (&'a Element, NodeIndex);

fn link_name(element: &Element) -> Option<&str> {
    element.child("linkEventDefinition").map(|link| link.attribute("name").unwrap_or_default())
}

impl<'a> Reader<'a> {
    pub(super) fn connect(&mut self, element: &'a Element, scope: NodeIndex, members: &[Member<'a>]) {
        let by_id: HashMap<&str, Member<'a>> = members.iter().map(|member| (member.0.id(), *member)).collect();
        let links = self.link_targets(members);
        for flow in element.all("sequenceFlow") {
            self.current = flow.id();
            let end = |name| flow.attribute(name).and_then(|id| by_id.get(id)).copied();
            match (end("sourceRef"), end("targetRef")) {
                (Some(source), Some((_, target))) => self.flow(flow, source, *links.get(&target).unwrap_or(&target)),
                _ => self.problem(flow, "A sequence flow must join two nodes of its own scope"),
            }
        }
        for &(member, index) in members {
            self.current = member.id();
            self.check_outgoing(member, index);
            match self.process[index].kind {
                Kind::Boundary => match member.reference("attachedToRef").and_then(|id| by_id.get(id)) {
                    Some(&(host, owner)) if !host.tag.ends_with("Event") && !host.tag.ends_with("Gateway") => {
                        self.add_catcher(member, owner, index);
                    }
                    _ => self.problem(member, "A boundary event must be attached to an activity of its own scope"),
                },
                Kind::EventGateway => self.event_gateway(member, index),
                Kind::InclusiveGateway if self.process[index].incoming.len() > 1 => {
                    self.at(scope).inclusive_joins.push(index);
                }
                _ => {}
            }
        }
    }

    /// The catching link event for each throwing one.
    fn link_targets(&mut self, members: &[Member<'a>]) -> HashMap<NodeIndex, NodeIndex> {
        let links = |tag: &'static str| {
            let events = members.iter().filter(move |(element, _)| element.tag == tag);
            events.filter_map(|&(element, index)| Some((element, index, link_name(element)?)))
        };
        let mut catches = HashMap::new();
        for (element, index, name) in links("intermediateCatchEvent") {
            self.current = element.id();
            if catches.insert(name, index).is_some() {
                self.problem(element, format!("Two link events catch '{name}'"));
            }
        }
        let mut targets = HashMap::new();
        for (element, index, name) in links("intermediateThrowEvent") {
            self.current = element.id();
            match catches.get(name) {
                Some(catch) => drop(targets.insert(index, *catch)),
                None => self.problem(element, format!("No link event catches '{name}'")),
            }
        }
        targets
    }

    fn flow(&mut self, element: &Element, (source_element, source): Member<'a>, target: NodeIndex) {
        self.required(element, element.attribute("id"), "an id");
        if matches!(self.process[target].kind, Kind::Start | Kind::Boundary | Kind::EventSubprocess)
            || matches!(self.process[source].kind, Kind::EventSubprocess)
            || source_element.tag == "endEvent"
        {
            self.problem(
                element,
                "No flow may enter a start or boundary event, leave an end event or touch an event subprocess",
            );
        }
        let condition = element.child("conditionExpression").filter(|condition| !condition.text().is_empty());
        let flow = Flow {
            id: element.id().into(),
            target,
            condition: condition.and_then(|condition| self.script(condition, condition.attribute("language"))),
            is_default: source_element.attribute("default") == Some(element.id()),
            listeners: element.extensions("executionListener").filter_map(|listener| self.listener(listener)).collect(),
        };
        self.at(source).outgoing.push(flow);
        self.at(target).incoming.push(source);
    }

    fn check_outgoing(&mut self, element: &Element, index: NodeIndex) {
        let node = &self.process[index];
        let default = node.outgoing.iter().find(|flow| flow.is_default);
        let unconditioned = node.outgoing.iter().filter(|flow| flow.condition.is_none()).count();
        let is_exclusive = matches!(node.kind, Kind::ExclusiveGateway);
        let fault = match &node.outgoing[..] {
            _ if default.is_none() && element.attribute("default").is_some() => {
                "The default flow does not leave this node"
            }
            _ if !is_exclusive => return,
            [] => "An exclusive gateway needs an outgoing flow",
            [only] if only.condition.is_some() => "The only flow out of an exclusive gateway may not have a condition",
            _ if default.is_some_and(|flow| flow.condition.is_some()) => "A default flow may not have a condition",
            _ if unconditioned > 1 => "Only one flow out of an exclusive gateway may lack a condition",
            _ => return,
        };
        self.problem(element, fault);
    }

    fn event_gateway(&mut self, element: &Element, gateway: NodeIndex) {
        let targets: Vec<_> = self.process[gateway].outgoing.iter().map(|flow| flow.target).collect();
        self.required(element, targets.first(), "an outgoing flow");
        for target in targets {
            let event = &self.process[target];
            if event.activity_type.starts_with("intermediate") && event.trigger.is_some() && event.incoming.len() == 1 {
                // The gateway does the waiting, so the event only passes the token on.
                let event = self.at(target);
                event.kind = Kind::Pass;
                event.catchers.clear();
                self.add_catcher(element, gateway, target);
            } else {
                let fault = format!("'{}' must be a catch event with no other incoming flow", event.id);
                self.problem(element, fault);
            }
        }
    }
}
