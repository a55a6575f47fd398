//! A workflow as BPMN. A state is a node, an event is a flow out of it, and a breaking action is a call on the way.

use std::collections::{BTreeMap, HashMap};

use laneway_bpmn::draw::{Drawing, Due, Flow, Node, Paint, Shape, literal};

use super::workflow::{ActionType, Color, EndState, NEW, State, Transition, in_words};
use super::{Arrival, Meaning, Plan, Version};

pub const PROCESS_PREFIX: &str = "laneway-service-";
/// Every state that waits takes this message, with the variable `event`.
pub const EVENT_MESSAGE: &str = "laneway-application-event";
/// Followed by the id of the call's element.
pub const ACTION_TOPIC: &str = "application.";

pub fn element_of(state: &str) -> String {
    format!("state_{state}")
}

/// Only the answers that conditions read become process variables.
pub fn answer_variable(field: &str) -> String {
    format!("answer_{field}")
}

struct Compiler<'a> {
    plan: &'a Plan,
    drawing: Drawing,
    meanings: BTreeMap<String, Meaning>,
    /// Each state's node, and the event that follows it at once.
    states: HashMap<&'a str, (usize, Option<&'a str>)>,
    /// Transitions with the same ends share their gateway and their calls.
    gateways: Vec<(&'a Transition, usize)>,
    calls: Vec<(&'a EndState, usize)>,
}

impl Plan {
    /// Gives the XML, and notes what its elements mean. The plan must have passed its checks.
    pub fn compile(&mut self, version: &Version) -> String {
        let stages = self.journey.iter().flat_map(|journey| &journey.stages);
        let lanes = [version.name.clone()].into_iter().chain(stages.map(|stage| stage.name.clone())).collect();
        let (key, name) = (format!("{PROCESS_PREFIX}{}", version.code), version.name.clone());
        let mut compiler = Compiler {
            plan: self,
            drawing: Drawing { key, name, lanes, ..Drawing::default() },
            meanings: BTreeMap::new(),
            states: HashMap::new(),
            gateways: Vec::new(),
            calls: Vec::new(),
        };
        self.states.iter().for_each(|state| compiler.add_state(state));
        self.transitions.iter().enumerate().for_each(|(index, transition)| compiler.add_transition(index, transition));
        let Compiler { drawing, meanings, .. } = compiler;
        self.meanings = meanings;
        drawing.to_xml()
    }
}

impl<'a> Compiler<'a> {
    fn add_state(&mut self, state: &'a State) {
        let (plan, code) = (self.plan, state.state_code.as_str());
        let entry = plan.transitions.iter().flat_map(Transition::ends).find(|end| end.state_code == code);
        let first = plan.leaving(code).next().map(|transition| transition.event.as_str());
        let automatic = if code == NEW { first } else { entry.and_then(|end| end.next_event.as_deref()) };
        let shape = match (first, automatic) {
            _ if code == NEW => Shape::Start,
            (None, _) => Shape::End,
            (_, Some(_)) => Shape::Step,
            (_, None) => Shape::Receive { message: EVENT_MESSAGE },
        };
        let stage =
            plan.journey.as_ref().zip(state.service_code.as_deref()).and_then(|(journey, code)| journey.position(code));
        let (lane, paint) = (stage.map_or(0, |position| position + 1), Some(paint(state.color)));
        let node = self.add(Node { id: element_of(code), name: state.state_name.clone(), shape, lane, paint });
        self.states.insert(code, (node, automatic));
    }

    fn add_transition(&mut self, index: usize, transition: &'a Transition) {
        let Some(&(from, automatic)) = self.states.get(transition.start_state.as_str()) else { return };
        if automatic.is_some_and(|event| event != transition.event) {
            return;
        }
        let Some((to, enters)) = self.way_through(index, transition) else { return };
        let (meaning, name) = (Meaning { leaves: Some(index), enters }, in_words(&transition.event));
        if automatic.is_some() {
            return self.join(from, to, None, None, meaning);
        }
        // The timer's flow names an event that nobody is expected to send.
        let label = transition.after.is_none().then(|| name.clone());
        self.join(from, to, label, Some(format!("event == {}", literal(&transition.event))), meaning);
        if let Some(duration) = transition.after.clone() {
            let (shape, lane) = (Shape::Timer { host: from, due: Due::After(duration) }, self.drawing.nodes[from].lane);
            let timer = self.add(Node { id: format!("timer_{index}"), name: String::new(), shape, lane, paint: None });
            self.join(timer, to, Some(name), None, meaning);
        }
    }

    /// The node that a transition goes to first, and the end state if that is its own node.
    fn way_through(&mut self, index: usize, transition: &'a Transition) -> Option<(usize, Option<Arrival>)> {
        let arrival = |is_second| Arrival { transition: index, is_second };
        let Some((condition, second)) = transition.condition.as_ref().zip(transition.end_state_two.as_ref()) else {
            return self.way_into(&transition.end_state_one, arrival(false));
        };
        let is_same =
            |other: &Transition| other.condition == transition.condition && other.ends().eq(transition.ends());
        if let Some((_, gateway)) = self.gateways.iter().find(|(other, _)| is_same(other)) {
            return Some((*gateway, None));
        }
        let ways = [self.way_into(&transition.end_state_one, arrival(false))?, self.way_into(second, arrival(true))?];
        let (id, lane) = (format!("choice_{index}"), self.drawing.nodes[ways[0].0].lane);
        let gateway = self.add(Node { id, name: String::new(), shape: Shape::Choice, lane, paint: None });
        let labels = [None, Some(condition.equals.clone())];
        for (((to, enters), sign), label) in ways.into_iter().zip(["!=", "=="]).zip(labels) {
            let test = format!("{} {sign} {}", answer_variable(&condition.field), literal(&condition.equals));
            self.join(gateway, to, label, Some(test), Meaning { leaves: None, enters });
        }
        self.gateways.push((transition, gateway));
        Some((gateway, None))
    }

    fn way_into(&mut self, end: &'a EndState, arrival: Arrival) -> Option<(usize, Option<Arrival>)> {
        let state = self.states.get(end.state_code.as_str())?.0;
        let Some(action) = &end.breaking_action else { return Some((state, Some(arrival))) };
        if let Some((_, call)) = self.calls.iter().find(|(other, _)| *other == end) {
            return Some((*call, None));
        }
        let name = match action.action_type {
            ActionType::ApplyNormalService => "Create the application",
            ActionType::BillIdGeneration => "Issue the bill",
            ActionType::GenerateCertificate => "Issue the certificate",
            ActionType::Notification => "Notify the applicant",
        };
        let (id, lane) = (format!("action_{}", self.calls.len() + 1), self.drawing.nodes[state].lane);
        let (shape, meaning) =
            (Shape::Call { topic: format!("{ACTION_TOPIC}{id}") }, Meaning { leaves: None, enters: Some(arrival) });
        self.meanings.insert(id.clone(), meaning);
        let call = self.add(Node { id, name: name.to_owned(), shape, lane, paint: None });
        self.join(call, state, None, None, meaning);
        self.calls.push((end, call));
        Some((call, None))
    }

    fn add(&mut self, node: Node) -> usize {
        self.drawing.nodes.push(node);
        self.drawing.nodes.len() - 1
    }

    fn join(&mut self, from: usize, to: usize, name: Option<String>, condition: Option<String>, meaning: Meaning) {
        let id = format!("flow_{}", self.drawing.flows.len() + 1);
        self.meanings.insert(id.clone(), meaning);
        self.drawing.flows.push(Flow { id, from, to, name, condition });
    }
}

fn paint(color: Color) -> Paint {
    let (fill, stroke) = match color {
        Color::Primary => ("#dbeafe", "#1e40af"),
        Color::Yellow => ("#fef3c7", "#854d0e"),
        Color::Success => ("#dcfce7", "#166534"),
        Color::Danger => ("#fee2e2", "#991b1b"),
    };
    Paint { fill, stroke }
}
