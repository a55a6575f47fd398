//! What a move needs besides a place in the table. Each need both describes its inputs and checks them.

use chrono::NaiveDate;

use super::form::{self, NAME_LIMIT};
use super::lists::APPLICANT_CONSENT;
use super::{Cents, State};
use crate::clock::ClockEvent;
use crate::record::{File, SignOff};
use crate::refusal::{Result, invalid};
use crate::view::{ChangeState, Input, InputKind};

/// The most business days that a public body may grant itself on one file.
const OWN_EXTENSION_CAP: u16 = 30;
const MAX_HOURS: f64 = 100_000.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Estimate,
    Approval,
    /// The applicant has no email address, so the fee letter must have gone by post.
    MailedLetter,
    /// Asked for but not required: the applicant has an email address.
    OptionalLetter,
    /// Asked for but not required.
    Payment,
    Effort,
    /// Asked for but not required.
    Pages,
    SignOff,
}

pub fn needs(file: &File, to: &State, applicant_has_email: bool) -> Vec<Need> {
    let letter = if applicant_has_email || file.fee.letter_mailed { Need::OptionalLetter } else { Need::MailedLetter };
    let mut needs = match (file.state(), to) {
        (_, State::FeeEstimate) => vec![Need::Estimate],
        (State::FeeEstimate, State::OnHold) => vec![Need::Estimate, Need::Approval, letter],
        (State::OnHold, _) => vec![Need::Payment],
        (State::MinistrySignOff, State::Response) => vec![Need::SignOff],
        _ => Vec::new(),
    };
    if matches!(to, State::RecordsReview | State::RecordsReadyForReview | State::Deduplication) {
        needs.push(if file.fee.paid > Cents(0) { Need::Effort } else { Need::Pages });
    }
    needs
}

/// Records on the file what the move was given, and refuses if that is too little or is not for this move.
pub fn satisfy(needs: &[Need], file: &mut File, mut given: ChangeState, today: NaiveDate) -> Result<()> {
    for need in needs {
        need.take(file, &mut given, today)?;
    }
    let left_over = [
        ("estimate", given.estimate.is_some()),
        ("estimateApproved", given.estimate_approved.is_some()),
        ("letterMailed", given.letter_mailed.is_some()),
        ("paid", given.paid.is_some()),
        ("actualHours", given.actual_hours.is_some()),
        ("pages", given.pages.is_some()),
        ("approverName", given.approver_name.is_some()),
        ("approverTitle", given.approver_title.is_some()),
        ("approvedOn", given.approved_on.is_some()),
    ];
    match left_over.into_iter().find(|(_, is_given)| *is_given) {
        Some((field, _)) => Err(invalid(field, format!("A move to {} does not take {field}.", given.to))),
        None => Ok(()),
    }
}

impl Need {
    pub fn inputs(self, file: &File, today: NaiveDate) -> Vec<Input> {
        let fee = &file.fee;
        let amount = |cents: Cents| (cents > Cents(0)).then(|| cents.to_string());
        let letter =
            Input::new("letterMailed", InputKind::Checkbox, "The fee letter was mailed").value(Some(fee.letter_mailed));
        let pages = Input::new("pages", InputKind::Number, "Pages").value(file.pages);
        match self {
            Self::Estimate => {
                vec![Input::new("estimate", InputKind::Money, "Fee estimate").value(amount(fee.estimate)).required()]
            }
            Self::Approval => vec![
                Input::new("estimateApproved", InputKind::Checkbox, "The estimate is approved")
                    .value(Some(fee.approved))
                    .required(),
            ],
            Self::MailedLetter => vec![letter.hint("The applicant has no email address.").required()],
            Self::OptionalLetter => vec![letter],
            Self::Payment => vec![
                Input::new("paid", InputKind::Money, "Paid so far")
                    .value(amount(fee.paid))
                    .hint(format!("The estimate is ${}.", fee.estimate)),
            ],
            Self::Effort => vec![
                Input { step: Some(0.25), ..Input::new("actualHours", InputKind::Number, "Actual hours") }
                    .value(fee.actual_hours)
                    .hint("A fee has been paid, so hours or pages are needed."),
                pages,
            ],
            Self::Pages => vec![pages],
            Self::SignOff => vec![
                Input::new("approverName", InputKind::Text, "Approver's name").required(),
                Input::new("approverTitle", InputKind::Text, "Approver's title").required(),
                Input::new("approvedOn", InputKind::Date, "Approved on").value(Some(today.to_string())).required(),
            ],
        }
    }

    fn take(self, file: &mut File, given: &mut ChangeState, today: NaiveDate) -> Result<()> {
        let fee = &mut file.fee;
        match self {
            Self::Estimate => {
                let estimate = money("estimate", given.estimate.take())?.unwrap_or(fee.estimate);
                fee.approved &= estimate == fee.estimate;
                fee.estimate = estimate;
                demand(estimate > Cents(0), "estimate", "Enter an estimate above $0.")
            }
            Self::Approval => {
                fee.approved = given.estimate_approved.take().unwrap_or(fee.approved);
                demand(fee.approved, "estimateApproved", "The estimate must be approved before the file goes on hold.")
            }
            Self::MailedLetter | Self::OptionalLetter => {
                fee.letter_mailed |= given.letter_mailed.take().unwrap_or(false);
                let message = "The applicant has no email address, so confirm that the fee letter was mailed.";
                demand(fee.letter_mailed || self == Self::OptionalLetter, "letterMailed", message)
            }
            Self::Payment => {
                fee.paid = money("paid", given.paid.take())?.unwrap_or(fee.paid);
                Ok(())
            }
            Self::Effort => {
                fee.actual_hours = given.actual_hours.take().or(fee.actual_hours);
                file.pages = given.pages.take().or(file.pages);
                let hours = fee.actual_hours.unwrap_or(0.0);
                demand((0.0..=MAX_HOURS).contains(&hours), "actualHours", "Hours must be between 0 and 100,000.")?;
                let message = "A fee has been paid, so enter the actual hours or pages.";
                demand(hours > 0.0 || file.pages > Some(0), "actualHours", message)
            }
            Self::Pages => {
                file.pages = given.pages.take().or(file.pages);
                Ok(())
            }
            Self::SignOff => {
                let name =
                    form::required("approverName", "the approver's name", given.approver_name.take(), NAME_LIMIT)?;
                let title =
                    form::required("approverTitle", "the approver's title", given.approver_title.take(), NAME_LIMIT)?;
                let on = form::past_date("approvedOn", "the date of approval", given.approved_on.take(), file, today)?;
                file.sign_off = Some(SignOff { name, title, on });
                Ok(())
            }
        }
    }
}

/// Only the commissioner's extensions can be pending or denied.
pub fn is_oipc_extension(reason: &str) -> bool {
    reason.starts_with("OIPC")
}

pub fn is_capped_extension(reason: &str) -> bool {
    !is_oipc_extension(reason) && reason != APPLICANT_CONSENT
}

/// The business days that the public body may still grant itself.
pub fn own_extension_days_left(file: &File) -> u16 {
    // Release from Section 5 Pending starts the clock again, and earlier extensions fall away with the old one.
    let current = file.clock.iter().rev().take_while(|event| !matches!(event, ClockEvent::Section5Released { .. }));
    let used = current.map(|event| match event {
        ClockEvent::Extended { days, reason } if is_capped_extension(reason) => *days,
        _ => 0,
    });
    OWN_EXTENSION_CAP.saturating_sub(used.sum())
}

fn demand(met: bool, field: &'static str, message: &str) -> Result<()> {
    if met { Ok(()) } else { Err(invalid(field, message)) }
}

fn money(field: &'static str, text: Option<String>) -> Result<Option<Cents>> {
    let refuse = || invalid(field, "Enter an amount in dollars and cents, such as 235.00, below $10,000,000.");
    text.map(|text| Cents::parse(&text).ok_or_else(refuse)).transpose()
}
