//! Tokens in both directions, sign-in and key rotation, with the real Keycloak.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use jsonwebtoken::jwk::JwkSet;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use laneway_test_support::{Client, Reply, Server, eventually, free_ports};
use reqwest::blocking::Response;
use serde_json::{Value, json};

use crate::browser::{Tab, http, location};
use crate::recorder::Recorder;
use crate::settings::{assert_verdict, try_out};
use crate::{PROGRAM, Running, assert_nowhere, log_to_folder};

const VERSION: &str = "/engine-rest/version";

struct Keycloak {
    url: String,
    _process: Running,
}

impl Keycloak {
    fn start() -> Self {
        let port = free_ports(1).to_string();
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/peers/keycloak/run");
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut process =
            Running::of(Command::new(script).arg(&port).stdin(Stdio::null()).stdout(log.reopen().unwrap()));
        let url = format!("http://127.0.0.1:{port}");
        // The first start downloads it.
        let (client, limit) = (http(), Instant::now() + Duration::from_secs(600));
        while !client.get(format!("{url}/auth/realms/foi")).send().is_ok_and(|reply| reply.status().is_success()) {
            let is_starting = process.0.try_wait().unwrap().is_none() && Instant::now() < limit;
            assert!(is_starting, "Keycloak did not start:\n{}", std::fs::read_to_string(&log).unwrap());
            std::thread::sleep(Duration::from_millis(250));
        }
        Self { url, _process: process }
    }

    fn grant(&self, realm: &str, form: &[(&str, &str)]) -> Value {
        let url = format!("{}/auth/realms/{realm}/protocol/openid-connect/token", self.url);
        Reply::of(http().post(url).form(form)).expect(200)
    }

    fn service_token(&self) -> String {
        let form = [("grant_type", "client_credentials"), ("client_id", "foi-api"), ("client_secret", "test-secret")];
        text(&self.grant("foi", &form)["access_token"])
    }

    fn password_grant(&self, realm: &str, client: &str, user: &str) -> Value {
        let person = [("username", user), ("password", "test-password"), ("scope", "openid")];
        self.grant(realm, &[&person[..], &[("grant_type", "password"), ("client_id", client)]].concat())
    }

    /// Its tokens last a minute.
    fn admin(&self) -> Client {
        let token = text(&self.password_grant("master", "admin-cli", "admin")["access_token"]);
        Client::new(&format!("{}/auth/admin/realms/foi", self.url), &token)
    }

    fn sessions_of(&self, user: &str) -> usize {
        let admin = self.admin();
        let id = text(&admin.get(&format!("/users?username={user}")).expect(200)[0]["id"]);
        admin.get(&format!("/users/{id}/sessions")).expect(200).as_array().unwrap().len()
    }

    fn add_signing_key(&self, priority: &str) {
        let provider = json!({
            "name": format!("rotated-{priority}"),
            "providerId": "rsa-generated",
            "providerType": "org.keycloak.keys.KeyProvider",
            "config": { "priority": [priority] },
        });
        self.admin().post("/components", provider).expect(201);
    }

    fn withdraw_key_of(&self, token: &str) {
        let (admin, id) = (self.admin(), jsonwebtoken::decode_header(token).unwrap().kid.unwrap());
        let keys = admin.get("/keys").expect(200);
        let key = keys["keys"].as_array().unwrap().iter().find(|key| key["kid"] == id).unwrap();
        admin.delete(&format!("/components/{}", text(&key["providerId"]))).expect(204);
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

/// Fills in Keycloak's own login form.
fn log_in(url: &str, user: &str) -> Response {
    let page = http().get(url).send().unwrap();
    let cookies = page.headers().get_all("set-cookie").iter();
    let cookies: Vec<_> =
        cookies.map(|cookie| cookie.to_str().unwrap().split(';').next().unwrap().to_owned()).collect();
    let html = page.text().unwrap();
    let action = html.split_once("action=\"").unwrap().1.split('"').next().unwrap().replace("&amp;", "&");
    let form = [("username", user), ("password", "test-password")];
    http().post(action).header("cookie", cookies.join("; ")).form(&form).send().unwrap()
}

fn sign_in(server: &Server, user: &str) -> Client {
    let tab = Tab::begin(server);
    tab.signed_in(&location(&log_in(&tab.url, user)))
}

#[test]
fn tokens_go_both_ways_with_the_real_keycloak() {
    let (keycloak, rma) = (Keycloak::start(), Recorder::start());
    let server = Server::start_with(PROGRAM, |command, folder| {
        log_to_folder(command, folder).env("FOI_REQ_MANAGEMENT_API_URL", &rma.url);
        command.env("KEYCLOAK_URL", &keycloak.url).env("KEYCLOAK_URL_REALM", "foi");
        command.env("KEYCLOAK_CLIENTID", "forms-flow-bpm").env("KEYCLOAK_CLIENTSECRET", "test-secret");
    });
    assert_verdict(try_out(&server, "keycloak", json!({})), true, "staff can sign in");
    assert_verdict(
        try_out(&server, "keycloak", json!({ "LANEWAY_KEYCLOAK_CLIENTID": "none" })),
        false,
        "public client",
    );

    let sent = rma_starts_a_request_and_is_called_back(&keycloak, &server, &rma);
    staff_tokens_have_their_limits(&keycloak, &server);
    staff_sign_in_and_out(&keycloak, &server);
    keys_are_rotated(&keycloak, &server);
    ["test-secret", &sent].iter().for_each(|secret| assert_nowhere(server.folder(), secret));
}

/// Gives the token that Laneway sent.
fn rma_starts_a_request_and_is_called_back(keycloak: &Keycloak, server: &Server, rma: &Recorder) -> String {
    let as_rma = server.with_token(&keycloak.service_token());
    let start = json!({ "variables": { "id": { "type": "Integer", "value": "42" } } });
    as_rma.post("/camunda/engine-rest/process-definition/key/foi-request/start", start).expect(200);
    as_rma.get("/api/session").expect(403);

    let is_callback = |path: &str| path == "/api/foirawrequestbpm/addwfinstanceid/42";
    let sent = eventually("the callback", || rma.calls().into_iter().find(|call| is_callback(&call.path))).bearer;
    let issuer = format!("{}/auth/realms/foi", keycloak.url);
    let keys: JwkSet = http().get(format!("{issuer}/protocol/openid-connect/certs")).send().unwrap().json().unwrap();
    let key = keys.find(&jsonwebtoken::decode_header(&sent).unwrap().kid.unwrap()).unwrap();
    let mut validation = Validation::new(Algorithm::RS256);
    validation.set_issuer(&[issuer]);
    validation.set_audience(&["camunda-rest-api"]);
    let verified = jsonwebtoken::decode::<Value>(&sent, &DecodingKey::from_jwk(key).unwrap(), &validation).unwrap();
    assert_eq!(verified.claims["azp"], "forms-flow-bpm");
    sent
}

fn staff_tokens_have_their_limits(keycloak: &Keycloak, server: &Server) {
    let tokens = keycloak.password_grant("foi", "laneway", "test.hth@idir");
    let holding = |kind: &str| server.with_token(&text(&tokens[kind]));
    assert_eq!(holding("access_token").get("/api/session").expect(200)["me"]["role"], "ministry");
    holding("access_token").get(VERSION).expect(403);
    holding("id_token").get("/api/session").refused(401, "not an access token");
    holding("refresh_token").get("/api/session").expect(401);
}

fn staff_sign_in_and_out(keycloak: &Keycloak, server: &Server) {
    let intake = sign_in(server, "test.intake@idir");
    let me = intake.get("/api/session").expect(200)["me"].take();
    assert_eq!([&me["id"], &me["name"], &me["role"]], ["test.intake@idir", "Intake, Test", "intake"]);
    assert_eq!(keycloak.sessions_of("test.intake@idir"), 1);
    assert_eq!(intake.delete("/auth/session").expect(200)["warning"], Value::Null);
    assert_eq!(keycloak.sessions_of("test.intake@idir"), 0);

    // A renewal brings a change of team, and then finds that the session was ended at Keycloak.
    keycloak.admin().put("", json!({ "accessTokenLifespan": 2 })).expect(204);
    let (central, admin) = (sign_in(server, "test.central@idir"), keycloak.admin());
    let id_of = |path: &str| text(&admin.get(path).expect(200)[0]["id"]);
    let (user, group) = (id_of("/users?username=test.central"), id_of("/groups?search=Supervisors"));
    admin.put(&format!("/users/{user}/groups/{group}"), json!({})).expect(204);
    eventually("the new team", || (central.get("/api/session").body["me"]["role"] == "supervisor").then_some(()));
    admin.post(&format!("/users/{user}/logout"), json!({})).expect(204);
    eventually("the session's end", || (central.get("/api/session").status == 401).then_some(()));
    admin.put("", json!({ "accessTokenLifespan": 300 })).expect(204);
}

fn keys_are_rotated(keycloak: &Keycloak, server: &Server) {
    let old = keycloak.service_token();
    keycloak.add_signing_key("200");
    server.with_token(&keycloak.service_token()).get(VERSION).expect(200);
    server.with_token(&old).get(VERSION).expect(200);

    keycloak.withdraw_key_of(&old);
    keycloak.add_signing_key("300");
    server.with_token(&keycloak.service_token()).get(VERSION).expect(200);
    server.with_token(&old).get(VERSION).refused(401, "a key that the realm does not have");
}
