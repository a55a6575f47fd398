//! How a model's calls reach whatever answers them.

use std::pin::Pin;
use std::sync::Arc;

use laneway_engine::{CallReport, CaseId, Id, SmolStr, Variables};

use crate::Tx;
use crate::error::Result;

/// A service task with `camunda:type="external"`, ready to be attempted.
#[derive(Clone, Debug)]
pub struct Call {
    /// The same at every attempt, so it serves as the `Idempotency-Key`.
    pub id: Id,
    pub case: CaseId,
    /// `service.action`. A case's calls to one service are made in order, one at a time.
    pub topic: SmolStr,
    /// The task's input parameters. They never hold a credential: the connector finds its own at each attempt.
    pub input: Variables,
    /// From 1.
    pub attempt: u32,
}

pub enum Attempt {
    /// Answered from the store, inside the transaction.
    Answered(CallReport),
    /// To be made once the transaction is on disk. `work` must end by itself, so it needs its own time-outs.
    Outside {
        /// If false, a call that was under way when Laneway died becomes an incident, and is not made again.
        repeatable: bool,
        work: Pin<Box<dyn Future<Output = CallReport> + Send>>,
    },
    /// Like a repeatable `Outside`, for a connector that keeps the result in tables of its own.
    Settled(Pin<Box<dyn Future<Output = Settle> + Send>>),
}

/// Runs in the command that stores a call's result, even if the call's token has been cancelled meanwhile.
pub type Settle = Arc<dyn Fn(&mut Tx<'_>) -> Result<CallReport> + Send + Sync>;

pub trait Connector: Send + Sync + 'static {
    fn serves(&self, topic: &str) -> bool;

    /// Whether this call may go ahead of its case's calls on other topics that are waiting to be retried.
    fn overtakes(&self, _topic: &str) -> bool {
        false
    }

    /// Runs on the writer, so it must not wait for anything. An error undoes its writes and costs a retry.
    fn begin(&self, tx: &mut Tx<'_>, call: &Call) -> Result<Attempt>;
}
