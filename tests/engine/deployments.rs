use serde_json::{Value, json};

use crate::model::*;

fn path(deployment: &Value) -> String {
    format!("/deployment/{}", deployment["id"].as_str().unwrap())
}

#[test]
fn running_instances_keep_their_version() {
    let engine = Engine::either();
    let key = engine.deploy(&tasks("t old"), "start > t > old");
    let before = engine.start(&key, json!({}));
    let second = engine.try_deploy(&key, &tasks("t new"), "start > t > new").expect(200);
    let (id, definition) = second["deployedProcessDefinitions"].as_object().unwrap().iter().next().unwrap();
    assert_eq!((&definition["version"], &definition["id"]), (&json!(2), &json!(id)));
    assert_eq!(engine.get(&format!("/process-definition/key/{key}")).expect(200), *definition);
    assert_eq!([before.complete("t"), engine.start(&key, json!({})).complete("t")], ["old", "new"]);
    assert_eq!(
        [false, true]
            .map(|latest| engine.count(&format!("/process-definition/count?key={key}&latestVersion={latest}"))),
        [2, 1]
    );

    engine.delete(&path(&second)).expect(500);
    engine.delete(&format!("{}?cascade=true", path(&second))).expect(204);
    assert_eq!(engine.count(&format!("/history/process-instance/count?processDefinitionKey={key}")), 1);
    assert_eq!(engine.start(&key, json!({})).complete("t"), "old");
}

#[test]
fn unchanged_files_are_filtered_when_asked() {
    let engine = Engine::either();
    let key = Engine::fresh_key();
    let model = bpmn(&key, "", "");
    let deploy = |notes: &str, filter: &str| {
        engine
            .client
            .deploy(
                &[("a.bpmn", model.as_bytes()), ("notes.txt", notes.as_bytes())],
                &[("deployment-name", &key), (filter, "true")],
            )
            .expect(200)
    };
    let files = |deployment: &Value| engine.list(&format!("{}/resources", path(deployment)));
    let first = deploy("one", "enable-duplicate-filtering");
    let again = deploy("one", "enable-duplicate-filtering");
    assert_eq!((&again["id"], &again["deployedProcessDefinitions"]), (&first["id"], &Value::Null));
    assert_eq!(files(&deploy("two", "enable-duplicate-filtering")).len(), 2);
    let partial = deploy("three", "deploy-changed-only");
    let [only] = &files(&partial)[..] else { panic!("more than the changed file was deployed") };
    assert_eq!(
        engine.get(&format!("{}/resources/{}/data", path(&partial), only["id"].as_str().unwrap())).expect(200),
        "three"
    );
    assert_eq!(engine.count(&format!("/deployment/count?name={key}")), 3);
}

#[test]
fn every_problem_is_named_at_once_and_nothing_is_deployed() {
    let engine = Engine::laneway();
    let before = engine.count("/deployment/count");
    let nodes = format!(
        r#"<serviceTask id="java" c:class="org.example.Delegate"/>
        <scriptTask id="groovy" scriptFormat="groovy"><script>1</script></scriptTask>
        <intermediateCatchEvent id="when">{}</intermediateCatchEvent>
        <userTask id="typo" name="${{a +}}"/>
        <exclusiveGateway id="dead"/>
        <intermediateThrowEvent id="lost"><linkEventDefinition name="nowhere"/></intermediateThrowEvent>
        <intermediateThrowEvent id="shout"><signalEventDefinition/></intermediateThrowEvent>"#,
        timer("timeDuration", "5 minutes")
    );
    let files = [("good.bpmn", bpmn("good", "", "")), ("bad.bpmn", bpmn("bad", &nodes, "start > absent"))];
    let refusal = engine
        .client
        .deploy(&files.each_ref().map(|(name, xml)| (*name, xml.as_bytes())), &[])
        .refused(400, "org.example.Delegate");
    let problems = refusal["details"]["bad.bpmn"]["errors"].as_array().unwrap();
    let found: Vec<_> = problems
        .iter()
        .map(|problem| format!("{}:{}", problem["line"], problem["mainElementId"].as_str().unwrap()))
        .collect();
    assert_eq!(found, ["6:java", "7:groovy", "8:when", "9:typo", "10:dead", "11:lost", "12:shout", "12:start-absent"]);
    assert_eq!((&refusal["type"], engine.count("/deployment/count")), (&json!("ParseException"), before));
}

#[test]
fn a_call_that_nothing_would_answer_is_named() {
    let engine = Engine::laneway();
    let call = |topic| format!(r#"<serviceTask id="call" c:type="external" c:topic="{topic}"/>"#);
    let refusal = engine.try_deploy("calls", &call("billing.charge"), "start > call").refused(400, "billing.charge");
    assert_eq!(refusal["details"]["calls.bpmn"]["errors"][0]["mainElementId"], "call");
    engine.try_deploy("calls", &call("rma.refreshCache"), "start > call").expect(200);
}

#[test]
fn two_processes_cannot_start_with_one_message() {
    let engine = Engine::laneway();
    let start = format!(r#"<startEvent id="start">{}</startEvent>"#, message("m1"));
    engine.deploy(&start, "");
    engine.try_deploy("second", &start, "").refused(400, "'m1'");
    engine.get("/process-definition/key/second").expect(404);
}

#[test]
fn a_model_reads_the_same_however_it_was_saved() {
    let engine = Engine::laneway();
    let xml = bpmn("saved", r#"<userTask id="t" name="Réviser"/>"#, "start > t");
    let utf16 =
        format!("\u{feff}{}", xml.replace("UTF-8", "UTF-16")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = xml.replace("UTF-8", "ISO-8859-1").chars().map(|character| character as u8).collect();
    for bytes in [format!("\u{feff}{}", xml.replace('\n', "\r\n")).into_bytes(), utf16, latin1] {
        engine.client.deploy(&[("SAVED.BPMN", &bytes)], &[]).expect(200);
        assert_eq!(engine.start("saved", json!({})).tasks("t")[0]["name"], "Réviser");
        assert!(
            engine.get("/process-definition/key/saved/xml").expect(200)["bpmn20Xml"]
                .as_str()
                .unwrap()
                .contains("Réviser")
        );
    }
}

#[test]
fn a_bundled_model_never_supersedes_a_customers() {
    let mut engine = Engine::laneway();
    engine.restart();
    assert_eq!(engine.count("/process-definition/count?key=foi-request"), 1);
    let bundled = engine.get("/process-definition/key/foi-request").expect(200);
    engine.try_deploy("foi-request", &tasks("theirs"), "start > theirs").expect(200);
    // With ours gone, a restart has the same choice to make as an upgrade that brings a new one.
    engine.delete(&format!("/deployment/{}", bundled["deploymentId"].as_str().unwrap())).expect(204);
    engine.restart();
    assert_eq!(engine.start("foi-request", json!({ "id": 1 })).waiting(), "theirs");
}
