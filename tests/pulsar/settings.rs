//! What needs no broker: its settings, and life without it.

use std::net::TcpListener;
use std::process::Command;

use laneway_test_support::Server;

use crate::office::*;
use crate::watching::*;

/// A broker that takes connections and never answers.
fn silent_broker() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("pulsar://{}", listener.local_addr().unwrap());
    (listener, url)
}

#[test]
fn a_malformed_setting_stops_the_start_and_shows_no_secret() {
    let ((_listener, url), folder) = (silent_broker(), tempfile::tempdir().unwrap());
    let (address, not_pem) = (url.trim_start_matches("pulsar://"), folder.path().join("not.pem"));
    std::fs::write(&not_pem, "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n").unwrap();
    for (name, value, cause) in [
        ("URL", address, "must be one address"),
        ("URL", &format!("http://{address}"), "must be one address"),
        ("URL", &format!("pulsar://ada:hush@{address}"), "must be one address"),
        ("URL", &format!("{url},{address}"), "must be one address"),
        ("TOPIC", "tenant/triggers", "not a topic"),
        ("TOPIC", "non-persistent://public/default/triggers", "not a topic"),
        ("SUBSCRIPTION", "two words", "letters, digits"),
        ("TOKEN", "Bearer hush", "the token alone"),
        ("CA_FILE", folder.path().join("absent.pem").to_str().unwrap(), "cannot be read"),
        ("CA_FILE", not_pem.to_str().unwrap(), "not a PEM file"),
    ] {
        let (name, mut command) = (format!("LANEWAY_PULSAR_{name}"), Command::new(PROGRAM));
        command.args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(folder.path().join("data"));
        let output = command.env("LANEWAY_PULSAR_URL", &url).env(&name, value).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{value}");
        assert!(message.contains(&name) && message.contains(cause) && !message.contains("hush"), "{value}: {message}");
    }
}

#[test]
fn the_demo_uses_no_broker() {
    let (_listener, url) = silent_broker();
    let demo = start(|command| _ = command.arg("--demo").env("LANEWAY_PULSAR_URL", url));
    assert!(attention(&demo)["broker"].is_null());
}

#[test]
fn triggers_wait_for_a_hung_broker_and_a_start_without_one_delivers_them() {
    let (_listener, url) = silent_broker();
    let mut server = start(|command| _ = command.env("LANEWAY_PULSAR_URL", format!(" {url}/\r\n")));
    publish_example(&server);
    // Their triggers are more than the outbox gives at once.
    let journeys = [(); 4].map(|()| large_citizen(&server, 400_000));
    journeys.iter().for_each(|journey| _ = journey.child().send("APPROVE"));
    assert_eq!(wait_for_problem(&server, "did not answer")["waiting"], 8);
    assert_eq!(server.get("/api/attention").expect(200)["journeys"], 1);
    assert_eq!(journeys[0].state(), "BIRTH_CERTIFICATE_PROCESSING");

    server.kill();
    let alone = Server::start_with(PROGRAM, |_, folder| {
        for file in std::fs::read_dir(server.folder()).unwrap().flatten().filter(|entry| entry.path().is_file()) {
            std::fs::copy(file.path(), folder.join(file.file_name())).unwrap();
        }
    });
    for journey in &journeys {
        assert_eq!(journey.through(&alone).state(), "PASSPORT_PROCESSING");
    }
}
