use std::collections::HashMap;
use std::sync::Mutex;

use laneway_test_support::{Client, Reply, eventually};
use serde_json::{Value, json};

use crate::model::*;

/// How far each instance is known to have come: 0 started, 1 claimed, 2 completed.
type Acknowledged = Mutex<HashMap<String, u8>>;

/// Works cases until the server dies under it.
fn work(client: &Client, key: &str, acknowledged: &Acknowledged) -> Option<()> {
    let call = |path: String, body: Value| {
        let reply = Reply::try_from(client.request("POST", &format!("/engine-rest{path}")).json(&body)).ok()?;
        assert!(reply.status < 300, "{reply:?}");
        Some(reply.body)
    };
    loop {
        let id = call(format!("/process-definition/key/{key}/start"), json!({}))?["id"].as_str()?.to_owned();
        acknowledged.lock().unwrap().insert(id.clone(), 0);
        let task = call("/task".into(), json!({ "processInstanceId": id }))?[0]["id"].as_str().unwrap().to_owned();
        for (stage, action) in [(1, "claim"), (2, "complete")] {
            call(format!("/task/{task}/{action}"), json!({ "userId": "ann" }))?;
            acknowledged.lock().unwrap().insert(id.clone(), stage);
        }
    }
}

#[test]
fn every_acknowledged_command_survives_kill_9_and_timers_go_on() {
    let mut engine = Engine::laneway();
    let nodes = format!(
        r#"{}<intermediateCatchEvent id="wait">{}</intermediateCatchEvent>"#,
        tasks("t rang"),
        timer("timeDuration", "PT0.3S")
    );
    let key = engine.deploy(&nodes, "start > t > wait > rang");
    let acknowledged = Acknowledged::default();
    for round in 1..=5 {
        let client = engine.client.clone();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| work(&client, &key, &acknowledged));
            }
            eventually("enough load", || (acknowledged.lock().unwrap().len() > round * 100).then_some(()));
            engine.server.as_mut().unwrap().kill();
        });
        engine.restart();
    }

    eventually("every timer to fire", || {
        (engine.count(&format!("/job/count?processDefinitionKey={key}")) == 0).then_some(())
    });
    let tasks = engine.list(&format!("/task?processDefinitionKey={key}"));
    let stage =
        |task: &Value| if task["taskDefinitionKey"] == "rang" { 2 } else { u8::from(task["assignee"] == "ann") };
    let stored: HashMap<_, _> =
        tasks.iter().map(|task| (task["processInstanceId"].as_str().unwrap(), stage(task))).collect();
    assert_eq!(tasks.len(), stored.len(), "a step ran twice");
    assert_eq!(engine.count(&format!("/process-instance/count?processDefinitionKey={key}")), stored.len() as u64);
    for (id, reached) in acknowledged.into_inner().unwrap() {
        assert!(
            stored.get(id.as_str()).is_some_and(|stored| *stored >= reached),
            "{id} was acknowledged at stage {reached}"
        );
    }
}

#[test]
fn a_failing_command_does_not_take_its_batch_with_it() {
    let engine = Engine::laneway();
    let key = engine.deploy(&(tasks("t") + r#"<serviceTask id="s" c:expression="${1 mod n}"/>"#), "start > s > t");
    std::thread::scope(|scope| {
        for n in [0, 1, 0, 1, 0, 1, 0, 1] {
            let (engine, key) = (&engine, &key);
            scope.spawn(move || {
                for _ in 0..25 {
                    engine.try_start(key, json!({ "variables": untyped(json!({ "n": n })) })).expect(if n == 0 {
                        500
                    } else {
                        200
                    });
                }
            });
        }
    });
    assert_eq!(engine.count(&format!("/task/count?processDefinitionKey={key}")), 100);
}

#[test]
fn large_values_and_many_iterations_come_back_whole_after_each_restart() {
    let mut engine = Engine::laneway();
    let nodes = tasks("after")
        + r#"<userTask id="t" name="${item.substring(0, 2)}"><multiInstanceLoopCharacteristics c:collection="items" c:elementVariable="item"/></userTask>"#;
    let items: Vec<_> = (10..50).map(|n| n.to_string().repeat(600)).collect();
    let id = json!(engine.run(&nodes, "start > t > after", json!({ "items": items, "text": "small" })).id);
    // Forty iterations are stored apart, and the last thirty fit one record again.
    for (done, item) in items.iter().enumerate() {
        if done % 8 == 0 {
            engine.restart();
        }
        let run = engine.instance(&id);
        assert_eq!(run.tasks("t").len(), items.len() - done);
        let seen = engine.get(&format!("{}/variables", run.task_path("t"))).expect(200);
        assert_eq!((&seen["item"]["value"], &seen["items"]["value"]), (&json!(item), &json!(items)));
        let text =
            |done: usize| if done.is_multiple_of(3) { "small".to_owned() } else { done.to_string().repeat(2000) };
        assert_eq!(seen["text"]["value"], text(done));
        run.try_complete("t", json!({ "text": text(done + 1) })).expect(204);
    }
    assert_eq!(engine.instance(&id).waiting(), "after");
}
