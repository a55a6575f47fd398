//! Making a payment link.

use laneway_test_support::System;
use serde_json::{Value, json};

use crate::office::*;
use crate::shapes::*;

/// Form.io's address has a path here, and the ids must still be right.
#[test]
fn going_on_hold_makes_saves_and_mails_a_link() {
    let office = Office::new();
    let file = office.file();
    office.deliver(file.hold(json!({})));

    let (create, mail) = (format!("{CREATE}payfeeonline-id/submission"), format!("{MAIL}payonline"));
    assert_eq!(office.lines(), [READ, "GET /formio/payfeeonline", &create, REGISTER, SAVE, &mail]);
    let data = json!({
        "foiRequestID": 7, "ministryRequestID": 101, "axisRequestId": FORESTS, "fileNumber": FORESTS,
        "fee": "235.00", "status": "On Hold", "paymentstatus": "NOT PAID", "templateName": "",
    });
    assert_eq!(office.only(CREATE).body, json!({"data": data}));
    let registration = json!({
        "formUrl": office.url(System::Formio) + "/formio/form/payfeeonline-id/submission/submission-1",
        "formId": "payfeeonline-id", "submissionId": "submission-1",
        "processInstanceId": office.running("foi-fee-processing")[0],
    });
    assert_eq!(office.only(REGISTER).body, registration);
    assert_eq!(office.only(SAVE).body, json!({"paymenturl": link("payfeeonline", 1), "paymentexpirydate": EXPIRY}));
    assert_eq!(office.only(MAIL).body, json!({}));
    assert_eq!(office.status(&file), "On Hold");
}

#[test]
fn each_path_has_its_form_and_its_mails() {
    let office = Office::new();
    let file = office.file();
    let letter = |template| json!({"templateName": template, "applicantCorrespondenceId": 9});
    let (initial, outstanding) =
        (("payfeeonline", "fee-estimate-payment-receipt"), ("payoutstandingform", "outstanding-payment-receipt"));
    let paths = [
        (file.hold(json!({})), initial, "payonline", json!({})),
        (file.letter(json!({})), initial, "correspondence", letter("PAYONLINE")),
        (file.hold(json!({"previousstatus": "Response"})), outstanding, "payoutstanding", json!({})),
        (
            file.letter(json!({"templatename": "PAYOUTSTANDING"})),
            outstanding,
            "correspondence",
            letter("PAYOUTSTANDING"),
        ),
        // Nothing of the letter before it carries over.
        (file.hold(json!({})), initial, "payonline", json!({})),
    ];
    for (submission, (message, (form, receipt), key, body)) in (1..).zip(paths) {
        office.forget_received();
        office.deliver(message);
        assert_eq!(office.only(SAVE).body["paymenturl"], link(form, submission));
        assert_eq!(office.only(CREATE).body["data"]["templateName"], *body.get("templateName").unwrap_or(&json!("")));
        office.deliver(file.paid("Response"));
        assert_eq!(office.mails(), [key, receipt]);
        assert!(office.received(MAIL).iter().all(|mail| mail.body == body), "{key}");
    }
}

#[test]
fn only_a_real_move_to_hold_or_a_letter_for_an_open_file_starts_a_payment() {
    let office = Office::new();
    let file = office.file();
    for message in [
        file.hold(json!({"issync": true})),
        file.hold(json!({"isofflinepayment": true})),
        file.hold(json!({"status": "On Hold - Other"})),
        file.message("foi-ministry-complete", transition(FORESTS, "Fee Estimate", "On Hold")),
        file.letter(json!({"issync": true})),
        file.letter(json!({"status": "Closed"})),
        unkeyed("foi-iao-reopen", &file.ministries, &transition(FORESTS, "Closed", "On Hold")),
    ] {
        office.deliver(message.clone());
        assert_eq!((office.lines(), office.live_payments()), (vec![], 0), "{message}");
    }
}

#[test]
fn no_link_is_made_for_an_applicant_who_cannot_use_one() {
    let office = Office::new();
    let file = office.file();
    let payable = office.records().request.clone();
    let changed = |changes| with(payable.clone(), changes);
    let without = |key| {
        let mut request = payable.clone();
        request.as_object_mut().unwrap().remove(key);
        request
    };
    let balance = |amount| changed(json!({"cfrfee": {"feedata": {"balanceDue": amount}}}));
    for request in [
        balance("0.00"),
        balance("-12.50"),
        changed(json!({"email": ""})),
        changed(json!({"isofflinepayment": true})),
        without("email"),
        without("cfrfee"),
    ] {
        office.records().request = request.clone();
        office.forget_received();
        office.deliver(file.hold(json!({})));
        assert_eq!((office.lines(), office.live_payments()), (vec![READ.to_owned()], 0), "{request}");
    }
    assert_eq!((office.status(&file).as_str(), office.failed()), ("On Hold", vec![]));
    let history = office.server.get("/api/requests/1/history").expect(200).to_string();
    for reason in ["Nothing is owing", "no email address", "pays offline", "no approved fee form"] {
        assert!(history.contains(reason), "staff are not told '{reason}': {history}");
    }
}

#[test]
fn a_link_with_no_expiry_date_is_saved_without_the_key() {
    let office = Office::new();
    let file = office.file();
    for (submission, date) in [(1, json!("")), (2, Value::Null)] {
        office.forget_received();
        office.deliver(file.letter(json!({"paymentExpiryDate": date})));
        office.deliver(file.cancelled());
        let bodies: Vec<_> = office.received(SAVE).into_iter().map(|call| call.body).collect();
        assert_eq!(bodies, vec![json!({"paymenturl": link("payfeeonline", submission)}); 2]);
    }
}

#[test]
fn an_expiry_that_is_no_date_is_refused_and_a_timestamp_is_cut_to_its_day() {
    let office = Office::new();
    let file = office.file();
    for date in [json!("soon"), json!("2027-02-30"), json!("2027-2-3 10:00"), json!(20270203)] {
        office.send(file.hold(json!({"paymentExpiryDate": date}))).refused(400, "paymentExpiryDate");
    }
    assert_eq!((office.status(&file).as_str(), office.lines()), ("Fee Estimate", vec![]));
    office.deliver(file.hold(json!({"paymentExpiryDate": format!("{EXPIRY}T00:00:00Z")})));
    assert_eq!(office.only(SAVE).body["paymentexpirydate"], EXPIRY);
}

#[test]
fn without_formsflow_the_form_is_not_registered() {
    let office = Office::with(&[("FORMSFLOW_API_URL", "")]);
    office.deliver(office.file().hold(json!({})));
    assert_eq!((office.received(REGISTER).len(), office.mails()), (0, vec!["payonline".to_owned()]));
}
