//! The ways in which the desk says no. Each message is a plain sentence for staff.

use laneway_runtime::{Error, Refusal};

pub type Result<T = ()> = std::result::Result<T, Error>;

const MAX_COMMENT: usize = 2000;

pub fn invalid(field: &str, message: impl Into<String>) -> Error {
    Error::invalid_field(field, message)
}

pub fn forbidden(message: impl Into<String>) -> Error {
    Error::refused(Refusal::Forbidden, message)
}

pub fn conflict(message: impl Into<String>) -> Error {
    Error::refused(Refusal::Conflict, message)
}

/// Also for what exists but is not this person's to know of.
pub fn no_such(thing: &str) -> Error {
    Error::refused(Refusal::NotFound, format!("There is no such {thing}."))
}

/// What someone typed, trimmed. `None` if it is blank.
pub fn comment(field: &str, text: Option<&str>) -> Result<Option<String>> {
    let text = text.map(str::trim).filter(|text| !text.is_empty());
    if text.is_some_and(|text| text.chars().count() > MAX_COMMENT) {
        return Err(invalid(field, "Give 2,000 characters at most."));
    }
    Ok(text.map(str::to_owned))
}

pub fn required_reason(text: &str) -> Result<String> {
    comment("reason", Some(text))?.ok_or_else(|| invalid("reason", "Give a reason."))
}
