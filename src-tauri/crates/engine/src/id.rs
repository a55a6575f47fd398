//! Time-ordered ids.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Millis;

/// A UUID v7 in three parts: a unique, rising `key` that the store uses as its row number; a random `salt`,
/// so that ids from another store match nothing; and a `serial`.
///
/// An instance has serial 0. Its executions, tasks and jobs count up from there, so each id leads
/// to its instance with no index, and their rows lie together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id {
    pub key: i64,
    pub salt: u32,
    pub serial: u32,
}

impl Id {
    pub fn parse(text: &str) -> Option<Self> {
        let (high, low) = Uuid::try_parse(text).ok()?.as_u64_pair();
        Some(Self { key: high as i64, salt: (low >> 32) as u32, serial: low as u32 })
    }

    pub fn with_serial(self, serial: u32) -> Self {
        Self { serial, ..self }
    }

    /// The id of the instance that this one belongs to.
    pub fn instance(self) -> Self {
        self.with_serial(0)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Uuid::from_u64_pair(self.key as u64, u64::from(self.salt) << 32 | u64::from(self.serial)).fmt(out)
    }
}

/// What staff work on. A case that is just one process instance has that instance's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CaseId(pub i64);

/// Hands out rising ids, even when the clock steps back.
pub struct IdSource {
    /// The last id's millisecond and counter, without the version bits between them.
    tick: i64,
    random: fastrand::Rng,
}

const COUNTER_BITS: u32 = 12;
const COUNTER: i64 = (1 << COUNTER_BITS) - 1;

impl IdSource {
    pub fn after(last_key: i64, random: fastrand::Rng) -> Self {
        Self { tick: (last_key >> 16) << COUNTER_BITS | last_key & COUNTER, random }
    }

    pub fn next(&mut self, now: Millis) -> Id {
        self.tick = (self.tick + 1).max(now << COUNTER_BITS);
        let key = (self.tick >> COUNTER_BITS) << 16 | 0x7000 | self.tick & COUNTER;
        Id { key, salt: 0x8000_0000 | self.random.u32(..1 << 30), serial: 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_version_7_and_keep_rising_through_a_burst_a_restart_and_a_clock_step() {
        let mut source = IdSource::after(0, fastrand::Rng::with_seed(1));
        let mut ids: Vec<_> = (0..10_000).map(|_| source.next(1_800_000_000_000)).collect();
        ids.push(IdSource::after(ids[9_999].key, fastrand::Rng::with_seed(2)).next(1_700_000_000_000));
        assert!(ids.windows(2).all(|pair| pair[0].key < pair[1].key));
        for id in ids {
            assert_eq!(Uuid::parse_str(&id.to_string()).unwrap().get_version_num(), 7);
            assert_eq!(Id::parse(&id.with_serial(9).to_string()).unwrap().instance(), id);
        }
    }
}
