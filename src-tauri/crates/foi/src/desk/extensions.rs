//! Extensions of the legislated due date.

use laneway_runtime::Tx;

use super::{Work, only_iao};
use crate::Foi;
use crate::clock::ClockEvent;
use crate::record::{Event, Extension, INTAKE};
use crate::refusal::{Result, conflict, invalid, no_such};
use crate::rules::lists::EXTENSION_REASONS;
use crate::rules::{form, guards};
use crate::view::{DecideExtension, Done, EventKind, Extend, ExtensionStatus};
use crate::words::business_days;

const MAX_DAYS: u16 = 999;
const MAX_PER_FILE: usize = 50;

impl Foi {
    pub fn extend(&self, tx: &mut Tx<'_>, file: &str, extend: Extend) -> Result<Done> {
        let mut work = self.work(tx, file)?;
        work.must_be_extendable()?;
        let reason = form::one_of("reason", "a reason for an extension", Some(extend.reason), EXTENSION_REASONS)?;
        let reason = reason.ok_or_else(|| invalid("reason", "Choose a reason for the extension."))?;
        let status = match extend.status {
            status if guards::is_oipc_extension(&reason) => status.unwrap_or(ExtensionStatus::Pending),
            None | Some(ExtensionStatus::Approved) => ExtensionStatus::Approved,
            Some(_) => return Err(invalid("status", "Only an OIPC extension can be pending or denied.")),
        };
        let left = guards::own_extension_days_left(work.file());
        if guards::is_capped_extension(&reason) && extend.days > left {
            let message = format!(
                "A public body's own extensions total 30 business days at most, and this file has {left} left."
            );
            return Err(invalid("days", message));
        }
        let position = work.file().extensions.len();
        if position == MAX_PER_FILE {
            return Err(conflict(format!("A file takes {MAX_PER_FILE} extensions at most.")));
        }
        let extension = Extension { reason, days: extend.days, status, on: work.change.today() };
        work.file_mut().extensions.push(extension);
        work.settle(position, extend.note)
    }

    pub fn decide_extension(
        &self,
        tx: &mut Tx<'_>,
        file: &str,
        extension: &str,
        answer: DecideExtension,
    ) -> Result<Done> {
        let mut work = self.work(tx, file)?;
        work.must_be_extendable()?;
        let position = extension.parse().map_err(|_| no_such("extension"))?;
        let today = work.change.today();
        let extension: &mut Extension =
            work.file_mut().extensions.get_mut(position).ok_or_else(|| no_such("extension"))?;
        if extension.status != ExtensionStatus::Pending {
            return Err(conflict("The answer to this extension has already been recorded."));
        }
        let status = answer.status.filter(|status| *status != ExtensionStatus::Pending);
        extension.status = status.ok_or_else(|| invalid("status", "Choose approved or denied."))?;
        extension.days = answer.days.unwrap_or(extension.days);
        extension.on = today;
        work.settle(position, answer.note)
    }
}

impl Work<'_, '_> {
    fn must_be_extendable(&self) -> Result {
        only_iao(&self.viewer, "record an extension")?;
        self.must_be_open()?;
        if self.index == INTAKE {
            return Err(conflict("Open the request before extending it."));
        }
        self.file().dates.due.date().map(drop).ok_or_else(|| conflict("Enter when the request was received first."))
    }

    /// Applies an extension as it now stands.
    fn settle(mut self, position: usize, note: Option<String>) -> Result<Done> {
        let Extension { reason, days, status, .. } = self.file().extensions[position].clone();
        if !(1..=MAX_DAYS).contains(&days) {
            return Err(invalid("days", format!("An extension is from 1 to {MAX_DAYS} business days.")));
        }
        let (was_due, length) = (self.file().dates.due.date(), business_days(days.into()));
        let (text, outcome) = match status {
            ExtensionStatus::Pending => (format!("Asked for an extension of {length}"), "has an extension pending"),
            ExtensionStatus::Denied => (format!("An extension of {length} was denied"), "is not extended"),
            ExtensionStatus::Approved => {
                self.file_mut().clock.push(ClockEvent::Extended { days, reason: reason.clone() });
                self.change.request.count_dates(self.index, self.change.calendar);
                (format!("Extended by {length}"), "is extended")
            }
        };
        let due = self.change.new_due_date(self.index, was_due);
        let event = self.change.event(EventKind::Extension, Some(self.index), format!("{text} ({reason}){due}"));
        self.change.record(Event { why: form::reason(note)?, ..event })?;
        self.finish(&format!("{outcome}{due}"))
    }
}
