//! The table of answers, row by row, for both methods on both endpoints.

use reqwest::blocking::RequestBuilder;

use crate::rig::*;

const DOORS: [(&str, &str); 4] = [("POST", STANDARD), ("PUT", STANDARD), ("POST", CUSTOM), ("PUT", CUSTOM)];
const SUCCESS: &str = r#"{"status": "Success"}"#;

fn request(client: &Client, (method, path): (&str, &str), id: &str, body: &str) -> RequestBuilder {
    client.request(method, path).header("correlationId", id).header("Content-Type", JSON).body(body.to_owned())
}

/// Gives the message.
#[track_caller]
fn refused(request: RequestBuilder, status: u16, code: &str) -> Value {
    let mut body = Reply::of(request).expect(status);
    assert_eq!([&body["result"], &body["resultMessages"][0]["code"]], ["F", code]);
    body["resultMessages"][0]["message"].take()
}

#[test]
fn a_faulty_request_is_refused_by_its_first_fault_and_changes_nothing() {
    let rig = Rig::new();
    let (wait, reader) = (rig.waiting(), rig.with_token(&rig.sender("reader", &["exchange IP"], &[])));
    let (id, large, before) = (wait.correlation.as_str(), " ".repeat((1 << 20) + 1), rig.exchange(&wait.id));
    for door in DOORS {
        for token in ["", "wrong", "lws_wrong", id] {
            refused(request(&rig.with_token(token), door, id, "{"), 401, "NTF-001");
        }
        refused(request(&reader, door, id, "{"), 403, "NTF-002");
        refused(request(&rig, door, "", &large), 413, "NTF-003");
        refused(request(&rig, door, " ", SUCCESS), 400, "NTF-006");
        refused(rig.request(door.0, door.1).json(&json!({"status": "Success"})), 400, "NTF-006");
        refused(request(&rig, door, id, SUCCESS).header("X-Correlation-Id", "another"), 400, "NTF-006");
    }
    let deep = format!(r#"{{"status": "Success", "a": {}{}}}"#, "[".repeat(40), "]".repeat(40));
    for door in [DOORS[0], DOORS[1]] {
        refused(rig.request(door.0, door.1).body("{"), 415, "NTF-004");
        refused(rig.request(door.0, door.1).header("Content-Type", "text/xml").body("<a/>"), 415, "NTF-004");
        for body in
            ["", "{", "[]", "null", r#"{"links": {}}"#, r#"{"links": [{"rel": "file"}]}"#, r#"{"fields": 1}"#, &deep]
        {
            refused(request(&rig, door, "", body), 400, "NTF-005");
        }
        for body in ["{}", r#"{"status": " "}"#, r#"{"status": "Success", "correlationId": "another"}"#] {
            refused(request(&rig, door, id, body), 400, "NTF-006");
        }
    }
    assert_eq!(rig.exchange(&wait.id), before);
    assert_eq!(rig.attention()["unmatchedCount"], 0);
}

#[test]
fn an_unknown_id_is_refused_and_kept_until_it_is_dismissed() {
    let rig = Rig::new();
    for door in DOORS {
        refused(request(&rig, door, "nobody's", SUCCESS), 422, "NTF-007");
    }
    let kept = rig.attention()["unmatched"].take();
    assert_eq!(each(&kept, "/payload/text"), [SUCCESS; 4]);
    let dismiss = format!("/api/attention/notifications/{}/dismiss", text(&kept[0]["id"]));
    assert_eq!(rig.post(&dismiss, json!({})).expect(200)["unmatchedCount"], 3);
    rig.post(&dismiss, json!({})).expect(409);
}

#[test]
fn a_waiting_exchange_is_resumed_once_and_a_repeat_is_logged() {
    let rig = Rig::new();
    let bank = rig.with_token(&rig.sender("bank", &["notification IP"], &[]));
    for door in DOORS {
        let wait = rig.waiting();
        let send = |body| request(&bank, door, &wait.correlation, body);
        assert_eq!(Reply::of(send(SUCCESS)).expect(200), json!({"exchangeId": wait.id, "outcome": "resumed"}));
        assert_eq!(rig.exchange(&wait.id)["steps"][1]["status"], "Done");
        let [line] = &rig.logged(&wait.id, "notified")[..] else { panic!("not one line") };
        assert_eq!([&line["sender"], &line["step"]], [&json!("bank"), &json!(1)]);
        assert_eq!(rig.bytes(&format!("/exchanges/{}/payloads/{}", wait.id, line["payload"])), SUCCESS.as_bytes());
        assert_eq!(each(&rig.ends(&wait.id, "C")["steps"], "/status"), ["Done", "Done", "Done", "Skipped", "Done"]);

        assert_has(&refused(send(SUCCESS), 409, "OIG-GATE-066"), "The same notification");
        assert!(rig.exchange(&wait.id)["alert"].is_null());
        assert_has(&refused(send(r#"{"status": "Failure"}"#), 409, "OIG-GATE-066"), "A different notification");
        assert_has(&rig.ends(&wait.id, "C")["alert"], "bank sent");
        assert_eq!(rig.logged(&wait.id, "surplus").len(), 2);
    }
    assert_eq!(rig.partner.lines(), ["POST /base/work", "POST /base/report"].repeat(4));
}

#[test]
fn a_timed_out_exchange_stores_its_notification_for_its_recovery() {
    let rig = Rig::new();
    for door in DOORS {
        let wait = rig.timed_out();
        for body in [SUCCESS, r#"{"status": "Failure"}"#] {
            let answer = Reply::of(request(&rig, door, &wait.correlation, body)).expect(200);
            assert_eq!(answer, json!({"exchangeId": wait.id, "outcome": "stored"}));
        }
        let step = rig.ends(&wait.id, "T")["steps"][1].take();
        assert!(step["status"] == "Initial" && step["notification"].is_object());
        rig.act(&wait.id, "recover", json!({})).expect(200);
        assert_eq!(rig.ends(&wait.id, "C")["steps"][2]["output"]["status"], "Success");
    }
}

#[test]
fn a_failed_exchange_and_a_wait_that_is_over_are_conflicts() {
    let rig = Rig::new();
    rig.define(json!({"steps": [work(json!({})), work(json!({"code": "second"}))]}));
    let first = rig.waiting();
    rig.notify(&first, "Success");
    let second = rig.wait_of(&first.id);
    rig.partner.answer_status(500);
    let failed = rig.fails(&rig.invoke(json!({})), "500");
    for door in DOORS {
        refused(request(&rig, door, &first.correlation, SUCCESS), 409, "OIG-GATE-066");
        let id = text(&failed["steps"][1]["correlationId"]);
        assert_has(&refused(request(&rig, door, id, SUCCESS), 409, "OIG-GATE-066"), "is Failed");
    }
    assert_eq!(rig.wait_of(&first.id).correlation, second.correlation);
}

#[test]
fn fields_keep_their_types_and_leave_the_properties_alone() {
    let rig = Rig::new();
    let wait = rig.wait_of(&rig.invoke(json!({"total": 1})));
    let links = json!([{"rel": "self", "href": format!("{}/never", rig.partner.url)}]);
    let body = json!({
        "correlationId": "", "status": "sUCCESS", "workId": 77, "total": 2.5, "code": "007", "links": links,
        "fields": {"code": "008", "paid": true},
    });
    let request = rig.request("PUT", STANDARD).header("X-CORRELATION-ID", wait.correlation.to_uppercase());
    let request = request.header("Content-Type", "application/vnd.bank+json; charset=UTF-8");
    Reply::of(request.body(format!("\u{feff}{body}"))).expect(200);
    assert_eq!(rig.ends(&wait.id, "C")["properties"], json!({"total": 1}));
    let fields = json!({"total": 2.5, "code": "008", "paid": true});
    let output = json!({"status": "Success", "workId": 77, "fields": fields, "links": links});
    assert_eq!(rig.partner.call(1).json(), json!({"work": output}));
    assert_eq!(rig.partner.calls().len(), 2);

    rig.waiting();
    let by_wait = format!("correlationId={}", wait.correlation);
    for query in ["workId=77", "search=77", "search=ex-000001", "status=C&integration=job", &by_wait] {
        assert_eq!(each(&rig.get(&format!("/exchanges?{query}")).expect(200), "/id"), [wait.id.as_str()], "{query}");
    }
}

#[test]
fn the_result_check_judges_a_status_by_its_step() {
    let rig = Rig::new();
    for (step, status, end) in [
        (json!({}), "failure", "F"),
        (json!({}), "Running", "F"),
        (json!({"subtype": "ACTIVITY"}), "Running", "F"),
        (json!({"subtype": "DELIVERY"}), "Running", "C"),
        (json!({"subtype": "DELIVERY"}), "Failure", "F"),
        (json!({"onFailure": "continue"}), "Failure", "C"),
    ] {
        rig.define_work(step);
        let wait = rig.waiting();
        assert_eq!(rig.notify(&wait, status), "resumed");
        assert_eq!(rig.ends(&wait.id, end)["steps"][1]["status"], "Done");
    }
}

#[test]
fn long_numbers_keep_their_digits_through_a_script_and_as_a_work_id() {
    let rig = Rig::new();
    let wait = rig.waiting();
    let body = r#"{"status": "Success", "workId": 12345678901234567890123, "ref": 1234567890123456789, "rate": 0.5}"#;
    Reply::of(request(&rig, DOORS[0], &wait.correlation, body)).expect(200);
    assert_eq!(rig.partner.call(1).json()["work"]["fields"], json!({"ref": 1234567890123456789_i64, "rate": 0.5}));
    assert_eq!(each(&rig.get("/exchanges?workId=12345678901234567890123").expect(200), "/id"), [wait.id]);
}

#[test]
fn a_refusal_reaches_a_client_that_is_still_sending_and_its_connection_stays_usable() {
    use std::io::{Read, Write};

    let rig = Rig::new();
    let mut socket = std::net::TcpStream::connect(rig.url.trim_start_matches("http://")).unwrap();
    for token in ["unknown", laneway_test_support::TOKEN] {
        let (head, body) = (format!("Host: laneway\r\nAuthorization: Bearer {token}"), " ".repeat(20 << 20));
        let whole = format!("POST {STANDARD} HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        socket.write_all(whole.as_bytes()).unwrap();
    }
    socket.write_all(b"GET /health HTTP/1.1\r\nHost: laneway\r\nConnection: close\r\n\r\n").unwrap();
    let mut replies = String::new();
    socket.read_to_string(&mut replies).unwrap();
    let statuses: Vec<_> = replies.split("HTTP/1.1 ").skip(1).map(|reply| &reply[..3]).collect();
    assert_eq!(statuses, ["401", "413", "200"]);
}
