//! The fee panel and the list of payments.

use laneway_store::{Db, instances};

use crate::Reader;
use crate::clock::zone;
use crate::desk::admitted;
use crate::record::FileId;
use crate::refusal::{Result, no_such};
use crate::store::{payments, requests};
use crate::view::{FeePanel, PaymentPage, PaymentQuery, PaymentState};

use super::{EXPIRING_DAYS, Payment};

impl Reader<'_> {
    pub fn fee(&self, file: &str) -> Result<FeePanel> {
        let FileId { request, index } = file.parse().map_err(|_| no_such("file"))?;
        let request = admitted(self.db, &self.viewer, &request.to_string())?;
        let file =
            request.files.get(index).filter(|file| self.viewer.sees_file(file)).ok_or_else(|| no_such("file"))?;
        self.show(&request, |scene| {
            let view = |payment| Ok(scene.payment_view(index, payment, is_untold(self.db, payment)?));
            Ok(scene.fee_panel(index, file.payments.iter().rev().map(view).collect::<Result<_>>()?))
        })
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
            self.show(&request, |scene| Ok(scene.payment_view(file.index, payment, is_untold(self.db, payment)?)))
        });
        Ok(PaymentPage {
            total: found.total as i64,
            capped: found.capped,
            offset: query.offset.unwrap_or(0),
            rows: rows.collect::<Result<_>>()?,
        })
    }
}

/// Whether it is cancelled, and RMA or Form.io has yet to hear so. Its fee process runs until RMA has been told, and
/// the process that has that one's id as a key until Form.io has.
fn is_untold(db: &Db, payment: &Payment) -> Result<bool> {
    let Some(id) = payment.instance.filter(|_| payment.state == PaymentState::Cancelled) else { return Ok(false) };
    Ok(instances::find(db, id)?.is_some() || !instances::with_business_key(db, &id.to_string())?.is_empty())
}
