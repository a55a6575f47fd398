use std::process::Command;

use serde_json::json;

use crate::desk::*;

const CALENDAR: &str = include_str!("../../workflows/calendars/british-columbia.toml");

fn received_on_june_1(user: &laneway_test_support::Client) -> Request {
    Request::called(user, json!({"receivedAt": "2026-06-01T09:00"}), &["HTH"])
}

#[test]
fn extensions_move_the_due_date_within_their_cap_and_explain_it() {
    let (_server, user) = standalone();
    let request = received_on_june_1(&user);
    let extend = |reason, days| request.act(0, "extensions", json!({"reason": reason, "days": days}));
    let due = || request.date(0, "due")["day"]["iso"].clone();
    assert_eq!(due(), "2026-07-14");

    extend("Public Body - Large Volume", 20).expect(201);
    extend("Public Body - Consultation", 11).refused(422, "has 10 left");
    extend("Public Body - Consultation", 10).expect(201);
    assert_eq!(due(), "2026-08-26");
    extend("Public Body - Applicant Consent", 0).refused(422, "from 1 to");
    extend("Public Body - Applicant Consent", 1).expect(201);

    extend("OIPC - Large Volume", 60).expect(201);
    extend("OIPC - Consultation", 60).expect(201);
    request.act(0, "extensions/4/decision", json!({"status": "denied"})).expect(200);
    assert_eq!(due(), "2026-08-27");
    request.act(0, "extensions/3/decision", json!({"status": "approved", "days": 40})).expect(200);
    request.post(0, "extensions/3/decision", json!({"status": "approved"})).refused(409, "already been recorded");

    let steps = &request.date(0, "due")["steps"];
    let results = ["2026-06-01", "2026-07-14", "2026-08-12", "2026-08-26", "2026-08-27", "2026-10-27"];
    assert_eq!(each(steps, "/result/iso"), results);
    assert_eq!(steps[2]["text"], "Extension (Public Body - Large Volume): 20 business days, not counting BC Day.");
    assert_eq!(queue(&user, "")["rows"][0]["extensions"], 4);
}

#[test]
fn correcting_the_time_of_receipt_counts_the_dates_again() {
    let (_server, user) = standalone();
    let request = received_on_june_1(&user);
    request.edit(json!({"startDate": "2026-05-29"})).refused(422, "before the received date");
    request.edit(json!({"receivedAt": "2026-06-01T16:31"})).expect(200);
    assert_eq!(request.history("/text").last().unwrap(), "Counted again after the edit; now due JUL 15 2026");
    assert_eq!(queue(&user, "timeliness=overdue")["rows"][0]["due"]["text"], "JUL 15 2026");
}

#[test]
fn an_offices_calendar_moves_open_files_and_a_bad_one_stops_the_start() {
    let (mut server, user) = standalone();
    let request = received_on_june_1(&user);
    let path = server.folder().join("calendars/british-columbia.toml");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, CALENDAR.replace("added = []", "added = [{ name = 'Storm', date = 2026-06-02 }]")).unwrap();
    server.restart();
    let request = Request { client: server.local_user(), ..request };
    assert_eq!(request.history("/text").last().unwrap(), "The holiday calendar was changed; now due JUL 15 2026");

    server.kill();
    std::fs::write(&path, "move_weekend_holidays = true\nholidays = [{ name = 'Odd', month = 13, day = 1 }]").unwrap();
    let start = Command::new(PROGRAM)
        .args(["serve", "--listen", "127.0.0.1:0", "--data-dir"])
        .arg(server.folder())
        .output()
        .unwrap();
    assert!(!start.status.success());
    assert!(String::from_utf8_lossy(&start.stderr).contains("has a mistake on line 2: Odd falls on no day"));
}

#[test]
fn an_edit_cannot_contradict_what_has_happened_since() {
    let (_server, user) = standalone();
    let request = Request::enter(&user, json!({"receivedAt": "2026-06-01T10:00"}));
    assert_eq!(request.edit(json!({"startDate": "2390-01-05"})).refused(422, "future")["field"], "startDate");
    request.act(0, "close", json!({"reason": "Withdrawn", "date": "2026-06-02"})).expect(200);
    request.edit(json!({"receivedAt": "2026-06-03T10:00"})).refused(422, "JUN 02 2026");
    request.edit(json!({"receivedAt": "2026-06-02T10:00"})).expect(200);
}

#[test]
fn section_5_starts_the_clock_and_the_cap_on_extensions_again() {
    let (_server, user) = standalone();
    let request = Request::enter(&user, json!({"requestType": "personal", "receivedAt": "2026-06-01T10:00"}));
    request.act(0, "open", json!({"ministries": ["HTH"]})).expect(200);
    let extend = |days| request.post(0, "extensions", json!({"reason": "Public Body - Large Volume", "days": days}));
    extend(30).expect(201);
    request.move_to(0, "Section 5 Pending");
    request.move_to(0, "Open");
    extend(30).expect(201);
    extend(1).refused(422, "0 left");
    request.edit(json!({"startDate": "2026-06-05"})).refused(422, "Section 5");
}
