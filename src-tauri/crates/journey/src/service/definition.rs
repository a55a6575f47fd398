//! Reads and checks the file that defines a service: its workflow, its form and its fee.

use std::collections::{HashMap, HashSet};

use laneway_bpmn::schedule::{self, TimeZone, TimerKind};
use serde::Deserialize;
use serde_json::Value;

use super::form::{Form, check_fields};
use super::workflow::{ActionType, Color, EndState, NEW, State, Transition, WorkflowAction, in_words};
use super::{Plan, ServiceFee};
use crate::reading::Findings;

const MAX_TRANSITIONS: usize = 500;
const MAX_ACTIONS: usize = 20;
const MAX_LANGUAGES: usize = 20;

#[derive(Deserialize)]
struct Definition {
    workflow: Vec<Transition>,
    #[serde(default)]
    form: Form,
    fee: Option<ServiceFee>,
}

/// The plan is fit to use only if no fault was found.
pub fn read(source: &Value, found: &mut Findings) -> Plan {
    let Definition { workflow, form, fee } = match serde_path_to_error::deserialize(source) {
        Ok(definition) => definition,
        Err(error) => {
            let path = format!("$.{}", error.path());
            found
                .fault(path.trim_end_matches('.'), format!("This cannot be read: {:.300}.", error.inner().to_string()));
            return Plan::default();
        }
    };
    if !(1..=MAX_TRANSITIONS).contains(&workflow.len()) {
        found.fault("$.workflow", format!("List from 1 to {MAX_TRANSITIONS} transitions."));
        return Plan::default();
    }
    let plan = Plan { states: states(&workflow), transitions: workflow, form: form.fields, fee, ..Plan::default() };
    check_fields(&plan.form, found);
    check_fee(&plan, found);
    check_transitions(&plan, found);
    plan
}

fn states(workflow: &[Transition]) -> Vec<State> {
    let state = |code: &str, name: Option<&String>, color| State {
        state_code: code.to_owned(),
        state_name: name.cloned().unwrap_or_else(|| in_words(code)),
        color,
        service_code: None,
        role: None,
    };
    let mut seen = HashSet::from([NEW]);
    let entered = workflow.iter().flat_map(Transition::ends).filter(|end| seen.insert(&end.state_code)).map(|end| {
        let goes_on = workflow.iter().any(|transition| transition.start_state == end.state_code);
        let usual = if goes_on { Color::Yellow } else { Color::Primary };
        state(&end.state_code, end.state_name.as_ref(), end.color.unwrap_or(usual))
    });
    [state(NEW, None, Color::Primary)].into_iter().chain(entered).collect()
}

fn check_fee(plan: &Plan, found: &mut Findings) {
    let Some(fee) = &plan.fee else { return };
    let is_digits =
        |digits: &str, most| (1..=most).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = fee.amount.split_once('.').unwrap_or((&fee.amount, "0"));
    if !is_digits(whole, 12) || !is_digits(fraction, 3) {
        found.fault("$.fee.amount", "Give the amount in digits, as in 5000 or 12.50.");
    }
    found.check_code("$.fee.currency", &fee.currency);
}

fn check_transitions(plan: &Plan, found: &mut Findings) {
    match plan.leaving(NEW).count() {
        0 => found.fault("$.workflow", "No transition starts at NEW."),
        1 => {}
        _ => found
            .block("$.workflow", "Several events leave NEW, so Laneway cannot tell which one starts an application."),
    }
    let (mut events, mut timed, mut next_events) = (HashSet::new(), HashSet::new(), HashMap::new());
    for (index, transition) in plan.transitions.iter().enumerate() {
        let Transition { event, start_state, condition, after, .. } = transition;
        let path = |key: &str| format!("$.workflow[{index}].{key}");
        found.check_code(&path("event"), event);
        if plan.state(start_state).is_none() {
            found.fault(path("startState"), format!("No transition leads to {start_state:.100}."));
        }
        if !events.insert((start_state, event)) {
            found.fault(path("event"), format!("{start_state:.100} already has the event {event:.100}."));
        }
        match (condition, &transition.end_state_two) {
            (Some(condition), Some(_)) => {
                found.check_name(&path("condition.equals"), &condition.equals);
                if plan.form.iter().all(|field| field.key != condition.field) {
                    found.fault(path("condition.field"), format!("The form has no field {:.100}.", condition.field));
                }
            }
            (None, None) => {}
            _ => found.fault(path("condition"), "A condition and an endStateTwo go together."),
        }
        let due = after.as_ref().map(|after| schedule::first(TimerKind::Duration, after, 0, &TimeZone::UTC));
        if due.is_some_and(|due| !matches!(due, Ok(Some(due)) if due.at >= 1000)) {
            found.fault(path("after"), "Give a duration of a second or more, as in P7D or PT30M.");
        }
        if after.is_some() && !timed.insert(start_state) {
            found.fault(
                path("after"),
                format!("{start_state:.100} already has a time limit, and only one can run out."),
            );
        }
        for (end, key) in transition.ends().zip(["endStateOne", "endStateTwo"]) {
            if *next_events.entry(&end.state_code).or_insert(&end.next_event) != &end.next_event {
                found.fault(path(&format!("{key}.nextEvent")), "Every way into a state must give the same nextEvent.");
            }
            check_end(plan, end, &path(key), found);
        }
    }
    if let Some(state) = endless_state(plan, &next_events) {
        found.fault("$.workflow", format!("The nextEvents from {state:.100} go round without ever waiting."));
    }
}

fn check_end(plan: &Plan, end: &EndState, path: &str, found: &mut Findings) {
    found.check_code(&format!("{path}.stateCode"), &end.state_code);
    if end.state_code == NEW {
        found.fault(format!("{path}.stateCode"), "Nothing may lead back to NEW.");
    }
    end.state_name.iter().for_each(|name| found.check_name(&format!("{path}.stateName"), name));
    if end.next_event.as_ref().is_some_and(|next| plan.leaving(&end.state_code).all(|out| out.event != *next)) {
        found.fault(format!("{path}.nextEvent"), format!("{:.100} has no such event.", end.state_code));
    }
    if end.non_breaking_actions.len() > MAX_ACTIONS {
        return found.fault(format!("{path}.nonBreakingActions"), format!("List {MAX_ACTIONS} actions at most."));
    }
    end.breaking_action.iter().for_each(|action| check_action(plan, action, &format!("{path}.breakingAction"), found));
    for (index, action) in end.non_breaking_actions.iter().enumerate() {
        check_action(plan, action, &format!("{path}.nonBreakingActions[{index}]"), found);
    }
}

fn check_action(plan: &Plan, action: &WorkflowAction, path: &str, found: &mut Findings) {
    let mut needs_texts = |name: &str, example: &str| {
        if !(1..=MAX_LANGUAGES).contains(&action.texts(name).count()) {
            found.fault(format!("{path}.args.{name}"), format!("Give a text for each language, as in {example}."));
        }
    };
    match action.action_type {
        ActionType::GenerateCertificate => needs_texts("certificateTemplateCode", r#"{"en-US": "PERMIT_EN"}"#),
        ActionType::Notification => needs_texts(action.template_argument(), r#"{"en": "Dear ${applicantName}"}"#),
        ActionType::BillIdGeneration if plan.fee.is_none() => found.fault("$.fee", "A service that bills needs a fee."),
        ActionType::BillIdGeneration => {}
        ActionType::ApplyNormalService => {
            found.fault(
                format!("{path}.actionType"),
                "Only a journey creates applications. Save a journey mapping instead.",
            );
        }
    }
}

impl WorkflowAction {
    /// The argument that holds a notification's texts.
    pub fn template_argument(&self) -> &'static str {
        if self.texts("dynamicTemplate").next().is_some() { "dynamicTemplate" } else { "staticTemplate" }
    }
}

/// Takes away the states whose next event leads only to states that wait, until none is left but those in a loop.
fn endless_state<'a>(plan: &'a Plan, next_events: &HashMap<&'a String, &Option<String>>) -> Option<&'a str> {
    let is_automatic =
        |out: &&Transition| next_events.get(&out.start_state).is_some_and(|next| next.as_ref() == Some(&out.event));
    let mut left: Vec<&Transition> = plan.transitions.iter().filter(is_automatic).collect();
    loop {
        let starts: HashSet<_> = left.iter().map(|out| &out.start_state).collect();
        let count = left.len();
        left.retain(|out| out.ends().any(|end| starts.contains(&end.state_code)));
        if left.len() == count {
            return left.first().map(|out| out.start_state.as_str());
        }
    }
}
