use laneway_test_support::Reply;
use serde_json::json;

use crate::desk::*;

fn upload(request: &Request, name: &str, content: Vec<u8>) -> Reply {
    Reply::of(request.client.request("POST", &request.path("/attachments")).query(&[("name", name)]).body(content))
}

fn first_path(request: &Request) -> String {
    format!("/api/attachments/{}", request.get("")["attachments"][0]["id"].as_str().unwrap())
}

#[test]
fn an_attachment_survives_a_crash_and_comes_back_only_as_a_download() {
    let (mut server, user) = standalone();
    let request = Request::enter(&user, json!({}));
    let content: Vec<u8> = (0..=255).cycle().take(100_000).collect();
    upload(&request, "C:\\Letters\\Zoë's \"reply\"\r\n.html", content.clone()).expect(201);
    upload(&request, "empty.txt", Vec::new()).refused(422, "must hold something");
    upload(&request, "..", content.clone()).refused(422, "the file's name");
    server.restart();

    let request = Request { client: server.local_user(), ..request };
    assert_eq!(each(&request.get("")["attachments"], "/name"), ["Zoë's \"reply\".html"]);
    let path = first_path(&request);
    let download = request.client.request("GET", &path).send().unwrap();
    let disposition = "attachment; filename=\"Zo__s _reply_.html\"; filename*=UTF-8''Zo%C3%AB%27s%20%22reply%22%2Ehtml";
    assert_eq!(download.headers()["content-disposition"], disposition);
    assert_eq!(download.headers()["content-type"], "application/octet-stream");
    assert_eq!(download.bytes().unwrap(), content);

    request.client.delete(&path).expect(200);
    request.client.get(&path).expect(404);
}

#[test]
fn a_ministry_gets_only_what_is_on_its_own_file() {
    let server = demo();
    let request = Request::called(&server.acting_as(INTAKE), json!({}), &["HTH", "CITZ"]);
    upload(&request, "application.pdf", vec![1]).expect(201);
    upload(&request.by(HEALTH), "records.pdf", vec![2]).expect(201);
    assert_eq!(each(&request.by(HEALTH).get("")["attachments"], "/name"), ["records.pdf"]);
    for (person, path) in [(HEALTH, first_path(&request)), (CITIZENS, first_path(&request.by(HEALTH)))] {
        server.acting_as(person).get(&path).expect(404);
        server.acting_as(person).delete(&path).expect(404);
    }
}
