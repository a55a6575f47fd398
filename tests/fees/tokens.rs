//! Fetching, keeping and renewing the tokens of Keycloak and Form.io.

use laneway_test_support::{Fault, Outside};
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

#[test]
fn one_token_of_each_kind_serves_every_call() {
    let office = Office::new();
    office.start(41);
    let grant = office.only(TOKEN);
    assert_eq!(grant.body, "grant_type=client_credentials");
    assert_eq!(grant.header("Content-Type"), "application/x-www-form-urlencoded");
    assert_eq!(grant.header("Accept"), "application/json");

    let file = office.file();
    office.deliver(file.hold(json!({})));
    office.deliver(file.paid(CALL_FOR_RECORDS));
    let login = json!({"data": {"email": Outside::FORMIO_EMAIL, "password": Outside::FORMIO_PASSWORD}});
    assert_eq!(office.only(LOG_IN).body, login);
    let [service, formio] = office.records().tokens.clone().try_into().unwrap();
    assert_eq!(office.only(SAVE).header("Authorization"), format!("Bearer {service}"));
    let patch = office.only(PATCH);
    assert_eq!((patch.header("x-jwt-token"), patch.header("Authorization")), (formio.as_str(), ""));
}

#[test]
fn a_token_whose_life_is_over_is_not_tried() {
    let office = Office::new();
    office.records().token_seconds = 0;
    let file = office.file_awaiting_payment();
    office.records().expire_tokens();
    office.deliver(file.cancelled());
    assert_eq!(office.lines().len(), 2);
    assert_eq!((office.forms(), office.failed()), (vec!["CANCELLED".to_owned()], vec![]));
}

#[test]
fn a_token_that_is_turned_down_is_renewed_and_the_call_goes_through_at_once() {
    let office = Office::new();
    let file = office.file_awaiting_payment();
    office.records().expire_tokens();
    office.deliver(file.cancelled());

    assert_eq!([TOKEN, LOG_IN, PATCH, CANCEL].map(|part| office.received(part).len()), [1, 1, 2, 2]);
    assert_eq!((office.forms(), office.failed()), (vec!["CANCELLED".to_owned()], vec![]));
}

#[test]
fn a_token_is_renewed_only_once_for_each_attempt() {
    let office = Office::new();
    let file = office.file();
    office.fail(READ, Fault::Status(401));
    office.deliver(file.hold(json!({})));
    let [incident] = office.use_up_retries().try_into().unwrap();
    assert_eq!(incident["reason"], "RMA did not accept Laneway's credentials (401).");
    assert_eq!([READ, TOKEN].map(|part| office.received(part).len()), [8, 4]);
}

#[test]
fn a_wrong_or_missing_setting_is_named_in_the_incident() {
    for (name, value, reason) in [
        ("KEYCLOAK_CLIENTSECRET", "wrong", "Keycloak did not accept"),
        ("FORMIO_ROOT_PASSWORD", "wrong", "Form.io did not accept"),
        ("FORMSFLOW_WEB_URL", "", "FORMSFLOW_WEB_URL is not set"),
    ] {
        let office = Office::with(&[(name, value)]);
        office.deliver(office.file().hold(json!({})));
        let incident = &office.failed()[0];
        assert!(text(&incident["reason"]).contains(reason), "{incident}");
        assert!(office.forms().is_empty());
    }
}
