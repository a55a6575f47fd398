//! The demo: invented requests, made by running the desk's real commands on a moved clock.

mod file_story;
mod people;
mod story;
mod subjects;

use chrono::{DateTime, TimeDelta, Utc};
use laneway_runtime::{Actor, Runtime};

pub use self::people::{people, person};
use crate::Foi;
use crate::clock::zone::{self, Millis};
use crate::refusal::{Result, invalid};
use crate::rules::Viewer;
use crate::store::staff;
use crate::view::MoveClock;

const REQUESTS: usize = 200;
const SEED: u64 = 2026;
const LONGEST_MOVE: TimeDelta = TimeDelta::days(366);

/// Fills an empty store that has the bundled models, and leaves the clock at the present.
pub async fn fill(runtime: &Runtime, foi: &Foi) -> Result {
    let now = Utc::now().timestamp_millis();
    play(runtime, foi, script(foi, now).into_iter().filter(|step| step.at < now).collect()).await?;
    runtime.advance_clock(Utc::now()).await
}

/// Every request's whole life, in order of time.
fn script(foi: &Foi, now: Millis) -> Vec<story::Step> {
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut steps: Vec<_> = (0..REQUESTS).flat_map(|_| story::tell(&foi.calendar, now, random.fork())).collect();
    steps.sort_by_key(|step| step.at);
    steps
}

async fn play(runtime: &Runtime, foi: &Foi, steps: Vec<story::Step>) -> Result {
    runtime.set_clock(steps.first().map_or_else(Utc::now, |step| time(step.at))).await?;
    let introduce = |tx: &mut laneway_runtime::Tx<'_>| {
        let mut viewers = people().into_iter().map(|actor| Viewer::of(&actor));
        viewers.try_for_each(|viewer| {
            viewer.and_then(|viewer| Ok(staff::remember(tx.db(), &viewer.staff, &viewer.groups)?))
        })
    };
    runtime.execute(Actor::SYSTEM, introduce).await?;
    // All are queued before any is awaited, so that they share commits.
    let queue = |step: story::Step| {
        let foi = foi.clone();
        (runtime.advance_clock(time(step.at)), runtime.execute(step.actor, move |tx| (step.command)(&foi, tx)))
    };
    for (clock, command) in steps.into_iter().map(queue).collect::<Vec<_>>() {
        clock.await?;
        command.await?;
    }
    Ok(())
}

/// Moves the demo's clock forward, firing timers on the way.
pub async fn move_clock(runtime: &Runtime, foi: &Foi, by: MoveClock) -> Result {
    let now = runtime.now();
    let today = zone::date(now.timestamp_millis());
    let count = |part: Option<u16>| i64::from(part.unwrap_or(0));
    let business_days = foi.calendar.add(today, by.business_days.unwrap_or(0).into()) - today;
    let distance = business_days + TimeDelta::days(count(by.days)) + TimeDelta::hours(count(by.hours));
    if distance.is_zero() || distance > LONGEST_MOVE {
        return Err(invalid("days", "Move the clock by at least an hour, and by 366 days at most."));
    }
    runtime.advance_clock(now + distance).await
}

fn time(at: Millis) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(at).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::MODELS;

    /// Which steps lie in the past depends on the hour, so the demo starts only if every one of them is allowed.
    #[tokio::test]
    async fn every_story_can_be_played_to_its_end() {
        let folder = tempfile::tempdir().unwrap();
        let (foi, store) = (Foi::load(folder.path()).unwrap(), laneway_store::Store::open(folder.path()).unwrap());
        let runtime =
            Runtime::start(store, jiff::tz::TimeZone::UTC, vec![Arc::new(foi.clone())], vec![Arc::new(foi.clone())])
                .unwrap();
        for (name, xml) in MODELS {
            runtime.execute(Actor::SYSTEM, |tx| tx.deploy_bundled(name, xml.as_bytes())).await.unwrap();
        }
        play(&runtime, &foi, script(&foi, Utc::now().timestamp_millis())).await.unwrap();
        let entered = runtime.read(|db| Ok(crate::store::requests::next_serial(db)? - 1)).await.unwrap();
        assert_eq!(entered, REQUESTS as i64);
    }
}
