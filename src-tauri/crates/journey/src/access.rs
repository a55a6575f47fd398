//! Who may work on applications, and who may change services.

pub use laneway_casework::oversees;
use laneway_casework::refusal::{Result, forbidden};
use laneway_casework::view::{Person, Role};
use laneway_runtime::Actor;

pub const OFFICERS: &str = "Service Officers";

pub fn is_staff(actor: &Actor) -> bool {
    oversees(actor) || actor.groups.iter().any(|group| group == OFFICERS)
}

pub fn only_staff(actor: &Actor) -> Result {
    if is_staff(actor) { Ok(()) } else { Err(forbidden("Only service officers and supervisors work on applications.")) }
}

pub fn only_designers(actor: &Actor) -> Result {
    if oversees(actor) { Ok(()) } else { Err(forbidden("Only supervisors can change services.")) }
}

pub fn only_operators(actor: &Actor) -> Result {
    if oversees(actor) { Ok(()) } else { Err(forbidden("Only supervisors can repair a journey.")) }
}

pub fn only_reporters(actor: &Actor) -> Result {
    if oversees(actor) { Ok(()) } else { Err(forbidden("Only supervisors and other systems can send triggers.")) }
}

/// How the console names an officer.
pub fn person(actor: &Actor) -> Option<Person> {
    is_staff(actor).then(|| Person {
        id: actor.id.to_string(),
        name: actor.name.to_string(),
        role: Role::Officer,
        title: "Service officer".to_owned(),
        groups: actor.groups.iter().map(ToString::to_string).collect(),
    })
}
