use laneway_store::{Store, history};
use serde_json::{Value, json};

use crate::desk::*;

fn applicant(name: &str) -> Value {
    json!({"firstName": name, "lastName": name, "email": format!("{name}@example.org"), "onBehalfOf": name})
}

#[test]
fn a_ministry_sees_only_its_own_file_and_only_from_call_for_records() {
    let server = demo();
    let request = Request::enter(&server.acting_as(INTAKE), json!({"description": "Quokka sightings."}));
    request.act(0, "open", json!({"ministries": ["HTH", "CITZ"]})).expect(200);
    let health = request.by(HEALTH);
    health.client.get(&request.path("")).expect(404);
    assert_eq!(queue(&health.client, "search=quokka")["total"], 0);

    request.move_to(0, "Call For Records");
    request.by(CITIZENS).client.get(&request.path("/history")).expect(404);
    request.move_to(1, "Call For Records");
    request.by(CITIZENS).client.post(&request.path("/notes"), json!({"text": "CITZ is searching."})).expect(201);
    request.client.post(&request.path("/notes"), json!({"text": "For IAO."})).expect(201);
    request
        .client
        .post(&request.path("/notes"), json!({"text": "For Health.", "fileId": request.file(0)["id"]}))
        .expect(201);

    assert_eq!(numbers(&health.client, "search=quokka&status=any"), [request.number(0)]);
    assert_eq!(each(&health.get("")["notes"], "/text"), ["For Health."]);
    assert_eq!(each(&request.get("")["notes"], "/text").len(), 3);
    let screens = json!(["", "/history", "/swimlane", "/diagrams"].map(|screen| health.get(screen))).to_string();
    assert!(!screens.contains("CTZ") && !screens.contains("CITZ"), "{screens}");
    health.client.post(&format!("/api/files/{}/claim", request.file(1)["id"].as_str().unwrap()), json!({})).expect(404);

    for list in ["/api/queue?status=any&limit=500", "/api/queue/events?limit=500"] {
        let listed = each(&health.client.get(list).expect(200)["rows"], "/number");
        assert!(listed.len() > 10 && listed.iter().all(|number| number.contains("HTH-")), "{listed:?}");
    }
}

#[test]
fn a_ministry_learns_who_applied_only_on_a_personal_request() {
    let server = demo();
    let (intake, health) = (server.acting_as(INTAKE), server.acting_as(HEALTH));
    let general = Request::called(&intake, json!({"applicant": applicant("Zyzzyva")}), &["HTH"]);
    general.act(0, "state:On Hold - Other", json!({"note": "Zyzzyva asked us to wait."})).expect(200);
    let screens = ["", "/history", "/swimlane"].map(|screen| general.by(HEALTH).get(screen));
    let lists = [queue(&health, "limit=500"), health.get("/api/queue/events").expect(200)];
    assert!(!json!([screens.to_vec(), lists.to_vec()]).to_string().contains("Zyzzyva"));
    assert_eq!(screens[0]["applicantWithheld"], true);
    for search in ["search=zyzzyva", "search=zyz&searchIn=applicant"] {
        assert_eq!((numbers(&health, search).len(), numbers(&intake, search).len()), (0, 1));
    }
    health.get("/api/queue?sort=applicant").expect(403);
    health.get("/api/queue?layout=intake").expect(403);

    let personal =
        Request::called(&intake, json!({"requestType": "personal", "applicant": applicant("Xylem")}), &["HTH"]);
    assert_eq!(personal.by(HEALTH).get("")["applicantName"], "Xylem, Xylem");
    assert_eq!(numbers(&health, "search=xylem"), [personal.number(0)]);
    personal.edit(json!({"requestType": "general"})).expect(200);
    assert_eq!(queue(&health, "search=xylem")["total"], 0);
}

#[test]
fn a_restricted_request_is_for_its_assignees_its_watchers_and_supervisors() {
    let server = demo();
    let request = Request::called(&server.acting_as(INTAKE), json!({"description": "Wombat census."}), &["HTH"]);
    server.acting_as(ANALYST).put(&request.path("/watch"), json!({"watching": true})).expect(200);
    request.edit(json!({"restricted": true})).expect(200);
    let sees = |person| {
        let client = server.acting_as(person);
        let events = client.get(&format!("/api/queue/events?search={}", request.number(0))).expect(200);
        let ways = [
            client.get(&request.path("")).status == 200,
            queue(&client, "search=wombat")["total"] == 1,
            events["total"] != 0,
        ];
        assert_eq!(ways, [ways[0]; 3], "{person}");
        ways[0]
    };
    assert_eq!([INTAKE, ANALYST, SUPERVISOR, OTHER_ANALYST, HEALTH].map(sees), [true, true, true, false, false]);
    server.acting_as(OTHER_ANALYST).put(&request.path("/watch"), json!({"watching": true})).refused(403, "restricted");
    request.act(0, "assign:ministry", json!({"person": HEALTH})).expect(200);
    assert!(sees(HEALTH));
}

#[test]
fn the_applicant_never_enters_the_history_or_the_workflow() {
    let (mut server, user) = standalone();
    let request = Request::called(&user, json!({"applicant": applicant("Zyzzyva")}), &["HTH"]);
    request.edit(json!({"applicant": applicant("Zyzzyvan"), "description": "About Zyzzyva."})).expect(200);
    user.post(&request.path("/notes"), json!({"text": "Phoned Zyzzyva."})).expect(201);
    user.post(&request.path("/attachments?name=Zyzzyva.txt"), json!("text")).expect(201);
    server.kill();

    // The history holds every variable that was ever set.
    let (_store, db) = Store::open(server.folder()).unwrap();
    let case = db.one("SELECT case_id FROM foi_request", [], |row| row.get(0)).unwrap().unwrap();
    let stored = format!("{:?}", history::of_case(&db, laneway_runtime::CaseId(case)).unwrap());
    assert!(
        stored.contains("Changed the applicant's details and description") && stored.contains("foiRequestMetaData")
    );
    assert!(!stored.contains("Zyzzyva"));
}

#[test]
fn a_restricted_request_never_passes_out_of_everyones_sight() {
    let server = demo();
    for (action, typed) in [("release", json!({})), ("assign", json!({"person": "mistyped@idir"}))] {
        let request = Request::enter(&server.acting_as(INTAKE), json!({"restricted": true}));
        request.act(0, "open", json!({"ministries": ["HTH"], "person": ANALYST})).expect(200);
        let request = request.by(ANALYST);
        request.move_to(0, "Call For Records");
        assert!(request.file(0)["waitingFor"].as_str().unwrap().contains("to name someone at Health"));
        request.post(0, action, typed).expect(200);
        request.get("");
    }
}
