//! The daily reminders. Each is given once, on its day or as soon after it as Laneway runs.

use chrono::NaiveDate;
use laneway_engine::{Value, Variables};
use laneway_runtime::{Attempt, Tx};
use serde::{Deserialize, Serialize};

use crate::Foi;
use crate::change::Change;
use crate::clock::Calendar;
use crate::clock::zone::{self, date_text};
use crate::fees::Place;
use crate::record::File;
use crate::refusal::Result;
use crate::rules::State;
use crate::store::{reminders, requests};
use crate::view::{NotificationKind, PaymentState, Side};
use crate::words::business_days;

const FILES_PER_COMMAND: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Reminder {
    kind: NotificationKind,
    /// The due date, or the day on which the wait began.
    about: NaiveDate,
    /// The day on which it is to be given.
    on: NaiveDate,
}

impl Foi {
    /// The workflow calls again while `more` is true. Other commands get their turn in between.
    pub(crate) fn answer_reminders(&self, tx: &mut Tx<'_>) -> Result<Attempt> {
        let more = self.remind(tx)?;
        let report = Ok(Variables::from([("more".into(), Value::Boolean(more))])).into();
        Ok(if more {
            Attempt::Outside { repeatable: true, work: Box::pin(async { report }) }
        } else {
            Attempt::Answered(report)
        })
    }

    /// Looks at some of the files whose day has come, and returns whether there may be more.
    pub(crate) fn remind(&self, tx: &mut Tx<'_>) -> Result<bool> {
        let (db, today) = (tx.db(), zone::date(tx.now().timestamp_millis()));
        let waiting = reminders::waiting(db, today, FILES_PER_COMMAND)?;
        let more = waiting.len() == FILES_PER_COMMAND;
        for (id, mut given) in waiting {
            let request = requests::get(db, id.request)?;
            let next = match request.filter(|request| request.live_files().any(|(index, _)| index == id.index)) {
                Some(request) => Change { tx, calendar: &self.calendar, request }.remind(id.index, &mut given)?,
                None => None,
            };
            reminders::set(db, id, next, &given)?;
        }
        Ok(more)
    }
}

impl Change<'_, '_> {
    /// Returns the day on which the file must next be looked at.
    fn remind(&mut self, index: usize, given: &mut Vec<Reminder>) -> Result<Option<NaiveDate>> {
        let (today, file) = (self.today(), &self.request.files[index]);
        let (ripe, ahead): (Vec<_>, Vec<_>) =
            schedule(file, self.calendar).into_iter().partition(|due| due.on <= today);
        // After downtime, only the last of a kind is still worth giving.
        for reminder in ripe.chunk_by(|one, next| one.kind == next.kind).filter_map(<[_]>::last) {
            if !given.contains(reminder) {
                given.retain(|earlier| earlier.kind != reminder.kind);
                given.push(*reminder);
                self.give(index, reminder)?;
            }
        }
        Ok(ahead.iter().map(|reminder| reminder.on).min())
    }

    fn give(&mut self, index: usize, &Reminder { kind, about, .. }: &Reminder) -> Result {
        let (today, file) = (self.today(), &self.request.files[index]);
        let when = |is: &str, was: &str| match self.calendar.days_left(today, about) {
            _ if about == today => format!("{is} due today"),
            ..0 => format!("{was} due on {}", date_text(about)),
            days => format!("{is} due in {}, on {}", business_days(days), date_text(about)),
        };
        let text = match kind {
            NotificationKind::Due => format!("The response {}", when("is", "was")),
            NotificationKind::RecordsDue => format!("The records {}", when("are", "were")),
            NotificationKind::Expired => return self.expire_posted_payment(index),
            _ => {
                let days = business_days(self.calendar.days_left(about, today));
                format!("In {} for {days}. Consider closing it as abandoned", file.state())
            }
        };
        let side = if kind == NotificationKind::RecordsDue { Side::Ministry } else { Side::Iao };
        self.notify(index, side, kind, &text)
    }

    /// No workflow keeps the time of a payment that was asked for by post.
    fn expire_posted_payment(&mut self, file: usize) -> Result {
        let Some(position) = self.request.files[file].live_position() else { return Ok(()) };
        let event = self.payment_expired(Place { file, position })?;
        self.record(event)?;
        self.save()
    }
}

/// What each kind of reminder counts from, with the business days from then at which it is given.
fn dates(file: &File) -> [(NotificationKind, Option<NaiveDate>, &'static [i32]); 4] {
    let records_due = file.dates.records_due.date().filter(|_| *file.state() == State::CallForRecords);
    let patience: &[i32] = match file.state() {
        State::AppFeeOwing => &[20],
        State::Section5Pending => &[10],
        _ => &[],
    };
    let posted = file.live_payment().filter(|payment| payment.offline && payment.state == PaymentState::Awaiting);
    [
        (NotificationKind::Due, file.running_due().filter(|_| patience.is_empty()), &[-5, -1, 0]),
        (NotificationKind::RecordsDue, records_due, &[-1, 0]),
        (NotificationKind::Waiting, (!patience.is_empty()).then(|| zone::date(file.state_since())), patience),
        (NotificationKind::Expired, posted.and_then(|payment| payment.expires?.succ_opt()), &[0]),
    ]
}

pub fn may_need_reminder(file: &File) -> bool {
    dates(file).iter().any(|(_, date, _)| date.is_some())
}

/// By kind, and within a kind the earliest first.
fn schedule(file: &File, calendar: &Calendar) -> Vec<Reminder> {
    let shifted = |date: NaiveDate, days: i32| {
        let earlier =
            std::iter::successors(date.pred_opt(), NaiveDate::pred_opt).filter(|day| calendar.is_business_day(*day));
        if days < 0 {
            earlier.take(days.unsigned_abs() as usize).last().unwrap_or(date)
        } else {
            calendar.add(date, days.unsigned_abs())
        }
    };
    let known = dates(file).into_iter().filter_map(|(kind, about, days)| Some((kind, about?, days)));
    known
        .flat_map(|(kind, about, days)| {
            days.iter().map(move |days| Reminder { kind, about, on: shifted(about, *days) })
        })
        .collect()
}
