//! The fee panel and the list of payments.

use laneway_engine::Id;
use laneway_store::{Db, instances};

use crate::Reader;
use crate::clock::zone;
use crate::desk::admitted;
use crate::record::{FileId, Request};
use crate::refusal::{Result, no_such};
use crate::store::{payments, requests};
use crate::view::{FeePanel, PaymentPage, PaymentQuery, PaymentState};

use super::EXPIRING_DAYS;

impl Reader<'_> {
    pub fn fee(&self, file: &str) -> Result<FeePanel> {
        let FileId { request, index } = file.parse().map_err(|_| no_such("file"))?;
        let request = admitted(self.db, &self.viewer, &request.to_string())?;
        request.files.get(index).filter(|file| self.viewer.sees_file(file)).ok_or_else(|| no_such("file"))?;
        self.show(&request, |scene| Ok(scene.fee_panel(index)))
    }

    pub fn payments(&self, query: &PaymentQuery) -> Result<PaymentPage> {
        // Every day before this one is at most `EXPIRING_DAYS` business days away.
        let expiring_before = self.calendar.add(zone::date(self.now), EXPIRING_DAYS + 1);
        let found = payments::find(self.db, &self.viewer, query, expiring_before)?;
        let rows = found.page.iter().map(|(file, serial)| {
            let request = requests::get(self.db, file.request)?.ok_or_else(|| no_such("request"))?;
            let payments = request.files.get(file.index).map_or(&[][..], |file| &file.payments);
            let payment =
                payments.iter().find(|payment| payment.serial == *serial).ok_or_else(|| no_such("payment"))?;
            self.show(&request, |scene| Ok(scene.payment_view(file.index, payment)))
        });
        Ok(PaymentPage {
            total: found.total as i64,
            capped: found.capped,
            offset: query.offset.unwrap_or(0),
            rows: rows.collect::<Result<_>>()?,
        })
    }
}

/// A fee process runs until RMA has been told, and the process that has its id as a key until Form.io has.
pub fn cancelling(db: &Db, request: &Request) -> Result<Vec<Id>> {
    let payments = request.files.iter().flat_map(|file| &file.payments);
    let mut untold = Vec::new();
    for id in payments.filter(|payment| payment.state == PaymentState::Cancelled).filter_map(|payment| payment.instance)
    {
        if instances::find(db, id)?.is_some() || !instances::with_business_key(db, &id.to_string())?.is_empty() {
            untold.push(id);
        }
    }
    Ok(untold)
}
