//! What clients and screens read.

mod actions;
mod application;
mod lists;
mod services;
mod swimlane;
mod timeline;

use chrono::{DateTime, Utc};
use laneway_casework::refusal::Result;
use laneway_casework::words::duration;
use laneway_engine::Millis;
use laneway_runtime::{Actor, Db};

use crate::{Journeys, access};

/// One person's view of one snapshot of the store.
pub struct Reader<'a> {
    db: &'a Db,
    journeys: &'a Journeys,
    actor: &'a Actor,
    now: Millis,
}

impl Journeys {
    pub fn reader<'a>(&'a self, db: &'a Db, actor: &'a Actor, now: DateTime<Utc>) -> Result<Reader<'a>> {
        access::only_staff(actor)?;
        Ok(Reader { db, journeys: self, actor, now: now.timestamp_millis() })
    }
}
