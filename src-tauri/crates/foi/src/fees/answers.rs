//! The desk's answers to the calls that RMA and Form.io would get.

use laneway_engine::{CallFailure, Value, Variables};
use laneway_runtime::http::Url;
use laneway_runtime::{Attempt, Call, Tx};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::change::Change;
use crate::connectors::Topic;
use crate::record::FileId;
use crate::refusal::Result;
use crate::rules::{Cents, messages};
use crate::store::requests;
use crate::view::FeeStatus;
use crate::{Foi, Key, Settings, demo};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');

pub fn answer(foi: &Foi, tx: &mut Tx<'_>, topic: Topic, call: &Call) -> Result<Attempt> {
    let variables = match topic {
        Topic::Remind => return foi.answer_reminders(tx),
        Topic::ReadFee | Topic::CreateSubmission | Topic::SendMail => {
            let request = requests::of_case(tx.db(), call.case)?;
            let number = call.input.get("fileNumber").map(Value::text).unwrap_or_default();
            let Some((index, request)) = request.and_then(|request| Some((request.file_numbered(&number)?, request)))
            else {
                let unknown = "The call names no file of a request that the desk knows.";
                return Ok(Attempt::Answered(Err(CallFailure::Final(unknown.into())).into()));
            };
            let mut change = Change { tx, calendar: &foi.calendar, request };
            match topic {
                Topic::ReadFee => change.read_fee(index)?,
                Topic::CreateSubmission => change.make_link(index, call, &foi.settings())?,
                _ => return change.send_letter(index, call, foi.settings()),
            }
        }
        // The desk's own records already follow these, and it has no cache and reads no mailbox.
        _ => Variables::new(),
    };
    Ok(Attempt::Answered(Ok(variables).into()))
}

impl Change<'_, '_> {
    fn read_fee(&self, index: usize) -> Result<Variables> {
        let file = &self.request.files[index];
        let has_email = requests::applicant(self.tx.db(), self.request.id)?.is_some_and(|found| found.email.is_some());
        let reason = match file.fee.balance() {
            // The other system has the fee form, and will say when the fee is paid.
            None if self.request.is_adopted() && file.fee.status == FeeStatus::Init => None,
            None => Some("The file has no approved fee form."),
            Some(Cents(..=0)) => Some("Nothing is owing."),
            _ if file.fee.letter_mailed => Some("The applicant pays offline."),
            _ if !has_email => Some("The applicant has no email address."),
            _ => None,
        };
        Ok(Variables::from([
            ("axisRequestId".into(), messages::axis_request_id(file).into()),
            ("balanceDue".into(), file.fee.balance().map(|balance| balance.to_string()).into()),
            ("noLinkReason".into(), reason.into()),
        ]))
    }

    fn make_link(&self, index: usize, call: &Call, settings: &Settings) -> Result<Variables> {
        let file = &self.request.files[index];
        let payment = file.payments.iter().rfind(|payment| payment.instance == Some(call.id.instance()));
        let id = payment.map(|payment| payment.id(FileId { request: self.request.id, index }));
        let link = if demo::is_demo(self.tx.db())? {
            id.as_ref().map(|id| format!("#/pay/{id}"))
        } else {
            office_link(settings, &file.number, file.fee.owing())
        };
        Ok(Variables::from([
            ("paymentUrl".into(), link.into()),
            ("formId".into(), "desk".into()),
            ("submissionId".into(), id.into()),
        ]))
    }
}

/// The office's own payment page, if it has one.
pub fn office_link(settings: &Settings, file_number: &str, amount: Option<Cents>) -> Option<String> {
    let amount = amount.map(|amount| amount.to_string()).unwrap_or_default();
    let link = settings.get(Key::PaymentLink)?.replace("{amount}", &amount);
    let link = Url::parse(&link.replace("{file}", &utf8_percent_encode(file_number, ESCAPED).to_string())).ok()?;
    matches!(link.scheme(), "http" | "https").then(|| link.into())
}
