//! Resuming by hand.

use crate::rig::*;

#[test]
fn an_operator_resumes_with_a_reason_and_the_partner_then_finds_the_wait_over() {
    let rig = Rig::new();
    let wait = rig.waiting();
    let resume = json!({"status": "Success", "fields": {"total": 5}, "reason": "They rang"});
    for (key, value, status) in [
        ("/reason", json!(" "), 422),
        ("/status", json!(null), 422),
        ("/payload", json!({"text": "both"}), 422),
        ("/links", json!([1]), 422),
        ("/correlationId", json!("an earlier one"), 409),
    ] {
        rig.act(&wait.id, "resume", with(&resume, key, value)).expect(status);
    }
    rig.act(&wait.id, "resume", resume.clone()).expect(200);
    assert_eq!(rig.ends(&wait.id, "C")["steps"][2]["output"]["fields"], json!({"total": 5}));
    assert_eq!(rig.logged(&wait.id, "notified")[0]["reason"], "They rang");
    rig.act(&wait.id, "resume", resume).refused(409, "not waiting");

    rig.post(STANDARD, wait.saying("Failure")).expect(409);
    assert_eq!(rig.attention()["exchangeCount"], 1);
    assert!(rig.act(&wait.id, "dismiss", json!({"reason": "Checked"})).expect(200)["alert"].is_null());
}

#[test]
fn in_bulk_each_goes_through_its_extractor_and_a_refusal_stops_no_other() {
    let rig = Rig::new();
    rig.define_work(json!({"extractor": "return {status: 'Success', name: parseXml(body).text}"}));
    let waits = [rig.waiting(), rig.timed_out(), rig.waiting()];
    let chosen = Value::from_iter(waits.iter().map(|wait| json!({"id": wait.id, "correlationId": wait.correlation})));
    let payload = json!({"mediaType": "text/xml", "text": "<?xml version='1.0' encoding='ISO-8859-1'?><a>Zoë</a>"});
    let bulk = json!({"exchanges": chosen, "with": {"payload": payload, "reason": "Their queue was lost"}});
    let outcomes = rig.post("/exchanges/resume", bulk).expect(200);
    assert_has(&outcomes[1]["failure"], "TimedOut");
    for wait in [&waits[0], &waits[2]] {
        assert_eq!(rig.ends(&wait.id, "C")["steps"][2]["output"]["fields"]["name"], "Zoë");
    }
}
