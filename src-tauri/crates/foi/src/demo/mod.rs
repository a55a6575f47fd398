//! The demo: invented requests, made by running the desk's real commands on a moved clock.

mod fee_story;
mod file_story;
mod pay_page;
mod people;
mod story;
mod subjects;

use chrono::{NaiveDate, TimeDelta, Utc};
use laneway_engine::Message;
use laneway_runtime::{Actor, Db, Runtime, Tx};
use laneway_store::settings::Setting;
use serde_json::json;

pub use self::pay_page::{pay, pay_page, payer};
pub use self::people::people;
use crate::Foi;
use crate::clock::zone::{self, Millis, utc};
use crate::refusal::{Result, invalid};
use crate::rules::Viewer;
use crate::rules::messages::{MANAGE_PAYMENT, METADATA, MINISTRY_COMPLETE, PAID, PAYMENT_STATUS};
use crate::store::{notifications, staff};
use crate::view::MoveClock;

const REQUESTS: usize = 200;
const REMINDED_DAYS: usize = 4;
const SEED: u64 = 2026;
const LONGEST_MOVE: TimeDelta = TimeDelta::days(366);

/// Fills an empty store that has the bundled models, and leaves the clock at the present.
pub async fn fill(runtime: &Runtime, foi: &Foi) -> Result {
    let now = Utc::now().timestamp_millis();
    play(runtime, foi, script(foi, now).into_iter().filter(|step| step.at < now).collect()).await?;
    runtime.advance_clock(Utc::now()).await?;
    runtime.execute(Actor::SERVICE, send_strays).await
}

/// Puts the clock back to the present, which the daily timers of a new demo count from.
pub async fn rewind(runtime: &Runtime) -> Result {
    runtime.set_clock(Utc::now()).await
}

pub(crate) fn is_demo(db: &Db) -> Result<bool> {
    Ok(Setting::Demo.get(db)?.is_some())
}

/// Sends two messages that match nothing, so that the Attention screen has something to show.
fn send_strays(tx: &mut Tx<'_>) -> Result {
    let year = zone::date(tx.now().timestamp_millis()).format("%Y");
    let (paid, moved) = (format!("HTH-{year}-000917"), format!("FOR-{year}-000864"));
    let details =
        |number: &str, status| (METADATA.into(), json!({ "id": number, "status": status }).to_string().into());
    let strays = [
        Message {
            name: MANAGE_PAYMENT.into(),
            variables: [details(&paid, "Call For Records"), (PAYMENT_STATUS.into(), PAID.into())].into(),
            keys: [("axisRequestId".into(), paid.into())].into(),
            ..Message::default()
        },
        Message {
            name: MINISTRY_COMPLETE.into(),
            variables: [details(&moved, "Records Review")].into(),
            local_keys: [("id".into(), moved.into())].into(),
            ..Message::default()
        },
    ];
    strays.into_iter().try_for_each(|message| match tx.deliver(message.clone()) {
        Err(refusal) => tx.keep_unmatched(&message, None, &refusal.to_string()),
        Ok(_) => Ok(()),
    })
}

/// Every request's whole life, in order of time.
fn script(foi: &Foi, now: Millis) -> Vec<story::Step> {
    let mut random = fastrand::Rng::with_seed(SEED);
    let tell = |place| story::tell(&foi.calendar, now, random.fork(), fee_story::STAGED.get(place).copied());
    let mut steps: Vec<_> = (0..REQUESTS).flat_map(tell).collect();
    steps.extend(mornings(foi, now));
    steps.sort_by_key(|step| step.at);
    steps
}

/// The reminders of the last business days, since the model's own timer starts from the present. Staff have read
/// all but the last two days' notifications.
fn mornings(foi: &Foi, now: Millis) -> impl Iterator<Item = story::Step> {
    let days = std::iter::successors(Some(zone::date(now)), NaiveDate::pred_opt);
    let days = days.filter(|day| foi.calendar.is_business_day(*day)).take(REMINDED_DAYS);
    days.enumerate().map(|(age, day)| story::Step {
        at: zone::start_of(day) + TimeDelta::hours(6).num_milliseconds(),
        actor: Actor::SYSTEM,
        command: Box::new(move |foi, tx| {
            if age > 0 {
                notifications::mark_all_read(tx.db(), notifications::EVERYONE)?;
            }
            while foi.remind(tx)? {}
            Ok(())
        }),
    })
}

async fn play(runtime: &Runtime, foi: &Foi, steps: Vec<story::Step>) -> Result {
    runtime.set_clock(steps.first().map_or_else(Utc::now, |step| utc(step.at))).await?;
    let introduce = |tx: &mut Tx<'_>| {
        let mut viewers = people().into_iter().map(|actor| Viewer::of(&actor));
        viewers.try_for_each(|viewer| {
            viewer.and_then(|viewer| Ok(staff::remember(tx.db(), &viewer.staff, &viewer.groups)?))
        })
    };
    runtime.execute(Actor::SYSTEM, introduce).await?;
    // All are queued before any is awaited, so that they share commits.
    let queue = |step: story::Step| {
        let foi = foi.clone();
        (runtime.advance_clock(utc(step.at)), runtime.execute(step.actor, move |tx| (step.command)(&foi, tx)))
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
        runtime.execute(Actor::SYSTEM, |tx| Ok(Setting::Demo.set(tx.db(), 0)?)).await.unwrap();
        for (name, xml) in MODELS {
            runtime.execute(Actor::SYSTEM, |tx| tx.deploy_bundled(name, xml.as_bytes())).await.unwrap();
        }
        play(&runtime, &foi, script(&foi, Utc::now().timestamp_millis())).await.unwrap();
        let entered = runtime.read(|db| Ok(crate::store::requests::next_serial(db)? - 1)).await.unwrap();
        assert_eq!(entered, REQUESTS as i64);
    }
}
