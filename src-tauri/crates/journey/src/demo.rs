//! The demo's services, journeys and applications.

use laneway_casework::refusal::Result;
use laneway_runtime::{Actor, Runtime};

use crate::Journeys;
use crate::access::OFFICERS;

pub fn people() -> Vec<Actor> {
    let officer = |(id, name): (&str, &str)| Actor {
        id: id.into(),
        name: name.into(),
        groups: vec![OFFICERS.into()],
        all_rights: false,
    };
    [("olive.stamp@example", "Stamp, Olive"), ("otto.ledger@example", "Ledger, Otto")].map(officer).into()
}

/// Fills a store that has no services, and leaves the clock at the present.
pub async fn fill(_runtime: &Runtime, _journeys: &Journeys) -> Result {
    Ok(())
}
