use serde_json::{Value, json};

use crate::model::*;

const WAITS: &str = r#"<receiveTask id="wait" messageRef="own"/><userTask id="after"/>"#;

#[test]
fn a_message_needs_exactly_one_match_by_type_and_value() {
    let engine = Engine::either();
    let key = engine.deploy(WAITS, "start > wait > after");
    let start = |n: i32| {
        engine
            .try_start(&key, json!({ "businessKey": format!("{key}-{n}"), "variables": untyped(json!({ "n": n })) }))
            .expect(200)
    };
    let runs = [1, 2, 3, 4].map(|n| engine.instance(&start(n)["id"]));
    let send = |mut rest: Value| {
        rest["messageName"] = key.as_str().into();
        engine.post("/message", rest)
    };
    assert_eq!(send(json!({})).refused(400, "Cannot correlate")["type"], "RestException");
    for wrong in [json!({ "value": "2" }), json!({ "value": 2, "type": "Long" })] {
        send(json!({ "correlationKeys": { "n": wrong } })).refused(400, "No process definition or execution matches");
    }
    send(json!({ "businessKey": format!("{key}-1"), "correlationKeys": untyped(json!({ "n": 2 })) })).expect(400);
    assert!(runs.iter().all(|run| run.waiting() == "wait"));

    send(json!({ "businessKey": format!("{key}-1") })).expect(204);
    let results = send(json!({ "correlationKeys": untyped(json!({ "n": 2 })), "resultEnabled": true })).expect(200);
    assert_eq!(
        (&results[0]["resultType"], &results[0]["execution"]["processInstanceId"]),
        (&json!("Execution"), &json!(runs[1].id))
    );
    assert_eq!(runs.each_ref().map(Run::waiting), ["after", "after", "wait", "wait"]);
    assert_eq!(send(json!({ "all": true, "resultEnabled": true })).expect(200).as_array().unwrap().len(), 2);
    send(json!({ "all": true })).expect(204);
}

#[test]
fn a_local_key_picks_the_execution_that_holds_it() {
    let engine = Engine::either();
    let run = engine.run(
        &format!(
            r#"<subProcess id="each"><multiInstanceLoopCharacteristics c:collection="${{S(files).elements()}}" c:elementVariable="file"/>
              <startEvent id="s"/><userTask id="t"><extensionElements><c:inputOutput>
              <c:inputParameter name="id">${{file.value()}}</c:inputParameter></c:inputOutput></extensionElements></userTask>
              <boundaryEvent id="b" attachedToRef="t">{}</boundaryEvent><userTask id="told" name="${{file.value()}}"/>{}</subProcess>"#,
            message("m1"),
            chains("s > t; b > told"),
        ),
        "start > each",
        json!({ "files": r#"["A","B"]"#, "root": "x" }),
    );
    run.try_send("m1", json!({ "correlationKeys": untyped(json!({ "id": "B" })) })).expect(400);
    run.try_send("m1", json!({ "localCorrelationKeys": untyped(json!({ "root": "x" })) })).expect(400);
    let variables = untyped(json!({ "said": "hello" }));
    run.try_send("m1", json!({ "localCorrelationKeys": untyped(json!({ "id": "B" })), "processVariables": variables }))
        .expect(204);
    assert_eq!(
        (run.waiting(), &run.tasks("told")[0]["name"], run.variable("said")),
        ("t told".into(), &json!("B"), json!("hello"))
    );
}

#[test]
fn a_message_starts_a_process_only_when_nothing_waits_for_it() {
    let engine = Engine::either();
    let key = engine
        .deploy(&format!(r#"<startEvent id="start">{}</startEvent>{WAITS}"#, message("own")), "start > wait > after");
    let sent = json!({ "messageName": key, "businessKey": key, "resultEnabled": true, "variablesInResultEnabled": true, "processVariables": untyped(json!({ "x": 1 })) });
    let first = engine.post("/message", sent.clone()).expect(200);
    assert_eq!(
        (&first[0]["processInstance"]["businessKey"], &first[0]["variables"]["x"]["value"]),
        (&json!(key), &json!(1))
    );
    assert_eq!(engine.post("/message", sent).expect(200)[0]["resultType"], "Execution");
    assert_eq!(engine.instance(&first[0]["processInstance"]["id"]).waiting(), "after");
}

#[test]
fn accept_if_chooses_by_the_payload_and_refuses_a_malformed_one() {
    let engine = Engine::laneway();
    let run = engine.run(
        r#"<subProcess id="each"><multiInstanceLoopCharacteristics><loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics>
          <startEvent id="s"/><intermediateCatchEvent id="wait">
          <messageEventDefinition messageRef="m1" laneway:acceptIf="${S(message.getVariable('to')).prop('n').value() == loopCounter}"/>
          </intermediateCatchEvent><sequenceFlow id="f" sourceRef="s" targetRef="wait"/></subProcess>"#,
        "start > each",
        json!({}),
    );
    let send = |to: &str| run.try_send("m1", json!({ "processVariables": untyped(json!({ "to": to })) }));
    send("{oops").refused(400, "not JSON");
    send(r#"{"n":5}"#).refused(400, "Cannot correlate");
    assert_eq!(run.variables(), json!({}));
    send(r#"{"n":1}"#).expect(204);
    send(r#"{"n":1}"#).expect(400);
    assert_eq!(run.waiting(), "wait");
}
