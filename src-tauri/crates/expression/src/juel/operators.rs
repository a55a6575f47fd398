//! JUEL's operators and the conversions that they apply.

use std::cmp::Ordering;

use super::{Fault, fault};
use crate::Value;

pub fn unary(symbol: &str, value: &Value) -> Result<Value, Fault> {
    Ok(match (symbol, value) {
        ("!", _) => (!to_boolean(value)?).into(),
        ("-", Value::Integer(number)) => number.wrapping_neg().into(),
        ("-", _) if is_decimal(value) => Value::Double(-to_double(value)?),
        ("-", _) => Value::Long(to_long(value)?.wrapping_neg()),
        (_, Value::String(text)) => text.is_empty().into(),
        (_, Value::List(items)) => items.is_empty().into(),
        (_, Value::Map(entries)) => entries.is_empty().into(),
        _ => value.is_null().into(),
    })
}

pub fn binary(symbol: &str, left: &Value, right: &Value) -> Result<Value, Fault> {
    Ok(match symbol {
        "==" => equal(left, right)?.into(),
        "!=" => (!equal(left, right)?).into(),
        "<" => order(left, right)?.is_some_and(Ordering::is_lt).into(),
        ">" => order(left, right)?.is_some_and(Ordering::is_gt).into(),
        "<=" => (left.is_null() && right.is_null() || order(left, right)?.is_some_and(Ordering::is_le)).into(),
        ">=" => (left.is_null() && right.is_null() || order(left, right)?.is_some_and(Ordering::is_ge)).into(),
        _ => arithmetic(symbol, left, right)?,
    })
}

fn arithmetic(symbol: &str, left: &Value, right: &Value) -> Result<Value, Fault> {
    if left.is_null() && right.is_null() {
        return Ok(Value::Long(0));
    }
    if symbol == "/" || is_decimal(left) || is_decimal(right) {
        let (left, right) = (to_double(left)?, to_double(right)?);
        return Ok(Value::Double(match symbol {
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            "/" => left / right,
            _ => left % right,
        }));
    }
    let (left, right) = (to_long(left)?, to_long(right)?);
    Ok(Value::Long(match symbol {
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        _ if right == 0 => return fault("division by zero"),
        _ => left.wrapping_rem(right),
    }))
}

fn equal(left: &Value, right: &Value) -> Result<bool, Fault> {
    let either = |test: fn(&Value) -> bool| test(left) || test(right);
    Ok(if either(Value::is_null) {
        left.is_null() && right.is_null()
    } else if either(is_number) {
        order(left, right)? == Some(Ordering::Equal)
    } else if either(|value| matches!(value, Value::Boolean(_))) {
        to_boolean(left)? == to_boolean(right)?
    } else if either(|value| matches!(value, Value::String(_))) {
        left.text() == right.text()
    } else {
        left == right
    })
}

/// `None` where the two have no order, as with a null.
fn order(left: &Value, right: &Value) -> Result<Option<Ordering>, Fault> {
    Ok(match (left, right) {
        (Value::Null(_), _) | (_, Value::Null(_)) => None,
        (Value::Double(_), _) | (_, Value::Double(_)) => to_double(left)?.partial_cmp(&to_double(right)?),
        _ if is_number(left) || is_number(right) => Some(to_long(left)?.cmp(&to_long(right)?)),
        (Value::String(_), _) | (_, Value::String(_)) => Some(left.text().cmp(&right.text())),
        (Value::Date(left), Value::Date(right)) => Some(left.cmp(right)),
        (Value::Boolean(left), Value::Boolean(right)) => Some(left.cmp(right)),
        _ => return fault(format!("a {} and a {} cannot be compared", left.kind(), right.kind())),
    })
}

fn is_number(value: &Value) -> bool {
    matches!(value, Value::Short(_) | Value::Integer(_) | Value::Long(_) | Value::Double(_))
}

fn is_decimal(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains(['.', 'e', 'E']),
        other => matches!(other, Value::Double(_)),
    }
}

fn cannot_coerce(value: &Value, target: &str) -> Fault {
    Fault(format!("Cannot coerce '{:.80}' of type {} to {target}", value.text().as_str(), value.kind()))
}

pub fn to_boolean(value: &Value) -> Result<bool, Fault> {
    match value {
        Value::Null(_) => Ok(false),
        Value::Boolean(flag) => Ok(*flag),
        Value::String(text) => Ok(text.eq_ignore_ascii_case("true")),
        other => Err(cannot_coerce(other, "Boolean")),
    }
}

pub fn to_long(value: &Value) -> Result<i64, Fault> {
    match value {
        Value::Null(_) => Some(0),
        Value::Double(number) => Some(*number as i64),
        Value::String(text) if text.is_empty() => Some(0),
        Value::String(text) => text.parse().ok(),
        other => other.as_whole(),
    }
    .ok_or_else(|| cannot_coerce(value, "Long"))
}

pub fn to_double(value: &Value) -> Result<f64, Fault> {
    match value {
        Value::Double(number) => Ok(*number),
        Value::String(text) if !text.is_empty() => text.trim().parse().map_err(|_| cannot_coerce(value, "Double")),
        other => to_long(other).map(|number| number as f64),
    }
}
