//! The Pulsar broker.

use tokio::sync::Notify;

pub struct Broker {
    outbox_filled: Notify,
}

impl Broker {
    pub(crate) fn wake(&self) {
        self.outbox_filled.notify_one();
    }

    /// Why it cannot be reached, if it cannot.
    pub(crate) fn problem(&self) -> Option<String> {
        None
    }
}
