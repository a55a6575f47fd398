//! The time that commands see: the machine's, plus an offset that only the demo moves.

use std::sync::atomic::{AtomicI64, Ordering};

use chrono::Utc;
use laneway_engine::Millis;

pub struct Clock {
    offset: AtomicI64,
}

impl Clock {
    pub fn new(offset: Millis) -> Self {
        Self { offset: offset.into() }
    }

    pub fn now(&self) -> Millis {
        Utc::now().timestamp_millis() + self.offset.load(Ordering::Relaxed)
    }

    /// Moves the clock, and returns the offset to store.
    pub fn set(&self, to: Millis) -> Millis {
        let offset = to - Utc::now().timestamp_millis();
        self.offset.store(offset, Ordering::Relaxed);
        offset
    }
}
