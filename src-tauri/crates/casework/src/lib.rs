//! What every kind of work shares, so that one console can show them all.

pub mod nesting;
pub mod refusal;
pub mod remote;
pub mod view;
pub mod words;
pub mod zone;

/// The group whose members oversee every kind of work.
pub const SUPERVISORS: &str = "Supervisors";

pub fn oversees(actor: &laneway_runtime::Actor) -> bool {
    actor.all_rights || actor.groups.iter().any(|group| group == SUPERVISORS)
}
