//! Input that is wrong, huge, odd or saved in another way.

use laneway_test_support::{Client, Reply};
use serde_json::{Value, json};

use crate::office::*;

fn pointers(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, member)| (format!("{at}/{key}"), member)).collect(),
        Value::Array(list) => list.iter().enumerate().map(|(index, item)| (format!("{at}/{index}"), item)).collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(|(at, value)| [pointers(value, &at), vec![at]].concat()).collect()
}

/// The document with each of its values in turn replaced by one of each other type.
fn mistyped(document: &Value) -> impl Iterator<Item = (String, Value)> {
    pointers(document, "").into_iter().flat_map(move |pointer| {
        let kind = std::mem::discriminant(document.pointer(&pointer).unwrap());
        let others = [json!(-1.5), json!("\u{0}"), json!(true), json!([7]), json!({"a": 7})];
        let others = others.into_iter().filter(move |other| std::mem::discriminant(other) != kind);
        others.map(move |other| (pointer.clone(), with(document, &pointer, other)))
    })
}

fn nested(depth: usize) -> Value {
    (0..depth).fold(json!(1), |inner, _| json!([inner]))
}

fn everything(client: &Client) -> [Value; 3] {
    ["/applications", "/change-requests", "/api/attention"].map(|path| client.get(path).expect(200))
}

#[test]
fn a_wrong_type_anywhere_in_a_mapping_is_refused_at_its_path() {
    let server = office();
    let draft = Draft::new(&server, "TRIP", "Trip");
    let good = sample("journeys/work-abroad");
    // These may hold anything, or are null in the sample.
    let is_free = |pointer: &str| {
        let is_null = good.pointer(pointer) == Some(&Value::Null);
        pointer.ends_with("repeatingFieldsMapping") || (is_null && pointer.ends_with("attachmentsMapping"))
    };
    for (pointer, mapping) in mistyped(&good).filter(|(pointer, _)| !is_free(pointer)) {
        let step = |part: &str| if part.parse::<u8>().is_ok() { format!("[{part}]") } else { format!(".{part}") };
        let path = format!("${}", String::from_iter(pointer.split('/').skip(1).map(step)));
        let found = fault_paths(draft.map(mapping));
        assert!(found.iter().any(|found| found.starts_with(&path)), "{path} is not among {found:?}");
    }
    [json!([]), json!("x"), Value::Null].into_iter().for_each(|root| assert_eq!(fault_paths(draft.map(root)), ["$"]));
    draft.get("/journey-mapping").expect(404);
}

#[test]
fn a_wrong_type_in_a_definition_a_submission_or_a_trigger_never_breaks_the_server() {
    let server = example_office();
    let draft = Draft::new(&server, "BIRTH", "Birth");
    for (pointer, definition) in mistyped(&sample("services/birth-certificate")) {
        let reply = draft.define(definition);
        assert!([200, 422].contains(&reply.status), "{pointer}: {reply:?}");
    }
    let (journey, before) = (citizen(&server, json!("Yes")), everything(&server));
    let submission = json!({
        "serviceCode": "NEW_CITIZEN", "applicant": "Ada", "applicantType": "AGENT", "locale": "en",
        "formModel": {"BIRTH_CERT": {"FULL_NAME": "Ada"}, "PASSPORT": {"FULL_NAME": "Ada", "PHOTO": file("a", "aGk=")}},
        "applicationDetails": [{"key": "A"}], "userAttachments": [{"attachmentName": "A", "fileName": "a", "data": "aGk="}],
    });
    for (pointer, submission) in mistyped(&submission).filter(|(pointer, _)| !pointer.ends_with("FULL_NAME")) {
        let reply = server.post("/applications", submission);
        assert!([400, 422].contains(&reply.status), "{pointer}: {reply:?}");
    }
    let message = with(&journey.message("BIRTH_CERT", "X", 1), "/applicationDetails", json!([{"key": "A"}]));
    for (pointer, message) in mistyped(&message) {
        assert_eq!(server.post("/triggers", message).status, 422, "{pointer}");
    }
    server.post("/triggers", with(&message, "/version", json!(2))).refused(422, "version 2");
    assert_eq!(everything(&server), before);
}

#[test]
fn what_is_past_a_limit_is_refused_and_changes_nothing() {
    let server = example_office();
    let (journey, draft, mapping) =
        (citizen(&server, json!("Yes")), Draft::new(&server, "TRIP", "Trip"), example(&server));
    let (child, before) = (journey.child(), everything(&server));
    let details = |keys: std::ops::Range<u32>| Value::from_iter(keys.map(|key| json!({"key": key.to_string()})));
    draft.map(with(&mapping, "/serviceSequence", json!(vec![0; 100_000]))).refused(422, "200 entries");
    draft.map(with(&mapping, "/note", json!("x".repeat(3 << 20)))).refused(422, "2 MiB");
    draft.map(with(&mapping, "/additionalApplicationSettings/deep", nested(124))).refused(422, "nest");
    for name in ["x".repeat(201), "a\nb".into(), "a\u{1b}b".into(), "\u{ffff}".into(), " ".into()] {
        draft.map(with(&mapping, "/serviceSequence/0/serviceName", json!(name))).refused(422, "one line");
        server.post("/change-requests", json!({"serviceCode": "A", "serviceName": name})).refused(422, "one line");
    }
    let submission = json!({"serviceCode": "BIRTH_CERT", "formModel": {"FULL_NAME": "Ada"}});
    for (pointer, value, cause) in [
        ("/formModel/FULL_NAME", json!("x".repeat(20_001)), "20000 characters"),
        ("/formModel/MORE", json!("x".repeat(1 << 20)), "1 MiB"),
        ("/formModel/MORE", nested(125), "nest"),
        ("/applicationDetails", details(0..10_001), "10000 details"),
        ("/userAttachments", json!([{"attachmentName": "A", "fileId": NOBODY}]), "no stored file"),
    ] {
        server.post("/applications", with(&submission, pointer, value)).refused(422, cause);
    }
    child.post("events", json!({"event": "APPROVE", "comment": "x".repeat(2001)})).refused(422, "2,000");
    child.post("events", json!({"event": "APPROVE", "applicationDetails": details(0..10_001)})).refused(422, "10000");
    let approval =
        with(&journey.message("BIRTH_CERT", "BIRTH_CERTIFICATE_APPROVED", 2), "/childApplicationId", json!(child.id));
    server.post("/triggers", with(&approval, "/formModel", json!({"A": nested(125)}))).refused(422, "nest");
    Reply::of(server.request("POST", "/application-files?name=a").body(vec![0; (11 << 20) + 1])).refused(422, "11 MiB");
    server.get("/applications?limit=-1").expect(400);
    server.get("/applications?parentApplicationId=7").refused(422, "UUID");
    assert_eq!(everything(&server), before);

    // What is just within the limits still reaches the journey.
    let most = with(&details(0..10_000), "/0/value", nested(31));
    child.post("events", json!({"event": "APPROVE", "applicationDetails": most})).expect(200);
    assert_eq!(journey.get()["applicationDetails"], most);
    journey.screen("/history");
}

#[test]
fn names_and_answers_that_hold_markup_or_expressions_stay_text() {
    let server = office();
    let odd = r#"<b a="1">&amp;'${1/0}' #{x} {{ 7 }} ]]> %_\"#;
    let draft = Draft::new(&server, "ODD", &format!("Trip {odd}"));
    draft.map(with(&example(&server), "/serviceSequence/0/serviceName", json!(odd))).expect(200);
    draft.publish().expect(200);
    let form = json!({"BIRTH_CERT": {"FULL_NAME": odd, "NOTE": "\u{0}"}, "DO_YOU_NEED_PASSPORT": "No"});
    let journey =
        Application::submit_whole(&server, json!({"serviceCode": "ODD", "applicant": odd, "formModel": form}));
    assert_eq!(journey.get()["stateName"], format!("{odd} processing"));
    let child = journey.child();
    let certificate = child.send("APPROVE")["certificates"][0].clone();
    assert_eq!(journey.get()["formModel"], form);
    assert!(child.history("/text").last().unwrap().starts_with(&format!("Dear {odd}, your {odd} application")));
    let page = server.get(&format!("/application-files/{}", text(&certificate["fileId"]))).expect(200);
    assert!(text(&page).contains("&lt;b a=") && !text(&page).contains("<b a="));
    let found =
        |search: &str| server.get(&format!("/api/applications?show=all&search={search}")).expect(200)["total"].clone();
    assert_eq!([found("%3CB%20a"), found("%25"), found("%27%20OR%201"), found("%00")], [2, 0, 0, 0]);
}

#[test]
fn a_mapping_saved_on_windows_and_answers_as_people_type_them_read_the_same() {
    let server = office();
    let (draft, mapping) = (Draft::new(&server, "TRIP", "Trip"), example(&server));
    let saved = format!("\u{feff}{mapping:#}\n").replace('\n', "\r\n");
    assert_eq!(Reply::of(server.request("PUT", &draft.path("/journey-mapping")).body(saved)).expect(200), mapping);

    let typed = json!({"ADDRESS": "1 Road", "TRADE": " retail", "EMPLOYEES": " 12 "});
    let licence = Application::submit(&server, " trade_licence ", typed.clone());
    assert_eq!(licence.get()["formModel"], json!({"ADDRESS": "1 Road", "TRADE": "Retail", "EMPLOYEES": 12}));
    let submit =
        |code: &str, form: Value| server.post("/applications", json!({"serviceCode": code, "formModel": form}));
    submit("TRADE_LICENCE", with(&typed, "/EMPLOYEES", json!("1,200"))).refused(422, "give a number");
    for date in ["01/02/2027", "2027-02-30", "27-01-02"] {
        submit("BUSINESS_NAME", with(&business_form()["BUSINESS_NAME"], "/START_DATE", json!(date)))
            .refused(422, "YYYY");
    }
}
