//! Stored files, and how they pass from one service to the next.

use serde_json::{Value, json};

use crate::office::*;

fn content(application: &Application, file: &Value) -> String {
    text(&application.client.get(&format!("/application-files/{}", text(&file["fileId"]))).expect(200)).into()
}

fn attach_report(licence: &Application) {
    let report = json!({"attachmentKey": "INSPECTION_REPORT", "file": file("report.txt", "QWxsIGNsZWFu")});
    licence.post("attachments", report).expect(201);
}

#[test]
fn an_officers_attachment_and_a_certificate_reach_a_later_service() {
    let server = office();
    let journey = billed_business(&server);
    let licence = journey.child();
    licence.send("PAY");
    attach_report(&licence);
    let certificates = licence.send("APPROVE")["certificates"].clone();
    assert_eq!(each(&certificates, "/language"), ["en-US", "fr-FR"]);

    let permit = journey.child().get();
    assert_eq!(content(&journey, &permit["formModel"]["PREMISES_REPORT"]), "All clean");
    assert_eq!(permit["formModel"]["TRADE_LICENCE_EN"]["fileId"], certificates[0]["fileId"]);
    assert!(content(&journey, &certificates[0]).contains("1 Sample Road"));
    assert_eq!(each(&permit["userAttachments"], "/attachmentName"), ["PREMISES_REPORT", "TRADE_LICENCE_EN"]);
    assert_eq!(journey.get()["officerAttachments"], json!([]));
}

#[test]
fn a_missing_required_file_keeps_the_journey_where_it_was_until_a_retry() {
    let server = office();
    let journey = billed_business(&server);
    let licence = journey.child();
    licence.send("PAY");
    licence.send("APPROVE");
    assert!(incidents(&server)[0]["nextAttempt"].is_object());
    (0..3).for_each(|_| journey.run_job());
    let incident = &incidents(&server)[0];
    assert!(incident["nextAttempt"].is_null() && text(&incident["reason"]).contains("INSPECTION_REPORT"));
    assert_eq!(incident["subject"]["applicationId"], journey.id);
    assert_eq!((journey.state().as_str(), items(&journey.children()).len()), ("TRADE_LICENCE_APPROVED", 2));

    attach_report(&licence);
    assert_eq!(server.post("/api/attention/incidents/retry", json!({})).expect(200)[0]["failure"], Value::Null);
    assert_eq!((journey.state().as_str(), items(&journey.children()).len()), ("FOOD_PERMIT_PROCESSING", 3));
}

#[test]
fn a_missing_optional_file_is_logged_and_the_applicants_own_does_not_pass_for_it() {
    let server = office();
    publish_journey(&server, "ABROAD", sample("journeys/work-abroad"));
    let photo = file(r"C:\Photos\me.txt", "data:text/plain;base64,c21p\r\nbGU=");
    let passport = json!({"FULL_NAME": "Ada", "PHOTO": photo, "BIRTH_CERT_SCAN": file("forged.txt", "aGk=")});
    let form = json!({"BIRTH_CERT": {"FULL_NAME": "Ada"}, "PASSPORT": passport, "DO_YOU_NEED_POLICE_CLEARANCE": "No"});
    let journey = Application::submit(&server, "ABROAD", form);
    journey.child().send("APPROVE");
    let child = journey.child();
    assert!(child.history("/why")[0].contains("no officer attachment CERTIFICATE_SCAN"));
    let form = child.send("APPROVE")["formModel"].clone();
    assert_eq!(form["BIRTH_CERT_SCAN"], Value::Null);
    assert_eq!((text(&form["PHOTO"]["fileName"]), content(&child, &form["PHOTO"]).as_str()), ("me.txt", "smile"));
    assert_eq!(each(&journey.get()["userAttachments"], "/attachmentName"), ["PHOTO", "BIRTH_CERT_EN"]);
}

#[test]
fn a_certificate_from_a_non_breaking_action_is_warned_of_and_pulled_in_once() {
    let server = office();
    let (mut birth, end) = (sample("services/birth-certificate"), "/workflow/1/endStateOne");
    let action = birth.pointer_mut(end).unwrap()["breakingAction"].take();
    publish_service(&server, with(&birth, &format!("{end}/nonBreakingActions/-"), action));
    let draft = Draft::new(&server, "NEW_CITIZEN", "New Citizen");
    assert!(text(&draft.map(example(&server)).expect(200)["warnings"][0]["message"]).contains("non-breaking"));
    draft.publish().expect(200);
    let journey = citizen(&server, json!("No"));
    journey.child().send("APPROVE");
    assert_eq!(journey.get()["certificates"], json!([]));
    assert_eq!(journey.repair("PULL_CERTIFICATES").expect(200)["certificates"], journey.child().get()["certificates"]);
    journey.repair("PULL_CERTIFICATES").expect(409);
}

#[test]
fn a_service_cannot_be_skipped_if_one_that_runs_requires_its_file() {
    let server = office();
    let mapping = with(&sample("journeys/open-a-business"), "/serviceSequence/1/required", json!(false));
    publish_journey(&server, "SHOP", mapping);
    let form = with(&business_form(), "/DO_YOU_NEED_TRADE_LICENCE", json!(false));
    let refused = server.post("/applications", json!({"serviceCode": "SHOP", "formModel": form}));
    assert_eq!(fault_paths(refused), ["$.formModel.DO_YOU_NEED_TRADE_LICENCE"; 2]);
    Application::submit(&server, "SHOP", with(&form, "/DO_YOU_NEED_FOOD_PERMIT", json!("No")));
}
