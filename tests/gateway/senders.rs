//! Senders, their secrets and their limits.

use crate::rig::*;

const ALL: [&str; 3] = ["notification IP", "exchange IP", "data file IP"];

#[test]
fn a_secret_works_by_basic_or_bearer_until_it_is_renewed_or_revoked() {
    let rig = Rig::new();
    let (first, http) =
        (rig.sender("bank", &ALL, &[]), reqwest::blocking::Client::builder().no_proxy().build().unwrap());
    let notify = || http.post(format!("{}{STANDARD}", rig.url)).json(&rig.waiting().saying("Success"));
    assert!(notify().send().unwrap().headers()["www-authenticate"].to_str().unwrap().starts_with("Basic"));
    Reply::of(notify().basic_auth("other", Some(&first))).expect(401);
    Reply::of(notify().basic_auth("bank", Some(&first))).expect(200);
    rig.post("/senders", json!({"name": "BANK", "grants": []})).expect(409);

    let second = rig.post("/senders/bank/renew", json!({})).expect(200)["secret"].take();
    let status = |secret: &str| Reply::of(notify().bearer_auth(secret)).status;
    assert_eq!([status(&first), status(text(&second))], [401, 200]);
    rig.put("/senders/bank", json!({"grants": ["exchange IP"]})).expect(200);
    assert_eq!(status(text(&second)), 403);
    rig.post("/senders/bank/revoke", json!({})).expect(200);
    assert_eq!(status(text(&second)), 401);
}

#[test]
fn a_limited_sender_knows_of_no_other_integration_and_no_sender_operates() {
    let rig = Rig::new();
    rig.define(json!({"code": "own"}));
    rig.post("/senders", json!({"name": "a", "grants": [], "integrations": ["none"]})).expect(422);
    let (other, bank) = (rig.waiting(), rig.with_token(&rig.sender("bank", &ALL, &["own"])));
    bank.post(STANDARD, other.saying("Success")).expect(422);
    bank.post("/exchanges/integration/job", json!({})).expect(404);
    for path in ["/exchanges/ID", "/exchanges/ID/log", "/datafilesets/ID"] {
        bank.get(&path.replace("ID", &other.id)).expect(404);
    }
    let own = rig.wait_of(text(&bank.post("/exchanges/integration/own", json!({})).expect(201)["id"]));
    assert_eq!(each(&bank.get("/exchanges").expect(200), "/id"), [own.id.as_str()]);
    for path in ["/senders", "/integrations", "/api/exchanges", "/api/events", "/applications", "/engine-rest/task"] {
        bank.get(path).expect(403);
    }
    for action in ["resume", "recover", "send-again", "dismiss"] {
        bank.post(&format!("/exchanges/{}/{action}", own.id), json!({"reason": "Mine"})).expect(403);
    }
    bank.post(STANDARD, own.saying("Success")).expect(200);
    assert_eq!(rig.exchange(&other.id)["status"], "W");
}
