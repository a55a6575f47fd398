//! How long the screens take with a million requests stored.

use std::time::Instant;

use laneway_store::Store;
use laneway_test_support::Server;

use crate::desk::*;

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
    (ANALYST, "queue?search=HTH-2026-500000&status=any"),
    (HEALTH, "queue?search=records&status=closed"),
    (ANALYST, "queue?status=closed"),
    (ANALYST, "queue?status=closed&ministries=TRAN&timeliness=overdue"),
    (ANALYST, "queue?dateField=closed&from=2024-01-01&to=2024-01-15"),
    (ANALYST, "queue?status=closed&search=records&ministries=AGR"),
    (ANALYST, "queue/events"),
    (SUPERVISOR, "requests/100"),
    (SUPERVISOR, "requests/100/swimlane"),
];

#[test]
#[ignore = "a measurement, which takes minutes and 3 GB of disk"]
fn screens_with_a_million_requests() {
    let mut server = Server::demo(PROGRAM);
    server.kill();
    let (store, db) = Store::open(server.folder()).unwrap();
    for statement in include_str!("scale.sql").split_terminator(";\n") {
        db.execute(statement, []).unwrap();
    }
    drop((store, db));
    server.restart();
    assert!(queue(&server, "")["total"].as_i64() > Some(100_000));

    for (person, screen) in SCREENS {
        let (client, path) = (server.acting_as(person), format!("/api/{screen}"));
        let total = client.get(&path).expect(200)["total"].clone();
        let mut times = [(); 5].map(|()| {
            let started = Instant::now();
            client.request("GET", &path).send().unwrap().bytes().unwrap();
            started.elapsed()
        });
        times.sort();
        println!("{:>5} ms {:>7} rows  {screen} as {person}", times[2].as_millis(), total.to_string());
    }
}
