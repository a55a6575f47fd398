use laneway_test_support::Reply;
use serde_json::json;

use crate::model::*;

#[test]
fn a_model_that_never_waits_is_stopped_and_leaves_nothing() {
    let engine = Engine::laneway();
    let correlate = "${execution.processEngineServices.runtimeService.createMessageCorrelation('nests').correlate()}";
    let step =
        |expression: &str| format!(r#"<serviceTask id="s" c:expression="{expression}" c:resultVariable="text"/>"#);
    for (key, nodes, flows, status, cause) in [
        ("loops", r#"<task id="a"/><task id="b"/>"#.to_owned(), "start > a > b > a", 500, "without reaching a wait state"),
        ("calls", r#"<callActivity id="c" calledElement="calls"/>"#.into(), "start > c", 500, "nested more than 100"),
        ("nests", format!(r#"<startEvent id="start">{}</startEvent>{}"#, message("own"), step(correlate)), "start > s", 500, "nested more than 32"),
        ("grows", step("${text}${text}"), "start > s > s", 500, "16 MiB"),
        (
            "many",
            r#"<task id="t"><multiInstanceLoopCharacteristics><loopCardinality>999999999</loopCardinality></multiInstanceLoopCharacteristics></task>"#.into(),
            "start > t",
            500,
            "the limit is 100000",
        ),
    ] {
        engine.try_deploy(key, &nodes, flows).expect(200);
        engine.try_start(key, json!({ "variables": untyped(json!({ "text": "x" })) })).refused(status, cause);
    }
    assert_eq!(engine.count("/history/process-instance/count"), 0);
}

#[test]
fn input_past_a_limit_is_refused_with_its_cause() {
    let engine = Engine::laneway();
    let key = engine.deploy(&tasks("t"), "start > t");
    let start = |body: String| {
        Reply::of(engine.client.request("POST", &format!("/engine-rest/process-definition/key/{key}/start")).body(body))
    };
    let nested =
        |depth: usize| format!(r#"{{"variables":{{"x":{{"value":{}{}}}}}}}"#, "[".repeat(depth), "]".repeat(depth));
    start(" ".repeat((16 << 20) + 1)).refused(413, "16 MiB");
    start(nested(100_000)).refused(400, "recursion limit");
    start(nested(70)).refused(400, "nested 64 deep");
    start(json!({ "variables": { "n".repeat(256): {} } }).to_string()).refused(400, "255 bytes");
    start(r#"{"variables": {"x": 5}}"#.into()).refused(400, "variables.x");
    start(r#"{"variables": "#.into()).refused(400, "EOF");

    let deploy = |xml: String| engine.client.deploy(&[("a.bpmn", xml.as_bytes())], &[]);
    deploy("<a>".repeat(100_000)).refused(400, "nested 100 deep");
    deploy(r#"<!DOCTYPE a [<!ENTITY x "y">]><a>&x;</a>"#.into()).refused(400, "DOCTYPE");
    deploy("not xml".into()).refused(400, "not well-formed");
    assert_eq!(engine.count("/process-instance/count"), 0);

    start(String::new()).expect(200);
    start("\u{feff}{}\r\n".into()).expect(200);
}
