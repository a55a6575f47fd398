//! File links, data file sets and erasure.

use axum::response::{IntoResponse, Redirect};
use base64::Engine;

use crate::partner::Partner;
use crate::rig::*;

/// Ten thousand zeros.
const GZIP: &str = "H4sIAAAAAAAAA+3BAQ0AAADCoPdPbQ43oAAAAAAAAAAAAODfAC7KO00QJwAA";

fn link(base: &str, file: &str) -> String {
    format!("{base}/datafilesets/S1/datafiles/{file}/data")
}

/// A new exchange that has been notified of these files.
fn linked(rig: &Rig, hrefs: &[String]) -> String {
    let (wait, links) = (rig.waiting(), hrefs.iter().map(|href| json!({"rel": "file", "href": href})).collect());
    rig.post(STANDARD, with(&wait.saying("Success"), "/links", links)).expect(200);
    wait.id
}

fn on_disk(rig: &Rig, id: &str) -> Vec<String> {
    let entries = std::fs::read_dir(rig.folder().join("exchange-files").join(id)).into_iter().flatten();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn files_are_fetched_transformed_served_and_in_the_end_erased() {
    let (rig, archive) = (Rig::with(|command, _| _ = command.env("LANEWAY_SECRET_PASS", "pass")), Partner::start());
    rig.partner.answer(|_| "n\n1\n");
    archive.answer(|_| "n\n2\n");
    let partner =
        json!({"url": rig.partner.url, "allow": [archive.url], "credential": {"type": "bearer", "secret": "PASS"}});
    let sum = json!({
        "code": "sum", "subtype": "TRANSFORM", "input": "work", "file": "sum é.txt",
        "transform": "return files.map((file) => parseCsv(file.text)[0].n).join('+')",
    });
    rig.define(json!({"keepPayloadsDays": 30, "destinations": {"partner": partner}, "steps": [work(json!({})), sum, report()]}));
    let id = linked(&rig, &[link(&rig.partner.url, "a%20b.csv"), link(&archive.url, "a%20b.csv")]);
    rig.ends(&id, "C");
    assert_eq!(
        [rig.partner.call(1).header("authorization"), archive.call(0).header("authorization")],
        ["Bearer pass", ""]
    );

    let files = rig.get(&format!("/datafilesets/{id}")).expect(200)["dataFiles"].take();
    assert_eq!(each(&files, "/name"), ["a b.csv", "a b.csv", "sum é.txt"]);
    assert_eq!(rig.partner.call(2).json()["sum"]["links"][0]["href"], files[2]["href"]);
    let paths = Vec::from_iter(each(&files, "/href").iter().map(|href| href.replace(&rig.url, "")));
    assert_eq!(Vec::from_iter(paths.iter().flat_map(|path| rig.bytes(path))), b"n\n1\nn\n2\n1+2");
    assert!(each(&files, "/sha256").iter().all(|hash| on_disk(&rig, &id).contains(hash)));
    rig.with_token(&rig.sender("a", &["data file IP"], &["job"])).get(&paths[2]).expect(200);
    rig.with_token(&rig.sender("b", &["notification IP"], &[])).get(&paths[2]).expect(403);
    rig.get(&link("", "..%2F..%2Flaneway.db").replace("S1", &id)).expect(404);

    let payload = format!("/exchanges/{id}/payloads/{}", rig.logged(&id, "notified")[0]["payload"]);
    rig.fire_timer(&id);
    let erased = eventually("the erasure", || Some(rig.exchange(&id)).filter(|shown| shown["erased"] == true));
    assert!(erased["status"] == "C" && items(&erased["steps"]).iter().all(|step| step["output"].is_null()));
    assert_eq!([rig.get(&payload).status, rig.get(&paths[0]).status], [404; 2]);
    assert!(on_disk(&rig, &id).is_empty());
    assert!(rig.logged(&id, "notified")[0]["payload"].is_null());
}

#[test]
fn a_link_that_leads_elsewhere_is_refused_before_any_is_followed() {
    let (rig, stranger) = (Rig::new(), Partner::start());
    let base = &rig.partner.url;
    let odd_codes =
        ["..", "%2e%2E", "a%2Fb", "a%5Cb", "a\\b", "a%00", "a\tb", ""].map(|code| (link(base, code), "Its path"));
    let others = [
        (link(&stranger.url, "a"), "allow list"),
        (link(&base.replace("http:", "https:"), "a"), "allow list"),
        (link(&base.replace("//", "//user@"), "a"), "user name"),
        (link(&format!("{base}ment"), "a"), "Its path"),
        (format!("{base}/work"), "Its path"),
        (link("", "a"), "whole address"),
    ];
    for (href, cause) in odd_codes.into_iter().chain(others) {
        rig.fails(&linked(&rig, &[link(base, "sound"), href]), cause);
    }
    assert!(stranger.calls().is_empty() && rig.partner.lines().iter().all(|line| line == "POST /base/work"));
}

#[test]
fn downloads_keep_to_their_limits_and_a_failed_one_needs_no_new_notification() {
    let limits = [("LANEWAY_FILE_BYTES", "1000"), ("LANEWAY_ALL_FILES_BYTES", "1500"), ("LANEWAY_FILE_LINKS", "2")];
    let rig = Rig::with(|command, _| _ = command.envs(limits));
    rig.partner.answer(|call| match call.line.split('/').nth(5) {
        Some("full") => vec![b'x'; 1000].into_response(),
        Some("large") => vec![b'x'; 1001].into_response(),
        Some("packed") => {
            ([("content-encoding", "gzip")], base64::engine::general_purpose::STANDARD.decode(GZIP).unwrap())
                .into_response()
        }
        Some("moved") => Redirect::temporary(&link("/base", "full")).into_response(),
        _ => ().into_response(),
    });
    let fetch = |codes: &[&str]| linked(&rig, &Vec::from_iter(codes.iter().map(|code| link(&rig.partner.url, code))));
    rig.ends(&fetch(&["full", "empty"]), "C");
    rig.fails(&fetch(&["full", "full"]), "1500 bytes in all");
    rig.fails(&fetch(&["empty"; 3]), "the limit is 2");
    let [large, packed, moved] = ["large", "packed", "moved"].map(|code| fetch(&[code]));
    for (id, cause) in [(&large, "over 1000 bytes"), (&packed, "over 1000 bytes"), (&moved, "redirects")] {
        rig.fails(id, cause);
        assert!(on_disk(&rig, id).is_empty());
    }
    rig.partner.answer(|_| "mended");
    rig.act(&moved, "recover", json!({})).expect(200);
    assert_eq!(rig.ends(&moved, "C")["steps"][3]["files"][0]["size"], 6);
    rig.act(&large, "recover", json!({"mode": "GO_ON"})).expect(200);
    assert_eq!(rig.ends(&large, "C")["steps"][3]["status"], "Skipped");
}

#[test]
fn a_file_that_never_comes_fails_its_step_and_not_its_notification() {
    let rig = Rig::with(|command, _| _ = command.env("LANEWAY_FILE_SECONDS", "1"));
    let wait = rig.waiting();
    let _hold = rig.partner.hold(200);
    let links = json!([{"rel": "file", "href": link(&rig.partner.url, "slow")}]);
    rig.post(STANDARD, with(&wait.saying("Success"), "/links", links)).expect(200);
    rig.fails(&wait.id, "did not arrive within");
}
