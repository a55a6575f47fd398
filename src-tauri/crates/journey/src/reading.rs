//! Reading a JSON document to its end, so that every fault in it is named at once, by its path.

use laneway_bpmn::draw::is_writable;
pub use laneway_casework::nesting::{TOO_DEEP, is_too_deep};
use laneway_casework::refusal::Result;
use laneway_runtime::{Error, Fault};
use serde_json::Value;

const MAX_FAULTS: usize = 500;
const MAX_NAME: usize = 200;
const MAX_CODE: usize = 100;

#[derive(Debug, Default)]
pub struct Findings {
    /// Each refuses the document.
    pub faults: Vec<Fault>,
    /// Each lets it be saved, but not published.
    pub blockers: Vec<Fault>,
    pub warnings: Vec<Fault>,
}

fn add(list: &mut Vec<Fault>, path: impl Into<String>, message: impl Into<String>) {
    if list.len() < MAX_FAULTS {
        list.push(Fault { path: path.into(), message: message.into() });
    }
}

impl Findings {
    pub fn fault(&mut self, path: impl Into<String>, message: impl Into<String>) {
        add(&mut self.faults, path, message);
    }

    pub fn block(&mut self, path: impl Into<String>, message: impl Into<String>) {
        add(&mut self.blockers, path, message);
    }

    pub fn warn(&mut self, path: impl Into<String>, message: impl Into<String>) {
        add(&mut self.warnings, path, message);
    }

    pub fn refuse_faults(&mut self) -> Result {
        if self.faults.is_empty() { Ok(()) } else { Err(Error::Faults(std::mem::take(&mut self.faults))) }
    }

    pub fn check_code(&mut self, path: &str, code: &str) {
        if !is_code(code) {
            let rule = format!("up to {MAX_CODE} capital letters, digits and underscores, as in BIRTH_CERT");
            self.fault(path, format!("'{code:.MAX_CODE$}' is not a code. A code is {rule}."));
        }
    }

    pub fn check_name(&mut self, path: &str, name: &str) {
        if !is_name(name) {
            self.fault(path, format!("Give one line of up to {MAX_NAME} characters."));
        }
    }
}

pub fn is_code(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_';
    text.len() <= MAX_CODE && text.bytes().all(is_allowed) && text.bytes().any(|byte| byte != b'_')
}

/// One line that XML can carry.
pub fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().count() <= MAX_NAME && is_writable(text)
}

/// A value and where it is. A missing one is null.
pub struct Place<'a> {
    pub value: &'a Value,
    pub path: String,
}

impl<'a> Place<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value, path: "$".to_owned() }
    }

    pub fn at(&self, key: &str) -> Self {
        Self { value: &self.value[key], path: format!("{}.{key}", self.path) }
    }

    /// Whether it is an object. A key that is not known may be a slip of the hand, so it gets a warning.
    pub fn object(&self, found: &mut Findings, known: &[&str]) -> bool {
        let Some(object) = self.value.as_object() else {
            found.fault(&self.path, "This must be an object.");
            return false;
        };
        for key in object.keys().filter(|key| !known.contains(&key.as_str())) {
            found.warn(
                format!("{}.{key:.MAX_NAME$}", self.path),
                "Laneway does not know this key, so it has no effect.",
            );
        }
        true
    }

    /// Null is an empty list.
    pub fn items(&self, found: &mut Findings, limit: usize) -> Vec<Self> {
        let place = |(index, value)| Self { value, path: format!("{}[{index}]", self.path) };
        match self.value {
            Value::Array(items) if items.len() <= limit => return items.iter().enumerate().map(place).collect(),
            Value::Array(_) => found.fault(&self.path, format!("This may hold {limit} entries at most.")),
            Value::Null => {}
            _ => found.fault(&self.path, "This must be a list."),
        }
        Vec::new()
    }

    /// Empty after a fault.
    pub fn name(&self, found: &mut Findings) -> String {
        match self.value {
            Value::String(text) if is_name(text) => return text.trim().to_owned(),
            Value::String(text) => found.check_name(&self.path, text),
            Value::Null => found.fault(&self.path, "This is missing."),
            _ => found.fault(&self.path, "This must be text."),
        }
        String::new()
    }

    pub fn optional_name(&self, found: &mut Findings) -> Option<String> {
        (!self.value.is_null()).then(|| self.name(found)).filter(|name| !name.is_empty())
    }

    /// Empty after a fault.
    pub fn code(&self, found: &mut Findings) -> String {
        let name = self.name(found);
        if name.is_empty() || is_code(&name) {
            return name;
        }
        found.check_code(&self.path, &name);
        String::new()
    }

    pub fn flag(&self, found: &mut Findings, default: bool) -> bool {
        if !self.value.is_null() && !self.value.is_boolean() {
            found.fault(&self.path, "This must be true or false.");
        }
        self.value.as_bool().unwrap_or(default)
    }
}
