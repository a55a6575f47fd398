//! Deadlines, and the ways to recover an exchange.

use chrono::{DateTime, Utc};

use crate::rig::*;

fn time(value: &Value) -> DateTime<Utc> {
    text(value).parse().unwrap()
}

fn recover(rig: &Rig, id: &str, mode: &str) -> Reply {
    rig.act(id, "recover", json!({"mode": mode}))
}

#[test]
fn the_earlier_deadline_applies_and_a_wait_may_have_none() {
    let rig = Rig::new();
    for (own, whole, minutes) in
        [(Some(60), Some(30), Some(30)), (Some(20), Some(30), Some(20)), (None, Some(30), Some(30)), (None, None, None)]
    {
        rig.define(json!({"timeAllowed": whole, "steps": [work(json!({"timeAllowed": own}))]}));
        let wait = rig.waiting();
        let shown = rig.exchange(&wait.id);
        let allowed = shown["deadline"].is_string().then(|| time(&shown["deadline"]) - time(&shown["createdAt"]));
        assert_eq!(allowed.map(|allowed| allowed.num_minutes()), minutes);
        assert_eq!(rig.job(&wait.id, "timers").is_some(), minutes.is_some());
    }
}

#[test]
fn a_wait_that_ran_out_while_laneway_was_stopped_gets_five_more_minutes() {
    let mut rig = Rig::new();
    let wait = rig.waiting();
    // An hour's sleep, as the store would show it.
    let sql = "UPDATE exchange SET record = json_set(record, '$.wait.deadline', unixepoch() * 1000 - 3600000)";
    crate::large_store::run_sql(&mut rig.server, sql);
    let woken = Utc::now();
    rig.fire_timer(&wait.id);
    let shown = rig.exchange(&wait.id);
    assert!(shown["status"] == "W" && (time(&shown["deadline"]) - woken).num_seconds() >= 299, "{shown}");
    assert!(rig.job(&wait.id, "timers").is_some());
    assert_eq!(rig.notify(&wait, "Success"), "resumed");
    rig.ends(&wait.id, "C");
}

#[test]
fn a_timed_out_wait_reopens_with_its_id_or_is_invoked_again_with_a_new_one() {
    let rig = Rig::new();
    let wait = rig.timed_out();
    assert!(recover(&rig, &wait.id, "RETRY").expect(200)["deadline"].is_string());
    assert_eq!(rig.wait_of(&wait.id).correlation, wait.correlation);
    recover(&rig, &wait.id, "RETRY").refused(409, "Only one that failed or timed out");
    assert_eq!(rig.partner.calls().len(), 1);

    rig.fire_timer(&wait.id);
    recover(&rig, &wait.id, "GO_ON").refused(422, "does not fit");
    recover(&rig, &wait.id, "INVOKE_AGAIN").expect(200);
    let again = rig.wait_of(&wait.id);
    rig.post(STANDARD, wait.saying("Success")).expect(409);
    rig.notify(&again, "Success");
    assert!(rig.ends(&wait.id, "C")["alert"].is_null());
    assert_eq!(rig.partner.lines(), ["POST /base/work", "POST /base/work", "POST /base/report"]);
}

#[test]
fn a_step_may_resume_on_a_late_notification() {
    let rig = Rig::new();
    rig.define_work(json!({"onLateNotification": "resume"}));
    let wait = rig.timed_out();
    assert_eq!(rig.notify(&wait, "Success"), "resumed");
    rig.ends(&wait.id, "C");
}

#[test]
fn after_a_failure_the_operator_must_choose() {
    let rig = Rig::new();
    let [again, regardless] = [(); 2].map(|()| rig.waiting());
    for wait in [&again, &regardless] {
        rig.notify(wait, "Failure");
        assert_eq!(rig.fails(&wait.id, "reported Failure")["recoveryModes"], json!(["INVOKE_AGAIN", "GO_ON"]));
        rig.act(&wait.id, "recover", json!({})).refused(422, "would only fail again");
    }
    let bulk = json!({"exchanges": [{"id": regardless.id}, {"id": "none"}], "with": {"mode": "GO_ON"}});
    let outcomes = rig.post("/exchanges/recover", bulk).expect(200);
    assert!(outcomes[0]["failure"].is_null() && outcomes[1]["failure"].is_string());
    rig.ends(&regardless.id, "C");
    assert_eq!(rig.partner.call(2).json()["work"]["status"], "Failure");

    recover(&rig, &again.id, "INVOKE_AGAIN").expect(200);
    rig.notify(&rig.wait_of(&again.id), "Success");
    rig.ends(&again.id, "C");
    assert_eq!(rig.attention()["exchangeCount"], 0);
}

#[test]
fn a_corrected_extractor_reads_the_stored_payload() {
    let rig = Rig::new();
    rig.define_work(json!({"extractor": "return JSON.parse(body)"}));
    let wait = rig.waiting();
    wait.custom(&rig, "text/plain", b"Success").expect(200);
    assert_eq!(rig.fails(&wait.id, "The extractor failed")["steps"][1]["status"], "Done");
    recover(&rig, &wait.id, "LATEST_EXTRACTOR").expect(422);
    rig.define_work(json!({"extractor": "return {status: body, workId: 'W-1'}"}));
    recover(&rig, &wait.id, "RETRY").expect(200);
    rig.fails(&wait.id, "The extractor failed");
    recover(&rig, &wait.id, "LATEST_EXTRACTOR").expect(200);
    rig.ends(&wait.id, "C");
    assert_eq!(each(&rig.get("/exchanges?workId=W-1").expect(200), "/id"), [wait.id]);
}

#[test]
fn the_engines_own_api_cannot_start_or_resume_an_exchange_and_a_cancelled_one_recovers() {
    let rig = Rig::new();
    let wait = rig.waiting();
    rig.post("/engine-rest/process-definition/key/laneway-integration-job/start", json!({}))
        .refused(400, "is started by");
    rig.post("/engine-rest/message", json!({"messageName": "laneway-notification"})).refused(400, "is resumed by");
    rig.delete(&format!("/engine-rest/process-instance/{}", rig.instance(&wait.id).unwrap())).expect(204);
    rig.fails(&wait.id, "cancelled");
    recover(&rig, &wait.id, "RETRY").expect(200);
    rig.notify(&wait, "Success");
    rig.ends(&wait.id, "C");
}

#[test]
fn a_wait_times_out_by_itself() {
    let rig = Rig::new();
    rig.define_work(json!({"timeAllowed": 0.001}));
    assert_has(&rig.ends(&rig.invoke(json!({})), "T")["alert"], "Partner sent no notification");
}

#[test]
fn a_contradiction_stays_in_attention_through_a_later_recovery_until_it_is_dismissed() {
    let rig = Rig::new();
    rig.define(json!({"steps": [work(json!({})), work(json!({"code": "second", "onLateNotification": "resume"}))]}));
    let first = rig.waiting();
    rig.notify(&first, "Success");
    let second = rig.wait_of(&first.id);
    rig.post(STANDARD, first.saying("Failure")).expect(409);
    rig.fire_timer(&first.id);
    rig.notify(&second, "Success");
    assert_has(&rig.ends(&first.id, "C")["alert"], "Failure, after Success");
    assert!(rig.act(&first.id, "dismiss", json!({"reason": "They confirm Success"})).expect(200)["alert"].is_null());
}
