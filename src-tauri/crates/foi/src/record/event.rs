//! An entry of a request's history. It never holds the applicant's identity, the description or the text of a note.

use laneway_engine::Variables;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::clock::zone::Millis;
use crate::rules::State;
use crate::rules::messages::METADATA;
use crate::view::EventKind;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    pub kind: EventKind,
    pub at: Millis,
    pub actor: String,
    /// The file's index; `None` for the request as a whole.
    pub file: Option<usize>,
    pub text: String,
    pub why: Option<String>,
    /// The file had reached its ministry, which may therefore read this.
    pub shared: bool,
    pub by_ministry: bool,
    /// The states before and after.
    pub moved: Option<(State, State)>,
    pub message: Option<Sent>,
}

/// A message as the workflow got it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sent {
    pub name: String,
    pub payload: Value,
}

impl Sent {
    pub fn new(name: &str, keys: &Variables, variables: &Variables) -> Self {
        let plain = |(name, value): (&laneway_engine::SmolStr, &laneway_engine::Value)| {
            (name.to_string(), if name == METADATA { unwrapped(value) } else { value.to_json() })
        };
        let parts = [("correlationKeys", keys), ("processVariables", variables)];
        let parts = parts.into_iter().filter(|(_, part)| !part.is_empty());
        Self {
            name: name.to_owned(),
            payload: parts.map(|(label, part)| (label, part.iter().map(plain).collect::<Value>())).collect(),
        }
    }

    /// The message that opens a request lists every file, so it is repeated only in the first few files' events.
    pub fn shown_for(&self, file: usize) -> Option<Self> {
        (file <= 10).then(|| self.clone())
    }

    pub fn names_every_file(&self) -> bool {
        !self.payload["processVariables"][METADATA]["ministries"].is_null()
    }
}

/// The JSON that a variable holds, as such or as text.
pub fn unwrapped(value: &laneway_engine::Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| value.to_json())
}
