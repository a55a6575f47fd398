//! The lists and the screens over a large store.

use laneway_test_support::Server;
use serde_json::json;

use crate::large_store::*;
use crate::office::*;

const SCREENS: &[&str] = &[
    "/applications",
    "/applications?serviceCode=FOOD_PERMIT",
    "/applications?applicant=Mira Nemo 77",
    "/applications?number=APP-2026-500000",
    "/applications?parentApplicationId=ID",
    "/api/applications?show=review",
    "/api/applications?show=review&offset=9900",
    "/api/applications?show=review&serviceCode=NONE",
    "/api/applications?show=review&search=m",
    "/api/applications?show=review&search=nobody",
    "/api/applications?show=mine&search=nobody",
    "/api/applications?show=applicant",
    "/api/applications?show=journeys&serviceCode=WORK_ABROAD",
    "/api/applications?show=stalled&search=nobody",
    "/api/applications?show=all",
    "/api/applications?show=all&search=m",
    "/api/applications?show=all&search=m&serviceCode=NONE",
    "/api/applications?show=all&search=500000",
    "/api/attention",
    "/api/attention/journeys",
    "/api/applications/ID",
    "/api/applications/ID/swimlane",
    "/api/applications/ID/history",
    "/applications/ID/triggers",
];

fn filled(ended: u32, open: u32) -> Server {
    let mut server = demo();
    let sql = include_str!("scale.sql").replace("$LAST_ENDED", &(1000 + ended).to_string());
    run_sql(&mut server, &sql.replace("$LAST", &(1000 + ended + open).to_string()));
    server
}

#[test]
fn a_long_list_says_that_its_count_is_cut_short_and_a_search_narrows_it() {
    let server = filled(11_000, 500);
    let queue = |query: &str| server.get(&format!("/api/applications?{query}")).expect(200);
    assert_eq!([&queue("show=all")["total"], &queue("show=all")["capped"]], [&json!(10_000), &json!(true)]);
    for (query, pointer, start) in [
        ("show=all&search=MIRA&serviceCode=birth_cert", "/applicant", "Mira"),
        ("show=review&search=g", "/applicant", "G"),
        ("show=review&serviceCode=PASSPORT", "/serviceCode", "PASSPORT"),
        ("show=stalled&serviceCode=OPEN_A_BUSINESS", "/waitingFor", "Stalled"),
    ] {
        let found = queue(&format!("{query}&limit=1000"));
        let shown = each(&found["rows"], pointer);
        assert!(found["total"] == shown.len() && shown.len() > 10, "{query}: {}", found["total"]);
        assert!(shown.iter().all(|text| text.starts_with(start)), "{query}");
    }
}

#[test]
#[ignore = "a measurement, which takes minutes and 3 GB of disk"]
fn screens_with_a_million_applications() {
    let server = filled(900_000, 100_000);
    let journey = billed_business(&server);
    for screen in SCREENS {
        let person = if screen.contains("mine") { "olive.stamp@example" } else { "sdemoe@idir" };
        print_time(&server.acting_as(person), &screen.replace("ID", &journey.id));
    }
}
