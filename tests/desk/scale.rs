//! The screens over a large store.

use laneway_test_support::Server;

use crate::desk::*;
use crate::large_store::{print_time, run_sql};

const SCREENS: &[(&str, &str)] = &[
    (SUPERVISOR, "queue"),
    (SUPERVISOR, "queue?sort=applicant&offset=90000"),
    (SUPERVISOR, "queue?timeliness=overdue&sort=category"),
    (SUPERVISOR, "queue?ministries=HTH,FIN&types=general"),
    (ANALYST, "queue?chip=team"),
    (ANALYST, "queue?chip=unassigned&sort=state"),
    (HEALTH, "queue?chip=mine"),
    (SUPERVISOR, "queue?chip=watching&status=any"),
    (ANALYST, "queue?search=r"),
    (ANALYST, "queue?search=records"),
    (ANALYST, "queue?search=wildfire review"),
    (ANALYST, "queue?search=500000&status=any"),
    (HEALTH, "queue?search=records&status=closed"),
    (ANALYST, "queue?status=closed"),
    (ANALYST, "queue?status=closed&ministries=TRAN&timeliness=overdue"),
    (ANALYST, "queue?dateField=closed&from=2024-01-01&to=2024-01-15"),
    (ANALYST, "queue?status=closed&search=records&ministries=AGR"),
    (ANALYST, "queue?status=closed&search=general&flags=consultation"),
    (ANALYST, "queue?status=closed&search=general&flags=oipc,phasedRelease"),
    (ANALYST, "queue/events"),
    (ANALYST, "payments"),
    (ANALYST, "payments?show=expiring&chip=team"),
    (ANALYST, "payments?show=paid&chip=unassigned"),
    (ANALYST, "payments?show=all&search=records"),
    (HEALTH, "payments?show=noLink"),
    (HEALTH, "payments?show=all&chip=mine"),
    (SUPERVISOR, "payments?show=all&chip=watching"),
    (ANALYST, "notifications"),
    (SUPERVISOR, "requests/100"),
    (SUPERVISOR, "requests/100/swimlane"),
];

fn filled(closed: u32, open: u32) -> Server {
    let mut server = demo();
    let sql = include_str!("scale.sql").replace("$LAST_CLOSED", &(1000 + closed).to_string());
    run_sql(&mut server, &sql.replace("$LAST", &(1000 + closed + open).to_string()));
    server
}

#[test]
fn a_long_queue_is_listed_whole_and_a_broad_search_says_that_it_is_cut_short() {
    let server = filled(6_000, 12_000);
    let list = "types=general&sort=number";
    let first = queue(&server, &format!("{list}&limit=500"));
    let total = first["total"].as_u64().unwrap();
    assert!(total > 7_000 && first["capped"] == false);
    let pages = (0..total).step_by(500).map(|offset| numbers(&server, &format!("{list}&limit=500&offset={offset}")));
    let listed: Vec<String> = pages.flatten().collect();
    assert_eq!(listed.len() as u64, total);
    assert_eq!(listed.windows(2).find(|pair| pair[0] >= pair[1]), None);
    assert_eq!(numbers(&server, &format!("{list}&direction=desc&limit=1")), listed[listed.len() - 1..]);

    for search in ["status=closed", "search=general"] {
        let found = queue(&server, search);
        assert!(found["total"] == 5_000 && found["capped"] == true, "{search}");
    }
    let payments = server.get("/api/payments?show=all&limit=500&offset=500").expect(200);
    assert!(payments["total"].as_u64() > Some(1_000) && each(&payments["rows"], "/id").len() == 500);
    let closed = numbers(&server.acting_as(HEALTH), "status=closed&search=general");
    assert!(closed.len() == 100 && closed.iter().all(|number| number.starts_with("HTH-")));
}

#[test]
#[ignore = "a measurement, which takes minutes and 5 GB of disk"]
fn screens_with_a_million_requests() {
    let server = filled(900_000, 100_000);
    for (person, screen) in SCREENS {
        print_time(&server.acting_as(person), &format!("/api/{screen}"));
    }
}
