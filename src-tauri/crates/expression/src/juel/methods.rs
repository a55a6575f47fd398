//! The Java methods that models call on strings, numbers, dates, lists and maps.

use regex_lite::Regex;

use super::operators::{to_double, to_long};
use super::{Fault, fault};
use crate::Value;

pub fn check_length(bytes: usize) -> Result<(), Fault> {
    if bytes > Value::MAX_BYTES { fault("the text would be longer than 16 MiB") } else { Ok(()) }
}

/// `value.key` and `value[key]`.
pub fn member(value: &Value, key: &Value) -> Result<Value, Fault> {
    match (value, key.as_str()) {
        (Value::Null(_), _) => Ok(Value::NULL),
        (Value::Object(_), _) => member(&deserialized(value), key),
        (Value::Map(entries), _) => {
            let key = key.text();
            Ok(entries.iter().find(|(name, _)| *name == key).map(|(_, item)| item.clone()).into())
        }
        (Value::List(items), _) => Ok(usize::try_from(to_long(key)?).ok().and_then(|at| items.get(at)).cloned().into()),
        (Value::Date(at), Some("time")) => Ok(Value::Long(*at)),
        _ => fault(format!("a {} has no property '{key}'", value.kind())),
    }
}

fn deserialized(object: &Value) -> Value {
    Value::from_json(&object.to_json())
}

pub fn call(value: &Value, method: &str, arguments: &[Value]) -> Result<Value, Fault> {
    let is_number = value.as_whole().is_some() || matches!(value, Value::Double(_));
    let result = match (value, method, arguments) {
        (Value::Null(_), ..) => return fault(format!("'{method}' was called on null")),
        (Value::Object(_), ..) => return call(&deserialized(value), method, arguments),
        (_, "toString", []) => Some(value.text().into()),
        (_, "equals", [other]) => Some((value == other).into()),
        (Value::String(text), ..) => on_string(text, method, arguments)?,
        (Value::List(items), ..) => on_list(items, method, arguments)?,
        (Value::Map(_), "get", [key]) => Some(member(value, key)?),
        (Value::Map(entries), "containsKey", [key]) => Some(entries.iter().any(|(name, _)| *name == key.text()).into()),
        (Value::Map(entries), "keySet", []) => Some(Value::list(entries.iter().map(|(name, _)| name.clone().into()))),
        (Value::Map(entries), "values", []) => Some(Value::list(entries.iter().map(|(_, item)| item.clone()))),
        (Value::Map(entries), "size", []) => Some(count(entries.len())),
        (Value::Map(entries), "isEmpty", []) => Some(entries.is_empty().into()),
        (Value::Date(at), "getTime", []) => Some(Value::Long(*at)),
        (Value::Date(at), "before", [Value::Date(other)]) => Some((at < other).into()),
        (Value::Date(at), "after", [Value::Date(other)]) => Some((at > other).into()),
        (Value::Boolean(_), "booleanValue", []) => Some(value.clone()),
        (_, "intValue", []) if is_number => Some(Value::Integer(to_long(value)? as i32)),
        (_, "longValue", []) if is_number => Some(Value::Long(to_long(value)?)),
        (_, "doubleValue", []) if is_number => Some(Value::Double(to_double(value)?)),
        _ => None,
    };
    result
        .ok_or_else(|| Fault(format!("a {} has no method '{method}' with {} arguments", value.kind(), arguments.len())))
}

fn count(number: usize) -> Value {
    Value::whole(number as i64)
}

fn position(found: Option<usize>) -> Value {
    found.map_or(Value::Integer(-1), count)
}

fn on_list(items: &[Value], method: &str, arguments: &[Value]) -> Result<Option<Value>, Fault> {
    Ok(Some(match (method, arguments) {
        ("size", []) => count(items.len()),
        ("isEmpty", []) => items.is_empty().into(),
        ("contains", [item]) => items.contains(item).into(),
        ("indexOf", [item]) => position(items.iter().position(|other| other == item)),
        ("get", [index]) => match usize::try_from(to_long(index)?).ok().and_then(|at| items.get(at)) {
            Some(item) => item.clone(),
            None => return fault(format!("index {index} is outside a list of {}", items.len())),
        },
        _ => return Ok(None),
    }))
}

fn on_string(text: &str, method: &str, arguments: &[Value]) -> Result<Option<Value>, Fault> {
    // Java counts UTF-16 units.
    let units = |part: &str| part.encode_utf16().count();
    Ok(Some(match (method, arguments) {
        ("length", []) => count(units(text)),
        ("isEmpty", []) => text.is_empty().into(),
        ("isBlank", []) => text.trim().is_empty().into(),
        ("trim" | "strip", []) => text.trim().into(),
        ("toLowerCase", []) => text.to_lowercase().into(),
        ("toUpperCase", []) => text.to_uppercase().into(),
        ("contains", [part]) => text.contains(part.text().as_str()).into(),
        ("startsWith", [part]) => text.starts_with(part.text().as_str()).into(),
        ("endsWith", [part]) => text.ends_with(part.text().as_str()).into(),
        ("equalsIgnoreCase", [other]) => (text.to_lowercase() == other.text().to_lowercase()).into(),
        ("indexOf", [part]) => position(text.find(part.text().as_str()).map(|at| units(&text[..at]))),
        ("lastIndexOf", [part]) => position(text.rfind(part.text().as_str()).map(|at| units(&text[..at]))),
        ("substring", [from]) => substring(text, to_long(from)?, units(text) as i64)?,
        ("substring", [from, to]) => substring(text, to_long(from)?, to_long(to)?)?,
        ("concat", [other]) => {
            let other = other.text();
            check_length(text.len() + other.len())?;
            [text, &other].concat().into()
        }
        ("replace", [from, to]) => {
            let (from, to) = (from.text(), to.text());
            check_length(text.matches(from.as_str()).count().saturating_mul(to.len()))?;
            text.replace(from.as_str(), &to).into()
        }
        ("replaceAll", [pattern, to]) => {
            let (pattern, to) = (regex(&pattern.text())?, to.text());
            let copies = to.matches('$').count().saturating_mul(text.len());
            check_length(pattern.find_iter(text).count().saturating_mul(to.len()).saturating_add(copies))?;
            pattern.replace_all(text, to.as_str()).as_ref().into()
        }
        ("matches", [pattern]) => regex(&format!("^(?:{})$", pattern.text()))?.is_match(text).into(),
        ("split", [pattern]) => {
            let mut parts: Vec<&str> = regex(&pattern.text())?.split(text).collect();
            while parts.last() == Some(&"") && !text.is_empty() {
                parts.pop();
            }
            Value::list(parts.into_iter().map(Value::from))
        }
        _ => return Ok(None),
    }))
}

fn substring(text: &str, from: i64, to: i64) -> Result<Value, Fault> {
    let units: Vec<u16> = text.encode_utf16().collect();
    let range = usize::try_from(from).ok().zip(usize::try_from(to).ok());
    match range.and_then(|(from, to)| units.get(from..to)) {
        Some(part) => Ok(String::from_utf16_lossy(part).into()),
        None => fault(format!("{from} to {to} is outside a text of length {}", units.len())),
    }
}

fn regex(pattern: &str) -> Result<Regex, Fault> {
    Regex::new(pattern).map_err(|cause| Fault(format!("'{pattern:.80}' is not a regular expression: {cause}")))
}
