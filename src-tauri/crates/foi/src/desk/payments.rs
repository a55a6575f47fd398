//! Asking for a payment, recording one and cancelling one. The workflow gets the messages that RMA would send.

use laneway_runtime::Tx;

use super::{Work, only_iao};
use crate::fees::{DAYS_TO_PAY, Place, REPLACED, moved_on, split_id};
use crate::record::Event;
use crate::refusal::{Result, conflict, invalid, no_such};
use crate::rules::lists::PAYMENT_METHODS;
use crate::rules::messages::{self, CANCELLED, PAID, PAY_ONLINE, PAY_OUTSTANDING};
use crate::rules::{State, form};
use crate::store::requests;
use crate::view::{CancelPayment, Done, EventKind, FeeStatus, Portion, RecordPayment, SendFeeLetter, Side};
use crate::{Foi, Settings};

const NOTHING_OWING: &str = "Nothing is owing on an approved fee form.";

impl Foi {
    pub fn send_fee_letter(&self, tx: &mut Tx<'_>, file: &str, given: SendFeeLetter) -> Result<Done> {
        let mut work = self.fee_work(tx, file)?;
        only_iao(&work.viewer, "send a fee letter")?;
        let template = form::one_of("template", "a fee letter", given.template, &[PAY_ONLINE, PAY_OUTSTANDING])?;
        let outstanding = template.map_or(work.file().owes_outstanding(), |name| name == PAY_OUTSTANDING);
        let why = form::reason(given.note)?;
        work.file().fee.owing().ok_or_else(|| conflict(NOTHING_OWING))?;
        if work.file().fee.status != FeeStatus::Approved {
            return Err(conflict("The fee form has changed. Approve it first."));
        }
        work.cancel_live_payment(REPLACED, None)?;
        work.set_expiry();
        let applicant = requests::applicant(work.change.tx.db(), work.change.request.id)?;
        if work.file().fee.letter_mailed || applicant.is_none_or(|applicant| applicant.email.is_none()) {
            work.ask_by_post(outstanding, why, &self.settings())?;
            return work.finish("has a fee letter in its log, to print and post");
        }
        work.change.resume()?;
        let event = Event { why, ..work.change.event(EventKind::Payment, Some(work.index), "Issued a fee letter") };
        let letter = messages::fee_letter(work.file(), work.index, outstanding);
        work.change.send_and_record(work.change.request.ministries_instance, letter, event)?;
        work.finish("has a new fee letter")
    }

    pub fn record_payment(&self, tx: &mut Tx<'_>, file: &str, given: RecordPayment) -> Result<Done> {
        let mut work = self.fee_work(tx, file)?;
        only_iao(&work.viewer, "record a payment")?;
        let seen = form::money("balance", given.balance)?;
        let seen = seen.ok_or_else(|| invalid("balance", "Give the balance that this payment is made against."))?;
        let owing = work.file().fee.owing().ok_or_else(|| conflict(NOTHING_OWING))?;
        if seen != owing {
            return Err(conflict(format!(
                "The balance is now {}. Check that this payment is not recorded already.",
                owing.dollars()
            )));
        }
        let portion = given.portion.ok_or_else(|| invalid("portion", "Choose how much was paid."))?;
        let method = form::one_of("method", "a way to pay", given.method, PAYMENT_METHODS)?;
        let how = format!("Recorded by staff: {}.", method.as_deref().unwrap_or("paid offline").to_lowercase());
        let at = work.pay(portion, how, form::reason(given.note)?, &self.settings())?;
        work.change.payment(at).offline = true;
        let amount = work.change.payment(at).received.unwrap_or_default();
        work.finish(&format!("has a payment of {} recorded", amount.dollars()))
    }

    /// Takes the payment that an applicant makes on the demo's pay page.
    pub(crate) fn pay_online(&self, tx: &mut Tx<'_>, payment: &str, portion: Portion) -> Result<Done> {
        let mut work = self.awaited(tx, payment)?;
        work.pay(portion, "Paid online.".to_owned(), None, &self.settings())?;
        work.finish("is paid")
    }

    pub fn cancel_payment(&self, tx: &mut Tx<'_>, payment: &str, given: CancelPayment) -> Result<Done> {
        let mut work = self.awaited(tx, payment)?;
        let reason = form::required("reason", "the reason for cancelling", given.reason, form::REASON_LIMIT)?;
        work.cancel_live_payment("Staff withdrew it.", Some(reason))?;
        work.finish("has its payment cancelled")
    }

    /// The work on a payment's file, if that payment is the one that the file awaits.
    fn awaited<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, payment: &str) -> Result<Work<'t, 'a>> {
        let (file, serial) = split_id(payment).ok_or_else(|| no_such("payment"))?;
        let work = self.work(tx, file)?;
        only_iao(&work.viewer, "cancel a payment")?;
        let position = work.file().payment_position(serial).ok_or_else(|| no_such("payment"))?;
        if work.file().live_position() != Some(position) {
            let state = work.file().payments[position].label().to_lowercase();
            return Err(conflict(format!("This payment is no longer awaited ({state}).")));
        }
        Ok(work)
    }
}

impl Work<'_, '_> {
    pub(super) fn set_expiry(&mut self) {
        self.file_mut().fee.expiry = Some(self.change.calendar.add(self.change.today(), DAYS_TO_PAY));
    }

    /// Returns whether there was one.
    pub(super) fn cancel_live_payment(&mut self, because: &str, why: Option<String>) -> Result<bool> {
        let Some(position) = self.file().live_position() else { return Ok(false) };
        let at = Place { file: self.index, position };
        let event = Event { why, ..self.change.payment_cancelled(at, because) };
        self.tell_fee_process(at, CANCELLED, event).map(|()| true)
    }

    /// The workflow cancels its own payment when IAO moves a file on. One that was asked for by post is the desk's.
    pub(super) fn drop_posted_payment(&mut self) -> Result {
        if *self.file().state() != State::OnHold
            && self.file().live_payment().is_some_and(|live| live.instance.is_none())
        {
            self.cancel_live_payment(&moved_on(self.file().state()), None)?;
        }
        Ok(())
    }

    pub(super) fn ask_by_post(&mut self, outstanding: bool, why: Option<String>, settings: &Settings) -> Result {
        self.cancel_live_payment(REPLACED, None)?;
        if self.file().fee.owing().is_none() {
            return Ok(());
        }
        let (at, expires) = (self.add_offline_payment(outstanding), self.file().fee.expiry);
        self.change.payment(at).expires = expires;
        let event = self.change.payment_asked(at);
        self.change.record(Event { why, ..event })?;
        self.change.write_letter(at, false, settings)
    }

    /// Credits the file, releases it if the fee held it, and only then tells the fee process.
    fn pay(&mut self, portion: Portion, how: String, why: Option<String>, settings: &Settings) -> Result<Place> {
        let refused = "A deposit is only for the first payment on an estimate of $200 or more.";
        let amount = self.file().fee.amount_of(portion).ok_or_else(|| invalid("portion", refused))?;
        let at = match self.file().live_position() {
            Some(position) => Place { file: self.index, position },
            None => self.add_offline_payment(self.file().owes_outstanding()),
        };
        let event = Event { why, ..self.change.payment_made(at, Some(amount), how)? };
        let outstanding = self.change.payment(at).outstanding;
        if let Some(next) = self.file().state_after_payment(outstanding) {
            self.save_as(Side::Iao, None, |work| work.change.move_to(work.index, next))?;
        }
        self.tell_fee_process(at, PAID, event)?;
        if self.change.payment(at).instance.is_none() {
            self.change.write_letter(at, true, settings)?;
        }
        Ok(at)
    }

    fn add_offline_payment(&mut self, outstanding: bool) -> Place {
        let (now, owing) = (self.change.now(), self.file().fee.owing());
        let at = Place { file: self.index, position: self.file_mut().add_payment(None, now) };
        let payment = self.change.payment(at);
        (payment.outstanding, payment.amount) = (outstanding, owing);
        at
    }

    fn tell_fee_process(&mut self, at: Place, status: &'static str, event: Event) -> Result {
        let payment = self.change.payment(at);
        payment.why.clone_from(&event.why);
        let (instance, key) = (payment.instance, payment.key.clone());
        if instance.is_none() {
            return self.change.record(event);
        }
        self.change.send_and_record(instance, messages::payment(&self.change.request, self.index, key, status), event)
    }
}
