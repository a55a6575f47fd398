//! The fee form: a ministry's estimate and actuals, and IAO's answer to them.

use laneway_runtime::Tx;

use super::{Work, only_iao};
use crate::Foi;
use crate::record::Event;
use crate::refusal::{Result, conflict, forbidden, invalid};
use crate::rules::fee::{Effort, Quarters};
use crate::rules::{Cents, form};
use crate::view::{ApproveFee, ChangeState, Done, EventKind, FeeStatus, NotificationKind, QueryFee, Side, SubmitFee};
use crate::words::{capitalised, spoken};

impl Foi {
    pub fn submit_estimate(&self, tx: &mut Tx<'_>, file: &str, given: SubmitFee) -> Result<Done> {
        let mut work = self.ministrys_fee_work(tx, file)?;
        let fee = &mut work.file_mut().fee;
        if !fee.takes_estimate() {
            return Err(conflict(
                "The estimate is final once there is a payment or there are actuals. Submit actuals.",
            ));
        }
        fee.form.estimate = Effort { iao_preparing: fee.form.estimate.iao_preparing, ..Effort::typed(&given)? };
        if fee.form.total() == Cents(0) {
            return Err(invalid("locatingHours", "This comes to $0.00, since the first 3 hours of locating are free."));
        }
        let text = format!("submitted a fee estimate of {}", fee.form.total().dollars());
        let done = work.submit_fee(&text, given.note.clone())?;
        self.move_with_fee(tx, file, given).unwrap_or(Ok(done))
    }

    pub fn submit_actuals(&self, tx: &mut Tx<'_>, file: &str, given: SubmitFee) -> Result<Done> {
        let mut work = self.ministrys_fee_work(tx, file)?;
        let (typed, record) = (Effort::typed(&given)?, work.file_mut());
        if record.fee.status == FeeStatus::Init && record.fee.paid == Cents(0) {
            return Err(conflict("Submit an estimate first."));
        }
        if typed == Effort::default() {
            return Err(invalid("locatingHours", "Enter the actual hours or pages."));
        }
        let actual = Effort { iao_preparing: record.fee.form.latest().iao_preparing, ..typed };
        record.fee.form.actual = Some(actual);
        record.pages = Some(actual.paper_pages + actual.electronic_pages).filter(|pages| *pages > 0).or(record.pages);
        let done =
            work.submit_fee(&format!("submitted actuals of {}", actual.total().dollars()), given.note.clone())?;
        self.move_with_fee(tx, file, given).unwrap_or(Ok(done))
    }

    pub fn query_fee(&self, tx: &mut Tx<'_>, file: &str, QueryFee { question }: QueryFee) -> Result<Done> {
        let mut work = self.fee_work(tx, file)?;
        only_iao(&work.viewer, "query a fee form")?;
        let fee = &mut work.file_mut().fee;
        if fee.status != FeeStatus::Review {
            return Err(conflict("No fee form is waiting for review."));
        }
        fee.question = Some(form::required("question", "your question", question, form::REASON_LIMIT)?);
        work.fee_changed(FeeStatus::Clarification, Side::Iao, "asked the ministry to clarify the fee form", None)?;
        work.finish("has a question for its ministry")
    }

    pub fn approve_fee(&self, tx: &mut Tx<'_>, file: &str, given: ApproveFee) -> Result<Done> {
        let mut work = self.fee_work(tx, file)?;
        only_iao(&work.viewer, "approve a fee form")?;
        let fee = &mut work.file_mut().fee;
        if fee.status == FeeStatus::Init {
            return Err(conflict("The ministry has not submitted a fee estimate."));
        }
        if given.revision.is_some_and(|seen| seen != fee.revision) {
            return Err(conflict("The fee form has changed in the meantime. Look at it again."));
        }
        if let Some(hours) = given.iao_preparing_hours {
            fee.form.actual.as_mut().unwrap_or(&mut fee.form.estimate).iao_preparing =
                Quarters::typed("iaoPreparingHours", hours)?;
        }
        fee.form.waiver = form::money("waiver", given.waiver)?.unwrap_or(fee.form.waiver);
        let (total, waiver) = (fee.form.total(), fee.form.waiver);
        if waiver > total {
            return Err(invalid("waiver", format!("The waiver cannot be more than the total, {}.", total.dollars())));
        }
        fee.approved = Some(fee.form);
        let waived = if waiver > Cents(0) { format!(", with {} waived", waiver.dollars()) } else { String::new() };
        let text = format!("approved a fee of {}{waived}", total.dollars());
        work.fee_changed(FeeStatus::Approved, Side::Iao, &text, given.note)?;
        let was_awaited = work.cancel_live_payment("The fee form was approved again.", None)?;
        work.finish(if was_awaited {
            "has its fee approved, and the earlier payment is cancelled"
        } else {
            "has its fee approved"
        })
    }

    /// A file whose fee form is the desk's to change.
    pub(super) fn fee_work<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, file: &str) -> Result<Work<'t, 'a>> {
        let work = self.work(tx, file)?;
        work.must_be_open()?;
        work.change.request.why_no_fee(work.file()).map_or(Ok(work), |why| Err(conflict(why)))
    }

    fn ministrys_fee_work<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, file: &str) -> Result<Work<'t, 'a>> {
        let work = self.fee_work(tx, file)?;
        if work.viewer.acts_for(Side::Ministry) {
            Ok(work)
        } else {
            Err(forbidden("Only the ministry can fill in the fee form."))
        }
    }

    /// Makes the move that the form was filled in for, if there is one.
    fn move_with_fee(
        &self,
        tx: &mut Tx<'_>,
        file: &str,
        SubmitFee { from, to, .. }: SubmitFee,
    ) -> Option<Result<Done>> {
        Some(self.change_state(tx, file, ChangeState { from, to: to?, ..ChangeState::default() }))
    }
}

impl Work<'_, '_> {
    fn submit_fee(mut self, text: &str, note: Option<String>) -> Result<Done> {
        self.fee_changed(FeeStatus::Review, Side::Ministry, text, note)?;
        self.finish("has its fee form in review")
    }

    /// Records one side's step, and tells the other side. `text` follows the person's name.
    fn fee_changed(&mut self, status: FeeStatus, by: Side, text: &str, note: Option<String>) -> Result {
        let fee = &mut self.file_mut().fee;
        (fee.status, fee.revision) = (status, fee.revision + 1);
        fee.question.take_if(|_| status != FeeStatus::Clarification);
        let (by_ministry, event) =
            (by == Side::Ministry, self.change.event(EventKind::Fee, Some(self.index), capitalised(text)));
        let (told, other) =
            (format!("{} {text}", spoken(&event.actor)), if by_ministry { Side::Iao } else { Side::Ministry });
        self.change.record(Event { why: form::reason(note)?, by_ministry, ..event })?;
        self.change.notify(self.index, other, NotificationKind::Fee, &told)
    }
}
