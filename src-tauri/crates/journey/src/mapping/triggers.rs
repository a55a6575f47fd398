//! Reads which states of its children move a journey on.

use serde_json::Value;

use super::{Journey, Stage, Trigger};
use crate::reading::{Findings, Place};
use crate::service::workflow::{APPROVE, REJECT};

const MAX_TRIGGERS: usize = 2000;
const LIST: &str = "triggerParentMappings";

pub fn read(source: &Value, journey: &mut Journey, found: &mut Findings) {
    for entry in Place::root(source).at(LIST).items(found, MAX_TRIGGERS) {
        if !entry.object(found, &["childServiceCode", "childState", "parentEvent"]) {
            continue;
        }
        let (service, event) = (entry.at("childServiceCode"), entry.at("parentEvent"));
        let (code, child_state, name) = (service.code(found), entry.at("childState").name(found), event.name(found));
        let is_known = [APPROVE, REJECT].contains(&name.as_str());
        if !is_known && !name.is_empty() {
            found.fault(&event.path, format!("A journey takes {APPROVE} or {REJECT}, and not {name}."));
        }
        match journey.stages.iter_mut().find(|stage| stage.code == code) {
            _ if code.is_empty() => {}
            None => found.fault(service.path, format!("{code} is not in the serviceSequence.")),
            Some(stage) if is_known && !child_state.is_empty() => {
                add(stage, Trigger { child_state, approves: name == APPROVE, path: entry.path }, found);
            }
            Some(_) => {}
        }
    }
    for stage in journey.stages.iter().filter(|stage| !stage.code.is_empty()) {
        if !stage.triggers.iter().any(|trigger| stage.counts_as_approved(trigger)) {
            found.block(
                format!("$.{LIST}"),
                format!("No trigger approves {}, so a journey would wait there for ever.", stage.code),
            );
        }
    }
}

fn add(stage: &mut Stage, trigger: Trigger, found: &mut Findings) {
    let (state, event) = (&trigger.child_state, format!("{}.parentEvent", trigger.path));
    match stage.trigger(state) {
        Some(other) if other.approves != trigger.approves => {
            found.fault(event, format!("{} gives {state} the other event.", other.path));
        }
        Some(other) => found.warn(&trigger.path, format!("This repeats {}.", other.path)),
        None if !trigger.approves && stage.approve_state.as_ref() == Some(state) => {
            found.fault(event, format!("{state} means approved, so it cannot reject the journey's stage."));
        }
        None if trigger.approves && stage.required && stage.reject_state.as_ref() == Some(state) => {
            found.fault(event, format!("{state} means rejected and {} is required, so it cannot approve.", stage.code));
        }
        None => stage.triggers.push(trigger),
    }
}
