use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use laneway_test_support::{Reply, Server, TOKEN};
use serde_json::json;

use crate::PROGRAM;

#[test]
fn everything_but_health_needs_a_token() {
    let server = Server::start(PROGRAM);
    let stranger = server.with_token(&TOKEN[1..]);
    for path in [
        "/engine-rest/task",
        "/camunda/engine-rest/task",
        "/engine-rest/engine/default/task",
        "/api/session",
        "/openapi.json",
    ] {
        stranger.get(path).refused(401, "token");
        server.get(path).expect(200);
        server.local_user().get(path).expect(200);
    }
    for path in ["/api/events", "/engine-rest", "/nothing"] {
        stranger.get(path).refused(401, "token");
    }
    stranger.get("/health").expect(200);
    stranger.get("/assets/..%2f..%2fpackage.json").expect(404);
    assert_eq!(server.get("/engine-rest/nothing").refused(404, "/engine-rest/nothing")["type"], "NotFoundException");
    server.get("/engine-rest/message").refused(405, "GET");
    server.acting_as("anyone").get("/api/session").refused(403, "Only the demo");
}

#[test]
fn an_empty_service_token_lets_nobody_in() {
    let server = Server::start_with(PROGRAM, |command, _| _ = command.env("LANEWAY_SERVICE_TOKEN", " "));
    server.with_token("").get("/engine-rest/task").expect(401);
    server.with_token(" ").get("/engine-rest/task").expect(401);
}

fn refusal(folder: &Path, listen: &str, more: &[&str]) -> String {
    let output = Command::new(PROGRAM)
        .args(["serve", "--listen", listen, "--data-dir"])
        .arg(folder)
        .args(more)
        .output()
        .unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_start_that_cannot_work_says_why() {
    let mut server = Server::start(PROGRAM);
    let elsewhere = tempfile::tempdir().unwrap();
    assert!(refusal(server.folder(), "127.0.0.1:0", &[]).contains("in use by another Laneway"));
    assert!(
        refusal(elsewhere.path(), server.url.trim_start_matches("http://"), &[]).contains("Another program is using")
    );
    server.kill();
    assert!(refusal(server.folder(), "127.0.0.1:0", &["--demo"]).contains("holds real work"));
    std::fs::write(elsewhere.path().join("laneway.db"), "a letter, not a database, and long enough to be read as one")
        .unwrap();
    assert!(refusal(elsewhere.path(), "127.0.0.1:0", &[]).contains("not a database"));
}

#[cfg(unix)]
#[test]
fn only_their_owner_can_read_the_data_files() {
    use std::os::unix::fs::PermissionsExt;
    let server = Server::start(PROGRAM);
    for name in ["laneway.db", "laneway.db-wal", "console-link"] {
        assert_eq!(server.folder().join(name).metadata().unwrap().permissions().mode() & 0o077, 0, "{name}");
    }
}

#[test]
fn the_event_stream_tells_of_a_commit() {
    let server = Server::start(PROGRAM);
    let stream = server.request("GET", "/api/events").send().unwrap();
    let mut events = BufReader::new(stream).lines().map(Result::unwrap).filter(|line| line.starts_with("data:"));
    assert!(events.next().unwrap().contains("clock"));
    let start = server.request("POST", "/engine-rest/process-definition/key/foi-request/start");
    Reply::of(start.json(&json!({ "variables": { "id": { "value": 1 } } }))).expect(200);
    let told = events.next().unwrap();
    assert!(told.contains("engine") && !told.contains("clock"), "{told}");
}
