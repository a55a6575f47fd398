use std::collections::BTreeSet;

use serde_json::json;

use crate::desk::*;

#[test]
fn the_demo_is_varied_and_its_clock_and_reset_work() {
    let server = demo();
    let everything = || queue(&server, "status=any&limit=500&sort=number")["rows"].clone();
    let rows = everything();
    let distinct = |pointer| each(&rows, pointer).into_iter().collect::<BTreeSet<_>>();
    assert_eq!(distinct("/requestId").len(), 200);
    assert_eq!(json!(distinct("/urgency")), json!(["closed", "dueSoon", "onHold", "onTime", "overdue"]));
    assert!(distinct("/state").len() >= 14, "{:?}", distinct("/state"));
    for event in ["Reopened", "Extended", "note"] {
        assert_ne!(server.get(&format!("/api/queue/events?search={event}")).expect(200)["total"], 0, "{event}");
    }
    let people = each(&server.get("/api/session").expect(200)["demoPeople"], "/id");
    for person in people.into_iter().filter(|person| person.ends_with("@idir")) {
        assert_ne!(queue(&server.acting_as(&person), "chip=team&status=any&limit=1")["total"], 0, "{person}");
    }

    let request = Request::called(&server.local_user(), json!({"receivedAt": "2026-06-01T09:00"}), &["HTH"]);
    server.post("/api/demo/clock", json!({"businessDays": 1})).expect(200);
    request.move_to(0, "On Hold - Other");
    server.post("/api/demo/clock", json!({"businessDays": 10})).expect(200);
    request.move_to(0, "Call For Records");
    assert_eq!(request.date(0, "due")["day"]["iso"], "2026-07-28");
    assert_eq!(each(&request.get("/swimlane")["holds"], "/label"), ["On Hold - Other"]);
    server.post("/api/demo/clock", json!({"days": 367})).expect(422);

    server.post("/api/demo/reset", json!({})).expect(200);
    assert_eq!(BTreeSet::from_iter(each(&everything(), "/description")), distinct("/description"));
}
