//! Exchanges, and every command that changes one. The record says where an exchange stands; its process instance
//! keeps the order of the steps, their retries and their timers.

mod by_hand;
mod calling;
mod checking;
mod follow;
mod invoke;
mod log;
mod notify;
mod record;
mod recover;
mod stand_in;
mod steps;
mod transforming;

use std::sync::Arc;

use laneway_casework::refusal::{Result, no_such};
use laneway_engine::{Id, Millis};
use laneway_runtime::{Actor, Db, Tx};

pub use self::log::{Line, What, lines_of};
pub use self::notify::Accepted;
pub use self::record::*;
pub use self::recover::ways_to_recover;
use crate::integration::{Destination, Part, Step, Version};
use crate::store::{exchanges, payloads};
use crate::{Content, Gateway, TOPIC, access};

/// One command's change to one exchange. Nothing is kept until `save`.
pub struct Work<'t, 'a> {
    pub tx: &'t mut Tx<'a>,
    pub gateway: &'t Gateway,
    pub exchange: Exchange,
    pub version: Arc<Version>,
    /// Whom the log names.
    pub by: &'t str,
}

impl Gateway {
    pub(crate) fn find(db: &Db, actor: &Actor, id: &str) -> Result<Exchange> {
        let id = Id::parse(id).ok_or_else(|| no_such("exchange"))?;
        let found = exchanges::with_key(db, id.key)?;
        found
            .filter(|found| found.id == id && access::knows(actor, &found.integration))
            .ok_or_else(|| no_such("exchange"))
    }

    pub(crate) fn work<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, exchange: Exchange) -> Result<Work<'t, 'a>> {
        let version = self.version(tx.db(), exchange.definition)?;
        Ok(Work { by: &tx.actor().name, tx, gateway: self, exchange, version })
    }

    fn work_on<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, key: i64) -> Result<Work<'t, 'a>> {
        let exchange = exchanges::with_key(tx.db(), key)?.ok_or_else(|| no_such("exchange"))?;
        self.work(tx, exchange)
    }

    fn operator_work<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, id: &str) -> Result<Work<'t, 'a>> {
        access::only_operators(tx.actor())?;
        let exchange = Self::find(tx.db(), tx.actor(), id)?;
        self.work(tx, exchange)
    }
}

impl Version {
    fn step(&self, position: usize) -> Result<(&Step, Part)> {
        self.task(position).ok_or_else(|| no_such("step"))
    }
}

impl Work<'_, '_> {
    pub fn now(&self) -> Millis {
        self.tx.now().timestamp_millis()
    }

    pub fn save(mut self) -> Result<Id> {
        self.tell_of_silence();
        self.tx.touch(TOPIC);
        exchanges::save(self.tx.db(), &self.exchange)?;
        Ok(self.exchange.id)
    }

    fn state(&mut self, position: usize) -> Result<&mut StepState> {
        self.exchange.steps.get_mut(position).ok_or_else(|| no_such("step"))
    }

    fn set_status(&mut self, status: Status) {
        if self.exchange.status != status {
            (self.exchange.status, self.exchange.since) = (status, self.now());
        }
    }

    fn end_step(&mut self, position: usize, status: StepStatus) -> Result {
        let (now, state) = (self.now(), self.state(position)?);
        (state.status, state.ended_at, state.is_under_way) = (status, Some(now), false);
        Ok(())
    }

    fn keep(&self, content: &Content) -> Result<i64> {
        Ok(payloads::add(self.tx.db(), self.exchange.id, content)?)
    }

    fn payload(&self, id: Option<i64>) -> Result<Option<Content>> {
        Ok(id.map(|id| payloads::get(self.tx.db(), self.exchange.id, id)).transpose()?.flatten())
    }

    /// From the integration's latest version, so that mending an address helps the exchanges that are under way.
    fn destination(&self, step: &Step) -> Result<Option<Destination>> {
        let Some(code) = &step.destination else { return Ok(None) };
        let latest = self.gateway.latest(self.tx.db(), &self.exchange.integration)?;
        Ok(latest.iter().chain([&self.version]).find_map(|version| version.integration.destinations.get(code)).cloned())
    }

    fn system(&self, position: usize) -> String {
        let step = self.version.task(position).map(|(step, _)| step);
        step.and_then(|step| self.version.integration.system_of(step)).unwrap_or_default().to_owned()
    }
}

fn after(start: Millis, minutes: Option<f64>) -> Option<Millis> {
    minutes.map(|minutes| start + (minutes * 60_000.0) as Millis)
}
