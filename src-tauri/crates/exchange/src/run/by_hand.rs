//! What an operator can do for an exchange that waits, and with what is in Attention.

use laneway_casework::refusal::{Result, conflict, invalid, required_reason};
use laneway_engine::Id;
use laneway_runtime::Tx;
use serde_json::json;

use super::{Status, StepStatus, What};
use crate::integration::element_of;
use crate::store::unmatched;
use crate::view::Resume;
use crate::{Content, Gateway, Notification, TOPIC, access};

impl Gateway {
    /// Sends the notification that the other system should have. `seen` is the correlation id that the operator saw.
    pub fn resume(&self, tx: &mut Tx<'_>, id: &str, seen: Option<&str>, resume: &Resume) -> Result<Id> {
        let (exchange, why) = (self.operator_work(tx, id)?.exchange, required_reason(&resume.reason)?);
        let (number, status) = (exchange.number(), exchange.status);
        let wait = exchange.wait.filter(|_| status == Status::Waiting);
        let wait = wait.ok_or_else(|| conflict(format!("{number} is {}, so it is not waiting.", status.name())))?;
        if seen.is_some_and(|seen| !seen.trim().eq_ignore_ascii_case(&wait.correlation_id)) {
            return Err(conflict(format!("{number} has moved on to another wait in the meantime.")));
        }
        let Resume { status, work_id, fields, links, payload, .. } = resume;
        let (field, read) = match payload {
            Some(_) if status.is_some() || work_id.is_some() || fields.is_some() || links.is_some() => {
                return Err(invalid("payload", "Give either a custom payload, or a status with its fields."));
            }
            Some(payload) => ("payload", Notification::custom(payload.content()?, vec![wait.correlation_id])),
            None => {
                let mut body = json!({ "status": status, "workId": work_id, "fields": fields, "links": links });
                body.as_object_mut().into_iter().for_each(|body| body.retain(|_, value| !value.is_null()));
                ("status", Notification::standard(Content::of_json(&body), vec![wait.correlation_id]))
            }
        };
        let most = self.settings().notification_bytes;
        let read = read.and_then(|read| {
            if read.content.bytes.len() as u64 > most { Err(crate::Rejection::TooLarge(most)) } else { Ok(read) }
        });
        let notification = read.map_err(|rejection| invalid(field, rejection.answer().2))?;
        let accepted = self.receive(tx, &notification, &tx.actor().name, Some(&why))?;
        accepted.map(|(id, _)| id).map_err(|rejection| conflict(rejection.answer().2))
    }

    /// Repeats a call whose fate is unknown, with the same correlation id.
    pub fn send_again(&self, tx: &mut Tx<'_>, id: &str, why: &str) -> Result<Id> {
        let (mut work, why) = (self.operator_work(tx, id)?, required_reason(why)?);
        let is_open = work.exchange.status == Status::Waiting;
        let wait = work.exchange.wait.as_mut().filter(|wait| is_open && wait.doubt.is_some());
        let wait = wait.ok_or_else(|| conflict("Only a request that got no answer can be sent again."))?;
        (wait.doubt, wait.is_repeated) = (None, true);
        let call = wait.position - 1;
        work.state(call)?.status = StepStatus::Initial;
        work.log(work.line(What::Note, call, "Sending the request again").because(Some(&why)))?;
        work.halt()?;
        work.start_at(&element_of(call))?;
        work.save()
    }

    /// Takes an exchange out of Attention, and leaves it as it is.
    pub fn dismiss(&self, tx: &mut Tx<'_>, id: &str, why: &str) -> Result<Id> {
        let (mut work, why) = (self.operator_work(tx, id)?, required_reason(why)?);
        if work.exchange.alert().is_none() {
            return Err(conflict(format!("{} needs no attention now.", work.exchange.number())));
        }
        (work.exchange.concern, work.exchange.contradiction) = (None, None);
        work.exchange.wait.iter_mut().for_each(|wait| wait.doubt = None);
        work.log(work.line(What::Note, None, "Dismissed from Attention").because(Some(&why)))?;
        work.save()
    }

    pub fn dismiss_unmatched(&self, tx: &mut Tx<'_>, id: i64) -> Result {
        access::only_operators(tx.actor())?;
        tx.touch(TOPIC);
        unmatched::remove(tx.db(), id)?
            .then_some(())
            .ok_or_else(|| conflict("Someone has already dismissed this notification."))
    }
}
