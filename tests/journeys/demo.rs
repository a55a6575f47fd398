//! The demo's journeys.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::office::*;

#[test]
fn the_demo_has_applications_in_every_kind_of_state_and_its_bills_expire_with_its_clock() {
    let server = demo();
    let all = server.get("/applications?limit=1000").expect(200);
    let distinct = |list: &Value, pointer| json!(BTreeSet::from_iter(each(list, pointer)));
    assert_eq!(items(&all).len(), 96);
    assert_eq!(distinct(&all, "/bill/status"), json!(["CANCELLED", "EXPIRED", "PAID", "UNPAID"]));
    assert_eq!(distinct(&all, "/assignee/name"), json!(["Ledger, Otto", "Stamp, Olive"]));
    assert_eq!(
        distinct(&all, "/requestForAction/serviceCode"),
        json!(["BIRTH_CERT", "BUSINESS_NAME", "TRADE_LICENCE"])
    );
    let stages = items(&all).iter().flat_map(|it| items(&it["stages"]).clone()).collect();
    assert_eq!(
        distinct(&stages, "/status"),
        json!(["APPROVED", "NOT_APPLICABLE", "NOT_STARTED", "PROCESSING", "REJECTED"])
    );
    assert_eq!(each(&attention(&server)["triggers"], "/result"), ["PARKED"]);
    assert_eq!(attention(&server)["stalledCount"], 2);
    assert_eq!(each(&incidents(&server), "/step"), ["Create the application"]);
    for application in items(&all) {
        let application = Application::of(&server, application);
        ["", "/swimlane", "/history"].into_iter().for_each(|screen| _ = application.screen(screen));
    }

    server.post("/api/demo/clock", json!({"days": 7})).expect(200);
    assert_eq!(attention(&server)["stalledCount"], 3);
}
