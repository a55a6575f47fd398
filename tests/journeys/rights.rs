//! Who may do what.

use serde_json::json;

use crate::office::*;

const OLIVE: &str = "olive.stamp@example";
const OTTO: &str = "otto.ledger@example";
const SUPERVISOR: &str = "sdemoe@idir";
const FOI_STAFF: [&str; 2] = ["isample@idir", "hmockett@idir"];

#[test]
fn every_route_is_closed_to_those_whose_work_it_is_not() {
    let server = demo();
    let (journey, draft) = (citizen(&server, json!("Yes")), Draft::new(&server, "TRIP", "Trip"));
    let (own, child) = (&journey.id, journey.child().id);
    let body = json!({"action": "STOP", "reason": "None", "event": "APPROVE", "serviceCode": "X", "serviceName": "X"});
    let reads = [
        "/services".into(),
        "/applications".into(),
        "/api/applications".into(),
        "/change-requests".into(),
        draft.path(""),
        format!("/applications/{own}"),
        format!("/applications/{own}/triggers"),
    ];
    let screens = ["", "/swimlane", "/history", "/diagrams"].map(|screen| format!("/api/applications/{own}{screen}"));
    let reads = Vec::from_iter(reads.into_iter().chain(screens));
    let work =
        ["events", "claim", "release", "attachments", "certificates"].map(|it| format!("/applications/{child}/{it}"));
    let work =
        work.into_iter().chain(["/applications".into(), "/application-files?name=a".into()]).map(|it| ("POST", it));
    let oversight = [
        ("POST", "/change-requests".into()),
        ("PUT", draft.path("/journey-mapping")),
        ("PUT", draft.path("/definition")),
        ("POST", draft.path("/publish")),
        ("POST", draft.path("/discard")),
        ("POST", format!("/applications/{own}/repairs")),
        ("POST", "/triggers".into()),
        ("GET", "/api/attention/journeys".into()),
        ("POST", "/api/attention/triggers/1/replay".into()),
        ("POST", "/api/attention/triggers/1/dismiss".into()),
    ];
    let status = |client: &laneway_test_support::Client, method: &str, path: &str| {
        client.request(method, path).json(&body).send().unwrap().status().as_u16()
    };
    let reading = reads.iter().cloned().chain([format!("/application-files/{NOBODY}")]).map(|path| ("GET", path));
    for (method, path) in reading.chain(work).chain(oversight.clone()) {
        assert_eq!(status(&server.with_token("wrong"), method, &path), 401, "{path}");
        FOI_STAFF.iter().for_each(|person| assert_eq!(status(&server.acting_as(person), method, &path), 403, "{path}"));
    }
    let officer = server.acting_as(OLIVE);
    oversight.iter().for_each(|(method, path)| assert_eq!(status(&officer, method, path), 403, "{path}"));
    reads.iter().for_each(|path| _ = officer.get(path).expect(200));
    officer.get("/api/queue").expect(403);
    assert_eq!(journey.state(), "BIRTH_CERTIFICATE_PROCESSING");
    journey.through(&server.acting_as(SUPERVISOR)).repair("STOP").expect(200);
}

#[test]
fn of_two_claims_at_once_one_wins_and_only_its_holder_or_a_supervisor_decides() {
    let server = demo();
    let journey = citizen(&server, json!("Yes"));
    let mut officers = [OLIVE, OTTO].map(|person| journey.child().through(&server.acting_as(person)));
    let statuses = std::thread::scope(|scope| {
        let claims = officers.each_ref().map(|child| scope.spawn(|| child.post("claim", json!({})).status));
        claims.map(|claim| claim.join().unwrap())
    });
    assert!(statuses == [200, 409] || statuses == [409, 200], "{statuses:?}");
    officers.rotate_left(usize::from(statuses[0] == 409));
    let [winner, loser] = officers;
    let is_mine = |child: &Application| {
        each(&child.client.get("/api/applications?show=mine").expect(200)["rows"], "/id").contains(&child.id)
    };
    assert!(is_mine(&winner) && !is_mine(&loser));
    loser.try_send("APPROVE").refused(409, "has claimed");
    loser.post("release", json!({})).refused(409, "has claimed");
    loser.post("attachments", json!({"attachmentKey": "A", "file": file("a.txt", "aGk=")})).refused(409, "has claimed");
    winner.post("release", json!({})).expect(200);
    loser.post("claim", json!({})).expect(200);
    loser.through(&server.acting_as(SUPERVISOR)).send("APPROVE");
    assert!(!is_mine(&loser) && loser.history("/actor").contains(&"Demoe, Sunita".to_owned()));
    journey.post("claim", json!({})).refused(409, "is a journey");
}
