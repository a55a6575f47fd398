//! What can become of a payment, whoever brings it about. Each step gives its entry for the history.

use crate::change::Change;
use crate::clock::zone::date_text;
use crate::record::Event;
use crate::refusal::Result;
use crate::rules::Cents;
use crate::view::{EventKind, NotificationKind, PaymentState, Side};
use crate::words::capitalised;

use super::Payment;

/// A payment's place in a request.
#[derive(Clone, Copy)]
pub struct Place {
    pub file: usize,
    pub position: usize,
}

impl Change<'_, '_> {
    pub fn payment(&mut self, at: Place) -> &mut Payment {
        &mut self.request.files[at.file].payments[at.position]
    }

    pub fn payment_asked(&mut self, at: Place) -> Event {
        let payment = self.payment(at);
        payment.state = PaymentState::Awaiting;
        let means = if payment.offline { " by post" } else { "" };
        let by = payment.expires.map(|day| format!(", due {}", date_text(day))).unwrap_or_default();
        let text = format!("Asked the applicant{means} for {}{by}", payment.phrase());
        self.event(EventKind::Payment, Some(at.file), text)
    }

    /// Credits the file with `received`, if that is known.
    pub fn payment_made(&mut self, at: Place, received: Option<Cents>, how: String) -> Result<Event> {
        let payment = self.end_payment(at, PaymentState::Paid, how);
        payment.received = received;
        let what = match received {
            Some(amount) if payment.is_deposit() => format!("a deposit of {}", amount.dollars()),
            Some(amount) => format!("{} in full", amount.dollars()),
            None => "the fee".to_owned(),
        };
        let fee = &mut self.request.files[at.file].fee;
        fee.paid = fee.paid + received.unwrap_or_default();
        let text = format!("The applicant paid {what}");
        for side in [Side::Iao, Side::Ministry] {
            self.notify(at.file, side, NotificationKind::Paid, &text)?;
        }
        Ok(self.event(EventKind::Payment, Some(at.file), text))
    }

    /// `because` is a sentence.
    pub fn payment_cancelled(&mut self, at: Place, because: &str) -> Event {
        let phrase = self.end_payment(at, PaymentState::Cancelled, because.to_owned()).phrase();
        self.event(EventKind::Payment, Some(at.file), format!("Cancelled {phrase}. {}", because.trim_end_matches('.')))
    }

    pub fn payment_expired(&mut self, at: Place) -> Result<Event> {
        let now = self.now();
        let payment = self.payment(at);
        (payment.state, payment.expired_at) = (PaymentState::Expired, Some(now));
        let on = payment.expires.map(|day| format!(" after {}", date_text(day))).unwrap_or_default();
        let text = format!("{} expired{on}", capitalised(&payment.phrase()));
        self.notify(at.file, Side::Iao, NotificationKind::Expired, &text)?;
        Ok(self.event(EventKind::Payment, Some(at.file), text))
    }

    pub fn payment_not_asked(&mut self, at: Place, because: &str) -> Result<Event> {
        self.end_payment(at, PaymentState::NoLink, because.to_owned());
        let text = format!("The applicant was not asked to pay. {}", because.trim_end_matches('.'));
        self.notify(at.file, Side::Iao, NotificationKind::NoLink, &text)?;
        Ok(self.event(EventKind::Payment, Some(at.file), text))
    }

    fn end_payment(&mut self, at: Place, state: PaymentState, note: String) -> &mut Payment {
        let now = self.now();
        let payment = self.payment(at);
        (payment.state, payment.ended, payment.note, payment.why) = (state, Some(now), Some(note), None);
        payment
    }
}
