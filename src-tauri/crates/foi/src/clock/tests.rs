use std::path::Path;

use chrono::Datelike;

use super::calendar::BUNDLED;
use super::*;

fn edited(from: &str, to: &str) -> Result<Calendar, CalendarError> {
    assert!(BUNDLED.contains(from));
    Calendar::parse(&BUNDLED.replace(from, to), Path::new("office.toml"))
}

fn calendar() -> Calendar {
    Calendar::parse(BUNDLED, Path::new("bundled")).unwrap()
}

fn day(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

fn count_with(calendar: &Calendar, received_at: &str, events: &[ClockEvent]) -> Dates {
    Dates::count(calendar, NaiveDateTime::parse_from_str(received_at, zone::LOCAL_FORMAT).ok(), None, events)
}

fn count(received_at: &str, events: &[ClockEvent]) -> Dates {
    count_with(&calendar(), received_at, events)
}

fn shown(counted: &Counted) -> String {
    counted.date().unwrap().to_string()
}

#[test]
fn the_due_date_is_30_business_days_after_the_start() {
    for (start, due) in [
        ("2026-06-01", "2026-07-14"),
        ("2026-09-14", "2026-10-28"),
        ("2026-02-20", "2026-04-07"),
        ("2026-11-30", "2027-01-14"),
    ] {
        assert_eq!(shown(&count(&format!("{start}T09:00"), &[]).due), due);
    }
}

#[test]
fn a_request_after_the_cut_off_is_received_on_the_next_business_day() {
    let late = count("2026-10-09T16:31", &[]);
    assert_eq!([shown(&late.received), shown(&late.due)], ["2026-10-13", "2026-11-25"]);
    assert_eq!(shown(&count("2026-10-09T16:30", &[]).received), "2026-10-09");
    assert_eq!(shown(&count("2026-06-06T09:00", &[]).received), "2026-06-08");
}

#[test]
fn a_request_on_canada_day_is_received_the_day_after() {
    let received = count("2026-07-01T10:00", &[]).received;
    assert_eq!(shown(&received), "2026-07-02");
    assert_eq!(received.0[1].0, "That is Canada Day, so it counts as received on the next business day.");
}

#[test]
fn records_are_due_10_business_days_after_the_first_call() {
    let calls = ["2026-08-24", "2026-09-01"].map(|on| ClockEvent::RecordsCalled { on: day(on) });
    assert_eq!(shown(&count("2026-08-20T09:00", &calls).records_due), "2026-09-08");
}

#[test]
fn a_hold_gives_its_business_days_back_to_both_dates() {
    let events = [
        ClockEvent::RecordsCalled { on: day("2026-06-01") },
        ClockEvent::Held { from: day("2026-06-10"), to: day("2026-06-24"), no_credit: None },
    ];
    let dates = count("2026-06-01T09:00", &events);
    assert_eq!([shown(&dates.due), shown(&dates.records_due)], ["2026-07-28", "2026-06-29"]);
    let steps: Vec<_> = dates.due.0.iter().map(|(text, _)| text).collect();
    assert_eq!(
        steps,
        [
            "The clock starts on the received date.",
            "Time to respond: 30 business days, not counting Canada Day.",
            "On hold from JUN 10 2026 to JUN 24 2026: 10 business days."
        ]
    );

    let generous = count_with(&edited("due = false", "due = true").unwrap(), "2026-06-01T09:00", &events);
    assert_eq!([shown(&generous.due), shown(&generous.records_due)], ["2026-07-29", "2026-06-30"]);
}

#[test]
fn an_owed_application_fee_and_an_extension_move_the_due_date() {
    let owed = ClockEvent::FeeOwed { from: day("2026-06-03"), to: day("2026-06-08") };
    assert_eq!(shown(&count("2026-06-01T09:00", &[owed]).due), "2026-07-20");
    let extended = ClockEvent::Extended { days: 30, reason: "Large volume".into() };
    assert_eq!(shown(&count("2026-06-01T09:00", &[extended]).due), "2026-08-26");
}

#[test]
fn release_from_section_5_starts_the_clock_again() {
    let dates = count("2026-11-02T09:00", &[ClockEvent::Section5Released { on: day("2027-01-04") }]);
    assert_eq!([shown(&dates.start), shown(&dates.due)], ["2027-01-04", "2027-02-16"]);
}

#[test]
fn a_payment_link_of_20_business_days_skips_thanksgiving() {
    assert_eq!(calendar().add(day("2026-10-05"), 20), day("2026-11-03"));
}

#[test]
fn without_a_received_date_the_due_date_stays_unknown() {
    let dates = count("", &[ClockEvent::Extended { days: 5, reason: "Consent".into() }]);
    assert_eq!(dates.due.date(), None);
}

#[test]
fn days_left_is_zero_on_the_day_and_negative_after_it() {
    let left = |today| calendar().days_left(day(today), day("2026-10-09"));
    let days = ["2026-10-02", "2026-10-04", "2026-10-09", "2026-10-10", "2026-10-13", "2026-10-14"];
    assert_eq!(days.map(left), [5, 5, 0, -1, -1, -2]);
}

#[test]
fn the_rules_give_the_holidays_of_2026_and_2027() {
    let calendar = calendar();
    let of = |year: i32| {
        let days = day(&format!("{year}-01-01")).iter_days().take_while(|date| date.year() == year);
        let holidays = days.filter(|date| calendar.holiday(*date).is_some());
        holidays.map(|date| date.format("%m-%d").to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(of(2026), "01-01 02-16 04-03 04-06 05-18 07-01 08-03 09-07 09-30 10-12 11-11 12-25 12-28");
    assert_eq!(of(2027), "01-01 02-15 03-26 03-29 05-24 07-01 08-02 09-06 09-30 10-11 11-11 12-27 12-28");
    assert!(of(2028).starts_with("01-03 "));
    assert_eq!(calendar.holiday(day("2038-04-26")), Some("Easter Monday"));
}

#[test]
fn counting_days_agrees_with_adding_them() {
    let calendar = calendar();
    for start in day("2026-01-01").iter_days().take(730).filter(|date| calendar.is_business_day(*date)) {
        assert_eq!(calendar.days_between(start, calendar.add(start, 30)), 30, "{start}");
    }
}

#[test]
fn days_can_be_added_and_removed() {
    let added = edited("added = []", r#"added = [{ name = "Storm", date = "2026-06-02" }]"#).unwrap();
    assert_eq!(added.add(day("2026-06-01"), 1), day("2026-06-03"));
    assert_ne!(added.fingerprint(), calendar().fingerprint());
    assert!(edited("removed = []", "removed = [2026-12-28]").unwrap().is_business_day(day("2026-12-28")));
}

#[test]
fn a_mistake_is_reported_with_its_line_and_cause() {
    for (from, to, cause) in [
        ("month = 7, day = 1", "month = 7, day = 32", "Canada Day falls on no day"),
        ("month = 7, day = 1", "month = 7", "Canada Day needs one rule"),
        ("month = 7, day = 1", "month = 7, dya = 1", "unknown field `dya`"),
        ("removed = []", r#"removed = ["01/02/2026"]"#, "01/02/2026 is not a date; write it as YYYY-MM-DD"),
        ("removed = []", "removed = [2026-12-26]", "no holiday is kept on 2026-12-26"),
    ] {
        let line = 1 + BUNDLED.lines().position(|line| line.contains(from)).unwrap();
        let error = edited(from, to).unwrap_err().to_string();
        assert!(error.contains(&format!("office.toml has a mistake on line {line}: {cause}")), "{error}");
    }
}

#[test]
fn the_data_folders_copy_wins_however_windows_saved_it() {
    let text = format!("\u{feff}{}", BUNDLED.replace("removed = []", "removed = [2026-12-28]").replace('\n', "\r\n"));
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("calendars")).unwrap();
        std::fs::write(folder.path().join("calendars/british-columbia.toml"), bytes).unwrap();
        assert!(Calendar::load(folder.path()).unwrap().is_business_day(day("2026-12-28")));
    }
}
