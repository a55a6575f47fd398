//! The editable file that holidays come from.

use chrono::{NaiveDate, TimeDelta, Weekday};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CalendarFile {
    pub move_weekend_holidays: bool,
    pub holidays: Vec<toml::Spanned<Holiday>>,
    #[serde(default)]
    pub added: Vec<AddedDay>,
    #[serde(default)]
    pub removed: Vec<toml::Spanned<Date>>,
    #[serde(default)]
    pub release_day_counts: ReleaseDayCounts,
}

/// Whether a hold also gives back the day of its release, for each of the two due dates.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReleaseDayCounts {
    pub due: bool,
    pub records_due: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddedDay {
    pub name: String,
    pub date: Date,
}

/// A date, with or without quotes.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Date(pub NaiveDate);

impl TryFrom<toml::Value> for Date {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        // The length rules out a two-digit year, which would be read as one in the first century.
        let date = text.parse().ok().filter(|_| text.len() == "YYYY-MM-DD".len());
        date.map(Self).ok_or_else(|| format!("{text} is not a date; write it as YYYY-MM-DD"))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Holiday {
    pub name: String,
    pub since: Option<i32>,
    pub until: Option<i32>,
    month: Option<u32>,
    day: Option<u32>,
    weekday: Option<Weekday>,
    nth: Option<u8>,
    before: Option<u32>,
    easter: Option<i16>,
}

pub enum Rule {
    Fixed { month: u32, day: u32 },
    Nth { month: u32, weekday: Weekday, nth: u8 },
    Before { month: u32, weekday: Weekday, day: u32 },
    Easter { days: i16 },
}

impl Holiday {
    pub fn rule(&self) -> Result<Rule, String> {
        let name = &self.name;
        let rule = match (self.month, self.day, self.weekday, self.nth, self.before, self.easter) {
            (Some(month), Some(day), None, None, None, None) => Rule::Fixed { month, day },
            (Some(month), None, Some(weekday), Some(nth), None, None) => Rule::Nth { month, weekday, nth },
            (Some(month), None, Some(weekday), None, Some(day), None) => Rule::Before { month, weekday, day },
            (None, None, None, None, None, Some(days)) => Rule::Easter { days },
            _ => {
                return Err(format!(
                    "{name} needs one rule: month and day; month, weekday and nth; month, weekday and before; or easter"
                ));
            }
        };
        // Weekdays and leap years repeat every 28 years.
        if (2000..2028).all(|year| rule.date_in(year).is_none()) {
            return Err(format!("{name} falls on no day of any year; check its month and its day"));
        }
        if self.since.zip(self.until).is_some_and(|(since, until)| until < since) {
            return Err(format!("{name} has `until` before `since`"));
        }
        Ok(rule)
    }
}

impl Rule {
    pub fn date_in(&self, year: i32) -> Option<NaiveDate> {
        match *self {
            Self::Fixed { month, day } => NaiveDate::from_ymd_opt(year, month, day),
            Self::Nth { month, weekday, nth } => NaiveDate::from_weekday_of_month_opt(year, month, weekday, nth),
            Self::Before { month, weekday, day } => {
                Some(NaiveDate::from_ymd_opt(year, month, day)?.pred_opt()?.week(weekday).first_day())
            }
            Self::Easter { days } => easter_sunday(year)?.checked_add_signed(TimeDelta::days(days.into())),
        }
    }
}

/// The Gregorian computus, in Meeus's form.
fn easter_sunday(year: i32) -> Option<NaiveDate> {
    let (golden, century, in_century) = (year % 19, year / 100, year % 100);
    let moon_correction = (century - (century + 8) / 25 + 1) / 3;
    let to_full_moon = (19 * golden + century - century / 4 - moon_correction + 15) % 30;
    let to_sunday = (32 + 2 * (century % 4) + 2 * (in_century / 4) - to_full_moon - in_century % 4) % 7;
    let weeks_early = (golden + 11 * to_full_moon + 22 * to_sunday) / 451;
    let after_march_22 = to_full_moon + to_sunday - 7 * weeks_early;
    NaiveDate::from_ymd_opt(year, 3, 22)?.checked_add_signed(TimeDelta::days(after_march_22.into()))
}
