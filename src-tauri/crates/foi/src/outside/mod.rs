//! Requests as they are driven over `/engine-rest`, by RMA or by anyone who speaks its messages.

mod address;
mod metadata;
mod observe;

use laneway_engine::{CaseId, Event, Happening, Message, Millis, Start};
use laneway_runtime::{Db, Domain, Tx};

use crate::Foi;
use crate::refusal::Result;
use crate::rules::messages::{EMAIL_PROCESS, FEE_PROCESS, INTAKE_PROCESS, MINISTRIES_PROCESS, PAYMENT_OUTCOME};
use crate::store::requests;

const CALLBACK_PROCESS: &str = "foi-rawrequest-api-manager";

impl Domain for Foi {
    fn watches(&self, process: &str) -> bool {
        matches!(
            process,
            INTAKE_PROCESS | MINISTRIES_PROCESS | CALLBACK_PROCESS | FEE_PROCESS | PAYMENT_OUTCOME | EMAIL_PROCESS
        )
    }

    /// RMA starts intake again for a request whose instance has ended, and it is still the same request.
    fn case_for(&self, db: &Db, process: &str, start: &Start) -> Result<Option<CaseId>> {
        let Some(raw_id) = metadata::raw_id(process, &start.variables) else { return Ok(None) };
        Ok(requests::adopted_as(db, &raw_id)?.map(|request| request.case))
    }

    fn address(&self, db: &Db, message: &mut Message) -> Result {
        address::address(db, message)
    }

    fn case_of_message(&self, db: &Db, message: &Message) -> Result<Option<CaseId>> {
        address::case_of(db, message)
    }

    fn allow_replay(&self, db: &Db, message: &Message, arrived: Millis) -> Result {
        address::refuse_stale_payment(db, message, arrived)
    }

    /// RMA has changed its record, whatever became of its message.
    fn refused(&self, tx: &mut Tx<'_>, case: CaseId) -> Result {
        self.mirror_soon(tx, case)
    }

    fn observe(&self, tx: &mut Tx<'_>, case: CaseId, happenings: &[Happening]) -> Result {
        let happenings: Vec<_> = happenings.iter().filter(|happening| !is_routine(&happening.event)).cloned().collect();
        observe::observe(tx, &self.calendar, case, &happenings)?;
        self.mirror_after(tx, case, &happenings)
    }
}

/// Giving RMA an instance's id is no news to the desk, unless it fails.
fn is_routine(event: &Event) -> bool {
    match event {
        Event::InstanceStarted { process, .. } | Event::InstanceEnded { process, .. } => process == CALLBACK_PROCESS,
        Event::MessageDelivered { name, .. } => name == "foi-update",
        _ => false,
    }
}
