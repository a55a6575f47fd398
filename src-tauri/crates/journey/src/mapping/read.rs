//! Reads a mapping's sequence of services and its settings.

use std::collections::{HashMap, HashSet};

use laneway_engine::Id;
use serde_json::Value;

use super::{HIDE_FROM_USER_LIST, HandedFile, Handover, Journey, LOCAL_SOURCE, RFA_ON_PARENT, Stage};
use crate::reading::{Findings, Place};

const MAX_SERVICES: usize = 200;
const MAX_HANDOVERS: usize = 100;
const REMOTE_SOURCES: [&str; 2] = ["IREMBO_2_0", "IREMBO_2_5"];
const STAGE_KEYS: &[&str] = &[
    "order",
    "serviceCode",
    "serviceName",
    "changeRequestId",
    "required",
    "serviceSource",
    "attachmentsMapping",
    "repeatingFieldsMapping",
    "stateMapping",
];

pub fn journey(source: &Value, found: &mut Findings) -> Journey {
    let root = Place::root(source);
    if !root.object(found, &["serviceSequence", "triggerParentMappings", "additionalApplicationSettings", "warnings"]) {
        return Journey::default();
    }
    let (sequence, settings) = (root.at("serviceSequence"), root.at("additionalApplicationSettings"));
    if sequence.value.is_null() || sequence.value.as_array().is_some_and(Vec::is_empty) {
        found.fault(&sequence.path, "A journey needs one service at least.");
    }
    let (mut orders, mut codes, mut stages) = (HashMap::new(), HashMap::new(), Vec::new());
    for entry in sequence.items(found, MAX_SERVICES) {
        if !entry.object(found, STAGE_KEYS) {
            continue;
        }
        let (order, stage) = (entry.at("order"), stage(&entry, found));
        match order.value.as_i64().map(|number| (number, orders.insert(number, entry.path.clone()))) {
            None => found.fault(&order.path, "Give the service's place as a whole number."),
            Some((number, Some(other))) => found.fault(&order.path, format!("{other} also has the order {number}.")),
            Some(_) => {}
        }
        match codes.insert(stage.code.clone(), entry.path.clone()).filter(|_| !stage.code.is_empty()) {
            Some(other) => found.fault(entry.at("serviceCode").path, format!("{other} is also {}.", stage.code)),
            None => stages.push((order.value.as_i64(), stage)),
        }
    }
    stages.sort_by_key(|(order, _)| *order);
    let stages: Vec<_> = stages.into_iter().map(|(_, stage)| stage).collect();
    check_sources(&stages, found);

    let mut journey = Journey { stages, settings: settings.value.as_object().cloned().unwrap_or_default() };
    if !settings.value.is_null() {
        settings.object(found, &[HIDE_FROM_USER_LIST, RFA_ON_PARENT]);
    }
    for key in [HIDE_FROM_USER_LIST, RFA_ON_PARENT] {
        journey.settings.insert(key.to_owned(), settings.at(key).flag(found, false).into());
    }
    journey
}

fn stage(entry: &Place<'_>, found: &mut Findings) -> Stage {
    let (source, pin) = (entry.at("serviceSource"), entry.at("changeRequestId"));
    let (states, repeating) = (entry.at("stateMapping"), entry.at("repeatingFieldsMapping"));
    let remote = source.optional_name(found).filter(|source| source != LOCAL_SOURCE);
    if let Some(unknown) = remote.as_deref().filter(|source| !REMOTE_SOURCES.contains(source)) {
        found.fault(source.path, format!("{unknown} is not one of {} or {LOCAL_SOURCE}.", REMOTE_SOURCES.join(", ")));
    }
    let pinned = pin.optional_name(found).filter(|_| remote.is_none());
    let version = pinned.as_deref().and_then(Id::parse);
    if let Some(text) = pinned.filter(|_| version.is_none()) {
        found.fault(pin.path, format!("'{text}' is not a UUID. Give the id of one of the service's change requests."));
    }
    if !repeating.value.is_null() {
        found.warn(repeating.path, "This is kept, but it has no effect.");
    }
    if !states.value.is_null() {
        states.object(found, &["approve", "reject"]);
    }
    let (approve_state, reject_state) =
        (states.at("approve").optional_name(found), states.at("reject").optional_name(found));
    if approve_state.is_some() && approve_state == reject_state {
        found.fault(states.at("reject").path, "One state cannot mean both approved and rejected.");
    }
    Stage {
        code: entry.at("serviceCode").code(found),
        name: entry.at("serviceName").name(found),
        required: entry.at("required").flag(found, true),
        remote,
        version,
        approve_state,
        reject_state,
        triggers: Vec::new(),
        handovers: handovers(&entry.at("attachmentsMapping"), found),
        path: entry.path.clone(),
    }
}

fn handovers(mapping: &Place<'_>, found: &mut Findings) -> Vec<Handover> {
    let (mut handovers, mut targets) = (Vec::new(), HashSet::new());
    if mapping.value.is_null() || !mapping.object(found, &["officerAttachment", "certificates"]) {
        return handovers;
    }
    for (list, is_certificate) in [("officerAttachment", false), ("certificates", true)] {
        for entry in mapping.at(list).items(found, MAX_HANDOVERS) {
            if !entry.object(found, &["targetField", "sourceService", "attachmentKey", "certificateCode", "language"]) {
                continue;
            }
            let file = if is_certificate {
                let language = entry.at("language").optional_name(found);
                HandedFile::Certificate { code: entry.at("certificateCode").name(found), language }
            } else {
                HandedFile::OfficerAttachment { key: entry.at("attachmentKey").code(found) }
            };
            let (target_field, source_service) =
                (entry.at("targetField").code(found), entry.at("sourceService").code(found));
            if !target_field.is_empty() && !targets.insert(target_field.clone()) {
                found.fault(entry.at("targetField").path, format!("Another file already goes to {target_field}."));
            }
            handovers.push(Handover { target_field, source_service, file, path: entry.path });
        }
    }
    handovers
}

fn check_sources(stages: &[Stage], found: &mut Findings) {
    for (position, stage) in stages.iter().enumerate() {
        for Handover { source_service, path, .. } in &stage.handovers {
            if !source_service.is_empty() && stages[..position].iter().all(|earlier| earlier.code != *source_service) {
                found.fault(
                    format!("{path}.sourceService"),
                    format!("{source_service} does not run before this service."),
                );
            }
        }
    }
}
