//! A call's input parameters, checked before any of them goes into an address.

use laneway_engine::{CallFailure, Value, Variables};
use serde_json::Value as Json;

use super::Outcome;

const MAX_SEGMENT: usize = 100;

pub struct Input(pub Variables);

impl Input {
    /// Null if it is missing.
    pub fn json(&self, name: &str) -> Json {
        self.0.get(name).map(Value::to_json).unwrap_or_default()
    }

    pub fn text(&self, name: &str) -> String {
        self.0.get(name).map(|value| value.text().to_string()).unwrap_or_default()
    }

    pub fn required(&self, name: &str) -> Outcome<String> {
        let text = Some(self.text(name)).filter(|text| !text.is_empty());
        text.ok_or_else(|| CallFailure::Final(format!("The workflow gave no {name}, so the call cannot be made.")))
    }

    /// A value that is safe as one segment of a path.
    pub fn segment(&self, name: &str) -> Outcome<String> {
        Some(self.required(name)?).filter(|text| is_segment(text)).ok_or_else(|| {
            CallFailure::Final(format!(
                "The {name} must be up to {MAX_SEGMENT} letters, digits, hyphens or underscores, so the call was not made."
            ))
        })
    }

    /// `{request}/ministryrequest/{file}`, by which RMA's routes name a file.
    pub fn file(&self) -> Outcome<String> {
        Ok(format!("{}/ministryrequest/{}", self.segment("foiRequestID")?, self.segment("ministryRequestID")?))
    }
}

pub fn is_segment(text: &str) -> bool {
    (1..=MAX_SEGMENT).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}
