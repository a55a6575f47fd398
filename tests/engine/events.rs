use laneway_test_support::eventually;
use serde_json::json;

use crate::model::*;

fn subprocess(id: &str, nodes: &str, flows: &str) -> String {
    format!(
        r#"<subProcess id="{id}"><extensionElements>{}</extensionElements>{nodes}{}</subProcess>"#,
        listeners(id),
        chains(flows)
    )
}

fn event_subprocess(name: &str, interrupting: bool, trigger: &str) -> String {
    format!(
        r#"<subProcess id="on_{name}" triggeredByEvent="true"><startEvent id="{name}_start" isInterrupting="{interrupting}">{trigger}</startEvent>{}{}</subProcess>"#,
        tasks(name),
        chains(&format!("{name}_start > {name}"))
    )
}

fn throw(error: &str) -> String {
    format!(r#"<endEvent id="throw"><errorEventDefinition errorRef="{error}"/></endEvent>"#)
}

#[test]
fn an_interrupting_boundary_event_cancels_from_the_inside_out() {
    let engine = Engine::either();
    let inner = format!(
        r#"<startEvent id="s"/><userTask id="t"><extensionElements>{}<c:taskListener event="delete" expression="{}"/></extensionElements></userTask>"#,
        listeners("t"),
        log("delete")
    );
    let run = engine.run(
        &format!(
            r#"{}<boundaryEvent id="b" attachedToRef="sub">{}</boundaryEvent>{}"#,
            subprocess("sub", &inner, "s > t"),
            timer("timeDuration", "PT1H"),
            tasks("late")
        ),
        "start > sub; b > late",
        json!({ "log": "" }),
    );
    assert_eq!((run.fire(), run.tasks("t").len()), ("late".into(), 0));
    assert_eq!(run.variable("log"), " start:sub start:t end:t delete end:sub");
}

#[test]
fn non_interrupting_boundary_events_repeat_until_their_activity_ends() {
    let engine = Engine::either();
    let run = engine.run(
        &format!(
            r#"{}<boundaryEvent id="m" attachedToRef="t" cancelActivity="false">{}</boundaryEvent>
            <boundaryEvent id="c" attachedToRef="t" cancelActivity="false">{}</boundaryEvent>"#,
            tasks("t told tick"),
            message("m1"),
            timer("timeCycle", "R/PT1H"),
        ),
        "start > t; m > told; c > tick",
        json!({}),
    );
    assert_eq!([run.send("m1"), run.send("m1"), run.fire()], ["t told", "t told told", "t tick told told"]);
    assert_eq!(run.jobs().len(), 1);
    assert_eq!((run.complete("t"), run.jobs().len()), ("tick told told".into(), 0));
    run.try_send("m1", json!({})).refused(400, "Cannot correlate");
}

#[test]
fn timers_fire_by_themselves_as_often_as_their_cycle_says() {
    let engine = Engine::laneway();
    let run = engine.run(
        &format!(
            r#"<intermediateCatchEvent id="wait">{}</intermediateCatchEvent>{}
            <boundaryEvent id="c" attachedToRef="t" cancelActivity="false">{}</boundaryEvent>"#,
            timer("timeDate", "${at}"),
            tasks("t tick"),
            timer("timeCycle", "R3/PT0.05S"),
        ),
        "start > wait > t; c > tick",
        json!({ "at": "2020-01-01T00:00:00Z" }),
    );
    eventually("the cycle to end", || (run.waiting().contains("tick") && run.jobs().is_empty()).then_some(()));
    assert_eq!(run.waiting(), "t tick tick tick");
}

#[test]
fn a_start_timer_belongs_to_the_latest_version_and_rearms_itself() {
    let engine = Engine::either();
    let nodes = format!(r#"<startEvent id="start">{}</startEvent>{}"#, timer("timeCycle", "0 0 13 * * ?"), tasks("t"));
    let key = engine.deploy(&nodes, "start > t");
    engine.try_deploy(&key, &nodes, "start > t").expect(200);
    let jobs = || engine.list(&format!("/job?processDefinitionKey={key}"));
    assert_eq!(jobs().len(), 1);
    engine.post(&format!("/job/{}/execute", jobs()[0]["id"].as_str().unwrap()), json!({})).expect(204);
    let started = engine.list(&format!("/process-instance?processDefinitionKey={key}"));
    assert_eq!((started.len(), jobs().len()), (1, 1));
    assert!(started[0]["definitionId"].as_str().unwrap().starts_with(&format!("{key}:2:")));
}

#[test]
fn event_subprocesses_run_beside_their_scope_or_replace_its_work() {
    let engine = Engine::either();
    let inner = format!(
        r#"<startEvent id="s"/>{}{}{}"#,
        tasks("t"),
        event_subprocess("beside", false, &message("m1")),
        event_subprocess("instead", true, &message("m2"))
    );
    let key = engine.deploy(&(subprocess("sub", &inner, "s > t") + &tasks("after")), "start > sub > after");
    let run = engine.start(&key, json!({ "log": "" }));
    assert_eq!([run.send("m1"), run.complete("t"), run.complete("beside")], ["beside t", "beside", "after"]);

    let run = engine.start(&key, json!({ "log": "" }));
    assert_eq!([run.send("m1"), run.send("m2")], ["beside t", "instead"]);
    run.try_send("m1", json!({})).refused(400, "Cannot correlate");
    assert_eq!(run.complete("instead"), "after");
}

#[test]
fn an_error_goes_to_the_nearest_handler_and_prefers_its_own_code() {
    let engine = Engine::either();
    for (error, handler) in [("e1", "coded"), ("e2", "any")] {
        let inner = subprocess("inner", &format!(r#"<startEvent id="s2"/>{}"#, throw(error)), "s2 > throw");
        let run = engine.run(
            &format!(
                r#"{}{}<boundaryEvent id="b1" attachedToRef="outer"><errorEventDefinition errorRef="anyError"/></boundaryEvent>
                <boundaryEvent id="b2" attachedToRef="outer"><errorEventDefinition errorRef="e1" c:errorCodeVariable="code" c:errorMessageVariable="why"/></boundaryEvent>"#,
                subprocess("outer", &format!(r#"<startEvent id="s1"/>{inner}"#), "s1 > inner"),
                tasks("any coded"),
            ),
            "start > outer; b1 > any; b2 > coded",
            json!({ "log": "" }),
        );
        assert_eq!(
            (run.waiting(), run.variable("log")),
            (handler.into(), json!(" start:outer start:inner end:inner end:outer"))
        );
        if error == "e1" {
            assert_eq!([run.variable("code"), run.variable("why")], ["one", "first"]);
        }
    }
}

#[test]
fn an_error_crosses_into_the_calling_instance_or_else_just_ends_its_token() {
    let engine = Engine::either();
    let failing = engine.deploy(&(tasks("t") + &throw("e1")), "start > t > throw");
    let call = format!(
        r#"<callActivity id="call" calledElement="{failing}"><extensionElements><c:out variables="all"/></extensionElements></callActivity>"#
    );
    let handled = event_subprocess("mend", true, r#"<errorEventDefinition errorRef="e1"/>"#);
    let run = engine.run(&format!("{call}{handled}"), "start > call", json!({}));
    let called = run.called();
    called.try_complete("t", json!({ "left": 1 })).expect(204);
    assert_eq!((run.waiting(), run.variable("left"), called.waiting()), ("mend".into(), json!(1), "ended".into()));

    let run = engine.run(&(call + &tasks("after")), "start > call > after", json!({}));
    run.called().complete("t");
    assert_eq!(run.waiting(), "after");
}

#[test]
fn links_lead_to_their_catch_and_terminate_ends_only_its_own_scope() {
    let engine = Engine::either();
    let inner = format!(
        r#"<startEvent id="s"/><parallelGateway id="fork"/>{}<endEvent id="stop"><terminateEventDefinition/></endEvent>
        <intermediateThrowEvent id="go"><linkEventDefinition name="out"/></intermediateThrowEvent>
        <intermediateCatchEvent id="come"><linkEventDefinition name="out"/></intermediateCatchEvent>"#,
        tasks("a b")
    );
    let run = engine.run(
        &(subprocess("sub", &inner, "s > fork > a > go; fork > b; come > stop") + &tasks("beside after")),
        "start > sub > after; start > beside",
        json!({ "log": "" }),
    );
    assert_eq!([run.waiting(), run.complete("a")], ["a b beside", "after beside"]);
}
