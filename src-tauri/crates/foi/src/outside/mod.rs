//! Requests as they are driven over `/engine-rest`, by RMA or by anyone who speaks its messages.

mod address;
mod metadata;
mod observe;

use laneway_engine::{CaseId, Happening, Message, Start};
use laneway_runtime::{Db, Domain, Tx};

use crate::Foi;
use crate::refusal::Result;
use crate::rules::messages::{INTAKE_PROCESS, MINISTRIES_PROCESS};
use crate::store::requests;

impl Domain for Foi {
    fn watches(&self, process: &str) -> bool {
        matches!(process, INTAKE_PROCESS | MINISTRIES_PROCESS)
    }

    /// RMA starts intake again for a request whose instance has ended, and it is still the same request.
    fn case_for(&self, db: &Db, process: &str, start: &Start) -> Result<Option<CaseId>> {
        let Some(raw_id) = metadata::raw_id(process, &start.variables) else { return Ok(None) };
        Ok(requests::adopted_as(db, &raw_id)?.map(|request| request.case))
    }

    fn address(&self, db: &Db, message: &mut Message) -> Result {
        address::address(db, message)
    }

    fn observe(&self, tx: &mut Tx<'_>, case: CaseId, happenings: &[Happening]) -> Result {
        observe::observe(tx, &self.calendar, case, happenings)
    }
}
