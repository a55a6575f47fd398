//! What a notification does. The endpoint and an operator's hand both come through here.

use laneway_casework::refusal::{Result, no_such};
use laneway_engine::{Id, Message};
use laneway_runtime::{JobEdit, Tx};
use laneway_store::jobs;

use super::{Received, Status, StepStatus, What, Work};
use crate::integration::{NOTIFIED, OnLate};
use crate::store::waits::{self, Known};
use crate::store::{exchanges, unmatched};
use crate::view::NotificationOutcome;
use crate::{Gateway, Notification, Rejection, TOPIC, access};

/// A sender that repeats itself for ever must not fill the store.
const MAX_SURPLUS_LOGGED: u32 = 100;

/// A rejection is an answer too: it is on disk, like the log line or the unmatched notification that it left.
pub type Accepted = std::result::Result<(Id, NotificationOutcome), Rejection>;

impl Gateway {
    pub fn notify(&self, tx: &mut Tx<'_>, notification: &Notification) -> Result<Accepted> {
        if !access::may_notify(tx.actor()) {
            return Ok(Err(Rejection::NoGrant));
        }
        self.receive(tx, notification, &tx.actor().name, None)
    }

    /// `reason` is an operator's.
    pub(crate) fn receive(
        &self,
        tx: &mut Tx<'_>,
        notification: &Notification,
        sender: &str,
        reason: Option<&str>,
    ) -> Result<Accepted> {
        let (db, actor) = (tx.db(), tx.actor());
        let known = waits::find(db, &notification.correlation_id)?;
        let exchange = known.as_ref().map(|known| exchanges::with_key(db, known.exchange)).transpose()?.flatten();
        let Some((known, exchange)) =
            known.zip(exchange.filter(|exchange| access::knows(actor, &exchange.integration)))
        else {
            unmatched::add(db, tx.now().timestamp_millis(), sender, notification)?;
            tx.touch(TOPIC);
            return Ok(Err(Rejection::UnknownId));
        };
        let mut work = Work { by: sender, ..self.work(tx, exchange)? };
        let outcome = work.take(notification, &known, reason)?;
        let id = work.save()?;
        Ok(outcome.map(|outcome| (id, outcome)))
    }
}

impl Work<'_, '_> {
    fn take(
        &mut self,
        notification: &Notification,
        known: &Known,
        reason: Option<&str>,
    ) -> Result<std::result::Result<NotificationOutcome, Rejection>> {
        let (position, status) = (known.position, self.exchange.status);
        let is_awaited = known.digest.is_none()
            && self.exchange.wait.as_ref().is_some_and(|wait| wait.correlation_id == notification.correlation_id);
        match status {
            Status::Waiting if is_awaited => {
                let payload = self.store(position, notification)?;
                self.log(self.line(What::Notified, position, words(notification)).with(Some(payload)).because(reason))?;
                self.close_wait(position)?;
                self.wake()?;
                Ok(Ok(NotificationOutcome::Resumed))
            }
            Status::TimedOut if is_awaited => {
                let (payload, words) =
                    (self.store(position, notification)?, format!("{}, after the time-out", words(notification)));
                self.log(self.line(What::Surplus, position, words).with(Some(payload)).because(reason))?;
                if self.version.step(position)?.0.on_late_notification == Some(OnLate::Resume) {
                    self.restart("Recovered by its late notification", None)?;
                    return Ok(Ok(NotificationOutcome::Resumed));
                }
                self.exchange.concern =
                    Some("Its notification came after the time-out. Recover it to use that.".into());
                Ok(Ok(NotificationOutcome::Stored))
            }
            _ if self.exchange.called_off.is_some() && known.digest.is_none() => {
                waits::answer(self.tx.db(), notification)?;
                let payload = (!self.exchange.is_erased).then(|| self.keep(&notification.content)).transpose()?;
                let words = format!("{}, after it was called off", words(notification));
                self.log(self.line(What::Surplus, position, words).with(payload))?;
                self.pass_on_late(notification.status.is_some().then_some(&notification.content));
                Ok(Ok(NotificationOutcome::Stored))
            }
            _ => {
                let why = self.pass_over(notification, known)?;
                Ok(if status == Status::TimedOut {
                    Ok(NotificationOutcome::Stored)
                } else {
                    Err(Rejection::NotWaiting(why))
                })
            }
        }
    }

    fn store(&mut self, position: usize, notification: &Notification) -> Result<i64> {
        let (db, payload) = (self.tx.db(), self.keep(&notification.content)?);
        waits::answer(db, notification)?;
        notification.work_id.iter().try_for_each(|work_id| exchanges::add_work_id(db, self.exchange.id, work_id))?;
        let (is_custom, sender, at) = (notification.status.is_none(), self.by.to_owned(), self.now());
        self.state(position)?.received = Some(Received { payload, is_custom, sender, at });
        Ok(payload)
    }

    pub(super) fn close_wait(&mut self, position: usize) -> Result {
        self.exchange.wait = None;
        self.set_status(Status::Started);
        self.end_step(position, StepStatus::Done)
    }

    /// If the call is still under way, the engine keeps the message until it has ended.
    fn wake(&mut self) -> Result {
        let instance = Some(self.exchange.instance.ok_or_else(|| no_such("running workflow"))?.to_string().into());
        self.time_call(None)?;
        let retries = jobs::calls_of_case(self.tx.db(), self.exchange.case())?;
        for retry in retries.iter().filter(|call| call.job.failure.is_some() && !call.is_running()) {
            self.tx.edit_job(retry.id, JobEdit::RetryNow, Some("its notification has come"))?;
        }
        self.drive(|session| session.correlate(&Message { name: NOTIFIED.into(), instance, ..Message::default() }))
            .map(drop)
    }

    /// Logs a notification that has no wait to close, and says why for its sender.
    fn pass_over(&mut self, notification: &Notification, known: &Known) -> Result<String> {
        let is_repeat = known.digest == Some(notification.digest);
        let why = match known.digest {
            Some(_) if is_repeat => {
                "The same notification was already accepted, so there is no need to send it again.".into()
            }
            Some(_) => "A different notification with this correlationId was already accepted.".into(),
            None if self.exchange.status == Status::Waiting => "The wait with this correlationId is over.".into(),
            None => format!("The exchange is {}, and not WaitingOnExternalSystem.", self.exchange.status.name()),
        };
        // Nothing tells a custom payload's status here, so any other body counts as another status.
        let agrees = is_repeat || (known.status.is_some() && known.status == notification.status);
        if known.digest.is_some() && !agrees {
            let (sender, first) = (self.by, known.status.as_deref().unwrap_or("a custom payload"));
            let second = notification.status.as_deref().unwrap_or("another payload");
            self.exchange.contradiction = Some(format!("{sender} sent {second}, after {first} had been accepted."));
        }
        if self.exchange.surplus < MAX_SURPLUS_LOGGED {
            self.exchange.surplus += 1;
            let payload =
                (!is_repeat && !self.exchange.is_erased).then(|| self.keep(&notification.content)).transpose()?;
            let words = format!("{}, which was not used", words(notification));
            self.log(self.line(What::Surplus, known.position, words).with(payload).because(Some(&why)))?;
        }
        Ok(why)
    }
}

fn words(notification: &Notification) -> String {
    notification
        .status
        .as_ref()
        .map_or_else(|| "Notified with a custom payload".into(), |status| format!("Notified {status}"))
}
