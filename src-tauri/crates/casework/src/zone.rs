//! Wall-clock time in British Columbia, from the zone data bundled into the program.

use std::sync::LazyLock;

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use jiff::Timestamp;
use jiff::tz::{TimeZone, TimeZoneDatabase};

use crate::view::{Day, Moment};

/// Milliseconds since 1970.
pub type Millis = i64;

/// The form in which the console sends and receives a local time.
pub const LOCAL_FORMAT: &str = "%Y-%m-%dT%H:%M";

#[expect(clippy::expect_used, reason = "the zone is compiled in, and a test reads it")]
static VANCOUVER: LazyLock<TimeZone> = LazyLock::new(|| {
    TimeZoneDatabase::bundled().get("America/Vancouver").expect("the bundled zone data has Vancouver")
});

fn offset(at: Millis) -> TimeDelta {
    let instant = Timestamp::from_millisecond(at).unwrap_or(Timestamp::UNIX_EPOCH);
    TimeDelta::seconds(VANCOUVER.to_offset(instant).seconds().into())
}

pub fn utc(at: Millis) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(at).unwrap_or_default()
}

pub fn local(at: Millis) -> NaiveDateTime {
    utc(at.saturating_add(offset(at).num_milliseconds())).naive_utc()
}

pub fn date(at: Millis) -> NaiveDate {
    local(at).date()
}

pub fn instant(local: NaiveDateTime) -> Millis {
    let as_utc = local.and_utc().timestamp_millis();
    let near = as_utc - offset(as_utc).num_milliseconds();
    as_utc - offset(near).num_milliseconds()
}

pub fn start_of(date: NaiveDate) -> Millis {
    instant(date.and_time(NaiveTime::MIN))
}

/// The last minute of a day.
pub fn end_of(date: NaiveDate) -> Millis {
    start_of(date.succ_opt().unwrap_or(date)) - 60_000
}

/// `JUL 14 2026`.
pub fn date_text(date: NaiveDate) -> String {
    date.format("%b %d %Y").to_string().to_uppercase()
}

impl From<NaiveDate> for Day {
    fn from(iso: NaiveDate) -> Self {
        Self { iso, text: date_text(iso) }
    }
}

impl Moment {
    pub fn at(ms: Millis) -> Self {
        let local = local(ms);
        let text = format!("{} {}", date_text(local.date()), local.format("%H:%M"));
        Self { ms, local: local.format(LOCAL_FORMAT).to_string(), text }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(utc: &str) -> String {
        Moment::at(DateTime::parse_from_rfc3339(utc).unwrap().timestamp_millis()).text
    }

    #[test]
    fn vancouver_stays_on_utc_minus_7_from_march_2026() {
        assert_eq!(shown("2026-01-15T23:45:00Z"), "JAN 15 2026 15:45");
        assert_eq!(shown("2026-07-15T23:45:00Z"), "JUL 15 2026 16:45");
        assert_eq!(shown("2026-12-15T23:45:00Z"), "DEC 15 2026 16:45");
        assert_eq!(shown("2028-01-15T07:00:00Z"), "JAN 15 2028 00:00");
    }

    #[test]
    fn local_times_survive_the_round_trip_across_the_last_clock_change() {
        for text in ["2026-03-08T01:59", "2026-03-08T03:00", "2026-03-08T09:30", "2026-11-01T01:30"] {
            let time = NaiveDateTime::parse_from_str(text, LOCAL_FORMAT).unwrap();
            assert_eq!(local(instant(time)), time);
        }
    }
}
