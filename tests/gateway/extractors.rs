//! Custom payloads as systems really write them, and the limits on scripts.

use base64::Engine;

use crate::rig::*;

const FORM: &str = "application/x-www-form-urlencoded";

/// The value of a script's `expression`, or the error.
fn read(rig: &Rig, expression: &str, media_type: &str, body: &[u8]) -> Value {
    let payload = json!({"mediaType": media_type, "base64": base64::engine::general_purpose::STANDARD.encode(body)});
    let extractor = format!("return {{status: 'Success', value: {expression}}}");
    let mut trial = rig.post("/api/extractor-trials", json!({"extractor": extractor, "payload": payload})).expect(200);
    if trial["error"].is_null() { trial["result"]["fields"]["value"].take() } else { trial["error"].take() }
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn xml_is_read_in_any_encoding_and_never_with_a_dtd() {
    let rig = Rig::new();
    let name = |media_type, body: &[u8]| read(&rig, "parseXml(body).find('name').text", media_type, body);
    for (media_type, body) in [
        (
            "text/xml",
            "\u{feff}\r\n<?xml version='1.0'?>\r\n<a>\r\n <name>\r\n Zoë </name></a>\r\n<!-- end -->".as_bytes(),
        ),
        ("application/soap+xml", b"<s:a xmlns:s='urn:x'><s:b><s:name><![CDATA[Zo]]>&#235;</s:name></s:b></s:a>"),
        ("application/xml", b"<?xml version='1.0' encoding='ISO-8859-1'?><a><name>Zo\xeb</name></a>"),
        ("text/xml; charset=windows-1252", b"<a><name>Zo\xeb</name></a>"),
        ("text/xml", &utf16("<?xml version='1.0' encoding='UTF-16'?><a><name>Zoë</name></a>")),
    ] {
        assert_eq!(name(media_type, body), "Zoë", "{media_type}");
    }
    assert_has(&name("text/xml", b"<!DOCTYPE a [<!ENTITY e 'x'>]><a><name>&e;</name></a>"), "DOCTYPE");
    assert_has(&name("text/xml", b"<a><name>Zo\xeb</name></a>"), "charset");
    assert_has(&name("text/xml", b"<a><name>one</name></a><a><name>two</name></a>"), "cannot be read");
    assert_has(&name("text/xml", b"<a><name>cut"), "cannot be read");
    assert_has(&name("text/xml", "<a>".repeat(100).as_bytes()), "nested 60 deep");
}

#[test]
fn csv_is_read_as_spreadsheets_save_it_or_refused_with_the_cause() {
    let rig = Rig::new();
    let rows = |body: &[u8]| read(&rig, "parseCsv(body)", "text/csv", body);
    let expected = json!([{"id": "007", "name": "Sample, Zoë"}]);
    for body in [
        "\u{feff}id,name\r\n007,\"Sample, Zoë\"\r\n\r\n".as_bytes(),
        " id , name\r007 ,\"Sample, Zoë\"".as_bytes(),
        ",,,\nid,name,,\n,,,\n007,\"Sample, Zoë\",,\n,,,\n  \n".as_bytes(),
        &utf16("id,name\n007,\"Sample, Zoë\""),
    ] {
        assert_eq!(rows(body), expected);
    }
    let semicolons = "id;name\n007;Sample, Zoë".as_bytes();
    assert_eq!(read(&rig, "parseCsv(body, ';')", "text/csv", semicolons), expected);
    assert_has(&rows(semicolons), "its separator");
    assert_has(&rows(b"Report,\nid,name\n1,a"), "data row 1");
    assert_has(&rows(b"id,name\n1,a\n2"), "data row 2");
    assert_has(&rows(b"\r\n"), "is empty");
    assert_has(&rows(b"id,id\n1,2"), "named 'id'");
}

#[test]
fn both_kinds_of_form_are_read_and_nothing_is_garbled() {
    let rig = Rig::new();
    assert_eq!(read(&rig, "form", FORM, b"name=Zo%C3%AB+S&tag=a&tag=b"), json!({"name": "Zoë S", "tag": ["a", "b"]}));
    assert_has(&read(&rig, "form", FORM, b"name=Zo%EB"), "not in UTF-8");
    let parts = b"--b\r\nContent-Disposition: form-data; name=\"id\"\r\n\r\n7\r\n\
        --b\r\nContent-Disposition: form-data; name=\"scan\"; filename=\"a.png\"\r\n\r\n\x89PNG\r\n--b--\r\n";
    assert_eq!(read(&rig, "form", "multipart/form-data; boundary=b", parts), json!({"id": "7", "scan": null}));
    assert_has(&read(&rig, "form", "multipart/form-data; boundary=b", &parts[..60]), "The form");
}

#[test]
fn a_script_has_limits_and_no_way_out() {
    let rig = Rig::new();
    let run = |expression| read(&rig, expression, "text/plain", b"");
    assert_has(&run("(() => { for (;;) try { for (;;); } catch {} })()"), "1.5 seconds");
    assert_has(&run("/(a+)+$/.test('a'.repeat(60) + 'b')"), "1.5 seconds");
    assert_has(&run("new ArrayBuffer(200 << 20)"), "memory");
    assert_has(&run("(function deeper() { return 1 + deeper() })()"), "stack");
    assert_has(&run("properties.added = 1"), "not extensible");
    assert_eq!(run("['fetch', 'require', 'std', 'os', 'setTimeout'].filter((name) => name in globalThis)"), json!([]));
}

#[test]
fn an_extractor_gets_the_bytes_and_headers_and_its_result_is_the_steps_output() {
    let rig = Rig::new();
    let extractor = "return {status: 'success', correlationId: 'other', fields: {base64, mediaType, \
        batch: headers['x-batch'], proof: headers.authorization ?? null, member: properties.member}}";
    rig.define_work(json!({"extractor": extractor}));
    let wait = rig.wait_of(&rig.invoke(json!({"member": "M-1"})));
    assert_eq!(rig.partner.call(0).json()["callbackUrl"], format!("{}{CUSTOM}", rig.url));
    let request =
        rig.request("PUT", CUSTOM).header("correlationId", &wait.correlation).header("Content-Type", "image/png");
    Reply::of(request.header("X-Batch", "1").header("X-Batch", "2").body(vec![0, 255, 1])).expect(200);
    let steps = rig.ends(&wait.id, "C")["steps"].take();
    let fields = json!({"base64": "AP8B", "mediaType": "image/png", "batch": "1, 2", "proof": null, "member": "M-1"});
    assert_eq!(steps[2]["output"]["fields"], fields);
    assert_eq!(
        rig.bytes(&format!("/exchanges/{}/payloads/{}", wait.id, steps[1]["notification"]["payload"])),
        [0, 255, 1]
    );

    let standard = rig.waiting();
    rig.notify(&standard, "Failure");
    rig.fails(&standard.id, "reported Failure");
}

#[test]
fn without_an_extractor_the_body_is_the_output_even_if_it_is_empty() {
    let rig = Rig::new();
    for body in ["<status>Failure</status>", ""] {
        let wait = rig.waiting();
        wait.custom(&rig, "text/xml", body.as_bytes()).expect(200);
        assert_eq!(rig.ends(&wait.id, "C")["steps"][2]["output"], body);
    }
}
