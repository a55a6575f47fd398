use serde_json::{Value, json};

use crate::model::*;

#[test]
fn typed_variables_read_back_as_camunda_writes_them() {
    let engine = Engine::either();
    let key = engine.deploy(&tasks("t"), "start > t");
    let cases = [
        (json!({ "type": "Integer", "value": "42" }), "Integer", json!(42)),
        (json!({ "type": "long", "value": 7 }), "Long", json!(7)),
        (json!({ "type": "Short", "value": -3 }), "Short", json!(-3)),
        (json!({ "type": "Double", "value": "1.5" }), "Double", json!(1.5)),
        (json!({ "type": "Boolean", "value": "true" }), "Boolean", json!(true)),
        (json!({ "type": "String", "value": null }), "String", Value::Null),
        (json!({ "type": "String", "value": "Zoë <b> \"'" }), "String", json!("Zoë <b> \"'")),
        (
            json!({ "type": "Date", "value": "2027-03-01T09:30:00.250-0700" }),
            "Date",
            json!("2027-03-01T16:30:00.250+0000"),
        ),
        (json!({ "type": "Json", "value": "{\"a\":[1]}" }), "Json", json!("{\"a\":[1]}")),
        (json!({ "type": "Bytes", "value": "AAEC" }), "Bytes", json!("AAEC")),
        (json!({ "value": 3_000_000_000_i64 }), "Long", json!(3_000_000_000_i64)),
        (json!({ "value": "${1 + 1}" }), "String", json!("${1 + 1}")),
        (json!({}), "Null", Value::Null),
    ];
    let sent: Value = cases.iter().enumerate().map(|(n, case)| (format!("v{n}"), case.0.clone())).collect();
    let read = engine.instance(&engine.try_start(&key, json!({ "variables": sent })).expect(200)["id"]).variables();
    for (n, (sent, kind, value)) in cases.into_iter().enumerate() {
        assert_eq!(read[format!("v{n}")], json!({ "type": kind, "value": value, "valueInfo": {} }), "{sent}");
    }
}

#[test]
fn a_bad_variable_is_refused_and_starts_nothing() {
    let engine = Engine::either();
    let key = engine.deploy(&tasks("t"), "start > t");
    for (variable, cause) in [
        (json!({ "type": "Integer", "value": "4x" }), "4x"),
        (json!({ "type": "Integer", "value": 3_000_000_000_i64 }), "3000000000"),
        (json!({ "type": "Date", "value": "01/02/2027" }), "01/02/2027"),
        (json!({ "type": "Money", "value": 1 }), "Money"),
        (json!({ "type": "Json", "value": { "a": 1 } }), "tring"),
    ] {
        let refusal = engine.try_start(&key, json!({ "variables": { "x": variable } })).refused(400, cause);
        assert_eq!(refusal["type"], "InvalidRequestException");
    }
    assert_eq!(engine.count(&format!("/process-instance/count?processDefinitionKey={key}")), 0);
}

#[test]
fn variables_are_set_and_removed_and_searches_follow() {
    let engine = Engine::either();
    let key = engine.deploy(&tasks("t"), "start > t");
    let run = engine.start(&key, json!({ "n": 1, "gone": true }));
    let other = engine.start(&key, json!({ "n": "1" }));
    let search = |operator: &str, value: Value| {
        let query = json!({ "processDefinitionKey": key, "variables": [{ "name": "n", "operator": operator, "value": value }] });
        let found = engine.post("/process-instance", query).expect(200);
        found.as_array().unwrap().iter().map(|found| found["id"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!([search("eq", json!(1)), search("like", json!("_%"))], [[run.id.clone()], [other.id.clone()]]);

    let path = format!("/process-instance/{}/variables", run.id);
    engine
        .post(&path, json!({ "modifications": { "n": { "type": "Long", "value": 5 } }, "deletions": ["gone"] }))
        .expect(204);
    assert_eq!([search("eq", json!(1)), search("gt", json!(4))], [vec![], vec![run.id.clone()]]);
    engine.get(&format!("{path}/gone")).expect(404);
    engine.delete(&format!("{path}/n")).expect(204);
    assert_eq!((run.variables(), search("gteq", json!(0))), (json!({}), vec![]));
}
