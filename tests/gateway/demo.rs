//! The demo's integrations and its partner, and the manual's walk-through.

use std::collections::BTreeSet;

use crate::office::demo;
use crate::partner::Partner;
use crate::rig::*;

#[test]
fn the_walk_through_prints_what_the_manual_says() {
    laneway_test_support::walk_through("gateway.md", &Server::start(PROGRAM));
}

#[test]
fn the_demos_partner_answers_at_once_late_badly_or_never() {
    let rig = Rig { server: demo(), partner: Partner::start() };
    let codes = each(&rig.get("/integrations").expect(200), "/code");
    assert_eq!(codes, ["await-partner", "police-clearance", "settle-claim"]);
    let all = rig.get("/exchanges?limit=1000").expect(200);
    assert_eq!(json!(BTreeSet::from_iter(each(&all, "/status"))), json!(["C", "F", "T", "W"]));
    for id in each(&all, "/id") {
        for screen in ["", "/swimlane", "/diagrams"] {
            rig.get(&format!("/api/exchanges/{id}{screen}")).expect(200);
        }
    }
    let invoke =
        |code, given| text(&rig.post(&format!("/exchanges/integration/{code}"), given).expect(201)["id"]).to_owned();
    let [prompt, late, bad, silent] =
        ["at once", "late", "badly", "never"].map(|manner| invoke("settle-claim", json!({"partner": manner})));
    let bare = invoke("await-partner", json!({}));
    let pass = |hours: u32| rig.post("/api/demo/clock", json!({"hours": hours})).expect(200);
    pass(4);
    let statement = rig.ends(&prompt, "C")["steps"][10]["files"][0]["href"].take();
    assert_has(&rig.get(&text(&statement).replace(&rig.url, "")).expect(200), "Paid: 192.00");
    rig.ends(&bad, "F");
    assert!(rig.ends(&silent, "T")["steps"][2]["notification"].is_null());
    assert_has(&rig.ends(&late, "T")["alert"], "after the time-out");
    rig.act(&late, "recover", json!({})).expect(200);
    rig.act(&bad, "recover", json!({"mode": "INVOKE_AGAIN"})).expect(200);
    pass(1);
    rig.notify(&rig.wait_of(&bare), "Success");
    [late, bad, bare].iter().for_each(|id| _ = rig.ends(id, "C"));

    for (person, status) in [("sdemoe@idir", 200), ("olive.stamp@example", 403), ("isample@idir", 403)] {
        let staff = rig.acting_as(person);
        for path in ["/exchanges", "/api/exchanges", "/api/attention/exchanges", "/integrations", "/senders"] {
            staff.get(path).expect(status);
        }
        staff.post(STANDARD, json!({})).expect(403);
        staff.post("/integrations", sample("integrations/await-partner")).expect(403);
        staff.post("/senders/example-partner/renew", json!({})).expect(403);
    }
}
