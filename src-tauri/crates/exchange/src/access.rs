//! Who may do what. A sender is an actor whose groups are its grants and the integrations that it is limited to.

use laneway_casework::oversees;
use laneway_casework::refusal::{Result, forbidden};
use laneway_runtime::Actor;

use crate::view::{Grant, Sender};

const SENDER: &str = "sender:";
const LIMITED_TO: &str = "integration:";

impl From<&Sender> for Actor {
    fn from(sender: &Sender) -> Self {
        let grants = sender.grants.iter().map(|grant| grant.name().into());
        let limits = sender.integrations.iter().map(|code| format!("{LIMITED_TO}{code}").into());
        let (id, name) = (format!("{SENDER}{}", sender.name).into(), sender.name.as_str().into());
        Self { id, name, groups: grants.chain(limits).collect(), all_rights: false }
    }
}

pub fn is_sender(actor: &Actor) -> bool {
    actor.id.starts_with(SENDER)
}

fn has(actor: &Actor, grant: Grant) -> bool {
    is_sender(actor) && actor.groups.iter().any(|group| group == grant.name())
}

/// Staff resume an exchange by hand instead, with a reason.
pub fn may_notify(actor: &Actor) -> bool {
    actor.all_rights || has(actor, Grant::Notifications)
}

/// The only integrations that this actor knows of. Empty if it knows of all.
pub fn limits(actor: &Actor) -> Vec<&str> {
    actor.groups.iter().filter(|_| is_sender(actor)).filter_map(|group| group.strip_prefix(LIMITED_TO)).collect()
}

pub fn knows(actor: &Actor, integration: &str) -> bool {
    let limits = limits(actor);
    limits.is_empty() || limits.contains(&integration)
}

pub fn operators_or(actor: &Actor, grant: Grant) -> Result {
    let refusal = || forbidden(format!("This needs a supervisor, or a sender with the grant '{}'.", grant.name()));
    (oversees(actor) || has(actor, grant)).then_some(()).ok_or_else(refusal)
}

pub fn only_operators(actor: &Actor) -> Result {
    oversees(actor).then_some(()).ok_or_else(|| forbidden("Only supervisors can do this with exchanges."))
}

/// An integration decides where data and secrets are sent.
pub fn only_administrators(actor: &Actor) -> Result {
    actor
        .all_rights
        .then_some(())
        .ok_or_else(|| forbidden("Only an administrator can change integrations and senders."))
}
