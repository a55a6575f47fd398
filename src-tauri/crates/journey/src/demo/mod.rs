//! The demo: sample services and journeys, and invented applications made by real commands on a moved clock.

mod answers;
mod catalogue;
mod play;
mod stories;

use chrono::Utc;
use laneway_casework::refusal::Result;
use laneway_casework::zone::utc;
use laneway_runtime::{Actor, Id, Runtime, Tx};

use crate::Journeys;
use crate::access::OFFICERS;

const SEED: u64 = 2026;

/// Has the other system answer an exchange with its child's state.
pub trait Answer: Fn(&mut Tx<'_>, Id, &str) -> Result + Clone + Send + 'static {}

impl<F: Fn(&mut Tx<'_>, Id, &str) -> Result + Clone + Send + 'static> Answer for F {}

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
pub async fn fill(runtime: &Runtime, journeys: &Journeys, answer: impl Answer) -> Result {
    let (now, mut random) = (Utc::now().timestamp_millis(), fastrand::Rng::with_seed(SEED));
    let told = stories::ALL.iter().enumerate().flat_map(|(place, story)| play::steps(story, place, now, &mut random));
    let mut steps: Vec<_> = told.collect();
    steps.sort_by_key(|step| step.at);

    runtime.set_clock(utc(steps.first().map_or(now, |step| step.at) - play::DAY)).await?;
    let own = journeys.clone();
    runtime.execute(Actor::SYSTEM, move |tx| catalogue::publish(&own, tx)).await?;
    // All are queued before any is awaited, so that they share commits.
    let queue = |step: play::Step| {
        let (journeys, answer) = (journeys.clone(), answer.clone());
        (runtime.advance_clock(utc(step.at)), runtime.execute(step.actor(), move |tx| step.run(&journeys, &answer, tx)))
    };
    for (clock, command) in steps.into_iter().map(queue).collect::<Vec<_>>() {
        clock.await?;
        command.await?;
    }
    runtime.advance_clock(Utc::now()).await
}
