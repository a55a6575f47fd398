//! Staff actions pass the desk's rules, and then go through RMA.

use serde_json::{Value, json};

use crate::office::*;
use crate::shapes::with;

fn new_request() -> Value {
    json!({
        "requestType": "general", "category": "Media", "description": "Bridge tolls", "ministries": ["HTH"],
        "receivedAt": "2026-06-01T10:15", "receivedMode": "Email", "applicant": {"lastName": "Fictional"},
    })
}

fn edit(office: &Office, changes: Value) -> laneway_test_support::Reply {
    let page = office.page();
    office.analyst().put(REQUEST, json!({"version": page["version"], "form": with(page["form"].clone(), changes)}))
}

#[test]
fn a_request_goes_from_entry_to_closure_and_back_through_rma() {
    let office = Office::start();
    let (intake, analyst, coordinator) = (office.intake(), office.analyst(), office.coordinator());
    assert_eq!(intake.post("/api/requests", new_request()).expect(201)["message"], "U-001 is entered.");
    assert_eq!(date(&office.file(), "due"), "2026-07-14");
    act(&intake, "1-0", "open", json!({"ministries": ["HTH"], "group": "Central Team"})).expect(200);
    act(&analyst, FILE, "claim", json!({})).expect(200);
    act(&analyst, FILE, "state", json!({"to": "Call For Records", "note": "Scope agreed"})).expect(200);
    assert!(date(&office.file(), "recordsDue").is_string());
    assert_eq!(date(&office.file(), "recordsDue"), office.rma_file()["cfrDueDate"]);
    let entry = &office.server.get(&format!("{REQUEST}/history")).expect(200)[0];
    assert_eq!([&entry["actor"], &entry["why"]], ["Quill, Ada", "Scope agreed"]);

    act(&coordinator, FILE, "claim", json!({})).expect(200);
    move_to(&coordinator, "Ministry Sign Off");
    let signed =
        json!({"to": "Response", "approverName": "Dee Puty", "approverTitle": "ADM", "approvedOn": "2026-06-20"});
    act(&coordinator, FILE, "state", signed).expect(200);
    act(&analyst, FILE, "close", json!({"reason": "Full Disclosure", "date": "2026-06-22"})).expect(200);
    let closed = office.rma_file();
    assert_eq!(
        json!([closed["currentState"], closed["closereasonid"], closed["closedate"]]),
        json!(["Closed", 4, "2026-06-22"])
    );
    assert_eq!(office.file()["waitingFor"], "Closed on JUN 22 2026: Full Disclosure.");

    act(&analyst, FILE, "reopen", json!({})).expect(200);
    let (theirs, ours) = (office.rma_file(), office.file());
    assert_eq!([&theirs["currentState"], &ours["state"]], ["Response"; 2]);
    assert_eq!([&theirs["assignedTo"], &ours["iaoAssignee"]["personId"]], ["ada.quill@idir"; 2]);
    assert_eq!([&theirs["description"], &theirs["lastName"]], ["Bridge tolls", "Fictional"]);

    let saves = office.rma.saves();
    let saves: Vec<_> = saves.iter().map(|call| format!("{} {}", call.caller["given_name"], call.line)).collect();
    let on_file = |who: &str, route: &str| format!("\"{who}\" POST {RMA_FILE}{route}");
    let expected = [
        "\"Ida\" POST foirawrequest/-1".to_owned(),
        "\"Ida\" POST foirequests".to_owned(),
        on_file("Ada", "/iao/assignee"),
        on_file("Ada", ""),
        on_file("Milo", "/ministry/assignee"),
        on_file("Milo", "/ministry"),
        on_file("Milo", "/ministry"),
        on_file("Ada", ""),
        on_file("Ada", ""),
    ];
    assert_eq!(saves, expected);
}

#[test]
fn an_online_request_is_claimed_completed_released_and_opened() {
    let office = Office::start();
    office.submit(json!({}));
    act(&office.intake(), "1-0", "claim", json!({})).expect(200);
    let raw = office.rma.records().raws[0].clone();
    assert_eq!(
        [&raw["currentState"], &raw["assignedToLastName"], &raw["dueDate"]],
        ["Intake in Progress", "Sample", "2026-07-14"]
    );

    assert!(offered(&office.intake(), "open")["blocked"].as_str().unwrap().contains("category"));
    act(&office.intake(), "1-0", "open", json!({"ministries": ["HTH"]})).refused(409, "category");
    edit(&office, json!({"category": "Media"})).expect(200);
    act(&office.intake(), "1-0", "release", json!({})).expect(200);
    assert_eq!(office.rma.records().raws[0]["assignedTo"], json!(null));

    act(&office.intake(), "1-0", "open", json!({"ministries": ["FIN"]})).refused(422, "no ministry with the code FIN");
    act(&office.intake(), "1-0", "open", json!({"ministries": ["HTH", "FOR"]})).expect(200);
    assert_eq!(office.page()["title"], "HTH-2026-000001, FOR-2026-000001");
    assert_eq!(office.rma_file()["city"], "Victoria");
}

#[test]
fn of_two_who_claim_at_once_one_wins_and_the_other_is_told_who() {
    let office = Office::with_open_file();
    let people = [office.analyst(), office.staff("bo.inkwell@idir", "Central Team")];
    let mut replies = std::thread::scope(|scope| {
        let claims = people.each_ref().map(|person| scope.spawn(move || act(person, FILE, "claim", json!({}))));
        claims.map(|claim| claim.join().unwrap())
    });
    replies.sort_by_key(|reply| reply.status);
    let [won, lost] = replies;
    won.expect(200);
    lost.refused(409, &format!("{} has already claimed", office.rma_file()["assignedToLastName"].as_str().unwrap()));
    assert_eq!(office.rma.saves().len(), 1);
}

#[test]
fn the_rules_are_judged_on_rmas_record_and_not_on_a_stale_copy() {
    let office = Office::with_open_file();
    let seen = office.page();
    office.rma.records().engine = None;
    office.save_in_rma(json!({"requeststatuslabel": "callforrecords", "description": "Narrowed"}));
    let analyst = office.analyst();
    act(&analyst, FILE, "state", json!({"from": "Open", "to": "Peer Review"}))
        .refused(409, "moved to Call For Records");
    act(&analyst, FILE, "state", json!({"to": "Response"})).refused(409, "cannot move");
    act(&analyst, FILE, "state", json!({"to": "Records Review"})).refused(403, "not yours");
    analyst.put(REQUEST, json!({"version": seen["version"], "form": seen["form"]})).refused(409, "Someone has changed");
    assert!(office.rma.saves().is_empty());
}

#[test]
fn the_guards_on_fees_read_rmas_fee_form() {
    let office = Office::with_open_file();
    let (analyst, coordinator) = (office.analyst(), office.coordinator());
    let set_form = |status: &str, figures: Value| {
        office.rma.records().files[0].fee_form = json!({"status": status, "feedata": figures});
    };
    move_to(&analyst, "Call For Records");
    assert!(offered(&coordinator, "state:Fee Estimate")["blocked"].is_string());
    act(&coordinator, FILE, "state", json!({"to": "Fee Estimate"})).refused(409, "estimate above $0");
    set_form("review", json!({"estimatedtotaldue": 235.0}));
    move_to(&coordinator, "Fee Estimate");
    act(&analyst, FILE, "state", json!({"to": "On Hold"})).refused(409, "Approve the fee form");

    set_form("approved", json!({"estimatedtotaldue": 235.0, "amountpaid": "117.50"}));
    act(&analyst, FILE, "state", json!({"to": "On Hold", "letterMailed": true})).expect(200);
    let held = office.rma_file();
    assert!(held["paymentExpiryDate"].is_string() && held["isofflinepayment"] == true, "{held}");
    assert!(office.file()["facts"].as_array().unwrap().contains(&json!({"label": "Paid", "value": "$117.50"})));
    move_to(&analyst, "Call For Records");
    assert_eq!(office.rma_file().get("paymentExpiryDate"), None);
    act(&coordinator, FILE, "state", json!({"to": "Records Review"})).refused(409, "actual hours");
}

#[test]
fn extensions_are_recorded_in_rma_and_count_from_its_due_date() {
    let office = Office::with_open_file();
    let extend =
        |reason: &str, days: u8| act(&office.analyst(), FILE, "extensions", json!({"reason": reason, "days": days}));
    extend("Public Body - Large Volume", 20).expect(201);
    assert_eq!([&office.rma_file()["dueDate"], &date(&office.file(), "due")], ["2026-08-11"; 2]);
    extend("Public Body - Large Volume", 11).refused(422, "has 10 left");
    extend("OIPC - Applicant Consent", 5).refused(422, "RMA does not offer");

    extend("OIPC - Consultation", 10).expect(201);
    assert_eq!(date(&office.file(), "due"), "2026-08-11");
    act(&office.analyst(), FILE, "extensions/1/decision", json!({"status": "approved", "days": 3})).expect(200);
    assert_eq!(date(&office.file(), "due"), "2026-08-14");
    assert_eq!(rows(&office.analyst())[0]["extensions"], 2);
}

#[test]
fn an_edit_reaches_every_file_and_leaves_the_rest_of_each_alone() {
    let office = Office::start();
    office.open_in_rma(&["HTH", "FOR"], json!({}));
    office.rma.records().files[1].request["description"] = "Forest roads only".into();
    office.refresh();
    edit(&office, json!({"category": "Business"})).expect(200);
    let other = office.rma.records().files[1].request.clone();
    assert_eq!(
        [&office.rma_file()["category"], &other["category"], &office.page()["form"]["category"]],
        ["Business"; 3]
    );
    assert_eq!(other["description"], "Forest roads only");
}

#[test]
fn what_cannot_go_through_rma_is_not_offered_and_is_refused() {
    let office = Office::with_open_file();
    let (analyst, coordinator) = (office.analyst(), office.coordinator());
    move_to(&analyst, "Call For Records");
    act(&coordinator, FILE, "claim", json!({})).expect(200);
    let (before, saves) = (office.page(), office.rma.saves().len());

    assert!(offered(&coordinator, "release").is_null());
    assert!(rows(&coordinator)[0]["quickAction"].is_null());
    act(&coordinator, FILE, "release", json!({})).refused(409, "Reassign it");
    act(&coordinator, FILE, "state", json!({"to": "Records Review", "pages": 9})).refused(422, "RMA counts the pages");
    act(&analyst, FILE, "assign", json!({"person": "Nobody, Known"})).refused(422, "Choose from the list");
    for change in [json!({"restricted": true}), json!({"oipc": true}), json!({"applicant": {"lastName": "Other"}})] {
        edit(&office, change).refused(422, "only in RMA");
    }
    let proactive = with(new_request(), json!({"requestType": "proactive disclosure"}));
    analyst.post("/api/requests", proactive).refused(422, "only in RMA");

    let after = office.page();
    assert_eq!((&after["form"], &after["files"], office.rma.saves().len()), (&before["form"], &before["files"], saves));
    assert_eq!(queue(&analyst).len(), 1);
}

#[test]
fn someone_without_a_keycloak_token_is_told_to_sign_in_but_may_keep_notes() {
    let office = Office::with_open_file();
    let local = office.server.local_user();
    act(&local, FILE, "claim", json!({})).refused(403, "Sign in");
    local.post("/api/requests", new_request()).refused(403, "Sign in");
    local.post(&format!("{REQUEST}/notes"), json!({"text": "Phoned back"})).expect(201);
    office.refresh();
    assert_eq!(office.page()["notes"][0]["text"], "Phoned back");
    assert!(office.rma.saves().is_empty());
}
