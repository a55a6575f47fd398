//! The steps' calls: what they send, and what follows when they fail.

use std::fs::File;

use axum::Json;
use axum::http::StatusCode;

use crate::rig::*;

/// Skips the pauses between its attempts.
fn hurry_to_failure(rig: &Rig, id: &str) {
    eventually("the last attempt", || {
        rig.job(id, "withException").map(|job| rig.post(&job, json!({})));
        (rig.exchange(id)["status"] == "F").then_some(())
    });
}

#[test]
fn steps_run_by_sequence_and_pass_their_outputs_on() {
    let rig = Rig::new();
    rig.partner.answer(|_| Json(json!({"name": "Pat <Sample>"})));
    let steps = json!([
        {"sequence": 30, "code": "send", "subtype": "TRANSFORM", "destination": "partner", "method": "put",
            "contentType": "application/xml", "transform": "log('made'); return `<a>${escapeXml(outputs.who.name)}</a>`"},
        merged(report(), json!({"sequence": 20, "condition": "properties.member === 'other'"})),
        {"sequence": 10, "code": "find", "outputName": "who", "subtype": "QUERY", "destination": "partner", "path": "/m/{member}"},
    ]);
    rig.define(json!({"steps": steps}));
    let done = rig.ends(&rig.invoke(json!({"member": "../a b?é"})), "C");
    assert_eq!(each(&done["steps"], "/status"), ["Done", "Done", "Skipped", "Done", "Done"]);
    assert_eq!(rig.partner.lines(), ["GET /base/m/..%2Fa%20b%3F%C3%A9", "PUT /base"]);
    assert_eq!(rig.partner.call(1).body, "<a>Pat &#60;Sample&#62;</a>");
    rig.fails(&rig.invoke(json!({"member": ".."})), "cannot be used in an address");
    rig.fails(&rig.invoke(json!({})), "needs the property member");
}

#[test]
fn a_script_that_gives_the_wrong_thing_fails_its_step_and_nothing_is_sent() {
    let rig = Rig::new();
    let transform = json!({"code": "make", "subtype": "TRANSFORM", "destination": "partner", "transform": "1 + 1"});
    for (step, cause) in [
        (work(json!({"condition": "'yes'"})), "neither true nor false"),
        (work(json!({"payload": ["const a = 1;", "return missing"]})), "missing is not defined (line 2)"),
        (work(json!({"payload": "return {a: 1}", "contentType": "application/xml"})), "must return text"),
        (work(json!({"contentType": "application/x-www-form-urlencoded"})), "must return text"),
        (transform, "returned nothing"),
    ] {
        rig.define(json!({"steps": [step]}));
        rig.fails(&rig.invoke(json!({})), cause);
    }
    assert!(rig.partner.calls().is_empty());
}

#[test]
fn only_a_passing_failure_is_tried_again_and_with_the_same_id() {
    let rig = Rig::new();
    for (status, attempts) in [(429, 4), (503, 4), (500, 1), (404, 1), (302, 1)] {
        rig.partner.answer_status(status);
        let (earlier, id) = (rig.partner.calls().len(), rig.invoke(json!({})));
        hurry_to_failure(&rig, &id);
        let failed = rig.fails(&id, &format!("answered {status}"));
        let ids =
            Vec::from_iter(rig.partner.calls()[earlier..].iter().map(|call| call.header("correlationId").to_owned()));
        assert_eq!(ids, [text(&failed["steps"][1]["correlationId"])].repeat(attempts));
    }
}

#[test]
fn a_notification_cuts_the_retries_short() {
    let rig = Rig::new();
    rig.define(json!({"steps": [work(json!({}))]}));
    rig.partner.answer_status(503);
    let id = rig.invoke(json!({}));
    eventually("a retry", || rig.job(&id, "withException"));
    rig.notify(&Wait { id: id.clone(), correlation: rig.partner.call(0).header("correlationId").into() }, "Success");
    rig.ends(&id, "C");
}

#[test]
fn mending_an_address_helps_an_exchange_that_keeps_its_own_steps() {
    let rig = Rig::new();
    // It never listens, so connections are refused.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    rig.define(json!({"destinations": {"partner": {"url": format!("http://{}", closed.local_addr().unwrap())}}}));
    let id = rig.invoke(json!({}));
    hurry_to_failure(&rig, &id);
    assert_eq!(rig.fails(&id, "could not be reached")["steps"][0]["attempts"], 4);

    rig.define(json!({"steps": [work(json!({"path": "/newer"}))]}));
    rig.act(&id, "recover", json!({})).expect(200);
    rig.notify(&rig.wait_of(&id), "Success");
    assert_eq!(rig.ends(&id, "C")["integrationVersion"], 2);
    assert_eq!(rig.exchange(&rig.waiting().id)["integrationVersion"], 3);
    assert_eq!(rig.partner.lines(), ["POST /base/work", "POST /base/report", "POST /base/newer"]);
}

#[test]
fn a_call_with_no_answer_leaves_the_wait_open() {
    let rig = Rig::new();
    rig.define(
        json!({"destinations": {"partner": {"url": rig.partner.url, "timeoutSeconds": 1}}, "steps": [work(json!({}))]}),
    );
    let _hold = rig.partner.hold(202);
    let wait = rig.waiting();
    assert_has(&rig.attention()["exchanges"][0]["exchange"]["alert"], "did not answer in time");
    rig.notify(&wait, "Success");
    assert_eq!(rig.ends(&wait.id, "C")["steps"][0]["attempts"], 1);
}

#[test]
fn no_secret_reaches_the_store_the_log_or_the_api() {
    const SECRET: &str = "destination-secret-41c7";
    const BASIC: &str = "dTpkZXN0aW5hdGlvbi1zZWNyZXQtNDFjNw==";
    let mut rig = Rig::with(|command, folder| {
        command.env("LANEWAY_SECRET_PARTNER", SECRET).stderr(File::create(folder.join("log")).unwrap());
    });
    let own = rig.sender("bank", &["notification IP"], &[]);
    let mut shown = rig.bytes("/senders");
    for (credential, header, value, status) in [
        (json!({"type": "bearer"}), "authorization", format!("Bearer {SECRET}"), StatusCode::UNAUTHORIZED),
        (json!({"type": "basic", "user": "u"}), "authorization", format!("Basic {BASIC}"), StatusCode::OK),
        (json!({"type": "header", "header": "X-Pass"}), "x-pass", SECRET.into(), StatusCode::OK),
    ] {
        // It echoes the credential, in a reply that is not UTF-8.
        rig.partner.answer(move |call| (status, [b"\xe9 ", call.header(header).as_bytes()].concat()));
        let partner = json!({"url": rig.partner.url, "credential": with(&credential, "/secret", json!("PARTNER"))});
        rig.define(json!({"destinations": {"partner": partner}}));
        let id = rig.invoke(json!({}));
        if status.is_success() {
            let request =
                rig.with_token(&own).request("POST", CUSTOM).header("correlationId", rig.wait_of(&id).correlation);
            Reply::of(request.header("X-Subscription-Key", SECRET).header("Cookie", SECRET)).expect(200);
        }
        rig.ends(&id, if status.is_success() { "C" } else { "F" });
        assert_eq!(rig.partner.calls().last().unwrap().header(header), value);
        let paths =
            [format!("/exchanges/{id}"), format!("/exchanges/{id}/log"), format!("/api/exchanges/{id}/swimlane")];
        shown.extend(paths.iter().flat_map(|path| rig.bytes(path)).chain(rig.bytes("/integrations")));
    }
    rig.server.kill();
    shown.extend(
        ["laneway.db", "laneway.db-wal", "log"].iter().flat_map(|name| std::fs::read(rig.folder().join(name)).unwrap()),
    );
    let shown = String::from_utf8_lossy(&shown);
    assert!(shown.contains("Bearer [secret]"));
    assert_eq!([SECRET, BASIC, &own].map(|secret| shown.contains(secret)), [false; 3]);
}
