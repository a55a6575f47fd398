use std::sync::Barrier;

use serde_json::json;

use crate::desk::*;

#[test]
fn one_person_takes_a_request_through_two_ministries_to_closed_and_reopened() {
    let (server, user) = standalone();
    let request = Request::enter(&user, json!({"ministries": ["HTH", "CITZ"]}));
    assert_eq!((&request.file(0)["state"], request.number(0)), (&json!("Intake in Progress"), "U-001".into()));
    assert_eq!(request.tasks(&server)[0]["assignee"], user.get("/api/session").expect(200)["me"]["id"]);

    request.act(0, "open", json!({"group": "Flex Team", "person": "Typed Name"})).expect(200);
    let year = &user.get("/api/session").expect(200)["today"]["iso"].as_str().unwrap()[..4].to_owned();
    let (health, citizens) = (format!("HTH-{year}-000001"), format!("CTZ-{year}-000001"));
    assert_eq!(each(&request.tasks(&server), "/name"), [citizens.clone(), health.clone()]);
    assert_eq!(each(&request.tasks(&server), "/assignee"), ["Typed Name", "Typed Name"]);

    for file in [0, 1] {
        request.move_to(file, "Call For Records");
        request.act(file, "claim:ministry", json!({})).expect(200);
    }
    assert_eq!(each(&request.tasks(&server), "/assignee").len(), 4);
    request.move_to(0, "Records Review");
    request.move_to(0, "Ministry Sign Off");
    request.act(0, "state:Response", json!({"approverName": "Dana Example", "approverTitle": "ADM"})).expect(200);
    request.close(0);
    let pair = |number: &str| [format!("{number} IAO"), format!("{number} Ministry Coordinator")];
    assert_eq!(each(&request.tasks(&server), "/name"), pair(&citizens));
    request.close(1);
    assert_eq!(request.get("")["waitingFor"], "All 2 files are closed.");
    assert_eq!(queue(&user, "")["total"], 0);

    request.act(0, "reopen", json!({"to": "Records Review", "note": "More records were found."})).expect(200);
    assert_eq!(each(&request.tasks(&server), "/name"), pair(&health));
    assert_eq!(numbers(&user, ""), [health.as_str()]);
    assert!(
        request.file(0)["waitingFor"].as_str().unwrap().starts_with("Waiting for Typed Name to review the records;")
    );

    let sent = request.history("/messageName").join(" ").replace("foi-", "");
    let expected = "intake-assignment intake-complete intake-complete iao-open-complete ministry-assignment \
        iao-open-complete ministry-assignment ministry-complete iao-complete ministry-complete iao-complete \
        iao-complete iao-reopen";
    assert_eq!(sent, expected);
    let last = &request.get("/history")[0];
    assert_eq!(
        (&last["text"], &last["why"]),
        (&json!("Reopened to Records Review"), &json!("More records were found."))
    );
    let details = json!({
        "id": health, "previousstatus": "Closed", "status": "Records Review", "assignedGroup": "Flex Team",
        "assignedTo": "Typed Name", "assignedministrygroup": "HTH Ministry Team", "ministryRequestID": 2_000_000_001,
        "isPaymentActive": false, "paymentExpiryDate": "", "axisRequestId": health, "issync": false,
        "isofflinepayment": false,
    });
    assert_eq!(last["payload"], json!({"processVariables": {"foiRequestMetaData": details}}));

    let swimlane = request.get("/swimlane");
    assert_eq!(
        each(&swimlane["lanes"], "/label"),
        ["Applicant", "Intake", "IAO", "Health", "IAO", "Citizens' Services"]
    );
    let lanes = ["intake", "iao-1", "ministry-1", "iao-1", "ministry-1", "iao-1", "iao-1", "iao-2", "ministry-2"];
    assert_eq!(each(&swimlane["bars"], "/lane"), lanes);
    assert!(each(&request.get("/diagrams")[1]["tokens"], "/label").contains(&"Ministry coordinator".into()));
}

#[test]
fn a_request_closed_at_intake_is_reopened_and_survives_a_crash() {
    let (mut server, user) = standalone();
    let request = Request::enter(&user, json!({}));
    request.move_to(0, "Redirect");
    request.close(0);
    assert_eq!(request.tasks(&server), json!([]));
    server.restart();

    let request = Request { client: server.local_user(), ..request };
    request.act(0, "reopen", json!({"to": "Intake in Progress"})).expect(200);
    assert_eq!(request.history("/messageName").last().unwrap(), "foi-intake-reopen");
    request.act(0, "assign", json!({"group": "Flex Team", "person": "Typed Name"})).expect(200);
    assert_eq!(request.tasks(&server)[0]["assignee"], "Typed Name");
    assert_eq!(
        server.get("/engine-rest/task/count?candidateGroup=Flex%20Team&includeAssignedTasks=true").expect(200)["count"],
        1
    );
}

#[test]
fn reopening_after_the_window_starts_new_instances_in_the_same_case() {
    let server = demo();
    let opened = Request::called(&server.acting_as(INTAKE), json!({}), &["HTH", "CITZ"]);
    let unopened = Request::enter(&server.acting_as(INTAKE), json!({}));
    opened.by(HEALTH).act(0, "claim", json!({})).expect(200);
    opened.close(0);
    opened.close(1);
    unopened.close(0);
    server.post("/api/demo/clock", json!({"days": 6})).expect(200);
    assert_eq!(each(&opened.get("/diagrams"), "/ended/text").len(), 2);

    opened.act(0, "reopen", json!({})).expect(200);
    assert_eq!(opened.instances().len(), 4);
    assert_eq!(each(&opened.tasks(&server), "/assignee"), [INTAKE, HEALTH]);
    assert_eq!(each(&opened.get("")["files"], "/state"), ["Call For Records", "Closed"]);
    opened.by(HEALTH).move_to(0, "Records Review");
    opened.act(1, "reopen", json!({})).expect(200);
    assert_eq!(each(&opened.tasks(&server), "/name").len(), 4);

    unopened.act(0, "reopen", json!({})).expect(200);
    unopened.act(0, "open", json!({"ministries": ["FIN"]})).expect(200);
    assert_eq!(each(&unopened.tasks(&server), "/name"), [unopened.number(0)]);
}

#[test]
fn a_file_can_still_be_worked_after_an_operator_has_deleted_an_instance() {
    let (server, user) = standalone();
    for deleted in [0, 1] {
        let request = Request::called(&user, json!({}), &["HTH"]);
        server.delete(&format!("/engine-rest/process-instance/{}", request.instances()[deleted])).expect(204);
        request.move_to(0, "Records Review");
        assert_eq!(each(&request.tasks(&server), "/name").len(), 2);
    }
}

#[test]
fn of_two_people_who_claim_at_once_one_wins_and_the_other_is_told_who() {
    let server = demo();
    let request = Request::enter(&server.acting_as(INTAKE), json!({}));
    let path = format!("/api/files/{}/claim", request.file(0)["id"].as_str().unwrap());
    let mut holder = INTAKE;
    for _ in 0..10 {
        request.by(holder).act(0, "release", json!({})).expect(200);
        let both_ready = Barrier::new(2);
        let claim = |person| {
            both_ready.wait();
            server.acting_as(person).post(&path, json!({}))
        };
        let [first, second] = std::thread::scope(|scope| {
            [ANALYST, OTHER_ANALYST]
                .map(|person| scope.spawn(move || claim(person)))
                .map(|thread| thread.join().unwrap())
        });
        let (winner, loser, name) =
            if first.status == 200 { (first, second, "Ana Exemplar") } else { (second, first, "Marcus Fictive") };
        holder = if name == "Ana Exemplar" { ANALYST } else { OTHER_ANALYST };
        winner.expect(200);
        loser.refused(409, &format!("{name} has already claimed"));
        assert_eq!(request.tasks(&server)[0]["assignee"], holder);
    }
    request.post(0, "release", json!({})).refused(409, "holds");
}
