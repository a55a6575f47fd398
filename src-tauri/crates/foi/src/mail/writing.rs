//! Writes a letter into the log, sends it if it can be sent, and notes what became of it.

use std::sync::Arc;

use chrono::NaiveDate;
use laneway_engine::{Id, Value, Variables};
use laneway_runtime::{Attempt, Call};

use super::render::{Fields, render};
use super::{Letter, Template, smtp};
use crate::change::{Change, FOI};
use crate::fees::{Payment, Place, office_link};
use crate::present::fee_lines;
use crate::record::Event;
use crate::refusal::Result;
use crate::rules::Cents;
use crate::rules::lists::Ministry;
use crate::store::{letters, requests};
use crate::view::{Applicant, EventKind, LetterStatus, LetterText, PaymentState};
use crate::words::spoken;
use crate::{Key, Settings, demo};

pub fn office_name(settings: &Settings) -> &str {
    settings.get(Key::OfficeName).unwrap_or("Information Access Operations")
}

impl Change<'_, '_> {
    /// Answers a workflow's call to send a mail. Each attempt writes the letter anew, so a corrected address is used.
    pub fn send_letter(&mut self, index: usize, call: &Call, settings: Arc<Settings>) -> Result<Attempt> {
        let is_receipt = call.input.get("servicekey").is_some_and(|key| key.text().ends_with("receipt"));
        let log = letters::of_request(self.tx.db(), self.request.id)?;
        let earlier = log.iter().find(|letter| letter.call == Some(call.id.to_string()));
        let is_meant = |payment: &Payment| match earlier {
            Some(letter) => letter.payment == payment.serial,
            None => {
                let mut written = log.iter().filter(|letter| letter.file == index && letter.payment == payment.serial);
                let is_ready = if is_receipt { payment.state == PaymentState::Paid } else { payment.state.is_live() };
                is_ready && !written.any(|letter| (letter.template == Template::Receipt) == is_receipt)
            }
        };
        let unsent = Attempt::Answered(Ok(Variables::from([("acknowledge".into(), Value::Boolean(false))])).into());
        // The payment ended while this call waited for its turn.
        let Some(position) = self.request.files[index].payments.iter().position(is_meant) else { return Ok(unsent) };

        let at = Place { file: index, position };
        let mut letter = self.draft(at, is_receipt, &settings)?;
        (letter.id, letter.call) = (earlier.and_then(|letter| letter.id), Some(call.id.to_string()));
        let payment = self.payment(at).clone();
        let why_not = match &letter.to {
            _ if !is_receipt && !payment.state.is_live() => "the payment is no longer awaited",
            _ if payment.amount.is_none() => "the system that this request came from gave no amount",
            None => "the applicant has no email address. Print it and post it",
            _ if demo::is_demo(self.tx.db())? => "the demo never sends mail",
            _ if settings.get(Key::SmtpUrl).is_none() => {
                "no mail server is set. Copy it into an email, or print it and post it"
            }
            Some(to) => {
                letters::save(self.tx.db(), self.request.id, &letter)?;
                self.tx.touch(FOI);
                let (id, to, text) = (call.id, to.clone(), LetterText { subject: letter.subject, body: letter.body });
                let work = Box::pin(async move { smtp::send(&settings, id, &to, text).await });
                return Ok(Attempt::Outside { repeatable: false, work });
            }
        };
        self.settle_letter(letter, LetterStatus::NotSent, format!("Not sent: {why_not}."))?;
        Ok(unsent)
    }

    /// Writes a letter that no workflow will send.
    pub fn write_letter(&mut self, at: Place, is_receipt: bool, settings: &Settings) -> Result {
        let letter = Letter { to: None, ..self.draft(at, is_receipt, settings)? };
        self.settle_letter(letter, LetterStatus::NotSent, "Not sent by email. Print it and post it.".to_owned())
    }

    pub fn letter_attempted(&mut self, call: Id, failure: Option<&str>) -> Result {
        let mut log = letters::of_request(self.tx.db(), self.request.id)?.into_iter();
        match (
            log.find(|letter| letter.status == LetterStatus::Sending && letter.call == Some(call.to_string())),
            failure,
        ) {
            (None, _) => Ok(()),
            (Some(letter), None) => {
                self.settle_letter(letter, LetterStatus::Sent, "The mail server accepted it.".to_owned())
            }
            (Some(letter), Some(failure)) => self.settle_letter(letter, LetterStatus::Failed, failure.to_owned()),
        }
    }

    /// A letter that has not gone by the time its workflow ends was withdrawn or skipped, and will not be tried again.
    pub fn mailing_ended(&mut self, instance: Id) -> Result {
        let db = self.tx.db();
        for letter in letters::of_request(db, self.request.id)? {
            let outcome = match letter.status {
                _ if letter.call.as_deref().and_then(Id::parse).is_none_or(|call| call.instance() != instance) => {
                    continue;
                }
                LetterStatus::Sending => {
                    "It was withdrawn while it was being sent, so it may or may not have gone.".to_owned()
                }
                LetterStatus::Failed => {
                    format!("It will not be tried again. The last attempt ended so: {}", letter.outcome)
                }
                LetterStatus::Sent | LetterStatus::NotSent => continue,
            };
            letters::save(db, self.request.id, &Letter { status: LetterStatus::Failed, outcome, ..letter })?;
        }
        Ok(())
    }

    fn settle_letter(&mut self, letter: Letter, status: LetterStatus, outcome: String) -> Result {
        let name = letter.template.label().to_lowercase();
        let (text, why) = match status {
            LetterStatus::Sent => (format!("Emailed the {name}"), None),
            LetterStatus::Failed => (format!("Emailing the {name} failed"), Some(outcome.clone())),
            _ => (format!("Wrote the {name}"), Some(outcome.clone())),
        };
        self.record(Event { why, shared: false, ..self.event(EventKind::Letter, Some(letter.file), text) })?;
        Ok(letters::save(self.tx.db(), self.request.id, &Letter { status, outcome, ..letter })?)
    }

    fn draft(&self, at: Place, is_receipt: bool, settings: &Settings) -> Result<Letter> {
        let (db, payment) = (self.tx.db(), &self.request.files[at.file].payments[at.position]);
        let template = match payment.outstanding {
            _ if is_receipt => Template::Receipt,
            true => Template::Outstanding,
            false => Template::Estimate,
        };
        let applicant = requests::applicant(db, self.request.id)?.unwrap_or_default();
        let LetterText { subject, body } = render(&template.text(db)?, &self.fields(at, &applicant, settings))?;
        Ok(Letter {
            id: None,
            file: at.file,
            payment: payment.serial,
            template,
            call: None,
            at: self.now(),
            to: applicant.email,
            subject,
            body,
            status: LetterStatus::Sending,
            outcome: "It is being handed to the mail server.".to_owned(),
        })
    }

    fn fields(&self, at: Place, applicant: &Applicant, settings: &Settings) -> Fields {
        let file = &self.request.files[at.file];
        let (fee, payment, form) = (&file.fee, &file.payments[at.position], file.fee.approved.unwrap_or_default());
        let money =
            |amount: Option<Cents>| amount.filter(|amount| *amount > Cents(0)).map(Cents::dollars).unwrap_or_default();
        let date = |date: NaiveDate| date.format("%B %-d, %Y").to_string();
        let charges = fee_lines(&form.charged()).into_iter().filter(|line| line.amount > Cents(0));
        let charges = charges.map(|line| format!("{}, {}: {}", line.label, line.quantity, line.amount.dollars()));
        let is_person = applicant.first_name.is_some() && applicant.last_name.is_some();
        Fields {
            applicant: applicant.name().map(|name| if is_person { spoken(&name) } else { name }).unwrap_or_default(),
            address: applicant.address.clone().unwrap_or_default(),
            file_number: file.number.clone(),
            ministry: Ministry::name_of(file.ministry.as_deref().unwrap_or_default()).to_owned(),
            description: self.request.form.description.clone().unwrap_or_default(),
            office: office_name(settings).to_owned(),
            today: date(self.today()),
            charges: charges.collect::<Vec<_>>().join("\n"),
            total: money(Some(form.total())),
            waiver: money(Some(form.waiver)),
            paid: money(Some(fee.paid)),
            balance: money(fee.owing()),
            deposit: money(fee.deposit().filter(|_| !payment.outstanding)),
            pay_by: payment.expires.map(date).unwrap_or_default(),
            link: payment.link.clone().or_else(|| office_link(settings, &file.number, fee.owing())).unwrap_or_default(),
            instructions: settings.get(Key::PaymentInstructions).unwrap_or_default().to_owned(),
            received: money(payment.received),
        }
    }
}
