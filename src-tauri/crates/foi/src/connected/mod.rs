//! The console when RMA holds the record.
//!
//! `refresh` decides when a request is read, `read` fetches it and `follow` brings our copy in line. Staff commands
//! go the other way: `act` rehearses one, and `plan` words it for RMA within `limits`.

mod act;
mod bodies;
mod fields;
mod follow;
mod limits;
mod plan;
mod queues;
mod read;
mod refresh;
mod rma;
mod store;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use laneway_engine::{Actor, CallFailure, CaseId, Event, Happening, Id};
use laneway_runtime::{Error, Runtime, Tx};
use laneway_store::instances;
use tokio::sync::Notify;

pub use self::act::{Command, Target};
pub(crate) use self::limits::narrow;
use self::queues::MinistryCheck;
use crate::clock::zone::Millis;
use crate::connectors::Lines;
use crate::record::{Mirrored, Request};
use crate::refusal::{Result, conflict, forbidden};
use crate::store::requests;
use crate::view::{MirrorView, Moment};
use crate::{Foi, Reader};

/// RMA goes on writing after it has messaged the engine, so it is given a moment before it is read.
const SETTLING: Millis = 500;

type Outcome<T = ()> = std::result::Result<T, RmaError>;
type Turn = tokio::sync::Mutex<()>;

#[derive(Debug, thiserror::Error)]
pub enum RmaError {
    /// By the desk's rules or by RMA.
    #[error(transparent)]
    Refused(#[from] Error),
    /// RMA or Keycloak is down, slow or failing. The message is a plain sentence for staff.
    #[error("{0}")]
    Unavailable(String),
}

impl From<CallFailure> for RmaError {
    fn from(failure: CallFailure) -> Self {
        Self::Unavailable(failure.to_string())
    }
}

impl RmaError {
    fn before_any_change(self) -> Self {
        match self {
            Self::Unavailable(why) => Self::Unavailable(format!("{why} Nothing was changed.")),
            refused => refused,
        }
    }

    fn during_change(self, is_partly_saved: bool) -> Self {
        match self {
            _ if is_partly_saved => Self::Unavailable(format!("{self} Only some of the request's files were changed.")),
            Self::Unavailable(why) => {
                Self::Unavailable(format!("{why} It may have saved the change first, so look before you try again."))
            }
            refused => refused,
        }
    }
}

/// Who is asking, with their own Keycloak token if they have one.
pub struct SignedIn {
    pub actor: Actor,
    pub token: Option<String>,
}

impl SignedIn {
    fn token(&self) -> Result<&str> {
        self.token.as_deref().ok_or_else(|| forbidden("Sign in first: RMA needs to know who is asking."))
    }
}

#[derive(Default)]
pub struct Mirror {
    wake: Notify,
    /// Apart from the workflow's, whose calls a save in RMA waits for.
    lines: Arc<Lines>,
    turns: Mutex<HashMap<i64, Weak<Turn>>>,
    importing: Arc<Turn>,
    ministry_checks: Mutex<HashMap<Vec<String>, MinistryCheck>>,
}

impl Mirror {
    /// The settings or the schedule have changed.
    pub fn wake(&self) {
        self.wake.notify_one();
    }

    /// Held while a request is read from RMA or changed there, so that an older read never follows a newer one.
    fn turn(&self, request: i64) -> Arc<Turn> {
        let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        turns.retain(|_, turn| turn.strong_count() > 0);
        let turn = turns.get(&request).and_then(Weak::upgrade).unwrap_or_default();
        turns.insert(request, Arc::downgrade(&turn));
        turn
    }

    fn ministry_check(&self, ministries: &[String]) -> MinistryCheck {
        let mut checks = self.ministry_checks.lock().unwrap_or_else(PoisonError::into_inner);
        checks.entry(ministries.to_vec()).or_default().clone()
    }
}

/// Runs to its end even if whoever asked hangs up.
async fn detached<T: Send + 'static>(work: impl Future<Output = Outcome<T>> + Send + 'static) -> Outcome<T> {
    tokio::spawn(work).await.map_err(|cause| Error::Internal(cause.to_string()))?
}

impl Foi {
    fn is_rmas(&self, request: &Request) -> bool {
        request.is_mirrored() || (request.is_adopted() && self.settings().is_connected())
    }

    fn must_be_connected(&self) -> Result {
        let is_connected = self.settings().is_connected();
        is_connected.then_some(()).ok_or_else(|| conflict("This needs RMA, and Laneway is not connected to it."))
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
        store::hurry(tx.db(), request.id, tx.now().timestamp_millis() + SETTLING, true)
    }

    /// RMA reads an instance's variables whenever it saves an opened request. For an edit or a reassignment that is
    /// the only sign that it gives.
    pub fn variables_were_read(&self, runtime: &Runtime, instance: Id) {
        if !self.settings().is_connected() {
            return;
        }
        let foi = self.clone();
        drop(runtime.execute(Actor::SYSTEM, move |tx| {
            instances::case_of(tx.db(), instance)?.map_or(Ok(()), |case| foi.mirror_soon(tx, case))
        }));
    }

    /// For a sign that RMA has changed a request, which itself changed nothing here.
    pub(crate) fn mirror_soon(&self, tx: &mut Tx<'_>, case: CaseId) -> Result {
        let Some(request) = requests::of_case(tx.db(), case)?.filter(Request::is_mirrored) else { return Ok(()) };
        self.mirror.wake();
        store::hurry(tx.db(), request.id, tx.now().timestamp_millis() + SETTLING, false)
    }
}

impl Reader<'_> {
    pub(crate) fn mirror(&self, request: &Request) -> Result<Option<MirrorView>> {
        let standing = request.is_mirrored().then(|| store::standing(self.db, request.id)).transpose()?;
        Ok(standing.map(|known| MirrorView { read_at: known.read_at.map(Moment::at), problem: known.problem }))
    }
}
