//! The fee of one file in the demo.

use super::pay_page::payer;
use super::story::{Story, pick};
use crate::rules::State::*;
use crate::rules::lists::PAYMENT_METHODS;
use crate::store::requests;
use crate::view::{ApproveFee, CancelPayment, ChangeState, Portion, QueryFee, RecordPayment, SendFeeLetter, SubmitFee};

#[derive(Clone, Copy, PartialEq)]
pub enum Plot {
    Deposit,
    PaidInFull,
    /// Paid in the last days.
    Slow,
    /// Never paid, and closed in the end.
    Abandoned,
    /// The applicant narrows the request, so the payment is cancelled and a smaller one asked for.
    Narrowed,
    /// Waived in full, so that there is nothing to ask for.
    Waived,
    ByPost,
}

use Plot::*;

/// Plots with the business days since their hold began, so that the demo has a payment in every state on any date.
pub const STAGED: &[(Plot, usize)] = &[
    (Slow, 3),
    (Slow, 9),
    (Abandoned, 16),
    (Abandoned, 18),
    (Abandoned, 22),
    (Abandoned, 27),
    (Deposit, 11),
    (PaidInFull, 12),
    (Narrowed, 6),
    (Waived, 1),
    (ByPost, 4),
    (Deposit, 44),
];
/// From a staged request's arrival to its hold.
pub const DAYS_TO_HOLD: u32 = 5;

pub const USUAL: &[Plot] = &[Deposit, Deposit, Deposit, PaidInFull, PaidInFull, Slow, Abandoned, Narrowed, ByPost];

impl Story<'_> {
    /// From Call For Records, and back to it. Returns whether the file is still open.
    pub fn charge_fee(&mut self, plot: Plot, analyst: &str, coordinator: &str) -> bool {
        self.estimate = SubmitFee {
            locating_hours: Some(f64::from(self.random.u8(28..70)) / 4.0),
            producing_hours: Some(f64::from(self.random.u8(8..24)) / 4.0),
            preparing_hours: Some(f64::from(self.random.u8(4..12)) / 4.0),
            paper_pages: self.chance(40).then(|| self.random.u32(4..40) * 10),
            electronic_pages: Some(self.random.u32(10..150) * 10),
            ..SubmitFee::default()
        };
        if plot == Waived {
            // It comes to the waiver below.
            self.estimate = SubmitFee { locating_hours: Some(9.0), ..SubmitFee::default() };
        }
        self.wait(2, 2).submit_estimate(coordinator, Some(FeeEstimate.into()));
        if self.chance(25) {
            let question = Some("Do the locating hours include the off-site boxes?".to_owned());
            self.wait(0, 0).on_file(analyst, |foi, tx, id| foi.query_fee(tx, id, QueryFee { question }));
            self.wait(0, 0).submit_estimate(coordinator, None);
        }
        let note = (plot == Waived).then(|| "Waived, since the records are in the public interest.".to_owned());
        let approval = ApproveFee { waiver: note.as_ref().map(|_| "180.00".to_owned()), note, ..ApproveFee::default() };
        self.wait(DAYS_TO_HOLD - 2, DAYS_TO_HOLD - 2).approve(analyst, approval);
        self.wait(0, 0).move_with(
            analyst,
            OnHold,
            ChangeState { letter_mailed: Some(plot == ByPost), ..ChangeState::default() },
        );
        match plot {
            Deposit => self.wait(3, 9).pay(1, Portion::Deposit),
            PaidInFull => self.wait(2, 10).pay(1, Portion::Full),
            Slow => self.wait(16, 19).pay(1, Portion::Full),
            Waived => self.wait(2, 3).move_to(analyst, CallForRecords),
            ByPost => self.wait(8, 15).record_payment(analyst),
            Narrowed => self.narrow(analyst, coordinator).wait(3, 8).pay(2, Portion::Full),
            Abandoned => self.wait(30, 36).close(analyst, "Abandoned"),
        };
        if plot != Abandoned {
            if plot == Deposit {
                self.estimate.producing_hours = self.estimate.producing_hours.map(|hours| hours + 1.5);
            }
            let actuals = self.estimate.clone();
            self.wait(2, 4).on_file(coordinator, |foi, tx, id| foi.submit_actuals(tx, id, actuals));
            self.wait(0, 2).approve(analyst, ApproveFee::default());
        }
        plot != Abandoned
    }

    /// From Response, and back to it.
    pub fn collect_the_rest(&mut self, analyst: &str) {
        self.wait(0, 1).move_to(analyst, OnHold).wait(3, 12).pay(2, Portion::Full);
    }

    fn narrow(&mut self, analyst: &str, coordinator: &str) -> &mut Self {
        let reason = Some("The applicant is narrowing the request to one year.".to_owned());
        self.wait(2, 4)
            .on_file(analyst, |foi, tx, id| foi.cancel_payment(tx, &format!("{id}-1"), CancelPayment { reason }));
        self.estimate.locating_hours = Some(4.5);
        self.wait(1, 2).submit_estimate(coordinator, None).wait(1, 1).approve(analyst, ApproveFee::default());
        self.wait(0, 0).on_file(analyst, |foi, tx, id| foi.send_fee_letter(tx, id, SendFeeLetter::default()))
    }

    fn submit_estimate(&mut self, coordinator: &str, to: Option<String>) -> &mut Self {
        let estimate = SubmitFee { to, ..self.estimate.clone() };
        self.on_file(coordinator, |foi, tx, id| foi.submit_estimate(tx, id, estimate))
    }

    fn approve(&mut self, analyst: &str, approval: ApproveFee) -> &mut Self {
        self.on_file(analyst, |foi, tx, id| foi.approve_fee(tx, id, approval))
    }

    fn pay(&mut self, serial: u32, portion: Portion) -> &mut Self {
        let index = self.index;
        self.step(payer(), move |foi, tx, request| foi.pay_online(tx, &format!("{request}-{index}-{serial}"), portion))
    }

    fn record_payment(&mut self, analyst: &str) -> &mut Self {
        let (index, method) = (self.index, Some(pick(&mut self.random, &PAYMENT_METHODS[..2]).to_owned()));
        self.on_request(analyst, move |foi, tx, request| {
            let record = requests::get(tx.db(), request.parse().unwrap_or_default())?;
            let balance = record.and_then(|record| record.files[index].fee.owing()).map(|owing| owing.to_string());
            let payment = RecordPayment { balance, portion: Some(Portion::Full), method, note: None };
            foi.record_payment(tx, &format!("{request}-{index}"), payment)
        })
    }
}
