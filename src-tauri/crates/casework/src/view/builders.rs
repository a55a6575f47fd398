//! Builders for the inputs of an action.

use serde_json::Value;

use crate::view::{Choice, Input, InputKind};

impl Input {
    pub fn new(name: &str, kind: InputKind, label: &str) -> Self {
        let (name, label) = (name.to_owned(), label.to_owned());
        Self { name, kind, label, hint: None, required: false, step: None, value: None, choices: Vec::new() }
    }

    pub fn note() -> Self {
        Self::new("note", InputKind::LongText, "Reason or comment")
            .hint("It stays in the history, so leave out the applicant's name.")
    }

    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn value(self, value: Option<impl Into<Value>>) -> Self {
        Self { value: value.map(Into::into), ..self }
    }

    pub fn choices(self, choices: Vec<Choice>) -> Self {
        Self { choices, ..self }
    }
}

impl Choice {
    pub fn new(id: &str, label: &str) -> Self {
        Self { id: id.to_owned(), label: label.to_owned() }
    }

    /// Choices that are shown as they are sent.
    pub fn plain<'a>(names: impl IntoIterator<Item = &'a &'a str>) -> Vec<Self> {
        names.into_iter().map(|name| Self::new(name, name)).collect()
    }
}
