//! A file's fee form, and what it comes to.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::Cents;
use crate::refusal::{Result, invalid};
use crate::view::{FeeStatus, Portion, SubmitFee};

pub const PER_QUARTER_HOUR: Cents = Cents(750);
pub const PER_PAPER_PAGE: Cents = Cents(10);
pub const FREE_LOCATING: Quarters = Quarters(12);
const DEPOSIT_FROM: Cents = Cents(20_000);
const MAX_HOURS: f64 = 10_000.0;
const MAX_PAGES: u32 = 1_000_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Fee {
    pub status: FeeStatus,
    /// Rises with each change to the form.
    pub revision: u32,
    pub form: FeeForm,
    /// The form as it was last approved. The applicant is charged by this one.
    pub approved: Option<FeeForm>,
    pub question: Option<String>,
    pub paid: Cents,
    /// The fee letter went by post. Once set, it stays set.
    pub letter_mailed: bool,
    /// The last day to pay that the latest fee letter gave.
    pub expiry: Option<NaiveDate>,
}

impl Fee {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// What the applicant owes; `None` until a form is approved.
    pub fn balance(&self) -> Option<Cents> {
        self.approved.map(|form| form.charge() - self.paid)
    }

    pub fn owing(&self) -> Option<Cents> {
        self.balance().filter(|balance| *balance > Cents(0))
    }

    /// Half of a large estimate. An odd cent is left for the second payment.
    pub fn deposit(&self) -> Option<Cents> {
        let form = self.approved.filter(|form| form.actual.is_none() && self.paid == Cents(0))?;
        (form.charge() >= DEPOSIT_FROM).then(|| Cents(form.charge().0 / 2))
    }

    pub fn amount_of(&self, portion: Portion) -> Option<Cents> {
        match portion {
            Portion::Deposit => self.deposit(),
            Portion::Full => self.owing(),
        }
    }

    /// Once there is a payment or there are actuals, the estimate is history.
    pub fn takes_estimate(&self) -> bool {
        self.form.actual.is_none() && self.paid == Cents(0)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct FeeForm {
    pub estimate: Effort,
    pub actual: Option<Effort>,
    pub waiver: Cents,
}

impl FeeForm {
    /// The actuals if they come to anything, else the estimate.
    pub fn charged(&self) -> Effort {
        self.actual.filter(|actual| actual.total() > Cents(0)).unwrap_or(self.estimate)
    }

    pub fn total(&self) -> Cents {
        self.charged().total()
    }

    /// The total less the waiver.
    pub fn charge(&self) -> Cents {
        (self.total() - self.waiver).max(Cents(0))
    }

    /// The actuals if there are any, else the estimate.
    pub fn latest(&self) -> Effort {
        self.actual.unwrap_or(self.estimate)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Effort {
    pub locating: Quarters,
    pub producing: Quarters,
    pub preparing: Quarters,
    pub iao_preparing: Quarters,
    pub paper_pages: u32,
    pub electronic_pages: u32,
}

impl Effort {
    /// The ministry's part of the form.
    pub fn typed(given: &SubmitFee) -> Result<Self> {
        let pages = |field, pages: Option<u32>| match pages.unwrap_or(0) {
            pages @ ..=MAX_PAGES => Ok(pages),
            _ => Err(invalid(field, "Enter 1,000,000 pages at most.")),
        };
        Ok(Self {
            locating: Quarters::typed("locatingHours", given.locating_hours.unwrap_or(0.0))?,
            producing: Quarters::typed("producingHours", given.producing_hours.unwrap_or(0.0))?,
            preparing: Quarters::typed("preparingHours", given.preparing_hours.unwrap_or(0.0))?,
            iao_preparing: Quarters(0),
            paper_pages: pages("paperPages", given.paper_pages)?,
            electronic_pages: pages("electronicPages", given.electronic_pages)?,
        })
    }

    /// What each field costs, in their order.
    pub fn charges(&self) -> [Cents; 6] {
        let time = |quarters: Quarters| Cents(PER_QUARTER_HOUR.0 * i64::from(quarters.0));
        [
            time(Quarters(self.locating.0.saturating_sub(FREE_LOCATING.0))),
            time(self.producing),
            time(self.preparing),
            time(self.iao_preparing),
            Cents(PER_PAPER_PAGE.0 * i64::from(self.paper_pages)),
            Cents(0),
        ]
    }

    pub fn total(&self) -> Cents {
        Cents(self.charges().iter().map(|charge| charge.0).sum())
    }
}

/// Quarters of an hour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Quarters(pub u32);

impl Quarters {
    pub fn typed(field: &str, hours: f64) -> Result<Self> {
        if !(0.0..=MAX_HOURS).contains(&hours) || (hours * 4.0).fract() != 0.0 {
            return Err(invalid(field, "Enter hours by the quarter, such as 2.25, from 0 to 10,000."));
        }
        Ok(Self((hours * 4.0) as u32))
    }

    pub fn hours(self) -> f64 {
        f64::from(self.0) / 4.0
    }
}
