//! No secret, token or applicant's name is kept where it could be read.

use std::collections::BTreeSet;

use laneway_test_support::{Fault, Outside, System, TOKEN as SERVICE_TOKEN};
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

/// Everything that the API shows of the running work.
fn shown(office: &Office) -> String {
    let lists = ["process-instance", "job", "incident", "task"].map(|list| format!("/engine-rest/{list}"));
    let screens =
        ["attention/incidents", "attention/messages", "queue", "session", "settings", "payments", "requests/1"];
    let case = ["history", "swimlane", "diagrams", "letters"].map(|part| format!("/api/requests/1/{part}"));
    let instances = office.list(&lists[0]);
    let variables = instances.iter().map(|instance| format!("{}/{}/variables", lists[0], text(&instance["id"])));
    let paths = variables.chain(lists.clone()).chain(screens.map(|screen| format!("/api/{screen}"))).chain(case);
    paths.map(|path| office.server.get(&path).expect(200).to_string()).collect()
}

#[test]
fn none_is_in_the_store_the_log_the_api_or_a_submission() {
    let mut office = Office::new();
    let file = office.file();
    let mut seen = String::new();
    let mut credentials = BTreeSet::new();
    for (step, fault) in [(TOKEN, Fault::Status(500)), (LOG_IN, Fault::HangUp), (SAVE, Fault::Status(401))] {
        office.records().expire_tokens();
        office.fail(step, fault);
        office.deliver(file.hold(json!({})));
        office.use_up_retries();
        seen += &shown(&office);
        office.recover();
        office.deliver(file.paid(CALL_FOR_RECORDS));
    }
    office.send(file.cancelled()).expect(400);
    seen += &shown(&office);
    office.server.kill();

    for call in office.received("") {
        credentials.extend(call.header("Authorization").split(' ').nth(1).map(str::to_owned));
        if call.line != LOG_IN {
            seen += &format!("{} {}", call.line, call.body);
        }
        assert!(call.system != System::Formio || call.header("Authorization").is_empty());
    }
    credentials.extend(office.records().tokens.clone());
    assert!(credentials.len() > 8);
    // RMA's answer names the applicant, and a fee needs nothing of that.
    credentials
        .extend([Outside::CLIENT_SECRET, Outside::FORMIO_PASSWORD, SERVICE_TOKEN, "laceholder"].map(String::from));

    let read = |name| String::from_utf8_lossy(&std::fs::read(office.server.folder().join(name)).unwrap()).into_owned();
    let (stored, log) = (read("laneway.db") + &read("laneway.db-wal"), read(LOG));
    assert!(stored.contains("submission-3") && log.contains("Keycloak answered 500"), "the search would find nothing");
    for (place, content) in [("the store", stored), ("the log", log), ("a reply or a payload", seen)] {
        assert_eq!(credentials.iter().find(|secret| content.contains(*secret)), None, "in {place}");
    }
}
