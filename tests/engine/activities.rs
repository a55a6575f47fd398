use laneway_test_support::eventually;
use serde_json::{Value, json};

use crate::model::*;

#[test]
fn an_activity_runs_its_parts_in_camundas_order() {
    let engine = Engine::either();
    let on_task = ["create", "assignment", "update", "complete"]
        .map(|event| format!(r#"<c:taskListener event="{event}" expression="{}"/>"#, log(event)))
        .concat();
    let run = engine.run(
        &format!(
            r#"{}<userTask id="t" c:assignee="ann"><extensionElements>{}{on_task}<c:inputOutput>
              <c:inputParameter name="local">${{log}}!</c:inputParameter>
              <c:outputParameter name="seen">${{local}}${{log}}</c:outputParameter></c:inputOutput></extensionElements></userTask>
            <sequenceFlow id="f" sourceRef="t" targetRef="after"><extensionElements>
              <c:executionListener event="take" expression="{}"/></extensionElements>
              <conditionExpression>${{log.endsWith('complete')}}</conditionExpression></sequenceFlow>"#,
            tasks("after"),
            listeners("t"),
            log("take"),
        ),
        "start > t",
        json!({ "log": "" }),
    );
    engine.post(&format!("{}/assignee", run.task_path("t")), json!({ "userId": "bob" })).expect(204);
    assert_eq!(run.complete("t"), "after");
    let until_end = " start:t create assignment update assignment complete end:t";
    assert_eq!(run.variable("log"), format!("{until_end} take"));
    assert_eq!((run.variable("seen"), run.variable("local")), (json!(format!("!{until_end}")), Value::Null));
}

#[test]
fn a_variable_is_updated_in_the_nearest_scope_that_has_it() {
    let engine = Engine::either();
    let run = engine.run(
        &format!(
            r#"<subProcess id="sub"><extensionElements><c:inputOutput><c:inputParameter name="x">inner</c:inputParameter>
              <c:outputParameter name="kept">${{x}}</c:outputParameter></c:inputOutput></extensionElements>
              <startEvent id="s"/>{}{}</subProcess>{}"#,
            tasks("t"),
            chains("s > t"),
            tasks("after"),
        ),
        "start > sub > after",
        json!({ "x": "outer" }),
    );
    assert_eq!(engine.get(&format!("{}/variables/x", run.task_path("t"))).expect(200)["value"], "inner");
    run.try_complete("t", json!({ "x": "changed", "new": 1 })).expect(204);
    assert_eq!(["x", "kept", "new"].map(|name| run.variable(name)), [json!("outer"), json!("changed"), json!(1)]);
}

fn looping(sequential: bool, completion: &str) -> String {
    format!(
        r#"<userTask id="t" name="${{loopCounter}}${{item}}"><multiInstanceLoopCharacteristics isSequential="{sequential}"
          c:collection="${{items}}" c:elementVariable="item">{completion}</multiInstanceLoopCharacteristics></userTask>
        <boundaryEvent id="stop" attachedToRef="t">{}</boundaryEvent>{}"#,
        message("m1"),
        tasks("after stopped"),
    )
}

const LOOP_FLOWS: &str = "start > t > after; stop > stopped";

fn names(run: &Run<'_>) -> Vec<Value> {
    run.tasks("t").iter().map(|task| task["name"].clone()).collect()
}

#[test]
fn a_parallel_multi_instance_runs_one_iteration_per_element() {
    let engine = Engine::either();
    let key = engine.deploy(&looping(false, ""), LOOP_FLOWS);
    let run = engine.start(&key, json!({ "items": ["a", "b", "c"] }));
    assert_eq!(names(&run), ["0a", "1b", "2c"]);
    run.complete("t");
    assert_eq!(names(&run), ["1b", "2c"]);
    let seen = engine.get(&format!("{}/variables", run.task_path("t"))).expect(200);
    assert_eq!(
        ["nrOfInstances", "nrOfActiveInstances", "nrOfCompletedInstances"].map(|name| seen[name]["value"].clone()),
        [3, 2, 1]
    );
    run.complete("t");
    assert_eq!(run.complete("t"), "after");

    assert_eq!(engine.start(&key, json!({ "items": ["a", "b"] })).send("m1"), "stopped");
    assert_eq!(engine.start(&key, json!({ "items": [] })).waiting(), "after");
    engine.try_start(&key, json!({ "variables": untyped(json!({ "items": 3 })) })).refused(500, "didn't resolve to");
}

#[test]
fn a_completion_condition_ends_a_multi_instance_early() {
    let engine = Engine::either();
    for (sequential, second) in [(true, vec!["1b"]), (false, vec!["1b", "2c"])] {
        let nodes = looping(sequential, "<completionCondition>${nrOfCompletedInstances == 2}</completionCondition>");
        let run = engine.run(&nodes, LOOP_FLOWS, json!({ "items": ["a", "b", "c"] }));
        run.complete("t");
        assert_eq!(names(&run), second);
        assert_eq!((run.complete("t"), names(&run).len()), ("after".into(), 0));
    }
}

fn calling(called: &str) -> String {
    format!(
        r##"<callActivity id="call" calledElement="{called}"><extensionElements><c:in source="x" target="given"/>
          <c:in source="absent" target="nothing"/><c:in sourceExpression="${{x + 1}}" target="more"/>
          <c:in businessKey="key-#{{x}}"/><c:out source="answer" target="result"/></extensionElements></callActivity>
        <boundaryEvent id="stop" attachedToRef="call">{}</boundaryEvent>{}"##,
        message("m1"),
        tasks("after stopped"),
    )
}

#[test]
fn a_call_activity_passes_only_what_is_mapped() {
    let engine = Engine::either();
    let key = engine
        .deploy(&calling(&engine.deploy(&tasks("inner"), "start > inner")), "start > call > after; stop > stopped");
    let run = engine.start(&key, json!({ "x": 1, "private": true }));
    let called = run.called();
    assert_eq!(["given", "more", "private"].map(|name| called.variable(name)), [json!(1), json!(2), Value::Null]);
    assert_eq!(called.variables()["nothing"]["type"], "Null");
    assert_eq!(engine.get(&format!("/process-instance/{}", called.id)).expect(200)["businessKey"], "key-1");
    called.try_complete("inner", json!({ "answer": 42 })).expect(204);
    assert_eq!((run.waiting(), run.variable("result"), called.waiting()), ("after".into(), json!(42), "ended".into()));

    let interrupted = engine.start(&key, json!({ "x": 1 }));
    let called = interrupted.called();
    assert_eq!([interrupted.send("m1"), called.waiting()], ["stopped", "ended"]);

    for from_above in [true, false] {
        let caller = engine.start(&key, json!({ "x": 1 }));
        let called = caller.called();
        engine.delete(&format!("/process-instance/{}", if from_above { &caller.id } else { &called.id })).expect(204);
        assert_eq!([caller.waiting(), called.waiting()], ["ended", "ended"]);
    }
}

#[test]
fn a_boundary_event_can_complete_its_own_task_before_it_goes_on() {
    let engine = Engine::either();
    let run = engine.run(
        &format!(
            r#"<userTask id="t"><extensionElements><c:taskListener event="create" expression="${{execution.setVariable('id', task.id)}}"/></extensionElements></userTask>
            <boundaryEvent id="b" attachedToRef="t" cancelActivity="false"><extensionElements>
              <c:executionListener event="start" expression="${{execution.processEngineServices.taskService.complete(id)}}"/>
              <c:executionListener event="start" expression="{}"/></extensionElements>{}</boundaryEvent>
            <serviceTask id="next" c:expression="{}"/>{}"#,
            log("boundary"),
            message("m1"),
            log("next"),
            tasks("after"),
        ),
        "start > t > next > after",
        json!({ "log": "" }),
    );
    assert_eq!((run.send("m1"), run.variable("log")), ("after".into(), json!(" next boundary")));
    run.try_send("m1", json!({})).refused(400, "Cannot correlate");
}

#[test]
fn one_command_spans_the_instances_that_it_starts_and_is_undone_with_them() {
    let engine = Engine::either();
    let other =
        engine.deploy(&format!(r#"<startEvent id="start">{}</startEvent>{}"#, message("own"), tasks("t")), "start > t");
    let key = engine.deploy(
        &format!(
            r#"<sendTask id="send" c:expression="${{execution.processEngineServices.runtimeService.createMessageCorrelation('{other}').setVariables(execution.variables).correlate()}}"/>
            <serviceTask id="check" c:expression="${{10 mod n}}" c:resultVariable="rest"/>{}"#,
            tasks("after")
        ),
        "start > send > check > after",
    );
    engine.try_start(&key, json!({ "variables": untyped(json!({ "n": "x" })) })).expect(500);
    assert_eq!(engine.count(&format!("/history/process-instance/count?processDefinitionKey={other}")), 0);
    assert_eq!(
        engine.start(&key, json!({ "n": 4 })).variables()["rest"],
        json!({ "type": "Long", "value": 2, "valueInfo": {} })
    );
    let started = engine.list(&format!("/process-instance?processDefinitionKey={other}"));
    assert_eq!((started.len(), engine.instance(&started[0]["id"]).variable("n")), (1, json!(4)));
}

#[test]
fn a_failing_job_is_retried_then_waits_as_an_incident() {
    let engine = Engine::either();
    let nodes =
        tasks("after") + r#"<serviceTask id="s" c:asyncBefore="true" c:asyncAfter="true" c:expression="${needed}"/>"#;
    let run = engine.run(&nodes, "start > s > after", json!({}));
    let job = eventually("the retries to run out", || run.jobs().pop().filter(|job| job["retries"] == 0));
    assert!(job["exceptionMessage"].as_str().unwrap().contains("needed"));
    assert_eq!(engine.count(&format!("/process-instance/count?withIncident=true&processInstanceIds={}", run.id)), 1);

    engine.put(&format!("/process-instance/{}/variables/needed", run.id), json!({ "value": 1 })).expect(204);
    engine.put(&format!("{}/retries", run.job_path()), json!({ "retries": 1 })).expect(204);
    eventually("the job to run", || (run.waiting() == "after").then_some(()));
}

#[test]
fn only_one_of_many_claims_wins() {
    let engine = Engine::laneway();
    let run = engine.run(&tasks("t"), "start > t", json!({}));
    let claim = format!("{}/claim", run.task_path("t"));
    let replies: Vec<_> = std::thread::scope(|scope| {
        let (engine, claim) = (&engine, &claim);
        let claims: Vec<_> =
            (0..16).map(|n| scope.spawn(move || engine.post(claim, json!({ "userId": format!("user{n}") })))).collect();
        claims.into_iter().map(|claim| claim.join().unwrap()).collect()
    });
    let holder = run.tasks("t")[0]["assignee"].as_str().unwrap().to_owned();
    let (won, lost): (Vec<_>, Vec<_>) = replies.into_iter().partition(|reply| reply.status == 204);
    assert_eq!(won.len(), 1);
    for reply in lost {
        assert_eq!(reply.refused(500, &holder)["type"], "TaskAlreadyClaimedException");
    }
}
