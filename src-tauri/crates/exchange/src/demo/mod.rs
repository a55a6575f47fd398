//! The demo: the sample integrations, and exchanges with a simulated partner, made by real commands on a moved clock.

pub(crate) mod partner;

use chrono::{DateTime, TimeDelta, Utc};
use laneway_casework::refusal::{Result, no_such};
use laneway_engine::Id;
use laneway_runtime::{Actor, Runtime, Tx};
use serde_json::{Map, Value, json};

use crate::outside::files;
use crate::store::exchanges;
use crate::view::{Grant, NewSender};
use crate::{Content, Draft, Gateway, Notification, internal};

const SAMPLES: [&str; 3] = [
    include_str!("../../../../../workflows/integrations/await-partner.json"),
    include_str!("../../../../../workflows/integrations/police-clearance.json"),
    include_str!("../../../../../workflows/integrations/settle-claim.json"),
];
const SEED: u64 = 2026;
const ANSWERED_CLAIMS: usize = 24;
/// How many minutes ago each of the other claims began, and how the partner treats it. Two hours are allowed.
const TROUBLED_CLAIMS: [(i64, &str); 9] = [
    (2900, "never"),
    (1510, "late"),
    (1300, "badly"),
    (1290, "badly"),
    (260, "late"),
    (150, "never"),
    (95, "late"),
    (40, "never"),
    (12, "never"),
];
const BARE_WAITS: [i64; 3] = [4400, 700, 25];

/// Comes before the journeys' demo, which needs an integration for its police clearances.
pub async fn install(runtime: &Runtime, gateway: &Gateway) -> Result {
    files::remove_all(&gateway.files_folder()).map_err(internal)?;
    let (drafts, gateway) = (SAMPLES.map(|text| Draft::read(text.as_bytes())), gateway.clone());
    let install = move |tx: &mut Tx<'_>| {
        tx.deploy_bundled("demo-partner.bpmn", partner::model().as_bytes())?;
        drafts.into_iter().try_for_each(|draft| gateway.import(tx, draft?).map(drop))?;
        let grants = vec![Grant::Notifications, Grant::DataFiles];
        gateway.add_sender(tx, NewSender { name: partner::NAME.into(), grants, integrations: Vec::new() }).map(drop)
    };
    runtime.execute(Actor::SYSTEM, install).await
}

/// Has the partner tell a journey's exchange of its child's state, without the usual delay.
pub fn answer(gateway: &Gateway, tx: &mut Tx<'_>, exchange: Id, child_state: &str) -> Result {
    let exchange = exchanges::with_key(tx.db(), exchange.key)?.ok_or_else(|| no_such("exchange"))?;
    let notification = partner::notification_for(gateway, tx, &exchange, Some(child_state))?;
    gateway.receive(tx, &notification, partner::NAME, None).map(drop)
}

/// Leaves the clock at the present.
pub async fn fill(runtime: &Runtime, gateway: &Gateway) -> Result {
    let (now, mut random) = (Utc::now(), fastrand::Rng::with_seed(SEED));
    let answered: Vec<_> = (0..ANSWERED_CLAIMS).map(|_| (random.i64(30..14_000), "at once")).collect();
    let mut claim = |(minutes, manner): (i64, &str)| {
        let (member, amount) = (format!("M-{}", random.u32(1000..9999)), format!("{}.00", random.u32(20..900)));
        (minutes, "settle-claim", json!({ "memberId": member, "amount": amount, "partner": manner }))
    };
    let mut starts: Vec<_> = answered.into_iter().chain(TROUBLED_CLAIMS).map(&mut claim).collect();
    starts.push((480, "settle-claim", json!({ "memberId": "0042", "amount": "75.00" })));
    starts.extend(BARE_WAITS.map(|minutes| (minutes, "await-partner", json!({}))));
    starts.sort_by_key(|(minutes, ..)| -minutes);

    let at = |minutes| -> DateTime<Utc> { now - TimeDelta::minutes(minutes) };
    runtime.set_clock(at(starts.first().map_or(0, |(minutes, ..)| *minutes))).await?;
    // All are queued before any is awaited, so that they share commits.
    let queue = |(minutes, code, given): (i64, &'static str, Value)| {
        let (gateway, given) = (gateway.clone(), given.as_object().cloned().unwrap_or_else(Map::new));
        let caller = Actor { id: "claims".into(), name: "Claims system".into(), ..Actor::SERVICE };
        (runtime.advance_clock(at(minutes)), runtime.execute(caller, move |tx| gateway.invoke(tx, code, given, None)))
    };
    for (clock, command) in starts.into_iter().map(queue).collect::<Vec<_>>() {
        clock.await?;
        command.await?;
    }
    runtime.advance_clock(Utc::now()).await?;

    let stray =
        json!({ "correlationId": "6f1c2a34-0000-4000-8000-5a3d9e7b1c20", "workId": "W-9001", "status": "Success" });
    let stray = Notification::standard(Content::of_json(&stray), Vec::new()).map_err(|why| internal(why.answer().2))?;
    let gateway = gateway.clone();
    runtime.execute(Actor::SYSTEM, move |tx| gateway.receive(tx, &stray, partner::NAME, None)).await.map(drop)
}
