//! What a move needs besides a place in the table. Each need both describes its inputs and checks them.

use chrono::NaiveDate;

use super::form::{self, NAME_LIMIT};
use super::lists::APPLICANT_CONSENT;
use super::{Cents, State};
use crate::clock::ClockEvent;
use crate::record::{File, Request, SignOff};
use crate::refusal::{Result, conflict, invalid};
use crate::view::{ChangeState, FeeStatus, Input, InputKind};

/// The most business days that a public body may grant itself on one file.
const OWN_EXTENSION_CAP: u16 = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Estimate,
    Approval,
    Actuals,
    /// The applicant has no email address, so the fee letter must go by post.
    MailedLetter,
    /// Asked for but not required.
    OptionalLetter,
    /// Asked for but not required.
    Pages,
    SignOff,
}

pub fn needs(file: &File, to: &State, applicant_has_email: bool) -> Vec<Need> {
    let letter = if applicant_has_email || file.fee.letter_mailed { Need::OptionalLetter } else { Need::MailedLetter };
    match (file.state(), to) {
        (_, State::FeeEstimate) => vec![Need::Estimate],
        (State::FeeEstimate, State::OnHold) => vec![Need::Approval, letter],
        (_, State::OnHold) => vec![Need::Approval, Need::OptionalLetter],
        (State::MinistrySignOff, State::Response) => vec![Need::SignOff],
        (_, State::RecordsReview | State::RecordsReadyForReview | State::Deduplication) => {
            vec![Need::Actuals, Need::Pages]
        }
        _ => Vec::new(),
    }
}

/// Leaves out what RMA's own fee form must meet.
pub fn needs_at_desk(request: &Request, file: &File, to: &State, applicant_has_email: bool) -> Vec<Need> {
    let mut needs = needs(file, to, applicant_has_email);
    needs.retain(|need| !(request.is_mirrored() && need.is_about_fee()));
    needs
}

/// Records on the file what the move was given, and refuses if that is too little or is not for this move.
pub fn satisfy(needs: &[Need], file: &mut File, mut given: ChangeState, today: NaiveDate) -> Result<()> {
    for need in needs {
        need.take(file, &mut given, today)?;
    }
    let left_over = [
        ("letterMailed", given.letter_mailed.is_some()),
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
    pub fn is_about_fee(self) -> bool {
        matches!(self, Self::Estimate | Self::Approval | Self::Actuals)
    }

    /// What must first be done on the fee form, if anything.
    pub fn blocks(self, file: &File) -> Option<&'static str> {
        let fee = &file.fee;
        match self {
            Self::Estimate if fee.form.total() == Cents(0) => Some("Submit a fee estimate above $0 first, under Fee."),
            Self::Approval if fee.status == FeeStatus::Init => Some("The ministry must submit a fee estimate first."),
            Self::Approval if fee.status != FeeStatus::Approved => Some("Approve the fee form first, under Fee."),
            Self::Actuals if fee.paid > Cents(0) && fee.form.actual.is_none() => {
                Some("A fee has been paid, so the ministry must first submit its actual hours or pages, under Fee.")
            }
            _ => None,
        }
    }

    pub fn inputs(self, file: &File, today: NaiveDate) -> Vec<Input> {
        let letter = Input::new("letterMailed", InputKind::Checkbox, "The fee letter goes by post");
        let letter = letter.value(Some(file.fee.letter_mailed));
        match self {
            Self::Estimate | Self::Approval | Self::Actuals => Vec::new(),
            Self::MailedLetter => vec![letter.hint("The applicant has no email address.").required()],
            Self::OptionalLetter => vec![letter],
            Self::Pages => vec![Input::new("pages", InputKind::Number, "Pages").value(file.pages)],
            Self::SignOff => vec![
                Input::new("approverName", InputKind::Text, "Approver's name").required(),
                Input::new("approverTitle", InputKind::Text, "Approver's title").required(),
                Input::new("approvedOn", InputKind::Date, "Approved on").value(Some(today.to_string())).required(),
            ],
        }
    }

    fn take(self, file: &mut File, given: &mut ChangeState, today: NaiveDate) -> Result<()> {
        match self {
            Self::Estimate | Self::Approval | Self::Actuals => {
                self.blocks(file).map_or(Ok(()), |why| Err(conflict(why)))
            }
            Self::MailedLetter | Self::OptionalLetter => {
                file.fee.letter_mailed |= given.letter_mailed.take().unwrap_or(false);
                let message = "The applicant has no email address, so confirm that the fee letter goes by post.";
                if file.fee.letter_mailed || self == Self::OptionalLetter {
                    Ok(())
                } else {
                    Err(invalid("letterMailed", message))
                }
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
