//! Letters, their templates, and sending them.

use laneway_test_support::{Client, Server, eventually};
use serde_json::{Value, json};

use crate::desk::*;
use crate::fee::*;
use crate::mail_server::{MailServer, Mood};

const TEMPLATE: &str = "/api/letter-templates/fee-estimate";
const PASSWORD: &str = "made-up-mail-password";

fn with_mail() -> (Server, Client, MailServer) {
    let mail = MailServer::start();
    let settings = [
        ("LANEWAY_SMTP_URL", mail.url.as_str()),
        ("LANEWAY_SMTP_USER", "office"),
        ("LANEWAY_SMTP_PASSWORD", PASSWORD),
        ("LANEWAY_MAIL_FROM", "FOI Office <foi@example.org>"),
        ("LANEWAY_OFFICE_NAME", "Example Access Office"),
        ("LANEWAY_PAYMENT_INSTRUCTIONS", "Or post a cheque."),
        ("LANEWAY_PAYMENT_LINK", "https://pay.example.org/{file}/{amount}"),
    ];
    let server = Server::start_with(PROGRAM, |command, _| _ = command.envs(settings));
    let user = server.local_user();
    (server, user, mail)
}

/// The latest letter, once an attempt to send it has ended.
fn letter(request: &Request) -> Value {
    eventually("a letter", || {
        Some(request.get("/letters")[0].clone()).filter(|letter| letter.is_object() && letter["status"] != "sending")
    })
}

fn incidents(server: &Server) -> Vec<String> {
    each(&server.get("/engine-rest/incident").expect(200), "/incidentMessage")
}

fn retry(server: &Server) {
    let jobs = server.get("/engine-rest/job?processDefinitionKey=foi-email-processing").expect(200);
    server.post(&format!("/engine-rest/job/{}/execute", each(&jobs, "/id")[0]), json!({}));
}

#[test]
fn without_a_mail_server_the_log_says_that_nothing_was_sent() {
    let (_server, user) = standalone();
    let letter = letter(&held(&user, json!({})));
    assert_eq!(json!([letter["status"], letter["to"]]), json!(["notSent", "pat@example.org"]));
    assert!(letter["statusText"].as_str().unwrap().starts_with("Not sent: no mail server is set."));
    let body = letter["body"].as_str().unwrap();
    let parts = [
        "Dear Pat Applicant,",
        "Paper copies, 250 pages: $25.00\nTotal: $235.00\n",
        "or a deposit of $117.50.",
        "Please contact us to arrange",
    ];
    assert!(parts.iter().all(|part| body.contains(part)), "{body}");
}

#[test]
fn a_letter_and_its_receipt_go_out_with_the_offices_way_to_pay() {
    let (server, user, mail) = with_mail();
    let request = held(&user, json!({}));
    let (sent, link) = (letter(&request), format!("https://pay.example.org/{}/235.00", request.number(0)));
    assert_eq!(json!([sent["status"], request.payment()["link"]]), json!(["sent", link]));
    request.on_fee("fee/payments", json!({"portion": "full"})).expect(201);
    assert_eq!(letter(&request)["status"], "sent");

    let mails = mail.mails();
    for part in [
        "To: pat@example.org",
        "<foi@example.org>",
        "Subject: Fee estimate for",
        &link,
        "Or post a cheque.",
        "Example Access Office",
    ] {
        assert!(mails[0].replace("=\n", "").contains(part), "no {part} in {}", mails[0]);
    }
    assert!(mails.len() == 2 && mails[1].contains("We have received $235.00"));
    assert!(mail.heard.lock().unwrap().commands.iter().any(|command| command.starts_with("AUTH PLAIN")));
    assert!(request.history("/text").contains(&"Emailed the receipt".to_owned()));
    for file in ["laneway.db", "laneway.db-wal"] {
        assert!(!String::from_utf8_lossy(&std::fs::read(server.folder().join(file)).unwrap()).contains(PASSWORD));
    }
}

#[test]
fn a_name_cannot_add_a_header_a_recipient_or_a_template() {
    let (_server, user, mail) = with_mail();
    user.put(TEMPLATE, json!({"subject": "For {{ applicant }}", "body": "{{ applicant }}\nThe end."})).expect(200);
    let name = "Doe\r\nBcc: other@example.org\r\n\r\n.\r\nRCPT TO:<other@example.org>\r\n{{ office }}";
    let request = held(&user, json!({"applicant": {"lastName": name, "email": "doe@example.org"}}));
    assert_eq!(letter(&request)["status"], "sent");
    let mails = mail.mails();
    let (headers, body) = mails[0].split_once("\n\n").unwrap();
    assert!(!headers.contains("\nBcc") && headers.contains("Subject: For Doe Bcc:"), "{headers}");
    assert!(body.contains("{{ office }}") && body.contains("The end."), "{body}");
    let commands = mail.heard.lock().unwrap().commands.clone();
    assert_eq!(
        Vec::from_iter(commands.iter().filter(|command| command.starts_with("RCPT"))),
        ["RCPT TO:<doe@example.org>"]
    );

    let request = held(&user, json!({"applicant": {"lastName": "Two", "email": "a@example.org>,<b@example.org"}}));
    assert!(letter(&request)["statusText"].as_str().unwrap().contains("address cannot be used"));
    assert_eq!(mail.mails().len(), 1);
}

#[test]
fn a_refused_letter_is_an_incident_and_goes_to_the_corrected_address() {
    let (server, user, mail) = with_mail();
    mail.set(Mood::Refuse(550));
    let request = held(&user, json!({}));
    assert_eq!(json!([letter(&request)["status"], request.payment()["state"]]), json!(["failed", "awaiting"]));
    assert!(incidents(&server)[0].contains("refused the letter (550)"));
    assert!(
        !json!([incidents(&server), request.get("/history"), request.get("/swimlane")]).to_string().contains("pat@")
    );

    mail.set(Mood::Accept);
    request.edit(json!({"applicant": {"lastName": "Applicant", "email": "right@example.org"}})).expect(200);
    retry(&server);
    assert_eq!(
        json!([letter(&request)["status"], each(&request.get("/letters"), "/to")]),
        json!(["sent", ["right@example.org"]])
    );
    assert_eq!((mail.mails().len(), incidents(&server).len()), (1, 0));
}

#[test]
fn only_a_letter_that_surely_did_not_go_is_tried_again_by_itself() {
    for mood in [Mood::HangUpAtOnce, Mood::Refuse(451)] {
        let (server, user, mail) = with_mail();
        mail.set(mood);
        let request = held(&user, json!({}));
        assert_eq!(json!([letter(&request)["status"], incidents(&server)]), json!(["failed", []]));
        mail.set(Mood::Accept);
        retry(&server);
        assert_eq!(json!([letter(&request)["status"], mail.mails().len()]), json!(["sent", 1]));
    }
    let (server, user, mail) = with_mail();
    mail.set(Mood::HangUpAfterData);
    let request = held(&user, json!({}));
    assert!(letter(&request)["statusText"].as_str().unwrap().contains("may or may not have gone"));
    assert_eq!((incidents(&server).len(), mail.mails().len()), (1, 1));

    request.move_to(0, "Call For Records");
    assert!(letter(&request)["statusText"].as_str().unwrap().starts_with("It will not be tried again."));
    assert_eq!((incidents(&server).len(), mail.mails().len()), (0, 1));
}

#[test]
fn the_demo_sends_nothing_and_only_its_supervisor_edits_templates() {
    let mail = MailServer::start();
    let server = demo_with(&[("LANEWAY_SMTP_URL", &mail.url), ("LANEWAY_MAIL_FROM", "foi@example.org")]);
    assert_eq!(letter(&held(&server.local_user(), json!({})))["status"], "notSent");
    assert!(mail.heard.lock().unwrap().commands.is_empty());
    for (person, status) in [(ANALYST, 403), (HEALTH, 403), (SUPERVISOR, 200)] {
        let client = server.acting_as(person);
        client.get("/api/letter-templates").expect(status);
        client.put(TEMPLATE, json!({"subject": "Fee", "body": "Pay."})).expect(status);
        client.delete(TEMPLATE).expect(status);
    }
}

#[test]
fn a_template_is_checked_previewed_used_and_restored() {
    let (_server, user) = standalone();
    let listed = || user.get("/api/letter-templates").expect(200);
    let bundled = listed();
    for (body, cause) in [
        ("Hello\n{% if waiver %}{{ waver }}{% endif %}", "Line 2 of the body: \"waver\" is not a field"),
        ("{% if link %}", "Line 1 of the body: unexpected end"),
        ("{{ link", "needs a }}"),
        ("{% for i in range(100000) %}x{% endfor %}", "\"for\" is not a field"),
        ("{{ 'x' * 99999999 }}", "is not a field"),
        (" ", "Enter the text"),
        (&"x".repeat(10_001), "10000 characters"),
    ] {
        assert_eq!(user.put(TEMPLATE, json!({"subject": "Fee", "body": body})).refused(422, cause)["field"], "body");
    }
    user.put("/api/letter-templates/other", json!({"subject": "Fee", "body": "Pay."})).expect(404);
    let every_field: String =
        each(&bundled["fields"], "/name").iter().map(|name| format!("{{{{ {name} }}}}|")).collect();
    let preview = user.post(&format!("{TEMPLATE}/preview"), json!({"subject": "Fee", "body": every_field})).expect(200);
    assert!(preview["body"].as_str().unwrap().starts_with("Pat Example|"));
    assert_eq!(listed(), bundled);

    let typed = json!({"subject": "Frais", "body": "\u{feff}Chère {{ applicant | upper }},\r\n{% if deposit %}\r\n{{ deposit }}\r\n{% endif %}\r\n"});
    assert_eq!(user.put(TEMPLATE, typed).expect(200)["edited"], true);
    assert_eq!(letter(&held(&user, json!({})))["body"], "Chère PAT APPLICANT,\n$117.50");
    user.delete(TEMPLATE).expect(200);
    assert_eq!(listed(), bundled);
}
