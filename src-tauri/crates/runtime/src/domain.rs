//! How a kind of work takes part in the engine's commands.

use laneway_engine::{CaseId, Happening, Message, Millis, Start};
use laneway_store::Db;

use crate::Tx;
use crate::error::Result;

/// Every method runs inside the command's transaction, and an error undoes the whole command.
pub trait Domain: Send + Sync + 'static {
    /// Whether this kind of work follows the instances of a process.
    fn watches(&self, process: &str) -> bool;

    /// Chooses the case that a new instance of a watched process joins, when its starter named none.
    fn case_for(&self, db: &Db, process: &str, start: &Start) -> Result<Option<CaseId>>;

    /// May rewrite or refuse a message before it is correlated. It sees every message.
    fn address(&self, db: &Db, message: &mut Message) -> Result;

    /// The case that a refused message was meant for, if its content tells.
    fn case_of_message(&self, _db: &Db, _message: &Message) -> Result<Option<CaseId>> {
        Ok(None)
    }

    /// May refuse to deliver a kept message that has been overtaken since it arrived.
    fn allow_replay(&self, _db: &Db, _message: &Message, _arrived: Millis) -> Result {
        Ok(())
    }

    /// Learns that a message meant for a case was refused.
    fn refused(&self, _tx: &mut Tx<'_>, _case: CaseId) -> Result {
        Ok(())
    }

    /// May refuse the deletion of a deployment that defines a watched process.
    fn allow_undeploy(&self, _process: &str) -> Result {
        Ok(())
    }

    /// Learns what the engine just did in a case that has a watched instance among those it changed.
    fn observe(&self, tx: &mut Tx<'_>, case: CaseId, happenings: &[Happening]) -> Result;
}
