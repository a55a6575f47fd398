//! Keycloak tokens that callers bring.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp};
use laneway_test_support::{Reply, Server, eventually};
use serde_json::{Value, json};

use crate::{Issuer, PROGRAM, with_realm};

const VERSION: &str = "/engine-rest/version";
const START: &str = "/camunda/engine-rest/process-definition/key/foi-request/start";

fn with(mut claims: Value, changes: Value) -> Value {
    claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    claims
}

fn with_header(token: &str, header: &Value) -> String {
    format!("{}.{}", URL_SAFE_NO_PAD.encode(header.to_string()), token.split_once('.').unwrap().1)
}

fn key_fetches(issuer: &Issuer) -> usize {
    issuer.state().calls.iter().filter(|name| *name == "certs").count()
}

#[test]
fn a_service_may_use_the_engine_but_neither_deploy_nor_use_the_console() {
    let (issuer, server) = with_realm();
    let rma = server.with_token(&issuer.service_token());
    rma.post(START, json!({ "variables": { "id": { "type": "Integer", "value": "42" } } })).expect(200);

    let deployments = rma.get("/engine-rest/deployment").expect(200);
    rma.deploy(&[("note.txt", b"text")], &[]).refused(403, "may not change deployments");
    for base in ["/engine-rest", "/camunda/engine-rest", "/camunda/engine-rest/engine/default"] {
        rma.post(&format!("{base}/deployment/create"), json!({})).refused(403, "deployments");
        rma.delete(&format!("{base}/deployment/{}", deployments[0]["id"].as_str().unwrap()))
            .refused(403, "deployments");
    }
    assert_eq!(rma.get("/engine-rest/deployment").expect(200), deployments);
    for path in ["/api/session", "/api/settings", "/api/events", "/api/requests/engine-rest"] {
        rma.get(path).refused(403, "only /engine-rest");
    }
    assert_eq!(key_fetches(&issuer), 1);
}

#[test]
fn a_refusal_names_its_cause() {
    let (issuer, server) = with_realm();
    let now = get_current_timestamp();
    for (changes, cause) in [
        (json!({ "exp": now - 30 }), "expired"),
        (json!({ "exp": null }), "exp"),
        (json!({ "nbf": now + 600 }), "not valid yet"),
        (json!({ "iss": format!("{}/auth/realms/other", issuer.url) }), "issuer"),
        (json!({ "iss": null }), "iss"),
        (json!({ "aud": "account" }), "audience"),
        (json!({ "aud": null }), "audience"),
        (json!({ "typ": "ID" }), "not an access token"),
    ] {
        let token = issuer.sign(&with(Issuer::service(), changes));
        let body = server.with_token(&token).get(VERSION).refused(401, cause);
        assert_eq!(body["type"], "AuthenticationException");
    }

    let good = issuer.service_token();
    let key_id = jsonwebtoken::decode_header(&good).unwrap().kid;
    let mut shared = Header::new(Algorithm::HS256);
    shared.kid.clone_from(&key_id);
    let shared = jsonwebtoken::encode(&shared, &Issuer::service(), &EncodingKey::from_secret(&[7; 32]).unwrap());
    for (token, cause) in [
        (Issuer::start().service_token(), "signature"),
        (shared.unwrap(), "shared secret"),
        (with_header(&good, &json!({ "alg": "RS256", "kid": key_id })), "token"),
        (with_header(&good, &json!({ "alg": "none", "kid": key_id })), "valid token"),
        (with_header(&good, &json!({ "alg": "ES256" })), "name its key"),
    ] {
        server.with_token(&token).get(VERSION).refused(401, cause);
    }
    server.with_token(&good).get(VERSION).expect(200);
}

#[test]
fn a_remembered_token_still_expires() {
    let (issuer, server) = with_realm();
    server.with_token(&issuer.service_token()).get(VERSION).expect(200);
    let rma = server.with_token(&issuer.sign(&with(Issuer::service(), json!({ "exp": get_current_timestamp() }))));
    rma.get(VERSION).expect(200);
    eventually("the refusal", || Some(rma.get(VERSION)).filter(|reply| reply.status != 200)).refused(401, "expired");
}

#[test]
fn rmas_malformed_assignment_is_refused_and_changes_nothing() {
    let (issuer, server) = with_realm();
    let message = json!({ "messageName": "ada.quill@idir", "processInstanceId": "CTZ-2026-000042" });
    let before = server.get("/api/attention/messages").expect(200);
    for path in ["/camunda/engine-rest/message", "/camunda/engine-rest"] {
        server.with_token("foi-iao-assignment").post(path, message.clone()).refused(401, "valid token");
    }
    assert_eq!(server.get("/api/attention/messages").expect(200), before);
    assert_eq!(key_fetches(&issuer), 0);
}

#[test]
fn a_new_key_works_at_once_and_a_withdrawn_one_stops() {
    let (issuer, server) = with_realm();
    let old = server.with_token(&issuer.service_token());
    old.get(VERSION).expect(200);
    issuer.rotate();
    server.with_token(&issuer.service_token()).get(VERSION).expect(200);
    old.get(VERSION).expect(200);

    issuer.rotate();
    issuer.withdraw_older_keys();
    server.with_token(&issuer.service_token()).get(VERSION).expect(200);
    old.get(VERSION).refused(401, "a key that the realm does not have");
}

#[test]
fn unknown_keys_share_their_fetches() {
    let (issuer, server) = with_realm();
    let good = issuer.service_token();
    server.with_token(&good).get(VERSION).expect(200);
    std::thread::scope(|threads| {
        for number in 0..40 {
            let client = server.with_token(&with_header(&good, &json!({ "alg": "ES256", "kid": number.to_string() })));
            threads.spawn(move || client.get(VERSION).refused(401, "does not have"));
        }
    });
    assert!(key_fetches(&issuer) < 10, "{} fetches", key_fetches(&issuer));
}

#[test]
fn known_keys_serve_while_keycloak_is_down() {
    let (issuer, server) = with_realm();
    server.with_token(&issuer.service_token()).get(VERSION).expect(200);
    let unseen = issuer.service_token();
    issuer.rotate();
    let rotated = issuer.service_token();
    drop(issuer);
    server.with_token(&rotated).get(VERSION).refused(503, "Keycloak could not be reached");
    server.with_token(&unseen).get(VERSION).expect(200);
}

#[test]
fn staff_are_who_their_claims_say() {
    let (issuer, server) = with_realm();
    let me = |claims: &Value| server.with_token(&issuer.sign(claims)).get("/api/session").expect(200)["me"].take();
    let analyst = me(&Issuer::staff("ada.quill@idir", &["formsflow/formsflow-reviewer", "Central Team"]));
    assert_eq!([&analyst["id"], &analyst["name"]], ["ada.quill@idir", "Quill, Ada"]);
    assert_eq!(analyst["title"], "Analyst, Central Team");
    assert_eq!(me(&Issuer::staff("bo.reed@idir", &["Intake Team", "HTH Ministry Team"]))["role"], "ministry");

    let roles = json!({ "role": ["/IAORestrictedFilesManager", "Supervisors"] });
    let cleared = me(&with(Issuer::staff("cy.marsh@idir", &["Flex Team"]), roles));
    assert_eq!(cleared["groups"], json!(["Flex Team", "IAORestrictedFilesManager"]));

    let brokered =
        json!({ "identity_provider": "idir", "foi_preferred_username": "AQuill", "groups": ["Intake Team"] });
    let intake = me(&with(Issuer::staff("0f3a@idir", &[]), brokered));
    assert_eq!([&intake["id"], &intake["role"]], ["aquill@idir", "intake"]);
}

#[test]
fn staff_get_no_more_than_their_due() {
    let (issuer, server) = with_realm();
    let supervisor =
        |changes| server.with_token(&issuer.sign(&with(Issuer::staff("ada.quill@idir", &["Supervisors"]), changes)));
    let audience = json!({ "aud": "camunda-rest-api" });
    supervisor(audience.clone()).get(VERSION).refused(403, "may not call the engine");
    let posing = with(audience, json!({ "preferred_username": "service-account-laneway" }));
    supervisor(posing).get(VERSION).refused(403, "may not call the engine");
    supervisor(json!({ "azp": "another-app" })).get("/api/session").refused(401, "audience");
    supervisor(json!({ "azp": "another-app", "aud": ["laneway"] })).get("/api/session").expect(200);
    supervisor(json!({ "typ": "ID", "aud": "laneway" })).get("/api/session").refused(401, "not an access token");
    supervisor(json!({ "preferred_username": "service" })).get("/api/session").refused(403, "user name");
    supervisor(json!({})).acting_as("someone@idir").get("/api/session").refused(403, "Only the demo");
    for path in ["/api/session", "/api/events"] {
        supervisor(json!({ "groups": ["/Cafeteria"] })).get(path).refused(403, "in no team");
        supervisor(json!({ "groups": null })).get(path).refused(403, "in no team");
    }
}

#[test]
fn the_event_stream_ends_with_the_token() {
    let (issuer, server) = with_realm();
    server.with_token(&issuer.service_token()).get(VERSION).expect(200);
    let claims = with(Issuer::staff("ada.quill@idir", &["Intake Team"]), json!({ "exp": get_current_timestamp() }));
    let whole = Reply::of(server.with_token(&issuer.sign(&claims)).request("GET", "/api/events")).expect(200);
    assert!(whole.as_str().unwrap().contains("event: changed"));
}

#[test]
fn the_demo_trusts_no_realm() {
    let issuer = Issuer::start();
    let demo = Server::start_with(PROGRAM, |command, _| issuer.configure(command.arg("--demo")));
    demo.with_token(&issuer.service_token()).get(VERSION).refused(401, "valid token");
    assert_eq!(demo.get("/auth/sign-in").expect(200)["available"], false);
    assert!(issuer.state().calls.is_empty());
}
