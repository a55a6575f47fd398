//! What every kind of work shares, so that one console can show them all.

pub mod refusal;
pub mod view;
pub mod words;
pub mod zone;

/// The group whose members oversee every kind of work.
pub const SUPERVISORS: &str = "Supervisors";
