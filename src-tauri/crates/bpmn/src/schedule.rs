//! When timers fall due: ISO 8601 dates, durations and repeats, and Quartz cron.

use croner::parser::{CronParser, Seconds};
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZoneDatabase;
use jiff::{Span, Timestamp, ZonedDateTime};
use laneway_expression::date::Millis;

pub use jiff::tz::TimeZone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerKind {
    Date,
    Duration,
    Cycle,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Due {
    pub at: Millis,
    /// The cycle that is left after this firing, for [`next`].
    pub repeat: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("'{text:.80}' is not {expected}: {cause}")]
pub struct BadSchedule {
    text: String,
    expected: &'static str,
    cause: String,
}

type Cause = Box<dyn std::error::Error>;

/// The first firing of a timer that is created now, or `None` for a cycle that has no firing left.
pub fn first(kind: TimerKind, text: &str, now: Millis, zone: &TimeZone) -> Result<Option<Due>, BadSchedule> {
    let text = text.trim();
    let once = |at| Some(Due { at, repeat: None });
    let (expected, due) = match kind {
        TimerKind::Date => ("an ISO 8601 date", instant(text, zone).map(once)),
        TimerKind::Duration => ("an ISO 8601 duration", span(text).and_then(|span| add(now, span, zone)).map(once)),
        TimerKind::Cycle if text.starts_with('R') => ("an ISO 8601 repeat", repeat(text, now, now, zone)),
        TimerKind::Cycle => ("a Quartz cron expression", cron(text, now, zone)),
    };
    due.map_err(|cause| BadSchedule { text: text.into(), expected, cause: cause.to_string() })
}

/// The firing after the one that was due at `previous`. Firings missed before `now` collapse into the one just made.
pub fn next(cycle: &str, previous: Millis, now: Millis, zone: &TimeZone) -> Option<Due> {
    // The cycle was read once already, so it can fail only by running out of calendar.
    if cycle.starts_with('R') { repeat(cycle, previous, now, zone) } else { cron(cycle, now.max(previous), zone) }
        .ok()?
}

/// The pauses between the attempts that a `camunda:failedJobRetryTimeCycle` allows, in milliseconds.
pub fn retry_pauses(cycle: &str) -> Result<Vec<Millis>, BadSchedule> {
    let length = |text: &str| add(0, span(text.trim())?, &TimeZone::UTC);
    let pauses = || -> Result<Vec<Millis>, Cause> {
        match cycle.trim().strip_prefix('R').and_then(|rest| rest.split_once('/')) {
            Some((attempts, pause)) => {
                Ok(vec![length(pause)?; usize::from(attempts.parse::<u16>()?.saturating_sub(1))])
            }
            None => cycle.split(',').map(length).collect(),
        }
    };
    pauses().map_err(|cause| BadSchedule { text: cycle.into(), expected: "a retry cycle", cause: cause.to_string() })
}

fn zoned(at: Millis, zone: &TimeZone) -> Result<ZonedDateTime, Cause> {
    Ok(Timestamp::from_millisecond(at)?.to_zoned_datetime(zone.clone()))
}

/// A local time may name its zone in brackets, and `T24:00` is the end of its day.
fn instant(text: &str, zone: &TimeZone) -> Result<Millis, Cause> {
    if let Ok(at) = text.parse::<Timestamp>() {
        return Ok(at.as_millisecond());
    }
    let (local, zone) = match text.strip_suffix(']').and_then(|text| text.split_once('[')) {
        Some((local, name)) => (local, &TimeZoneDatabase::bundled().get(name)?),
        None => (text, zone),
    };
    let local = match local.strip_suffix("T24:00") {
        Some(day) => day.parse::<Date>()?.tomorrow()?.into(),
        None => local.parse::<DateTime>()?,
    };
    Ok(zone.to_timestamp(local)?.as_millisecond())
}

fn span(text: &str) -> Result<Span, Cause> {
    Ok(jiff::fmt::temporal::SpanParser::new().parse_span(text)?)
}

fn add(at: Millis, span: Span, zone: &TimeZone) -> Result<Millis, Cause> {
    Ok(zoned(at, zone)?.checked_add(span)?.timestamp().as_millisecond())
}

fn cron(text: &str, after: Millis, zone: &TimeZone) -> Result<Option<Due>, Cause> {
    let parser =
        CronParser::builder().seconds(Seconds::Required).sloppy_ranges(true).alternative_weekdays(true).build();
    let whole_second = zoned(after - after.rem_euclid(1000), zone)?;
    let found = parser.parse(text)?.find_next_occurrence(&whole_second, false).ok();
    Ok(found.map(|at| Due { at: at.timestamp().as_millisecond(), repeat: Some(text.into()) }))
}

/// Reads `R[n]/period`, `R[n]/start/period`, `R[n]/period/end` and `R[n]/start/end`. With no start, it counts from `from`.
fn repeat(text: &str, from: Millis, now: Millis, zone: &TimeZone) -> Result<Option<Due>, Cause> {
    let parts: Vec<&str> = text.trim_start_matches('R').split('/').collect();
    let (times, start, period) = match parts[..] {
        [times, period] => (times, None, span(period)?),
        [times, period, end] if period.starts_with('P') => {
            let period = span(period)?;
            (times, Some(add(instant(end, zone)?, -period, zone)?), period)
        }
        [times, start, period] if period.starts_with('P') => (times, Some(instant(start, zone)?), span(period)?),
        [times, start, end] => {
            let start = instant(start, zone)?;
            (times, Some(start), Span::new().try_milliseconds(instant(end, zone)? - start)?)
        }
        _ => return Err("it needs the form R3/PT5M".into()),
    };
    let mut left = if times.is_empty() { None } else { Some(times.parse::<i64>()?) };
    let step = add(from, period, zone)? - from;
    if step <= 0 {
        return Err("the period must be longer than zero".into());
    }
    let mut at = start.unwrap_or(from + step);
    let follows_calendar =
        [period.get_years().into(), period.get_months(), period.get_weeks(), period.get_days()] != [0; 4];
    while at <= now {
        let missed = if follows_calendar { 1 } else { (now - at) / step + 1 };
        at = if follows_calendar { add(at, period, zone)? } else { at + missed * step };
        left = left.map(|left| left.saturating_sub(missed));
    }
    Ok(match left {
        None => Some(Due { at, repeat: Some(format!("R/{period}")) }),
        Some(..=0) => None,
        Some(1) => Some(Due { at, repeat: None }),
        Some(left) => Some(Due { at, repeat: Some(format!("R{}/{period}", left - 1)) }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(text: &str) -> Millis {
        instant(text, &TimeZone::UTC).unwrap()
    }

    fn firings(kind: TimerKind, text: &str, zone: &TimeZone) -> Vec<String> {
        // A Saturday.
        let start = first(kind, text, at("2027-01-02T22:00:00.250Z"), zone).unwrap();
        let dues = std::iter::successors(start, |due| next(due.repeat.as_deref()?, due.at, due.at, zone));
        dues.take(3).map(|due| Timestamp::from_millisecond(due.at).unwrap().to_string()[5..19].to_owned()).collect()
    }

    #[test]
    fn timers_fire_when_camunda_fires_them() {
        use TimerKind::*;
        let cases: &[(_, _, &[&str])] = &[
            (Date, "2027-03-01T09:30:00-07:00", &["03-01T16:30:00"]),
            (Date, " 2027-03-01 ", &["03-01T00:00:00"]),
            (Date, "2027-01-31T24:00[America/Vancouver]", &["02-01T07:00:00"]),
            (Duration, "P1M1DT2H", &["02-04T00:00:00"]),
            (Cycle, "R2/PT10M", &["01-02T22:10:00", "01-02T22:20:00"]),
            (Cycle, "R3/2027-01-02T12:00:00Z/P1D", &["01-03T12:00:00", "01-04T12:00:00"]),
            (Cycle, "R2/2020-01-01T00:00:00Z/PT1S", &[]),
            (Cycle, "0 0 22 1/1 * ? *", &["01-03T22:00:00", "01-04T22:00:00", "01-05T22:00:00"]),
            (Cycle, "0 0 9 ? * 6", &["01-08T09:00:00", "01-15T09:00:00", "01-22T09:00:00"]),
            (Cycle, "0 0 0 L * ?", &["01-31T00:00:00", "02-28T00:00:00", "03-31T00:00:00"]),
        ];
        for (kind, text, expected) in cases {
            assert_eq!(firings(*kind, text, &TimeZone::UTC), *expected, "{text}");
        }
    }

    #[test]
    fn vancouver_stays_on_utc_minus_7_in_winter() {
        let zone = TimeZone::get("America/Vancouver").unwrap();
        assert_eq!(firings(TimerKind::Cycle, "0 0 6 * * ?", &zone)[0], "01-03T13:00:00");
    }

    #[test]
    fn firings_missed_while_asleep_collapse() {
        let due = next("R/PT1H", at("2027-01-02T10:00Z"), at("2027-01-09T10:30Z"), &TimeZone::UTC).unwrap();
        assert_eq!(due.at, at("2027-01-09T11:00Z"));
    }

    #[test]
    fn bad_schedules_are_named() {
        for (kind, text) in
            [(TimerKind::Duration, "5 minutes"), (TimerKind::Cycle, "R/PT0S"), (TimerKind::Cycle, "* * *")]
        {
            assert!(first(kind, text, 0, &TimeZone::UTC).unwrap_err().to_string().contains(text));
        }
        assert_eq!(retry_pauses("R3/PT1M").unwrap(), [60_000, 60_000]);
        assert_eq!(retry_pauses("PT1S, PT2S").unwrap(), [1000, 2000]);
    }
}
