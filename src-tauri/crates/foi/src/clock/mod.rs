//! The legislated clock. A file keeps what happened to its clock, and its dates are counted from that, step by step,
//! so that each can say how it came about.

mod calendar;
mod calendar_file;
#[cfg(test)]
mod tests;

use chrono::{NaiveDate, NaiveDateTime, Timelike};
pub use laneway_casework::zone;
use serde::{Deserialize, Serialize};

pub use self::calendar::{Calendar, CalendarError, YEARS};
use self::zone::date_text;
use crate::words::{business_days, listed};

const DAYS_TO_RESPOND: u32 = 30;
pub const DAYS_FOR_RECORDS: u32 = 10;
/// The last minute, as hour and minute, at which a request counts as received on the same day.
const CUT_OFF: (u32, u32) = (16, 30);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ClockEvent {
    RecordsCalled {
        on: NaiveDate,
    },
    /// `no_credit` says why the hold gives no days back.
    Held {
        from: NaiveDate,
        to: NaiveDate,
        no_credit: Option<String>,
    },
    FeeOwed {
        from: NaiveDate,
        to: NaiveDate,
    },
    Section5Released {
        on: NaiveDate,
    },
    Extended {
        days: u16,
        reason: String,
    },
}

/// A date as the steps that led to it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counted(pub Vec<(String, NaiveDate)>);

impl Counted {
    /// `None` while the date is unknown.
    pub fn date(&self) -> Option<NaiveDate> {
        self.0.last().map(|(_, date)| *date)
    }

    fn set(&mut self, why: impl Into<String>, date: NaiveDate) {
        self.0.push((why.into(), date));
    }

    fn count_from(&mut self, calendar: &Calendar, from: NaiveDate, days: u32, why: &str) {
        let date = calendar.add(from, days);
        let skipped = calendar.holidays_after(from, date);
        let skipping = if skipped.is_empty() { String::new() } else { format!(", not counting {}", listed(&skipped)) };
        self.set(format!("{why}: {}{skipping}.", business_days(days.into())), date);
    }

    /// An unknown date stays unknown.
    fn push_back(&mut self, calendar: &Calendar, days: u32, why: &str) {
        if let Some(date) = self.date() {
            self.count_from(calendar, date, days, why);
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Dates {
    pub received: Counted,
    pub start: Counted,
    pub due: Counted,
    pub records_due: Counted,
}

impl Dates {
    /// `start` is a day chosen by staff, which counts only if it is later than the received date.
    pub fn count(
        calendar: &Calendar,
        received_at: Option<NaiveDateTime>,
        start: Option<NaiveDate>,
        events: &[ClockEvent],
    ) -> Self {
        let mut dates =
            Self { received: received_at.map(|at| received(calendar, at)).unwrap_or_default(), ..Self::default() };
        let received = dates.received.date();
        if let Some(start) = start.filter(|start| Some(*start) > received) {
            dates.start_on(calendar, start, "Staff set the day that the clock starts.");
        } else if let Some(received) = received {
            dates.start_on(calendar, received, "The clock starts on the received date.");
        }
        for event in events {
            dates.apply(calendar, event);
        }
        dates
    }

    fn start_on(&mut self, calendar: &Calendar, day: NaiveDate, why: &str) {
        self.start.set(why, day);
        self.due.set(why, day);
        self.due.push_back(calendar, DAYS_TO_RESPOND, "Time to respond");
    }

    fn apply(&mut self, calendar: &Calendar, event: &ClockEvent) {
        let held = |from: NaiveDate, to: NaiveDate, with_release_day: bool| {
            calendar.days_between(from, to) + u32::from(with_release_day && calendar.is_business_day(to))
        };
        match event {
            ClockEvent::RecordsCalled { on } if self.records_due.date().is_none() => {
                self.records_due.set("Records were first called for.", *on);
                self.records_due.push_back(calendar, DAYS_FOR_RECORDS, "Time to gather records");
            }
            ClockEvent::RecordsCalled { .. } => {}
            ClockEvent::Held { from, to, no_credit } => {
                let why = format!("On hold from {} to {}", date_text(*from), date_text(*to));
                let counts = calendar.release_day_counts;
                for (counted, with_release_day) in
                    [(&mut self.due, counts.due), (&mut self.records_due, counts.records_due)]
                {
                    match (no_credit, counted.date()) {
                        (Some(reason), Some(date)) => {
                            counted.set(format!("{why}: no days given back, as {reason}."), date)
                        }
                        _ => counted.push_back(calendar, held(*from, *to, with_release_day), &why),
                    }
                }
            }
            ClockEvent::FeeOwed { from, to } => {
                let why = format!("Application fee owing from {} through {}", date_text(*from), date_text(*to));
                self.due.push_back(calendar, held(*from, *to, true), &why);
            }
            ClockEvent::Section5Released { on } => {
                self.start_on(calendar, *on, "Released from Section 5 Pending, so the clock starts again.");
            }
            ClockEvent::Extended { days, reason } => {
                self.due.push_back(calendar, (*days).into(), &format!("Extension ({reason})"));
            }
        }
    }
}

/// The business day on which a request that arrived at this local time counts as received.
pub fn received(calendar: &Calendar, at: NaiveDateTime) -> Counted {
    let (day, mut counted) = (at.date(), Counted::default());
    counted.set(format!("Arrived on a {} at {}.", at.format("%A"), at.format("%H:%M")), day);
    let why = match calendar.holiday(day) {
        Some(holiday) => format!("That is {holiday}"),
        None if !calendar.is_business_day(day) => "That is on a weekend".to_owned(),
        None if (at.hour(), at.minute()) > CUT_OFF => "That is after 16:30".to_owned(),
        None => return counted,
    };
    counted.set(format!("{why}, so it counts as received on the next business day."), calendar.add(day, 1));
    counted
}
