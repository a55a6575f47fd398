//! The limit on nested JSON.

use serde_json::Value;

/// JSON is read back only to a depth of 128, and records and history entries wrap what they are given.
const MAX_DEPTH: usize = 32;
pub const TOO_DEEP: &str = "Lists and objects may nest 32 deep at most.";

pub fn is_too_deep(value: &Value) -> bool {
    fn exceeds(value: &Value, room: usize) -> bool {
        match value {
            Value::Array(items) => room == 0 || items.iter().any(|item| exceeds(item, room - 1)),
            Value::Object(members) => room == 0 || members.values().any(|member| exceeds(member, room - 1)),
            _ => false,
        }
    }
    exceeds(value, MAX_DEPTH)
}
