//! The four rules by which a child's data joins its journey's.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::Trigger;
use crate::application::{Object, Parts};

pub const DETAIL_KEY: &str = "key";
pub const ATTACHMENT_NAME: &str = "attachmentName";
pub const MAX_LIST: usize = 10_000;
/// The origin of what no service gave.
const ORIGIN: &str = "submission";

/// Each entry takes the place of the one with the same key, or else goes last. Gives what changed.
pub fn overwrite(list: &mut Vec<Value>, entries: Vec<Value>, key: &str) -> Vec<Change> {
    if entries.is_empty() {
        return Vec::new();
    }
    let name_of = |entry: &Value| entry[key].as_str().unwrap_or_default().to_owned();
    let mut positions: HashMap<_, _> =
        list.iter().enumerate().map(|(position, entry)| (name_of(entry), position)).collect();
    let mut changes = Vec::new();
    for after in entries {
        let name = name_of(&after);
        let position = *positions.entry(name.clone()).or_insert(list.len());
        list.resize(list.len().max(position + 1), Value::Null);
        let before = std::mem::replace(&mut list[position], after.clone());
        changes.push(Change { name, before, after });
    }
    changes
}

pub struct Change {
    name: String,
    /// Null if it is new.
    before: Value,
    after: Value,
}

/// Merges, and describes each change. `origins` holds the service that each detail and attachment last came from.
pub fn merge(parts: &mut Parts, origins: &mut Object, trigger: Trigger) -> Vec<Value> {
    let (code, mut described) = (trigger.child_service_code, Vec::new());
    if let Some(form) = trigger.form_model {
        let before = parts.form_model.insert(code.clone(), form.clone().into()).unwrap_or_default();
        let removed = before.as_object().into_iter().flatten().filter(|(key, _)| !form.contains_key(*key));
        let answers = form.iter().chain(removed.map(|(key, _)| (key, &Value::Null)));
        for (key, after) in answers.filter(|(key, after)| before[key] != **after) {
            described.push(
                json!({ "part": "formModel", "name": format!("{code}.{key}"), "before": before[key], "after": after }),
            );
        }
    }
    let keyed = [
        ("applicationDetails", &mut parts.application_details, trigger.application_details, DETAIL_KEY),
        ("userAttachments", &mut parts.user_attachments, trigger.user_attachments, ATTACHMENT_NAME),
    ];
    for (part, list, entries, key) in keyed {
        for Change { name, before, after } in overwrite(list, entries.unwrap_or_default(), key) {
            let earlier = origins.insert(format!("{part}.{name}"), code.as_str().into());
            let origin = (!before.is_null()).then(|| earlier.unwrap_or_else(|| ORIGIN.into()));
            if before != after {
                described.push(
                    json!({ "part": part, "name": name, "before": before, "beforeFrom": origin, "after": after }),
                );
            }
        }
    }
    for certificate in trigger.certificates.unwrap_or_default() {
        let name = &certificate["certificateCode"];
        described.push(json!({ "part": "certificates", "name": name, "before": null, "after": certificate }));
        parts.certificates.push(certificate);
    }
    described
}
