//! The two daily jobs.

use laneway_test_support::Fault;
use serde_json::json;

use crate::office::*;

const JOBS: [(&str, &str); 2] = [
    ("due_reminder_notifications", "POST /api/foinotifications/reminder"),
    ("cache_refresh", "POST /api/foiflow/cache/refresh"),
];

#[test]
fn each_job_calls_rma_daily_at_13_utc_and_a_restart_adds_no_timer() {
    let mut office = Office::with(&[("TZ", "Asia/Tokyo")]);
    office.server.restart();
    for (process, line) in JOBS {
        let [timer] = office.jobs(process).try_into().unwrap();
        assert!(text(&timer["dueDate"]).ends_with("T13:00:00.000+0000"), "{timer}");
        office.execute(&timer).expect(204);
        assert_eq!(office.only(line).body, json!(null));

        let [next] = office.jobs(process).try_into().unwrap();
        assert!(text(&next["dueDate"]) > text(&timer["dueDate"]) && office.running(process).is_empty());
    }
}

#[test]
fn a_failed_job_is_an_incident_and_tomorrows_is_still_due() {
    let office = Office::new();
    office.fail("POST /api/", Fault::Status(500));
    for (process, _) in JOBS {
        office.execute(&office.jobs(process)[0]).expect(204);
    }
    assert_eq!(office.use_up_retries().len(), 2);
    office.recover();
    for (process, line) in JOBS {
        assert_eq!((office.received(line).len(), office.jobs(process).len()), (5, 1));
    }
}
