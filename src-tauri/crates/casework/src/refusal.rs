//! The ways in which the desk says no. Each message is a plain sentence for staff.

use laneway_runtime::{Error, Refusal};

pub type Result<T = ()> = std::result::Result<T, Error>;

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
