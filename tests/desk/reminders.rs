//! The daily reminders, and reading notifications.

use laneway_test_support::eventually;
use serde_json::json;

use crate::desk::*;
use crate::fee::*;

#[test]
fn each_reminder_is_given_once_and_the_last_one_missed_is_caught_up() {
    let (mut server, _) = standalone();
    let user = wake_at(&mut server, "2026-06-01T09:00");
    let called = Request::called(&user, json!({}), &["HTH"]);
    let (owing, section_5) =
        (Request::enter(&user, json!({})), Request::enter(&user, json!({"requestType": "personal"})));
    owing.move_to(0, "App Fee Owing");
    section_5.move_to(0, "Section 5 Pending");
    let (on_hold, closed) = (Request::called(&user, json!({}), &["HTH"]), Request::called(&user, json!({}), &["HTH"]));
    on_hold.move_to(0, "On Hold - Other");
    closed.close(0);

    let days: [(&str, &[&str]); 10] = [
        ("06-11", &[]),
        ("06-12", &["The records are due in 1 business day, on JUN 15 2026."]),
        ("06-13", &[]),
        (
            "06-15",
            &[
                "In Section 5 Pending for 10 business days. Consider closing it as abandoned.",
                "The records are due today.",
            ],
        ),
        ("06-26", &[]),
        ("06-29", &["In App Fee Owing for 20 business days. Consider closing it as abandoned."]),
        ("07-06", &[]),
        ("07-07", &["The response is due in 5 business days, on JUL 14 2026."]),
        ("07-20", &["The response was due on JUL 14 2026."]),
        ("07-21", &[]),
    ];
    for (day, expected) in days {
        let user = wake_at(&mut server, &format!("2026-{day}T09:00"));
        remind(&server);
        // A change to the file makes the reminders look at it again.
        called.seen_by(&user).edit(json!({"description": day})).expect(200);
        remind(&server);
        let mut given = each(&user.get("/api/notifications?unread=true").expect(200)["rows"], "/text");
        given.sort();
        assert_eq!(given, expected, "{day}");
        user.post("/api/notifications/read", json!({})).expect(200);
    }

    let called = called.seen_by(&server.local_user());
    called.act(0, "extensions", json!({"reason": "Public Body - Large Volume", "days": 6})).expect(201);
    remind(&server);
    assert_eq!(called.notifications().last().unwrap(), "The response is due in 1 business day, on JUL 22 2026.");
}

#[test]
fn a_run_that_was_missed_happens_at_the_next_start_and_reaches_every_file() {
    let (mut server, user) = standalone();
    (0..230).for_each(|_| drop(Request::enter(&user, json!({}))));
    let user = wake_at(&mut server, "2300-01-08T09:00");
    let page = |query: &str| user.get(&format!("/api/notifications?{query}")).expect(200);
    eventually("the reminders", || (page("limit=0")["unread"] == 230).then_some(()));

    let (first, last) = (page("limit=200"), page("limit=200&offset=200"));
    assert_eq!(json!([first["more"], last["more"], each(&last["rows"], "/id").len()]), json!([true, false, 30]));
    let read = |ids| user.post("/api/notifications/read", json!({"ids": ids}));
    assert_eq!(read(each(&first["rows"], "/id")).expect(200)["unread"], 30);
    assert_eq!(json!([page("unread=true")["rows"], page("limit=1")["rows"][0]["read"]]), json!([last["rows"], true]));
    read(vec!["first".to_owned()]).refused(422, "not a notification's id");
}
