//! The `message` object of a `laneway:acceptIf` condition.

use std::collections::HashSet;

use super::Message;
use crate::error::Result;
use crate::{Error, Value};

pub(super) fn call(message: &Message, method: &str, arguments: &[Value]) -> Result<Option<Value>> {
    Ok(Some(match (method, arguments) {
        // Local variables are left out: the steps after a boundary event could not read them.
        ("hasVariable", [name]) => message.variables.get(name.text().as_str()).is_some().into(),
        ("getVariable", [name]) => message.variables.get(name.text().as_str()).cloned().into(),
        ("require", [Value::Boolean(true), _]) => true.into(),
        ("require", [_, reason]) => return Err(malformed(message, &reason.text())),
        ("requireDistinct", [entries, field]) => {
            check_distinct(entries, &field.text()).map_err(|cause| malformed(message, &cause))?;
            true.into()
        }
        _ => return Ok(None),
    }))
}

pub(super) fn malformed(message: &Message, cause: &str) -> Error {
    Error::Invalid(format!("The message '{}' is malformed: {cause}", message.name))
}

/// JUEL has no loops, so a condition cannot check each entry of a list by itself.
fn check_distinct(entries: &Value, field: &str) -> std::result::Result<(), String> {
    let entries = entries.to_json();
    let entries = entries.as_array().ok_or_else(|| format!("it has no list of entries with a {field}"))?;
    let mut seen = HashSet::new();
    for (number, entry) in (1..).zip(entries) {
        let text = entry[field].as_str().filter(|text| !text.is_empty());
        let text = text.ok_or_else(|| format!("entry {number} has no {field}"))?;
        if !seen.insert(text) {
            return Err(format!("the {field} '{text:.80}' is given twice"));
        }
    }
    Ok(())
}
