//! Secrets in a real keyring: GNOME's, on a message bus and in a home folder of the test's own.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use laneway_test_support::{Server, eventually};
use serde_json::json;
use tempfile::TempDir;

use crate::recorder::{FORMIO_PASSWORD, Recorder};
use crate::settings::{assert_verdict, save, setting, try_out};
use crate::{PROGRAM, Running, assert_nowhere, log_to_folder};

const PASSWORD: &str = "FORMIO_ROOT_PASSWORD";

/// It names no services, so the bus starts nothing by itself.
const BUS: &str = r#"<busconfig><type>session</type><listen>ADDRESS</listen><policy context="default">
    <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"#;

struct Keyring {
    address: String,
    _daemons: [Running; 2],
    _home: TempDir,
}

impl Keyring {
    fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let (address, config) = (format!("unix:path={}/bus", home.path().display()), home.path().join("bus.xml"));
        std::fs::write(&config, BUS.replace("ADDRESS", &address)).unwrap();
        let mut bus = Command::new("dbus-daemon");
        let mut bus = Running::of(bus.args(["--print-address", "--config-file"]).arg(config).stdout(Stdio::piped()));
        BufReader::new(bus.0.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();

        let mut keyring = Command::new("gnome-keyring-daemon");
        keyring.args(["--foreground", "--unlock", "--components=secrets"]).stdin(Stdio::piped()).stdout(Stdio::null());
        keyring.env_clear().env("HOME", home.path()).env("XDG_RUNTIME_DIR", home.path());
        let mut keyring = Running::of(keyring.env("DBUS_SESSION_BUS_ADDRESS", &address));
        keyring.0.stdin.take().unwrap().write_all(b"keyring-password").unwrap();
        Self { address, _daemons: [keyring, bus], _home: home }
    }
}

#[test]
fn a_secret_is_kept_in_the_keyring_for_one_address() {
    let (keyring, formio, elsewhere) = (Keyring::start(), Recorder::start(), Recorder::start());
    let mut server = Server::start_with(PROGRAM, |command, folder| {
        log_to_folder(command, folder).env("DBUS_SESSION_BUS_ADDRESS", &keyring.address);
    });
    let values = json!({
        "FORMIO_URL": formio.url, "FORMSFLOW_WEB_URL": "https://pay.example.invalid",
        "FORMIO_ROOT_EMAIL": "a@example.invalid", PASSWORD: FORMIO_PASSWORD,
    });
    let saved = eventually("the keyring", || Some(save(&server, values.clone())).filter(|reply| reply.status != 409));
    assert!(!saved.expect(200).to_string().contains(FORMIO_PASSWORD));
    server.restart();
    assert_verdict(try_out(&server, "formio", json!({})), true, "logged in");
    assert_nowhere(server.folder(), FORMIO_PASSWORD);

    let moved = json!({ "FORMIO_URL": elsewhere.url });
    try_out(&server, "formio", moved.clone()).refused(422, "Type this again");
    save(&server, moved).refused(422, "Type this again");
    let file = server.folder().join("settings.toml");
    let original = std::fs::read_to_string(&file).unwrap();
    let problem_with = |server: &mut Server, text: &str| {
        std::fs::write(&file, text).unwrap();
        server.restart();
        setting(server, PASSWORD)["problem"].to_string()
    };
    assert!(problem_with(&mut server, &original.replace(&formio.url, &elsewhere.url)).contains("no secret for this"));
    assert_verdict(try_out(&server, "formio", json!({})), false, "password is not set");
    assert!(elsewhere.calls().is_empty(), "{:?}", elsewhere.calls());

    assert_eq!(problem_with(&mut server, &original), "null");
    save(&server, json!({ PASSWORD: "" })).expect(200);
    assert!(problem_with(&mut server, &original).contains("no secret for this"), "a removed secret leaves the keyring");

    drop(keyring);
    assert!(problem_with(&mut server, &original).contains("no keyring"));
}

#[test]
fn a_destinations_secret_outlives_a_restart_and_never_follows_a_new_address() {
    let (keyring, bank, elsewhere) = (Keyring::start(), Recorder::start(), Recorder::start());
    let mut server = Server::start_with(PROGRAM, |command, folder| {
        log_to_folder(command, folder).env("DBUS_SESSION_BUS_ADDRESS", &keyring.address);
    });
    let import = |server: &Server, url: &str| {
        let destinations = json!({"bank": {"url": url, "credential": {"type": "bearer", "secret": "BANK"}}});
        let steps = json!([{"code": "ask", "subtype": "QUERY", "destination": "bank"}]);
        server.post("/integrations", json!({"code": "job", "destinations": destinations, "steps": steps})).expect(201);
    };
    import(&server, &bank.url);
    let secret = "the-banks-secret-for-tests";
    let keep = || server.put("/integrations/job/destinations/bank/secret", json!({"secret": secret}));
    eventually("the keyring", || Some(keep()).filter(|reply| reply.status != 409)).expect(200);
    server.restart();
    server.post("/exchanges/integration/job", json!({})).expect(201);
    assert!(eventually("the call", || bank.calls().pop()).bearer.ends_with(secret));
    assert_nowhere(server.folder(), secret);

    import(&server, &elsewhere.url);
    let id = server.post("/exchanges/integration/job", json!({})).expect(201)["id"].take();
    let path = format!("/exchanges/{}", id.as_str().unwrap());
    let failure = eventually("the failure", || server.get(&path).expect(200)["failure"].as_str().map(str::to_owned));
    assert!(failure.contains("BANK is not set") && elsewhere.calls().is_empty(), "{failure}");
}
