//! The console when RMA holds the record.

mod schedule;

use laneway_engine::{Actor, CaseId, Event, Happening, Id};
use laneway_runtime::{Runtime, Tx};
use laneway_store::instances;
use tokio::sync::Notify;

use crate::clock::zone::Millis;
use crate::record::{Mirrored, Request};
use crate::refusal::Result;
use crate::store::requests;
use crate::view::{MirrorView, Moment};
use crate::{Foi, Reader};

/// RMA goes on writing after it has messaged the engine, so it is given a moment before it is read.
const SETTLING: Millis = 500;

#[derive(Default)]
pub struct Mirror {
    wake: Notify,
}

impl Mirror {
    /// The settings or the schedule have changed.
    pub fn wake(&self) {
        self.wake.notify_one();
    }
}

impl Foi {
    /// Runs until it is dropped.
    pub async fn keep_mirror(self, _runtime: Runtime) {
        self.mirror.wake.notified().await;
    }

    /// A message says little of what changed in RMA, so each one is followed by a read.
    pub(crate) fn mirror_after(&self, tx: &mut Tx<'_>, case: CaseId, happenings: &[Happening]) -> Result {
        let is_news = |happening: &Happening| {
            matches!(happening.event, Event::InstanceStarted { .. } | Event::MessageDelivered { .. })
        };
        if !self.settings().is_connected() || !happenings.iter().any(is_news) {
            return Ok(());
        }
        let Some(mut request) = requests::of_case(tx.db(), case)?.filter(Request::is_adopted) else { return Ok(()) };
        if !request.is_mirrored() {
            request.mirrored = Some(Mirrored::default());
            // No message says whether a request is restricted, so it counts as such until RMA has been read.
            request.form.restricted = true;
            requests::save(tx.db(), &request)?;
        }
        self.mirror.wake();
        schedule::hurry(tx.db(), request.id, tx.now().timestamp_millis() + SETTLING, true)
    }

    /// RMA reads an instance's variables whenever it saves an opened request. For an edit or a reassignment that is
    /// the only sign that it gives.
    pub fn variables_were_read(&self, runtime: &Runtime, instance: Id) {
        if !self.settings().is_connected() {
            return;
        }
        let foi = self.clone();
        drop(runtime.execute(Actor::SYSTEM, move |tx| {
            let case = instances::case_of(tx.db(), instance)?;
            let request = case.map(|case| requests::of_case(tx.db(), case)).transpose()?.flatten();
            let Some(request) = request.filter(Request::is_mirrored) else { return Ok(()) };
            foi.mirror.wake();
            schedule::hurry(tx.db(), request.id, tx.now().timestamp_millis() + SETTLING, false)
        }));
    }
}

impl Reader<'_> {
    pub(crate) fn mirror(&self, request: &Request) -> Result<Option<MirrorView>> {
        let standing = request.is_mirrored().then(|| schedule::standing(self.db, request.id)).transpose()?;
        Ok(standing.map(|known| MirrorView { read_at: known.read_at.map(Moment::at), problem: known.problem }))
    }
}
