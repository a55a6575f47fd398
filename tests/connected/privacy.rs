//! The console shows a request to nobody whom RMA would keep from it.

use laneway_test_support::{Issuer, eventually};
use serde_json::json;

use crate::office::*;
use crate::rma::Fault;
use crate::shapes::with;

#[test]
fn a_request_is_hidden_until_rma_has_said_that_it_is_not_restricted() {
    let office = Office::start();
    let gate = office.rma.hold("GET foirawrequest/1/fields");
    office.submit(json!({}));
    office.rma.wait_for("GET foirawrequest/1/fields");
    assert!(queue(&office.intake()).is_empty());
    office.intake().get(REQUEST).refused(403, "restricted");
    drop(gate);
    eventually("the request", || queue(&office.intake()).pop());
}

#[test]
fn a_restricted_file_is_for_its_assignee_and_rmas_managers_alone() {
    let office = Office::with_open_file();
    let watcher = office.intake();
    act(&office.analyst(), FILE, "claim", json!({})).expect(200);
    watcher.put(&format!("{REQUEST}/watch"), json!({"watching": true})).expect(200);
    office.rma.records().files[0].request["iaorestricteddetails"] = json!({"isrestricted": true});
    office.refresh();

    for outsider in [watcher, office.staff("sue.overton@idir", "Supervisors")] {
        assert!(queue(&outsider).is_empty());
        outsider.get(REQUEST).refused(403, "restricted");
        act(&outsider, FILE, "assign", json!({})).refused(403, "restricted");
    }
    let manager =
        with(Issuer::staff("max.keys@idir", &["Central Team"]), json!({"role": ["IAORestrictedFilesManager"]}));
    for insider in [office.analyst(), office.server.with_token(&office.issuer.sign(&manager))] {
        assert_eq!(queue(&insider), ["HTH-2026-000001"]);
        insider.get(REQUEST).expect(200);
    }
    office.analyst().put(&format!("{REQUEST}/watch"), json!({"watching": true})).refused(409, "only in RMA");
}

#[test]
fn an_unopened_request_that_rma_withholds_is_read_with_its_assignees_token() {
    let office = Office::start();
    let assignee =
        json!({"assignedTo": "ida.sample@idir", "assignedToFirstName": "Ida", "assignedToLastName": "Sample"});
    office.submit(with(assignee, json!({"isiaorestricted": true})));
    let page = office.page_once("the read", |page| page["mirror"]["problem"].is_string());
    assert!(page["flags"]["restricted"] == true && page["applicantName"].is_null(), "{page}");
    act(&office.analyst(), "1-0", "claim", json!({})).refused(403, "restricted");

    office.intake().post(&format!("{REQUEST}/refresh"), json!({})).expect(200);
    assert_eq!(office.intake().get(REQUEST).expect(200)["applicantName"], "Fictional, Pat");
    assert!(queue(&office.analyst()).is_empty());
}

/// RMA fails so for a restricted request when the token has no `role` claim.
#[test]
fn a_failure_on_an_unopened_request_counts_as_a_restriction() {
    let office = Office::start();
    office.submit(json!({}));
    eventually("the request", || queue(&office.intake()).pop());
    office.rma.fail("GET foirawrequest/1/fields", Fault::Answer(200, json!({})));
    office.rma.fail("GET foirawrequest/1", Fault::Answer(500, json!({"message": "Internal Server Error"})));
    office.server.post(&format!("{REQUEST}/refresh"), json!({})).refused(503, "counts as restricted");
    assert!(queue(&office.intake()).is_empty());
}

#[test]
fn intakes_restriction_holds_until_rma_has_copied_it_to_the_files() {
    let office = Office::start();
    office.open_in_rma(&["HTH"], json!({"isiaorestricted": true}));
    office.rma.records().files[0].request["iaorestricteddetails"] = json!({});
    office.refresh();
    assert!(queue(&office.analyst()).is_empty());
}

#[test]
fn a_file_that_a_ministry_has_restricted_is_kept_from_the_rest_of_its_team() {
    let office = Office::with_open_file();
    let assignee = json!({"assignedministryperson": "milo.example@idir", "requeststatuslabel": "callforrecords"});
    office.save_in_rma(assignee);
    office.refresh();
    office.rma.records().files[0].is_restricted_at_ministry = true;

    let colleague = office.staff("cy.placeholder@idir", "HTH Ministry Team");
    assert!(queue(&colleague).is_empty());
    office.refresh();
    colleague.get(REQUEST).refused(403, "restricted");
    assert_eq!(queue(&office.coordinator()), ["HTH-2026-000001"]);
}

#[test]
fn a_ministry_gets_its_own_description_and_not_the_applicant() {
    let office = Office::start();
    office.open_in_rma(&["FOR", "HTH"], json!({}));
    let health = office.rma.records().files[1].request.clone();
    let changes = json!({"requeststatuslabel": "callforrecords", "description": "Clinics only"});
    office.rma.post("foirequests/11/ministryrequest/102", with(health, changes));
    office.refresh();

    let coordinator = office.coordinator();
    assert_eq!(coordinator.get(REQUEST).expect(200)["form"]["description"], "Clinics only");
    for path in [REQUEST, "/api/requests/1/history", "/api/requests/1/swimlane", "/api/queue", "/api/queue/events"] {
        let shown = coordinator.get(path).expect(200).to_string();
        assert!(!["Fictional", "pat@", "Ferry", "FOR-"].iter().any(|secret| shown.contains(secret)), "{path}: {shown}");
    }
    office.staff("cy.placeholder@idir", "FIN Ministry Team").post(&format!("{REQUEST}/refresh"), json!({})).expect(404);
}
