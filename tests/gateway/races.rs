//! Notifications against the outgoing call, each other, the timer and a crash.

use std::sync::Barrier;
use std::thread;

use axum::http::StatusCode;

use crate::rig::*;

const METHODS: [&str; 2] = ["POST", "PUT"];

fn send(client: &Client, method: &str, wait: &Wait) -> Reply {
    Reply::of(client.request(method, STANDARD).json(&wait.saying("Success")))
}

/// A new exchange whose call has reached the partner.
fn calling(rig: &Rig) -> Wait {
    let (earlier, id) = (rig.partner.calls().len(), rig.invoke(json!({})));
    Wait { id, correlation: rig.partner.call(earlier).header("correlationId").into() }
}

#[test]
fn a_notification_before_the_call_returns_wins_however_the_call_ends() {
    let rig = Rig::new();
    for (method, status) in [("POST", 202), ("PUT", 202), ("POST", 500), ("PUT", 503)] {
        let hold = rig.partner.hold(status);
        let wait = calling(&rig);
        rig.partner.answer_status(200);
        assert_eq!(send(&rig, method, &wait).expect(200)["outcome"], "resumed");
        assert_eq!(each(&rig.exchange(&wait.id)["steps"], "/status")[..3], ["Initial", "Done", "Initial"]);
        drop(hold);
        rig.ends(&wait.id, "C");
    }
    assert_eq!(rig.partner.lines(), ["POST /base/work", "POST /base/report"].repeat(4));
}

#[test]
fn a_partner_may_notify_from_inside_its_handler() {
    let rig = Rig::new();
    rig.define(json!({"steps": [work(json!({})), work(json!({"code": "second"}))]}));
    for method in METHODS {
        let client = Client::clone(&rig);
        rig.partner.answer(move |call| {
            let body = call.json();
            let path = text(&body["callbackUrl"]).strip_prefix(&client.url).unwrap();
            let notification = json!({"correlationId": body["correlationId"], "status": "Success"});
            StatusCode::from_u16(Reply::of(client.request(method, path).json(&notification)).status).unwrap()
        });
        let id = rig.invoke(json!({}));
        rig.ends(&id, "C");
        assert_eq!(each(&rig.logged(&id, "answered").into(), "/message"), ["Partner answered 200"; 2]);
    }
}

#[test]
fn of_fifty_identical_notifications_exactly_one_resumes() {
    let rig = Rig::new();
    for method in METHODS {
        let (wait, start, client) = (rig.waiting(), Barrier::new(50), Client::clone(&rig));
        let one = || (start.wait(), send(&client, method, &wait).status).1;
        let mut statuses = thread::scope(|scope| [(); 50].map(|()| scope.spawn(one)).map(|sent| sent.join().unwrap()));
        statuses.sort();
        assert_eq!((statuses[0], &statuses[1..]), (200, &[409; 49][..]));
        rig.ends(&wait.id, "C");
        assert_eq!(rig.logged(&wait.id, "notified").len(), 1);
    }
    assert_eq!(rig.partner.lines(), ["POST /base/work", "POST /base/report"].repeat(2));
}

#[test]
fn exactly_one_of_a_notification_and_the_time_out_wins() {
    let rig = Rig::new();
    for method in METHODS.repeat(6) {
        let (wait, start, client) = (rig.waiting(), Barrier::new(2), Client::clone(&rig));
        let timer = rig.job(&wait.id, "timers").unwrap();
        let (fired, answer) = thread::scope(|scope| {
            let fired = scope.spawn(|| (start.wait(), client.post(&timer, json!({})).status).1);
            start.wait();
            let answer = send(&client, method, &wait).expect(200);
            (fired.join().unwrap() == 204, answer)
        });
        assert_eq!(answer["outcome"], if fired { "stored" } else { "resumed" });
        rig.ends(&wait.id, if fired { "T" } else { "C" });
        assert_eq!(rig.logged(&wait.id, "timedOut").len() + rig.logged(&wait.id, "notified").len(), 1);
    }
}

#[test]
fn a_notification_that_got_200_outlives_a_kill() {
    let mut rig = Rig::new();
    let after = json!({"code": "after", "subtype": "TRANSFORM", "transform": "return outputs.work.status"});
    rig.define(json!({"steps": [work(json!({})), after]}));
    for method in METHODS {
        let wait = rig.waiting();
        send(&rig, method, &wait).expect(200);
        rig.server.restart();
        assert_eq!(rig.ends(&wait.id, "C")["steps"][4]["output"], "Success");
        send(&rig, method, &wait).expect(409);
    }
    assert_eq!(rig.partner.calls().len(), 2);
}

#[test]
fn a_kill_during_the_call_leaves_the_wait_open_and_repeats_nothing() {
    let mut rig = Rig::new();
    let hold = rig.partner.hold(202);
    let [early, later, repeated] = [(); 3].map(|()| calling(&rig));
    rig.define(json!({"steps": [report()]}));
    let delivery = calling(&rig);
    rig.notify(&early, "Success");
    rig.server.kill();
    drop(hold);
    rig.server.restart();

    rig.ends(&early.id, "C");
    rig.fails(&delivery.id, "may or may not have the request");
    assert_eq!(rig.wait_of(&later.id).correlation, later.correlation);
    assert_has(&rig.exchange(&later.id)["alert"], "may or may not have the request");
    send(&rig, "PUT", &later).expect(200);
    assert!(rig.ends(&later.id, "C")["alert"].is_null());
    assert_eq!(rig.partner.lines()[4..], ["POST /base/report"; 2]);

    rig.wait_of(&repeated.id);
    rig.act(&repeated.id, "send-again", json!({"reason": "They never got it"})).expect(200);
    assert_eq!(rig.partner.call(6).header("correlationId"), repeated.correlation);
    rig.act(&repeated.id, "send-again", json!({"reason": "Twice"})).expect(409);
    rig.notify(&repeated, "Success");
    rig.ends(&repeated.id, "C");
}

#[test]
fn the_time_allowed_also_ends_a_call_and_a_failed_repeat_leaves_the_wait_open() {
    let rig = Rig::new();
    let hold = rig.partner.hold(202);
    let wait = calling(&rig);
    rig.fire_timer(&wait.id);
    rig.ends(&wait.id, "T");
    drop(hold);

    rig.partner.answer_status(500);
    assert_has(&rig.act(&wait.id, "recover", json!({})).expect(200)["alert"], "may or may not have the request");
    rig.act(&wait.id, "send-again", json!({"reason": "They cannot find it"})).expect(200);
    assert_eq!(rig.wait_of(&wait.id).correlation, wait.correlation);
    assert_has(&rig.exchange(&wait.id)["alert"], "may still have the first request");
    rig.partner.answer_status(200);
    assert_eq!(rig.notify(&wait, "Success"), "resumed");
    rig.ends(&wait.id, "C");
    assert_eq!(rig.partner.lines(), ["POST /base/work", "POST /base/work", "POST /base/report"]);
}

#[test]
fn a_call_that_is_being_retried_times_out_and_its_late_notification_is_stored() {
    let rig = Rig::new();
    rig.define_work(json!({"timeAllowed": 0.01}));
    rig.partner.answer_status(503);
    let wait = calling(&rig);
    rig.ends(&wait.id, "T");
    assert_eq!(rig.notify(&wait, "Success"), "stored");
    rig.partner.answer_status(200);
    rig.act(&wait.id, "recover", json!({})).expect(200);
    rig.ends(&wait.id, "C");
    assert_eq!(rig.partner.lines(), ["POST /base/work", "POST /base/report"]);
}

#[test]
fn an_early_notification_takes_the_calls_timer_away() {
    let rig = Rig::new();
    let hold = rig.partner.hold(202);
    let wait = calling(&rig);
    assert!(rig.job(&wait.id, "timers").is_some());
    rig.notify(&wait, "Success");
    assert_eq!(rig.job(&wait.id, "timers"), None);
    drop(hold);
    rig.ends(&wait.id, "C");
}
