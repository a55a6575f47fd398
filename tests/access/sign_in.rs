//! Staff sign-in, and the life of a session.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc;

use laneway_server::{Host, Options};
use laneway_test_support::{Client, Reply, Server, eventually};
use serde_json::json;

use crate::browser::{Tab, follow, http, query_of};
use crate::{Issuer, PROGRAM, assert_nowhere, log_to_folder, with_realm};

const ADA: &str = "ada.quill@idir";

fn at_keyboard(issuer: &Issuer, groups: &[&str]) {
    issuer.state().at_keyboard = Some(Issuer::staff(ADA, groups));
}

fn sign_in(issuer: &Issuer, server: &Server) -> Client {
    at_keyboard(issuer, &["Intake Team"]);
    let tab = Tab::begin(server);
    tab.signed_in(&follow(&tab.url))
}

fn open_events(client: &Client) -> reqwest::blocking::Response {
    let mut stream = client.request("GET", "/api/events").send().unwrap().error_for_status().unwrap();
    stream.read_exact(&mut [0; 5]).unwrap();
    stream
}

fn wait_for_end(events: reqwest::blocking::Response) {
    let pings = BufReader::new(events).lines().filter(|line| line.as_ref().unwrap().starts_with(':'));
    assert!(pings.take(3).count() < 3, "the stream goes on");
}

fn grants(issuer: &Issuer) -> usize {
    issuer.state().issued.len() / 2
}

#[test]
fn staff_sign_in_and_out_and_their_tokens_stay_in_memory() {
    let issuer = Issuer::start();
    let server = Server::start_with(PROGRAM, |command, folder| issuer.configure(log_to_folder(command, folder)));
    at_keyboard(&issuer, &["Intake Team"]);
    let tab = Tab::begin(&server);
    let asked = query_of(&tab.url);
    assert_eq!(asked["redirect_uri"], format!("{}/auth/callback", server.url));
    assert_eq!(asked["code_challenge_method"], "S256");

    let finished = tab.finish(&follow(&tab.url)).expect(200);
    let ticket = finished["ticket"].as_str().unwrap();
    let ada = server.with_token(ticket);
    let session = ada.get("/api/session").expect(200);
    assert_eq!([&session["me"]["id"], &session["me"]["role"]], [ADA, "intake"]);
    let form = json!({
        "requestType": "general", "category": "Media", "description": "Ferries", "applicant": { "lastName": "Sample" },
    });
    ada.post("/api/requests", form).expect(201);
    ada.get("/engine-rest/version").refused(403, "may not call the engine");
    ada.get("/api/settings").refused(403, "whoever runs Laneway");

    let events = open_events(&ada);
    assert_eq!(ada.delete("/auth/session").expect(200), json!({ "warning": null }));
    wait_for_end(events);
    ada.get("/api/session").refused(401, "session has ended");
    assert!(issuer.state().sessions.is_empty());

    let issued = issuer.state().issued.clone();
    assert!(issued.iter().all(|token| !format!("{finished}{session}").contains(token)));
    issued.iter().map(String::as_str).chain([ticket]).for_each(|token| assert_nowhere(server.folder(), token));
}

#[test]
fn a_link_that_someone_else_began_gives_nobody_a_session() {
    let (issuer, server) = with_realm();
    at_keyboard(&issuer, &["Supervisors"]);
    let (theirs, mine) = (Tab::begin(&server), Tab::begin(&server));
    let callback = follow(&theirs.url);
    mine.finish(&callback).refused(401, "not begun in this tab");
    theirs.finish_with(&format!("state={}", query_of(&theirs.url)["state"])).refused(401, "did not sign you in");
    assert_eq!(grants(&issuer), 0);

    // Nor is their code any use under my own state, since it was made for another verifier.
    let mixed = format!("state={}&code={}", query_of(&mine.url)["state"], query_of(&callback)["code"]);
    mine.finish_with(&mixed).refused(401, "invalid_grant");
}

#[test]
fn a_sign_in_is_finished_once_and_few_are_kept_waiting() {
    let (issuer, server) = with_realm();
    at_keyboard(&issuer, &["Supervisors"]);
    let (tab, oldest) = (Tab::begin(&server), Tab::begin(&server));
    let callback = follow(&tab.url);
    tab.finish(&callback).expect(200);
    tab.finish(&callback).refused(401, "is over");

    let newest = (0..1024).map(|_| Tab::begin(&server)).reduce(|_, later| later).unwrap();
    oldest.finish(&follow(&oldest.url)).refused(401, "is over");
    newest.finish(&follow(&newest.url)).expect(200);
}

#[test]
fn keycloak_is_asked_to_come_back_only_to_this_host() {
    let (_issuer, server) = with_realm();
    let begin = |origin: &str| Reply::of(server.request("POST", "/auth/sign-in").query(&[("origin", origin)]));
    begin(&server.url.replace("127.0.0.1", "localhost")).expect(200);
    for other in ["http://127.0.0.1:1", "https://foi.example.invalid", &format!("{}/elsewhere", server.url)] {
        begin(other).refused(422, "LANEWAY_PUBLIC_URL");
    }
    server
        .put("/api/settings", json!({ "values": { "LANEWAY_PUBLIC_URL": "https://FOI.example.invalid/" } }))
        .expect(200);
    let begun = begin("https://foi.example.invalid").expect(200);
    assert_eq!(query_of(begun["url"].as_str().unwrap())["redirect_uri"], "https://foi.example.invalid/auth/callback");
}

#[test]
fn a_refused_sign_in_says_why() {
    let (issuer, server) = with_realm();
    let attempt = || {
        let tab = Tab::begin(&server);
        tab.finish(&follow(&tab.url))
    };
    attempt().refused(401, "access_denied");
    at_keyboard(&issuer, &["Cafeteria"]);
    attempt().refused(403, "in no team");
    assert!(issuer.state().sessions.is_empty(), "another account can be tried");

    Server::start(PROGRAM).post("/auth/sign-in?origin=none", json!({})).refused(409, "not set up");
}

#[test]
fn an_open_console_is_renewed_until_keycloak_ends_the_session() {
    let (issuer, server) = with_realm();
    issuer.state().seconds = 4;
    let ada = sign_in(&issuer, &server);
    let events = open_events(&ada);
    for person in issuer.state().sessions.values_mut() {
        *person = Issuer::staff(ADA, &["Supervisors"]);
    }
    eventually("a renewal that no request caused", || (grants(&issuer) > 1).then_some(()));
    eventually("the new team", || (ada.get("/api/session").expect(200)["me"]["role"] == "supervisor").then_some(()));

    issuer.state().sessions.clear();
    wait_for_end(events);
    ada.get("/api/session").refused(401, "session has ended");
}

#[test]
fn a_session_outlasts_an_outage_of_keycloak() {
    let (issuer, server) = with_realm();
    issuer.state().seconds = 1;
    let ada = sign_in(&issuer, &server);
    issuer.state().is_down = true;
    let reply_other_than = |status| Some(ada.get("/api/session")).filter(|reply| reply.status != status);
    eventually("the token's end", || reply_other_than(200)).refused(503, "Keycloak answered 503");
    issuer.state().seconds = 300;
    issuer.state().is_down = false;
    eventually("a renewal", || reply_other_than(503)).expect(200);

    issuer.state().is_down = true;
    assert!(ada.delete("/auth/session").expect(200)["warning"].as_str().unwrap().contains("still be signed in"));
    ada.get("/api/session").expect(401);
}

#[test]
fn one_person_has_only_so_many_sessions() {
    let (issuer, server) = with_realm();
    let sessions: Vec<_> = (0..17).map(|_| sign_in(&issuer, &server)).collect();
    sessions[0].get("/api/session").expect(401);
    sessions[1].get("/api/session").expect(200);
}

#[test]
fn sessions_end_with_their_realm_and_not_with_other_settings() {
    let (issuer, server) = (Issuer::start(), Server::start(PROGRAM));
    let save = |values| server.put("/api/settings", json!({ "values": values })).expect(200);
    save(json!({ "KEYCLOAK_URL": issuer.url, "KEYCLOAK_URL_REALM": "foi" }));
    let ada = sign_in(&issuer, &server);
    let events = open_events(&ada);
    save(json!({ "LANEWAY_OFFICE_NAME": "Sample Office" }));
    ada.get("/api/session").expect(200);
    save(json!({ "KEYCLOAK_URL_REALM": "other" }));
    wait_for_end(events);
    ada.get("/api/session").refused(401, "session has ended");
}

#[test]
fn the_desktop_signs_in_through_the_systems_browser() {
    let (issuer, folder) = (Issuer::start(), tempfile::tempdir().unwrap());
    at_keyboard(&issuer, &["Intake Team"]);
    let settings = format!("KEYCLOAK_URL = '{}'\nKEYCLOAK_URL_REALM = 'foi'", issuer.url);
    std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
    let options =
        Options { data_dir: Some(folder.path().into()), listen: "127.0.0.1:0".parse().ok(), ..Options::default() };
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let host = runtime.block_on(Host::start(options)).unwrap();
    let begin = || {
        let (sign_in, (browser, opened)) = (host.desktop_sign_in(), mpsc::channel());
        let open = move |url: &str| browser.send(url.to_owned()).map_err(std::io::Error::other);
        (runtime.spawn(async move { sign_in.run(open).await }), opened.recv().unwrap())
    };

    let ((replaced, _), (window, url)) = (begin(), begin());
    assert!(runtime.block_on(replaced).unwrap().unwrap_err().contains("broken off"));
    let page = http().get(follow(&url)).send().unwrap().text().unwrap();
    let ticket = runtime.block_on(window).unwrap().unwrap();
    assert!(page.contains("You are signed in") && !page.contains(&ticket));
    assert_eq!(Client::new(&host.url(), &ticket).get("/api/session").expect(200)["me"]["id"], ADA);
    runtime.block_on(host.stop());
}
