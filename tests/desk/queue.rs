use serde_json::{Value, json};

use crate::desk::*;

#[test]
fn filters_chips_and_search_find_the_right_files() {
    let (_server, user) = standalone();
    let zoe = json!({"firstName": "Zoë", "lastName": "Côté"});
    let late = Request::called(
        &user,
        json!({"receivedAt": "2026-02-02T09:00", "applicant": zoe, "oipc": true, "oipcNumber": "F26-1"}),
        &["HTH"],
    );
    let waiting = Request::enter(
        &user,
        json!({"requestType": "personal", "ministries": ["FIN", "AG"], "description": "My tax file."}),
    );
    let closed = Request::called(&user, json!({"receivedAt": "2026-03-02T09:00", "subjectCode": "Ferries"}), &["AG"]);
    waiting.act(0, "release", json!({})).expect(200);
    closed.close(0);
    for watched in [&late, &closed] {
        user.put(&watched.path("/watch"), json!({"watching": true})).expect(200);
    }
    let [late, waiting, closed] = [late, waiting, closed].map(|request| request.number(0));
    for (query, expected) in [
        ("", vec![&waiting, &late]),
        ("layout=ministry", vec![&late]),
        ("chip=mine", vec![&late]),
        ("chip=unassigned", vec![&waiting]),
        ("chip=watching&status=any", vec![&late, &closed]),
        ("status=closed", vec![&closed]),
        ("states=Closed,Intake in Progress", vec![&waiting, &closed]),
        ("types=personal", vec![&waiting]),
        ("ministries=AG&status=any", vec![&waiting, &closed]),
        ("flags=oipc,restricted", vec![&late]),
        ("timeliness=overdue&status=any", vec![&late, &closed]),
        ("timeliness=onTime", vec![&waiting]),
        ("from=2026-02-02&to=2026-02-02", vec![&late]),
        ("dateField=closed&from=2026-03-02", vec![&closed]),
        ("search=zoe cote", vec![&late]),
        ("search=call for rec", vec![&late]),
        (&format!("search={late}"), vec![&late]),
        ("search=2&searchIn=number", vec![&waiting, &late]),
        ("search=tax&searchIn=applicant", vec![]),
        ("search=F26-1&searchIn=oipcNumber", vec![&late]),
        ("search=ferries&searchIn=subjectCode&status=any", vec![&closed]),
    ] {
        assert_eq!(json!(numbers(&user, query)), json!(expected), "{query}");
    }
}

#[test]
fn every_column_sorts_both_ways_and_pages_join_up() {
    let server = demo();
    // Tests that share the demo add requests without a range of dates, received today.
    let today =
        server.get("/api/session").expect(200)["today"]["iso"].as_str().unwrap().parse::<chrono::NaiveDate>().unwrap();
    let earlier = format!("to={}", today.pred_opt().unwrap());
    let columns = [
        ("number", "/number"),
        ("requestType", "/requestType"),
        ("applicant", "/applicant"),
        ("onBehalf", "/onBehalf"),
        ("category", "/category"),
        ("state", "/state"),
        ("assignee", "/assignee/label"),
        ("daysLeft", "/daysLeft"),
        ("extensions", "/extensions"),
        ("received", "/received/iso"),
        ("recordsDue", "/recordsDue/iso"),
        ("due", "/due/iso"),
        ("pages", "/pages"),
        ("ministries", "/ministries/0"),
        ("flags", "/flags/restricted"),
    ];
    for (column, pointer) in columns {
        let page = |rest: &str| queue(&server, &format!("{earlier}&sort={column}&{rest}"))["rows"].clone();
        let all = page("limit=500");
        let key = |value: &Value| (value.as_i64(), value.to_string().to_lowercase().replace('"', ""));
        let keys: Vec<_> = all
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|row| row.pointer(pointer))
            .filter(|value| !value.is_null())
            .map(key)
            .collect();
        assert!(keys.len() > 1 && keys.is_sorted(), "{column}: {keys:?}");
        let ids = each(&all, "/fileId");
        assert_eq!(each(&page("offset=40&limit=25"), "/fileId"), ids[40..65]);
        assert_eq!(each(&page("direction=desc&limit=1"), "/fileId"), ids[ids.len() - 1..]);
    }
}

#[test]
fn a_search_of_closed_files_finds_the_same_flagged_ones_as_the_flag_alone() {
    let server = demo();
    let flagged = "status=closed&flags=consultation,phasedRelease,oipc,restricted&types=general&sort=number";
    let all = numbers(&server, flagged);
    assert!(!all.is_empty());
    assert_eq!(numbers(&server, &format!("{flagged}&search=general")), all);
}
