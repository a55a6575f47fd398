//! The lists, counts and searches over a large store.

use crate::large_store::*;
use crate::rig::*;

/// Copies one exchange into a million rows, one in ten of them unfinished. Its own key is far above theirs.
const FILL: &str = "PRAGMA cache_size = -400000;
    INSERT INTO exchange
    WITH RECURSIVE counter (id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM counter WHERE id < 1000000)
    SELECT id, id, iif(id % 3, 'job', 'other'), CASE WHEN id % 100 = 0 THEN 'F' WHEN id % 10 = 0 THEN 'W' ELSE 'C' END,
        id, id % 100 = 0, NULL, (SELECT record FROM exchange WHERE serial = 1) FROM counter;
    INSERT INTO exchange_work SELECT 'w-' || key, key FROM exchange;
    INSERT INTO exchange_wait SELECT 'c-' || key, key, 1, NULL, NULL FROM exchange";

const QUERIES: &[&str] = &[
    "",
    "reverse=true",
    "status=W",
    "status=W&offset=9900",
    "status=C",
    "status=T",
    "integration=other",
    "integration=none",
    "integration=none&status=C",
    "integration=other&status=W",
    "attention=true",
    "attention=true&integration=none",
    "workId=w-500000",
    "correlationId=c-500000&status=W",
    "search=EX-500000",
    "search=nothing&integration=job",
];

#[test]
#[ignore = "a measurement, which fills a store of a million rows"]
fn lists_with_a_million_exchanges() {
    let mut rig = Rig::new();
    rig.define(json!({"code": "other"}));
    let (wait, secret) = (rig.waiting(), rig.sender("bank", &["exchange IP"], &["job", "other"]));
    run_sql(&mut rig.server, FILL);
    for query in QUERIES {
        print_time(&rig, &format!("/api/exchanges?{query}"));
        print_time(&rig.with_token(&secret), &format!("/exchanges?{query}"));
    }
    for path in ["/api/attention", "/api/attention/exchanges", "/exchanges/ID", "/api/exchanges/ID/swimlane"] {
        print_time(&rig, &path.replace("ID", &wait.id));
    }
}
