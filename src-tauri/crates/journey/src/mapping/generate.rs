//! A journey's states, transitions and form.

use std::collections::{HashMap, HashSet};

use serde_json::Map;

use super::{Journey, Stage, names};
use crate::reading::Findings;
use crate::service::form::{Field, FieldKind, FieldOption, NO, Props, YES};
use crate::service::workflow::{
    APPROVE, ActionType, Color, Condition, EndState, NEW, REJECT, State, StateRole, Transition, WorkflowAction,
    in_words,
};
use crate::service::{Plan, Version};

const PENDING: &str = "SERVICE_CREATION_PENDING";
const CONTINUE: &str = "CONTINUE";
/// The condition that sends an APPROVE through the stage's rejected state. A trigger gives it, never the form.
pub const CHILD_OUTCOME: &str = "CHILD_OUTCOME";
pub const CHILD_REJECTED: &str = "Rejected";

struct States<'a> {
    list: Vec<State>,
    /// What each code was made from, and the paths that have been found to collide.
    sources: HashMap<String, String>,
    collided: HashSet<String>,
    found: &'a mut Findings,
}

/// Where states get their names.
struct Source<'a> {
    name: &'a str,
    prefix: String,
    service: Option<&'a str>,
    path: String,
}

impl States<'_> {
    fn fixed(&mut self, code: &str, color: Color) -> EndState {
        self.sources.insert(code.to_owned(), "a fixed state".to_owned());
        self.push(State {
            state_code: code.to_owned(),
            state_name: in_words(code),
            color,
            service_code: None,
            role: None,
        })
    }

    fn add(&mut self, source: &Source<'_>, role: StateRole) -> EndState {
        let (suffix, color) = match role {
            StateRole::Processing => ("PROCESSING", Color::Yellow),
            StateRole::Approved => ("APPROVED", Color::Success),
            StateRole::Rejected => ("REJECTED", Color::Danger),
            StateRole::NotApplicable => ("NOT_APPLICABLE", Color::Primary),
            StateRole::Completed => ("COMPLETED", Color::Success),
        };
        let state_code = format!("{}_{suffix}", source.prefix);
        let own = match source.service {
            Some(_) => format!("'{}' at {}", source.name, source.path),
            None => format!("the journey's own name, '{}'", source.name),
        };
        let other = self.sources.insert(state_code.clone(), own).filter(|_| !source.name.is_empty());
        if let Some(other) = other.filter(|_| self.collided.insert(source.path.clone())) {
            self.found
                .fault(&source.path, format!("'{}' gives the state {state_code}, and so does {other}.", source.name));
        }
        let state_name = format!("{} {}", source.name, in_words(suffix).to_lowercase());
        self.push(State {
            state_code,
            state_name,
            color,
            service_code: source.service.map(str::to_owned),
            role: Some(role),
        })
    }

    fn push(&mut self, state: State) -> EndState {
        let end = EndState {
            state_code: state.state_code.clone(),
            state_name: Some(state.state_name.clone()),
            color: Some(state.color),
            next_event: None,
            breaking_action: None,
            non_breaking_actions: Vec::new(),
        };
        self.list.push(state);
        end
    }
}

pub fn plan(version: &Version, journey: Journey, forms: Vec<Vec<Field>>, found: &mut Findings) -> Plan {
    let prefix = names::prefix(&version.name, &version.code, "$", found);
    let own = Source { name: &version.name, prefix, service: None, path: "$".to_owned() };
    let mut states = States { list: Vec::new(), sources: HashMap::new(), collided: HashSet::new(), found };
    let (new, pending) = (states.fixed(NEW, Color::Primary), passing(states.fixed(PENDING, Color::Yellow)));
    // They are named first, so that a collision is reported at the service, which the mapping can change.
    let (completed, failed) = (states.add(&own, StateRole::Completed), states.add(&own, StateRole::Rejected));

    let mut transitions = vec![transition("APPLY", &new, &pending, None)];
    let mut before = vec![pending];
    for stage in &journey.stages {
        let path = format!("{}.serviceName", stage.path);
        let prefix = names::prefix(&stage.name, &stage.code, &path, states.found);
        let source = Source { name: &stage.name, prefix, service: Some(&stage.code), path };
        let args = Map::from_iter([("serviceCode".to_owned(), stage.code.as_str().into())]);
        let breaking_action = Some(WorkflowAction { action_type: ActionType::ApplyNormalService, args });
        let processing = EndState { breaking_action, ..states.add(&source, StateRole::Processing) };
        let approved = passing(states.add(&source, StateRole::Approved));
        let rejected = passing(states.add(&source, StateRole::Rejected));
        let skipped = (!stage.required).then(|| passing(states.add(&source, StateRole::NotApplicable)));

        if let Some(other) = journey.stage(&question(stage)).filter(|_| !stage.required) {
            let message = format!("The form already uses {} to ask whether {} is needed.", other.code, stage.code);
            states.found.fault(format!("{}.serviceCode", other.path), message);
        }
        let skip = skipped.as_ref().map(|skipped| (question(stage), NO, skipped));
        transitions.extend(before.iter().map(|from| transition(CONTINUE, from, &processing, skip.clone())));
        let approves_refusal =
            stage.triggers.iter().any(|trigger| trigger.approves && !stage.counts_as_approved(trigger));
        let refusal = approves_refusal.then(|| (CHILD_OUTCOME.to_owned(), CHILD_REJECTED, &rejected));
        transitions.push(transition(APPROVE, &processing, &approved, refusal));
        transitions.push(transition(REJECT, &processing, &rejected, None));
        if stage.required {
            transitions.push(transition(CONTINUE, &rejected, &failed, None));
        }
        before = [approved].into_iter().chain((!stage.required).then_some(rejected)).chain(skipped).collect();
    }
    transitions.extend(before.iter().map(|from| transition(CONTINUE, from, &completed, None)));
    states.list[2..].rotate_left(2);
    let form = journey.stages.iter().zip(forms).flat_map(|(stage, fields)| fields_of(stage, fields)).collect();
    Plan { states: states.list, transitions, form, journey: Some(journey), ..Plan::default() }
}

fn passing(end: EndState) -> EndState {
    EndState { next_event: Some(CONTINUE.to_owned()), ..end }
}

/// `otherwise` is a field, its value, and where that leads.
fn transition(event: &str, from: &EndState, to: &EndState, otherwise: Option<(String, &str, &EndState)>) -> Transition {
    let second = otherwise.map(|(field, equals, end)| (Condition { field, equals: equals.to_owned() }, end.clone()));
    let (condition, end_state_two) = second.unzip();
    let (event, start_state) = (event.to_owned(), from.state_code.clone());
    Transition { event, start_state, end_state_one: to.clone(), end_state_two, condition, after: None, by: None }
}

/// The key of the answer that says whether an optional service is needed.
pub fn question(stage: &Stage) -> String {
    format!("DO_YOU_NEED_{}", stage.code)
}

fn fields_of(stage: &Stage, field_group: Vec<Field>) -> impl Iterator<Item = Field> {
    let skipped_by = (!stage.required).then(|| question(stage));
    let ask = skipped_by.clone().map(|key| {
        let options = [YES, NO].map(|answer| FieldOption { label: answer.to_owned(), value: answer.to_owned() }).into();
        let props = Props { label: format!("Do you need {}?", stage.name), options, ..Props::default() };
        Field { key, kind: FieldKind::Radio, props, field_group: Vec::new() }
    });
    let props = Props { label: stage.name.clone(), skipped_by, ..Props::default() };
    ask.into_iter().chain([Field { key: stage.code.clone(), kind: FieldKind::Group, props, field_group }])
}
