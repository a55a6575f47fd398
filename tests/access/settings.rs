//! Where settings come from, what they may hold, and the test buttons.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;

use laneway_test_support::{Client, Reply, Server};
use serde_json::{Value, json};

use crate::recorder::{FORMIO_PASSWORD, Recorder};
use crate::{Issuer, PROGRAM, assert_nowhere, log_to_folder};

pub fn save(client: &Client, values: Value) -> Reply {
    client.put("/api/settings", json!({ "values": values }))
}

pub fn try_out(client: &Client, service: &str, values: Value) -> Reply {
    client.post(&format!("/api/settings/test/{service}"), json!({ "values": values }))
}

#[track_caller]
pub fn assert_verdict(reply: Reply, works: bool, words: &str) {
    assert_eq!(reply.refused(200, words)["works"], works);
}

fn all_settings(client: &Client) -> Vec<Value> {
    let page = client.get("/api/settings").expect(200);
    page["sections"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|section| section["settings"].as_array().unwrap().clone())
        .collect()
}

pub fn setting(client: &Client, name: &str) -> Value {
    all_settings(client).into_iter().find(|setting| setting["name"] == name).unwrap()
}

#[test]
fn every_setting_is_on_the_screen_and_in_the_manual() {
    let (shown, manual) = (all_settings(&Server::start(PROGRAM)), include_str!("../../docs/settings.md"));
    for name in laneway_foi::Key::ALL.iter().map(|key| key.name()) {
        assert!(shown.iter().any(|setting| setting["name"] == name) && manual.contains(name), "{name}");
    }
}

#[test]
fn saved_settings_apply_at_once_and_after_a_restart() {
    let (issuer, rma, mut server) = (Issuer::start(), Recorder::start(), Server::start(PROGRAM));
    server.with_token(&issuer.service_token()).get("/engine-rest/version").expect(401);
    let values = json!({
        "KEYCLOAK_URL": format!(" {}/auth/\n", issuer.url.to_uppercase()),
        "KEYCLOAK_URL_REALM": "foi",
        "KEYCLOAK_CLIENTID": "forms-flow-bpm",
        "FOI_REQ_MANAGEMENT_API_URL": rma.url,
        "LANEWAY_PAYMENT_INSTRUCTIONS": "Pay \"Québec\" \\ '''\r\n[by] cheque",
    });
    save(&server.local_user(), values).expect(200);
    for _ in 0..2 {
        server.with_token(&issuer.service_token()).get("/engine-rest/version").expect(200);
        assert_eq!(server.get("/api/session").expect(200)["connected"], true);
        assert_eq!(setting(&server, "KEYCLOAK_URL")["value"], issuer.url);
        assert_eq!(setting(&server, "LANEWAY_PAYMENT_INSTRUCTIONS")["value"], "Pay \"Québec\" \\ '''\n[by] cheque");
        server.restart();
    }
    save(&server, json!({ "FOI_REQ_MANAGEMENT_API_URL": " " })).expect(200);
    assert_eq!(server.get("/api/session").expect(200)["connected"], false);
}

#[test]
fn the_environment_wins_over_the_file() {
    let server = Server::start_with(PROGRAM, |command, folder| {
        let file = "\u{feff}LANEWAY_OFFICE_NAME = 'Filed'\r\nLANEWAY_SMTP_USER = 'filed'\r\nisIMAPEnabled = true\r\n";
        std::fs::write(folder.join("settings.toml"), file).unwrap();
        command.env("LANEWAY_OFFICE_NAME", "Deployed").env("LANEWAY_SMTP_USER", "");
    });
    let shown = |name| ["value", "source"].map(|part| setting(&server, name)[part].clone());
    assert_eq!(shown("LANEWAY_OFFICE_NAME"), ["Deployed", "environment"]);
    assert_eq!(shown("LANEWAY_SMTP_USER"), ["filed", "saved"]);
    assert_eq!(shown("isIMAPEnabled"), ["true", "saved"]);
    save(&server, json!({ "LANEWAY_OFFICE_NAME": "Typed" })).refused(422, "the environment sets");
}

#[test]
fn a_bad_value_is_refused_at_its_field_and_nothing_is_saved() {
    let server = Server::start(PROGRAM);
    for (name, value, cause) in [
        ("FORMSFLOW_WEB_URL", json!("pay.example.invalid"), "starts with https://"),
        ("FORMSFLOW_WEB_URL", json!("https://me:hunter2@pay.example.invalid"), "password out of the address"),
        ("FORMSFLOW_WEB_URL", json!("https://pay.example.invalid/?key=hunter2"), "before its ?"),
        ("LANEWAY_PAYMENT_LINK", json!("javascript://example.invalid/%0Aalert(1)"), "starts with https://"),
        ("LANEWAY_PUBLIC_URL", json!("https://example.invalid/console"), "without a path"),
        ("LANEWAY_SMTP_URL", json!("smtp://me:hunter2@mail.example.invalid"), "password out of the address"),
        ("LANEWAY_SMTP_URL", json!("smtp://mail.example.invalid?tls=no"), "tls=required"),
        ("LANEWAY_MAIL_FROM", json!("the office"), "email address"),
        ("LANEWAY_SMTP_USER", json!("two\nlines"), "line break"),
        ("LANEWAY_SMTP_USER", json!("é".repeat(501)), "500 characters"),
        ("LANEWAY_SMTP_PASSWORD", json!(["hunter2"]), "as text"),
        ("KEYCLOAK_URL_REALM", json!("../master"), "name alone"),
        ("isIMAPEnabled", json!("maybe"), "true or false"),
    ] {
        let refusal = save(&server, json!({ "LANEWAY_OFFICE_NAME": "Kept?", name: value })).refused(422, cause);
        assert_eq!(refusal["field"], name);
        assert!(!refusal.to_string().contains("hunter2"));
    }
    let incomplete = save(&server, json!({ "FORMIO_URL": "https://forms.example.invalid" })).refused(422, "along with");
    assert_eq!(incomplete["field"], "FORMIO_ROOT_EMAIL,FORMSFLOW_WEB_URL");
    assert_eq!(save(&server, json!({ "FORMIO_ROOT_PASSWORD": "x" })).expect(422)["field"], "FORMIO_URL");
    save(&server, json!({ "PATH": "/" })).refused(422, "no setting named PATH");
    assert!(all_settings(&server).iter().all(|setting| setting["source"] == "unset"));
    assert!(!server.folder().join("settings.toml").exists());
}

#[test]
fn a_bad_file_or_environment_stops_the_start_without_showing_the_value() {
    for (file, address, cause) in [
        ("KEYCLOAK_CLIENTSECRET = 'hunter2'", "", "is a secret"),
        ("\nKEYCLOAK_CLIENTSECRET = hunter2", "", "Line 2"),
        ("KEYCLOAK_URl = 'hunter2'", "", "no setting named KEYCLOAK_URl"),
        ("KEYCLOAK_URL = 'hunter2'", "", "KEYCLOAK_URL: Give a whole address"),
        ("", "https://me:hunter2@forms.example.invalid", "FORMIO_URL in the environment"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("settings.toml"), file).unwrap();
        let mut command = Command::new(PROGRAM);
        command.args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(folder.path()).env("FORMIO_URL", address);
        let output = command.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && said.contains(cause) && !said.contains("hunter2"), "{said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_keyring_a_secret_is_refused_and_the_environment_is_named() {
    let server = Server::start_with(PROGRAM, |command, folder| {
        log_to_folder(command, folder)
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", folder.display()));
    });
    let values = json!({
        "LANEWAY_SMTP_URL": "smtps://mail.example.invalid",
        "LANEWAY_MAIL_FROM": "foi@example.invalid",
        "LANEWAY_SMTP_PASSWORD": "mail-password-for-tests",
    });
    let refusal = save(&server, values).refused(409, "no keyring that Laneway can use. Set LANEWAY_SMTP_PASSWORD");
    assert_eq!(refusal["field"], "LANEWAY_SMTP_PASSWORD");
    assert_eq!(setting(&server, "LANEWAY_SMTP_URL")["source"], "unset");
    assert_nowhere(server.folder(), "mail-password-for-tests");
}

#[test]
fn the_environments_secret_goes_to_a_new_address_only_when_typed_again() {
    let formio = Recorder::start();
    let server = Server::start_with(PROGRAM, |command, folder| {
        log_to_folder(command, folder).env("FORMIO_ROOT_PASSWORD", FORMIO_PASSWORD);
    });
    let mut values =
        json!({ "FORMIO_URL": formio.url, "FORMSFLOW_WEB_URL": formio.url, "FORMIO_ROOT_EMAIL": "a@example.invalid" });
    assert_eq!(
        try_out(&server, "formio", values.clone()).refused(422, "Type this again")["field"],
        "FORMIO_ROOT_PASSWORD"
    );
    save(&server, values.clone()).refused(422, "Type this again");
    values["FORMIO_ROOT_PASSWORD"] = "a guess".into();
    save(&server, values.clone()).refused(422, "differs");
    assert!(formio.calls().is_empty());

    values["FORMIO_ROOT_PASSWORD"] = FORMIO_PASSWORD.into();
    assert!(!save(&server, values).expect(200).to_string().contains(FORMIO_PASSWORD));
    assert_verdict(try_out(&server, "formio", json!({})), true, "logged in");
    assert_nowhere(server.folder(), FORMIO_PASSWORD);
}

#[test]
fn the_test_buttons_try_what_is_typed_and_save_nothing() {
    let (issuer, peer, server) = (Issuer::start(), Recorder::start(), Server::start(PROGRAM));
    let typed = json!({
        "KEYCLOAK_URL": issuer.url, "KEYCLOAK_URL_REALM": "foi", "KEYCLOAK_CLIENTID": "bpm", "KEYCLOAK_CLIENTSECRET": "s",
        "FOI_REQ_MANAGEMENT_API_URL": peer.url,
        "FORMIO_URL": peer.url, "FORMIO_ROOT_EMAIL": "a@example.invalid", "FORMIO_ROOT_PASSWORD": FORMIO_PASSWORD,
        "LANEWAY_SMTP_URL": mail_server(), "LANEWAY_MAIL_FROM": "FOI Office <foi@example.invalid>",
    });
    for (service, words) in
        [("keycloak", "staff can sign in"), ("rma", "accepted"), ("formio", "logged"), ("smtp", "No mail")]
    {
        assert_verdict(try_out(&server, service, json!({})), false, "is not set");
        assert_verdict(try_out(&server, service, typed.clone()), true, words);
    }
    assert!(issuer.state().issued.contains(&peer.calls()[0].bearer));

    for (service, name, value, words) in [
        ("keycloak", "KEYCLOAK_URL_REALM", "other", "answered 404"),
        ("keycloak", "KEYCLOAK_URL", &issuer.url.replace("127.0.0.1", "localhost"), "Use that address"),
        ("keycloak", "LANEWAY_KEYCLOAK_CLIENTID", "unknown", "needs a public client unknown"),
        ("rma", "FOI_REQ_MANAGEMENT_API_URL", &format!("{}/api", peer.url), "Check the address"),
        ("formio", "FORMIO_ROOT_PASSWORD", "wrong", "did not accept"),
    ] {
        let mut mistyped = typed.clone();
        mistyped[name] = value.into();
        assert_verdict(try_out(&server, service, mistyped), false, words);
    }
    assert!(all_settings(&server).iter().all(|setting| setting["source"] == "unset"));
}

/// Greets one client, and agrees to all that it says.
fn mail_server() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("smtp://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept()?;
        stream.write_all(b"220 ready\r\n")?;
        BufReader::new(stream.try_clone()?)
            .lines()
            .try_for_each(|line| line.and_then(|_| stream.write_all(b"250 ok\r\n")))
    });
    url
}

#[test]
fn only_the_administrator_has_settings() {
    let (issuer, server) = crate::with_realm();
    let supervisor = server.with_token(&issuer.staff_token("ada.quill@idir", &["Supervisors"]));
    supervisor.get("/api/settings").expect(403);
    save(&supervisor, json!({ "LANEWAY_OFFICE_NAME": "Mine" })).expect(403);
    try_out(&supervisor, "keycloak", json!({})).expect(403);
    assert!(!server.get("/api/settings").expect(200).to_string().contains(Issuer::CLIENT_SECRET));
}

#[test]
fn the_demo_has_an_office_and_no_connections() {
    let peer = Recorder::start();
    let demo = Server::start_with(PROGRAM, |command, folder| {
        std::fs::write(folder.join("settings.toml"), format!("FOI_REQ_MANAGEMENT_API_URL = '{}'", peer.url)).unwrap();
        command.arg("--demo").env("FORMIO_URL", &peer.url);
    });
    let names: Vec<_> = all_settings(&demo).iter().map(|setting| setting["name"].clone()).collect();
    assert_eq!(names, ["LANEWAY_OFFICE_NAME", "LANEWAY_PAYMENT_INSTRUCTIONS"]);
    save(&demo, json!({ "LANEWAY_OFFICE_NAME": "Sample Office" })).expect(200);
    assert_eq!(setting(&demo, "LANEWAY_OFFICE_NAME")["value"], "Sample Office");
    save(&demo, json!({ "FORMIO_URL": peer.url })).refused(403, "The demo has no setting");
    try_out(&demo, "rma", json!({})).refused(403, "connects to nothing");
    demo.acting_as("isample@idir").get("/api/settings").expect(403);
    assert_eq!(demo.get("/api/session").expect(200)["connected"], false);
    assert!(peer.calls().is_empty());
}
