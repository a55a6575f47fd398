//! What clients and screens read.

mod exchange;
mod files;
mod lists;
mod setup;
mod swimlane;

use chrono::{DateTime, Utc};
use laneway_casework::refusal::Result;
use laneway_engine::Millis;
use laneway_runtime::{Actor, Db};

use crate::run::Exchange;
use crate::view::Grant;
use crate::{Gateway, access};

/// One caller's view of one snapshot of the store.
pub struct Reader<'a> {
    db: &'a Db,
    gateway: &'a Gateway,
    actor: &'a Actor,
    now: Millis,
}

impl Gateway {
    pub fn reader<'a>(&'a self, db: &'a Db, actor: &'a Actor, now: DateTime<Utc>) -> Reader<'a> {
        Reader { db, gateway: self, actor, now: now.timestamp_millis() }
    }
}

impl Reader<'_> {
    fn find(&self, id: &str, grant: Grant) -> Result<Exchange> {
        access::operators_or(self.actor, grant)?;
        Gateway::find(self.db, self.actor, id)
    }
}
