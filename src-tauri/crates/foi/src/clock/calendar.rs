//! Business days.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{Datelike, NaiveDate, Weekday};

use super::calendar_file::{CalendarFile, ReleaseDayCounts};

/// Where an office's own calendar is, inside the data folder.
const OVERRIDE: &str = "calendars/british-columbia.toml";
pub const BUNDLED: &str = include_str!("../../../../../workflows/calendars/british-columbia.toml");

/// The years for which holidays are worked out, and so the years of the dates that the desk accepts.
pub const YEARS: RangeInclusive<i32> = 1970..=2399;

#[derive(Debug, thiserror::Error)]
pub enum CalendarError {
    #[error("The calendar {} cannot be read: {cause}.", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("The calendar {} has a mistake on line {line}: {cause}.", path.display())]
    Mistake { path: PathBuf, line: usize, cause: String },
}

#[derive(Debug)]
pub struct Calendar {
    /// Holidays that fall on weekdays.
    holidays: BTreeMap<NaiveDate, Arc<str>>,
    pub release_day_counts: ReleaseDayCounts,
}

impl Calendar {
    /// The data folder's calendar if it has one, else the bundled one.
    pub fn load(data_dir: &Path) -> Result<Self, CalendarError> {
        let path = data_dir.join(OVERRIDE);
        match std::fs::read(&path) {
            Ok(bytes) => Self::parse(&encoding_rs::UTF_8.decode(&bytes).0, &path),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Self::parse(BUNDLED, Path::new(OVERRIDE)),
            Err(cause) => Err(CalendarError::Unreadable { path, cause }),
        }
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self, CalendarError> {
        let mistake = |offset: usize, cause: String| {
            let line = 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
            CalendarError::Mistake { path: path.to_owned(), line, cause }
        };
        let file: CalendarFile = toml::from_str(text)
            .map_err(|error| mistake(error.span().map_or(0, |span| span.start), error.message().to_owned()))?;

        let mut holidays = BTreeMap::new();
        for entry in &file.holidays {
            let holiday = entry.get_ref();
            let rule = holiday.rule().map_err(|cause| mistake(entry.span().start, cause))?;
            let name = Arc::<str>::from(holiday.name.as_str());
            let kept = holiday.since.unwrap_or(i32::MIN)..=holiday.until.unwrap_or(i32::MAX);
            let dates = YEARS.filter(|year| kept.contains(year)).filter_map(|year| rule.date_in(year));
            holidays.extend(dates.map(|date| (date, name.clone())));
        }
        let (on_weekends, holidays): (BTreeMap<_, _>, _) =
            holidays.into_iter().partition(|(date, _)| is_weekend(*date));
        let mut calendar = Self { holidays, release_day_counts: file.release_day_counts };
        if file.move_weekend_holidays {
            for (date, name) in on_weekends {
                calendar.holidays.insert(calendar.add(date, 1), name);
            }
        }
        let added = file.added.into_iter().filter(|day| !is_weekend(day.date.0));
        calendar.holidays.extend(added.map(|day| (day.date.0, day.name.into())));
        for entry in &file.removed {
            let date = entry.get_ref().0;
            if calendar.holidays.remove(&date).is_none() {
                let cause = format!("no holiday is kept on {date}, so it cannot be removed");
                return Err(mistake(entry.span().start, cause));
            }
        }
        Ok(calendar)
    }

    pub fn holiday(&self, date: NaiveDate) -> Option<&str> {
        self.holidays.get(&date).map(AsRef::as_ref)
    }

    pub fn is_business_day(&self, date: NaiveDate) -> bool {
        !is_weekend(date) && !self.holidays.contains_key(&date)
    }

    /// The day that is `days` business days after `start`, which is itself not counted.
    pub fn add(&self, start: NaiveDate, days: u32) -> NaiveDate {
        let following = start.iter_days().skip(1).filter(|date| self.is_business_day(*date));
        following.take(days as usize).last().unwrap_or(start)
    }

    /// The business days from `from`, included, to `to`, excluded.
    pub fn days_between(&self, from: NaiveDate, to: NaiveDate) -> u32 {
        if to <= from {
            return 0;
        }
        let days = weekdays_before(to) - weekdays_before(from) - self.holidays.range(from..to).count() as i64;
        u32::try_from(days).unwrap_or(0)
    }

    /// 0 on the due date, and negative from the day after it, weekend or not.
    pub fn days_left(&self, today: NaiveDate, due: NaiveDate) -> i64 {
        let after = |date: NaiveDate| date.succ_opt().unwrap_or(date);
        if today <= due {
            self.days_between(after(today), after(due)).into()
        } else {
            -i64::from(self.days_between(after(due), after(today)).max(1))
        }
    }

    /// The names of the holidays after `start`, up to and including `end`.
    pub fn holidays_after(&self, start: NaiveDate, end: NaiveDate) -> Vec<&str> {
        let later = self.holidays.range(start..).filter(|(date, _)| **date > start);
        later.take_while(|(date, _)| **date <= end).map(|(_, name)| name.as_ref()).collect()
    }

    /// Differs between two calendars that would count some date differently.
    pub fn fingerprint(&self) -> String {
        let ReleaseDayCounts { due, records_due } = self.release_day_counts;
        let mix = |sum: u64, date: &NaiveDate| sum.wrapping_mul(1_000_003).wrapping_add(date.num_days_from_ce() as u64);
        format!("{:x} {due} {records_due}", self.holidays.keys().fold(0, mix))
    }
}

fn is_weekend(date: NaiveDate) -> bool {
    matches!(date.weekday(), Weekday::Sat | Weekday::Sun)
}

/// Counted from 1 January of the year 1, a Monday.
fn weekdays_before(date: NaiveDate) -> i64 {
    let days = i64::from(date.num_days_from_ce()) - 1;
    days.div_euclid(7) * 5 + days.rem_euclid(7).min(5)
}
