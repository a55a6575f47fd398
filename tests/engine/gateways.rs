use serde_json::json;

use crate::model::*;

#[test]
fn an_exclusive_gateway_takes_the_first_true_flow_then_its_default() {
    let engine = Engine::either();
    let key = engine.deploy(
        &(tasks("a b c") + r#"<exclusiveGateway id="g" default="g-c"/>"#),
        "start > g > c; g >[${n gt 1}] a; g >[${n gt 0}] b",
    );
    assert_eq!([2, 1, 0].map(|n| engine.start(&key, json!({ "n": n })).waiting()), ["a", "b", "c"]);
}

#[test]
fn a_step_that_finds_no_flow_is_undone_whole() {
    let engine = Engine::either();
    let run = engine.run(
        &(tasks("t a b") + r#"<exclusiveGateway id="g"/>"#),
        "start > t > g >[${go}] a; g >[${false}] b",
        json!({}),
    );
    run.try_complete("t", json!({ "go": false })).refused(500, "No outgoing sequence flow");
    run.try_complete("t", json!({ "go": "yes" })).refused(500, "non-Boolean");
    run.try_complete("t", json!({})).refused(500, "Cannot resolve identifier 'go'");
    assert_eq!((run.waiting(), run.variables()), ("t".into(), json!({})));
}

#[test]
fn a_parallel_gateway_forks_depth_first_and_joins_when_all_arrive() {
    let engine = Engine::either();
    let steps = ["x1", "x2", "y"].map(|id| format!(r#"<serviceTask id="{id}" c:expression="{}"/>"#, log(id))).concat();
    let run = engine.run(
        &(steps + &tasks("a b after") + r#"<parallelGateway id="fork"/><parallelGateway id="join"/>"#),
        "start > fork > x1 > x2 > a > join > after; fork >[${false}] y > b > join",
        json!({ "log": "" }),
    );
    assert_eq!(run.variable("log"), " x1 x2 y");
    assert_eq!([run.complete("b"), run.complete("a"), run.complete("after")], ["a join", "after", "ended"]);
}

#[test]
fn an_inclusive_join_waits_only_for_the_branches_that_were_taken() {
    let engine = Engine::either();
    let key = engine.deploy(
        &(tasks("a b c after") + r#"<inclusiveGateway id="split" default="split-c"/><inclusiveGateway id="join"/>"#),
        "start > split >[${a}] a > join > after; split >[${b}] b > join; split > c > join",
    );
    let both = engine.start(&key, json!({ "a": true, "b": true }));
    assert_eq!([both.complete("a"), both.complete("b")], ["b join", "after"]);
    assert_eq!(engine.start(&key, json!({ "a": false, "b": false })).complete("c"), "after");
}

#[test]
fn an_inclusive_join_goes_on_when_the_token_that_it_waited_for_goes_elsewhere() {
    let engine = Engine::laneway();
    let run = engine.run(
        &(tasks("a b away after")
            + r#"<parallelGateway id="fork"/><exclusiveGateway id="g"/><inclusiveGateway id="join"/>"#),
        "start > fork > a > join > after; fork > b > g >[${false}] join; g >[${true}] away",
        json!({}),
    );
    assert_eq!([run.complete("a"), run.complete("b")], ["b join", "after away"]);
}

#[test]
fn a_task_takes_every_true_flow_and_tokens_merge_without_waiting() {
    let engine = Engine::either();
    let run = engine.run(&tasks("t a b c m"), "start > t > a > m; t >[${true}] b > m; t >[${false}] c", json!({}));
    assert_eq!([run.complete("t"), run.complete("a"), run.complete("b")], ["a b", "b m", "m m"]);
    assert_eq!([run.complete("m"), run.complete("m")], ["m", "ended"]);
}

#[test]
fn the_first_event_after_an_event_based_gateway_cancels_the_others() {
    let engine = Engine::either();
    let key = engine.deploy(
        &format!(
            r#"{}<eventBasedGateway id="g"/>
            <intermediateCatchEvent id="m"><extensionElements>{}</extensionElements>{}</intermediateCatchEvent>
            <intermediateCatchEvent id="t"><extensionElements>{}</extensionElements>{}</intermediateCatchEvent>"#,
            tasks("told late"),
            listeners("m"),
            message("m1"),
            listeners("t"),
            timer("timeCycle", "0 0 22 1/1 * ? *"),
        ),
        "start > g > m > told; g > t > late",
    );
    let told = engine.start(&key, json!({ "log": "" }));
    assert!(told.jobs()[0]["dueDate"].as_str().unwrap().ends_with("T22:00:00.000+0000"));
    assert_eq!([told.waiting(), told.send("m1")], ["g", "told"]);
    assert_eq!((told.jobs().len(), told.variable("log")), (0, json!(" start:m end:m")));

    let late = engine.start(&key, json!({ "log": "" }));
    assert_eq!((late.fire(), late.jobs().len()), ("late".into(), 0));
    late.try_send("m1", json!({})).refused(400, "Cannot correlate");
}
