//! Keeps the payment records in step with the fee process, by its variables and calls and never by element ids.

use laneway_engine::{Event as EngineEvent, Happening, Id, Value};

use super::{Payment, Place};
use crate::change::Change;
use crate::connectors::Topic;
use crate::record::{Event, Sent, unwrapped};
use crate::refusal::Result;
use crate::rules::form::NAME_LIMIT;
use crate::rules::messages::{
    CANCELLED, EMAIL_PROCESS, EXPIRED, FEE_PROCESS, MANAGE_PAYMENT, METADATA, PAID, PAYMENT_MADE, PAYMENT_OUTCOME,
    PAYMENT_STATUS,
};
use crate::rules::{Cents, State};
use crate::view::PaymentState;

const MAX_LINK: usize = 2_000;
pub const REPLACED: &str = "A new fee letter replaced it.";

/// The messages that the payments' own entries in the history stand for.
pub const MESSAGES: [&str; 6] =
    [MANAGE_PAYMENT, PAYMENT_MADE, PAYMENT_OUTCOME, "foi-fee-payment", "foi-email", "foi-email-withdrawn"];

/// Whether this alone makes a command worth following.
pub fn is_news(event: &EngineEvent) -> bool {
    match event {
        EngineEvent::VariableSet { serial: 0, name, .. } => {
            [PAYMENT_STATUS, "noLinkReason", "paymentUrl"].contains(&name.as_str())
        }
        EngineEvent::CallAttempted { topic, .. } => {
            matches!(Topic::parse(topic), Some(Topic::SavePaymentLink | Topic::NoLink | Topic::SendMail))
        }
        _ => false,
    }
}

impl Change<'_, '_> {
    /// A step that the desk has already recorded, because it was the desk's own, is passed over.
    pub fn follow_fees(&mut self, happenings: &[Happening]) -> Result {
        let mut message = None;
        for Happening { instance, event, .. } in happenings {
            match event {
                EngineEvent::InstanceStarted { process, variables, .. } if process == FEE_PROCESS => {
                    let Some(file) = self.file_of_fee(*instance, happenings) else { continue };
                    let now = self.now();
                    let at = Place { file, position: self.request.files[file].add_payment(Some(*instance), now) };
                    variables.iter().for_each(|(name, value)| note_variable(self.payment(at), name, value));
                }
                EngineEvent::MessageDelivered { name, keys, variables, .. } if name == MANAGE_PAYMENT => {
                    message = Some(Sent::new(name, keys, variables));
                }
                EngineEvent::CallAttempted { job, topic, failure, .. }
                    if Topic::parse(topic) == Some(Topic::SendMail) =>
                {
                    self.letter_attempted(instance.with_serial(*job), failure.as_deref())?;
                }
                EngineEvent::InstanceEnded { process, .. } if process == EMAIL_PROCESS => {
                    self.mailing_ended(*instance)?
                }
                _ => {
                    let Some(at) = self.place_of(*instance) else { continue };
                    if let Some(entry) = self.follow_payment(at, event)? {
                        self.record(Event { message: message.take(), ..entry })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn follow_payment(&mut self, at: Place, event: &EngineEvent) -> Result<Option<Event>> {
        let state = self.payment(at).state;
        let is_true = |value: &Value| *value == Value::Boolean(true);
        Ok(Some(match event {
            // The money has been taken, whatever the record said.
            EngineEvent::VariableSet { serial: 0, name, value }
                if name == PAYMENT_STATUS && value.as_str() == Some(PAID) && state != PaymentState::Paid =>
            {
                self.reported_paid(at)?
            }
            _ if !state.is_live() => return Ok(None),
            EngineEvent::VariableSet { serial: 0, name, value } => match (name.as_str(), value.as_str()) {
                (PAYMENT_STATUS, Some(CANCELLED)) => self.payment_cancelled(at, &self.why_cancelled(at)),
                (PAYMENT_STATUS, Some(EXPIRED)) if state != PaymentState::Expired => self.payment_expired(at)?,
                ("replacing", _) if is_true(value) => self.payment_cancelled(at, REPLACED),
                // Someone skipped the saving of the link, and the applicant gets it all the same.
                ("linkMailed", _) if is_true(value) && state == PaymentState::Preparing => self.payment_asked(at),
                _ => {
                    note_variable(self.payment(at), name, value);
                    return Ok(None);
                }
            },
            EngineEvent::CallAttempted { topic, failure: None, .. } => match Topic::parse(topic) {
                Some(Topic::SavePaymentLink) if state == PaymentState::Preparing => self.payment_asked(at),
                Some(Topic::NoLink) => {
                    let reason = self.payment(at).note.take();
                    self.payment_not_asked(at, reason.as_deref().unwrap_or("The workflow gave no reason."))?
                }
                _ => return Ok(None),
            },
            EngineEvent::InstanceEnded { .. } => self.payment_cancelled(at, "Its workflow ended."),
            _ => return Ok(None),
        }))
    }

    /// The message names no amount. Where the desk holds the fee form, it takes the whole balance as paid.
    fn reported_paid(&mut self, at: Place) -> Result<Event> {
        let owing = self.request.files[at.file].fee.owing();
        let credit = match (owing, self.payment(at).amount) {
            (Some(_), _) => ", so the whole balance was credited",
            (None, Some(_)) => ". The amount shown is what was asked for, and a deposit may have been paid",
            (None, None) => "",
        };
        self.payment_made(at, owing, format!("Another system reported a payment without saying how much{credit}."))
    }

    fn why_cancelled(&self, at: Place) -> String {
        let file = &self.request.files[at.file];
        let is_just_moved = file.state_since() == self.now() && *file.state() != State::OnHold;
        if is_just_moved { moved_on(file.state()) } else { "Another system withdrew it.".to_owned() }
    }

    fn place_of(&self, instance: Id) -> Option<Place> {
        self.request.files.iter().enumerate().find_map(|(file, record)| {
            Some(Place {
                file,
                position: record.payments.iter().rposition(|payment| payment.instance == Some(instance))?,
            })
        })
    }

    /// The file that a new fee instance names, in the variables that it starts with or sets at once.
    fn file_of_fee(&self, instance: Id, happenings: &[Happening]) -> Option<usize> {
        let own = happenings.iter().filter(|happening| happening.instance == instance);
        own.rev().find_map(|happening| {
            let number = match &happening.event {
                EngineEvent::VariableSet { serial: 0, name, value } if name == "fileNumber" => value.to_json(),
                EngineEvent::InstanceStarted { variables, .. } => match variables.get("fileNumber") {
                    Some(number) => number.to_json(),
                    None => unwrapped(variables.get(METADATA)?)["id"].clone(),
                },
                _ => return None,
            };
            self.request.file_numbered(number.as_str()?)
        })
    }
}

pub fn moved_on(state: &State) -> String {
    format!("The file moved to {state}.")
}

fn note_variable(payment: &mut Payment, name: &str, value: &Value) {
    let text = value.as_str();
    match name {
        "axisRequestId" => payment.key = text.filter(|key| key.len() <= NAME_LIMIT).map(str::to_owned),
        "paymentExpiryDate" => payment.expires = text.and_then(|date| date.parse().ok()),
        "noLinkReason" => payment.note = text.map(|reason| format!("{reason:.NAME_LIMIT$}")),
        "outstanding" => payment.outstanding = *value == Value::Boolean(true),
        "balanceDue" => payment.amount = Cents::parse(&value.text()),
        "paymentUrl" => {
            // The console makes a link of it, so nothing that could run as a script is kept.
            let is_link = |link: &&str| ["https://", "http://", "#/pay/"].iter().any(|start| link.starts_with(start));
            payment.link = text.filter(|link| link.len() <= MAX_LINK).filter(is_link).map(str::to_owned);
        }
        _ => {}
    }
}
