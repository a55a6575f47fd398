use serde_json::{Value, json};

use crate::model::*;

#[test]
fn tasks_are_found_sorted_paged_and_counted() {
    let engine = Engine::either();
    let key = engine.deploy(
        r#"<userTask id="t" name="Task ${n}" c:priority="${n}" c:candidateGroups="${group}, Everyone" c:dueDate="2030-01-0${n}T00:00:00Z"/>"#,
        "start > t",
    );
    let runs =
        [(2, "Red"), (1, "Red"), (3, "Blue")].map(|(n, group)| engine.start(&key, json!({ "n": n, "group": group })));
    engine.post(&format!("{}/claim", runs[1].task_path("t")), json!({ "userId": "ann" })).expect(204);
    let found = |filter: &str| {
        let query = format!("?processDefinitionKey={key}&sortBy=priority&sortOrder=desc&{filter}");
        let tasks = engine.list(&format!("/task{query}"));
        if !filter.contains("Result") {
            assert_eq!(engine.count(&format!("/task/count{query}")), tasks.len() as u64);
        }
        tasks.iter().map(|task| task["priority"].to_string()).collect::<String>()
    };
    for (filter, expected) in [
        ("unknownParameter=1", "321"),
        ("firstResult=1&maxResults=1", "2"),
        ("assignee=ann", "1"),
        ("unassigned=true", "32"),
        ("unassigned=false", "321"),
        ("candidateGroup=Red", "2"),
        ("candidateGroup=Red&includeAssignedTasks=true", "21"),
        ("candidateGroups=Everyone,Blue", "32"),
        ("nameLike=task 3%25", "3"),
        ("dueBefore=2030-01-02T12:00:00.000%2B0000", "21"),
        ("processVariables=group_eq_Red", "21"),
        ("processInstanceId=nothing", ""),
    ] {
        assert_eq!(found(filter), expected, "{filter}");
    }
    let posted =
        json!({ "processDefinitionKey": key, "assignee": null, "sorting": [{ "sortBy": "name", "sortOrder": "asc" }] });
    assert_eq!(engine.post("/task", posted).expect(200)[0]["name"], "Task 1");
    for bad in ["sortBy=name", "sortBy=colour&sortOrder=asc", "dueBefore=soon"] {
        engine.get(&format!("/task?{bad}")).expect(400);
    }
}

#[test]
fn a_filter_that_laneway_lacks_is_refused_rather_than_ignored() {
    let engine = Engine::laneway();
    engine.get("/task?involvedUser=ann").refused(400, "involvedUser");
    engine.post("/process-instance", json!({ "activityIdIn": ["t"] })).refused(400, "activityIdIn");
    engine.post("/process-instance", json!({ "activityIdIn": [], "orQueries": null })).expect(200);
}

#[test]
fn identity_links_show_and_change_who_may_take_a_task() {
    let engine = Engine::either();
    let run = engine.run(r#"<userTask id="t" c:candidateGroups="Red" c:assignee="ann"/>"#, "start > t", json!({}));
    let task = run.task_path("t");
    engine.post(&format!("{task}/identity-links"), json!({ "type": "candidate", "userId": "bob" })).expect(204);
    engine.post(&format!("{task}/identity-links/delete"), json!({ "type": "candidate", "groupId": "Red" })).expect(204);
    engine.post(&format!("{task}/identity-links"), json!({ "type": "candidate" })).expect(400);
    assert_eq!(
        engine.get(&format!("{task}/identity-links")).expect(200),
        json!([{ "userId": "bob", "groupId": null, "type": "candidate" }, { "userId": "ann", "groupId": null, "type": "assignee" }])
    );
    engine.post(&format!("{task}/claim"), json!({ "userId": "ann" })).expect(204);
    engine.post(&format!("{task}/unclaim"), json!({})).expect(204);
    assert_eq!(engine.get(&task).expect(200)["assignee"], Value::Null);
}

#[test]
fn a_timer_can_be_moved_or_deleted() {
    let engine = Engine::either();
    let nodes =
        format!(r#"<intermediateCatchEvent id="wait">{}</intermediateCatchEvent>"#, timer("timeDuration", "P1D"));
    let run = engine.run(&nodes, "start > wait", json!({}));
    let count = |filter: &str| engine.count(&format!("/job/count?processInstanceId={}&{filter}=true", run.id));
    assert_eq!(["timers", "messages", "executable", "withException"].map(count), [1, 0, 0, 0]);
    engine
        .put(&format!("{}/duedate", run.job_path()), json!({ "duedate": "2099-01-01T00:00:00.000+0000" }))
        .expect(204);
    assert_eq!(engine.get(&run.job_path()).expect(200)["dueDate"], "2099-01-01T00:00:00.000+0000");
    engine.delete(&run.job_path()).expect(204);
    assert_eq!((count("timers"), run.waiting()), (0, "wait".into()));
}

#[test]
fn what_is_missing_gets_camundas_status_and_exception() {
    let engine = Engine::either();
    let ended = engine.run("", "", json!({}));
    for id in ["None", &ended.id] {
        for (method, path, status, exception) in [
            ("GET", "/process-instance/{}", 404, "InvalidRequestException"),
            ("DELETE", "/process-instance/{}", 404, "InvalidRequestException"),
            ("GET", "/process-instance/{}/variables", 500, "NullValueException"),
            ("GET", "/process-instance/{}/activity-instances", 404, "InvalidRequestException"),
            ("POST", "/process-definition/key/{}/start", 404, "RestException"),
            ("POST", "/process-definition/{}/start", 500, "RestException"),
            ("GET", "/process-definition/{}", 404, "InvalidRequestException"),
            ("GET", "/process-definition/key/{}", 404, "RestException"),
            ("GET", "/task/{}", 404, "InvalidRequestException"),
            ("POST", "/task/{}/claim", 500, "NullValueException"),
            ("POST", "/task/{}/assignee", 400, "NotFoundException"),
            ("POST", "/task/{}/complete", 500, "RestException"),
            ("GET", "/task/{}/identity-links", 500, "NullValueException"),
            ("GET", "/job/{}", 404, "InvalidRequestException"),
            ("POST", "/job/{}/execute", 404, "InvalidRequestException"),
            ("PUT", "/job/{}/retries", 500, "InvalidRequestException"),
            ("DELETE", "/job/{}", 404, "InvalidRequestException"),
            ("GET", "/deployment/{}", 404, "InvalidRequestException"),
            ("DELETE", "/deployment/{}", 404, "InvalidRequestException"),
            ("POST", "/message", 400, "InvalidRequestException"),
        ] {
            let request = engine.client.request(method, &format!("/engine-rest{}", path.replace("{}", id)));
            let reply = laneway_test_support::Reply::of(request.json(&json!({ "retries": 1 })));
            assert_eq!(
                (reply.status, reply.body["type"].as_str()),
                (status, Some(exception)),
                "{method} {path}: {}",
                reply.body
            );
            assert!(reply.body["message"].is_string() && reply.body.get("code").is_some());
        }
    }
    assert_eq!(engine.get(&format!("/history/process-instance/{}", ended.id)).expect(200)["state"], "COMPLETED");
}
