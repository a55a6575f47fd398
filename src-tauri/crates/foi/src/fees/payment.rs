//! One request for money, from the asking to its end.

use chrono::NaiveDate;
use laneway_engine::Id;
use serde::{Deserialize, Serialize};

use crate::clock::zone::Millis;
use crate::record::{File, FileId};
use crate::rules::Cents;
use crate::view::PaymentState;

/// Business days that an applicant has to pay.
pub const DAYS_TO_PAY: u32 = 20;
/// A payment with this many business days left, or fewer, is expiring.
pub const EXPIRING_DAYS: u32 = 5;
/// A file keeps its latest payments. The history has them all.
const KEPT_PAYMENTS: usize = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payment {
    /// From 1, within its file.
    pub serial: u32,
    /// The fee process that handles it; `None` if it is handled by post or at the counter.
    pub instance: Option<Id>,
    /// That process's `axisRequestId`, by which messages find it.
    pub key: Option<String>,
    pub state: PaymentState,
    /// It is for what is left after the work, rather than for the estimate.
    pub outstanding: bool,
    pub amount: Option<Cents>,
    pub received: Option<Cents>,
    pub link: Option<String>,
    pub expires: Option<NaiveDate>,
    pub offline: bool,
    pub started: Millis,
    pub expired_at: Option<Millis>,
    pub ended: Option<Millis>,
    /// How it ended, in Laneway's words.
    pub note: Option<String>,
    /// What someone typed about that, which may name the applicant.
    pub why: Option<String>,
}

impl PaymentState {
    /// It can still be paid.
    pub(crate) fn is_live(self) -> bool {
        matches!(self, Self::Preparing | Self::Awaiting | Self::Expired)
    }
}

impl Payment {
    pub fn purpose(&self) -> &'static str {
        if self.outstanding { "Outstanding balance" } else { "Fee estimate" }
    }

    pub fn is_deposit(&self) -> bool {
        self.received.zip(self.amount).is_some_and(|(received, asked)| received < asked)
    }

    pub fn label(&self) -> &'static str {
        match self.state {
            PaymentState::Preparing => "Being prepared",
            PaymentState::Awaiting => "Awaiting payment",
            PaymentState::Expired => "Expired",
            PaymentState::Paid if self.is_deposit() => "Deposit paid",
            PaymentState::Paid if self.received.is_some() => "Paid in full",
            PaymentState::Paid => "Paid",
            PaymentState::Cancelled => "Cancelled",
            PaymentState::NoLink => "No link",
        }
    }

    /// `the payment of $235.00`, or `the payment` if the amount is unknown.
    pub fn phrase(&self) -> String {
        format!("the payment{}", self.amount.map(|amount| format!(" of {}", amount.dollars())).unwrap_or_default())
    }

    /// Written as `12-1-3`: its file's id and its serial.
    pub fn id(&self, file: FileId) -> String {
        format!("{file}-{}", self.serial)
    }
}

/// The file's id and the serial in a payment's id.
pub fn split_id(id: &str) -> Option<(&str, u32)> {
    let (file, serial) = id.rsplit_once('-')?;
    Some((file, serial.parse().ok()?))
}

impl File {
    /// The position of the payment that the applicant can make now.
    pub fn live_position(&self) -> Option<usize> {
        self.payments.iter().rposition(|payment| payment.state.is_live())
    }

    pub fn live_payment(&self) -> Option<&Payment> {
        self.live_position().map(|position| &self.payments[position])
    }

    pub fn payment_position(&self, serial: u32) -> Option<usize> {
        self.payments.iter().position(|payment| payment.serial == serial)
    }

    /// Adds a payment that is being prepared, and gives its position.
    pub fn add_payment(&mut self, instance: Option<Id>, now: Millis) -> usize {
        let serial = self.payments.last().map_or(1, |last| last.serial + 1);
        if self.payments.len() >= KEPT_PAYMENTS {
            self.payments.remove(0);
        }
        self.payments.push(Payment {
            serial,
            instance,
            key: None,
            state: PaymentState::Preparing,
            outstanding: false,
            amount: None,
            received: None,
            link: None,
            expires: None,
            offline: instance.is_none(),
            started: now,
            expired_at: None,
            ended: None,
            note: None,
            why: None,
        });
        self.payments.len() - 1
    }
}
