//! Camunda Spin's JSON nodes: `S(text).prop('name').value()`.

use std::cell::RefCell;
use std::sync::Arc;

use serde_json::Value as Json;

use super::{Fault, Operand, fault};
use crate::Value;

const MAX_REMEMBERED_BYTES: usize = 64 << 10;

/// JUEL cannot name a value, so a model reads one message's JSON dozens of times. The last text is parsed only once.
pub fn parse(text: &str) -> Result<Arc<Json>, Fault> {
    thread_local! {
        static LAST: RefCell<Option<(String, Arc<Json>)>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| {
        if let Some((_, node)) = last.as_ref().filter(|(known, _)| known == text) {
            return Ok(Arc::clone(node));
        }
        let node: Json = serde_json::from_str(text).map_err(|cause| Fault(format!("the text is not JSON: {cause}")))?;
        let node = Arc::new(node);
        *last = (text.len() <= MAX_REMEMBERED_BYTES).then(|| (text.to_owned(), Arc::clone(&node)));
        Ok(node)
    })
}

pub fn from_value<O>(source: &Value) -> Result<Operand<O>, Fault> {
    let node = match source {
        Value::Null(_) => return fault("null is not JSON"),
        Value::String(text) if !text.trim_start().starts_with(['{', '[']) => {
            return fault("the text is not a JSON object or array");
        }
        Value::String(text) | Value::Json(text) => parse(text)?,
        other => Arc::new(other.to_json()),
    };
    Ok(Operand::Json(node))
}

pub fn call<O>(node: &Json, method: &str, arguments: &[Value]) -> Result<Operand<O>, Fault> {
    Ok(match (method, arguments, node) {
        ("prop", [name], _) => match node.get(name.text().as_str()) {
            Some(child) => Operand::Json(Arc::new(child.clone())),
            None => return fault(format!("the JSON has no property '{name}'")),
        },
        // Spin changes the node and returns it. Here the result is a changed copy, which suits a chain of calls.
        ("prop", [name, value], Json::Object(fields)) => {
            let mut fields = fields.clone();
            fields.insert(name.text().into(), value.to_json());
            Operand::Json(Arc::new(fields.into()))
        }
        ("hasProp", [name], _) => node.get(name.text().as_str()).is_some().into(),
        ("value", [], Json::Null | Json::Bool(_) | Json::Number(_) | Json::String(_))
        | ("stringValue", [], Json::String(_))
        | ("boolValue", [], Json::Bool(_))
        | ("numberValue", [], Json::Number(_)) => Value::from_json(node).into(),
        ("elements", [], Json::Array(items)) => {
            Value::list(items.iter().map(|item| Value::Json(item.to_string().into()))).into()
        }
        ("fieldNames", [], Json::Object(fields)) => Value::list(fields.keys().map(|name| name.as_str().into())).into(),
        ("value" | "stringValue" | "boolValue" | "numberValue" | "elements" | "fieldNames", [], _) => {
            return fault(format!("{method}() does not apply to the JSON {:.80}", node.to_string()));
        }
        ("isNull", [], _) => node.is_null().into(),
        ("isString", [], _) => node.is_string().into(),
        ("isNumber", [], _) => node.is_number().into(),
        ("isBoolean", [], _) => node.is_boolean().into(),
        ("isArray", [], _) => node.is_array().into(),
        ("isObject", [], _) => node.is_object().into(),
        ("isValue", [], _) => (!node.is_array() && !node.is_object()).into(),
        ("toString", [], _) => node.to_string().into(),
        _ => return fault(format!("JSON has no method '{method}' with {} arguments", arguments.len())),
    })
}
