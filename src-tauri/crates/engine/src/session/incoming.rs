//! The `message` object of a `laneway:acceptIf` condition.

use super::Message;
use crate::error::Result;
use crate::{Error, Value};

pub(super) fn call(message: &Message, method: &str, arguments: &[Value]) -> Result<Option<Value>> {
    Ok(Some(match (method, arguments) {
        // Local variables are left out: the steps after a boundary event could not read them.
        ("hasVariable", [name]) => message.variables.contains_key(&name.text()).into(),
        ("getVariable", [name]) => message.variables.get(name.text().as_str()).cloned().into(),
        ("require", [Value::Boolean(true), _]) => true.into(),
        ("require", [_, reason]) => return Err(malformed(message, &reason.text())),
        _ => return Ok(None),
    }))
}

pub(super) fn malformed(message: &Message, cause: &str) -> Error {
    Error::Invalid(format!("The message '{}' is malformed: {cause}", message.name))
}
