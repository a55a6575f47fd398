//! The gateway's settings, and those that stop the server from starting.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::rig::*;

/// What the server says as it refuses to start.
fn refusal(listen: &str, prepare: impl FnOnce(&mut Command, &Path)) -> Value {
    let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new(PROGRAM));
    command.args(["serve", "--listen", listen, "--data-dir"]).arg(folder.path()).env_remove("LANEWAY_BEHIND_PROXY");
    prepare(command.stdout(Stdio::piped()).stderr(Stdio::piped()), folder.path());
    let mut process = command.spawn().unwrap();
    if BufReader::new(process.stdout.take().unwrap()).lines().next().is_some() {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8_lossy(&output.stderr).into()
}

#[test]
fn a_bad_setting_or_file_stops_the_start_and_is_named() {
    assert_has(&refusal("0.0.0.0:0", |_, _| {}), "--behind-proxy");
    for (name, value) in [
        ("LANEWAY_CONTEXT_ROOT", "/api"),
        ("LANEWAY_CONTEXT_ROOT", "/{a}"),
        ("LANEWAY_FILE_BYTES", "50 MB"),
        ("LANEWAY_UNKNOWN_NOTIFICATION_STATUS", "200"),
    ] {
        assert_has(&refusal("127.0.0.1:0", |command, _| _ = command.env(name, value)), name);
    }
    let broken = refusal("127.0.0.1:0", |_, folder| {
        std::fs::create_dir(folder.join("integrations")).unwrap();
        std::fs::write(folder.join("integrations/broken.json"), r#"{"code": "a", "steps": []}"#).unwrap();
    });
    ["broken.json", "needs a step"].into_iter().for_each(|part| assert_has(&broken, part));
}

#[test]
fn the_context_root_the_size_limit_and_the_answer_to_an_unknown_id_can_be_set() {
    let rig = Rig::with(|command, _| {
        command.env("LANEWAY_CONTEXT_ROOT", "oig/api/").env("LANEWAY_UNKNOWN_NOTIFICATION_STATUS", "204");
        command.env("LANEWAY_NOTIFICATION_BYTES", "100");
    });
    let bank = rig.with_token(&rig.sender("bank", &["notification IP", "exchange IP"], &[]));
    for (method, path) in [("POST", STANDARD), ("PUT", STANDARD), ("POST", CUSTOM), ("PUT", CUSTOM)] {
        let invoked = bank.request("POST", "/oig/api/exchanges/integration/job").send().unwrap();
        let wait =
            rig.wait_of(invoked.headers()["location"].to_str().unwrap().strip_prefix("/oig/api/exchanges/").unwrap());
        let send = |client: &Client, id: &str, bytes: usize| {
            let request = client.request(method, &format!("/oig/api{path}")).header("correlationId", id);
            Reply::of(request.header("Content-Type", JSON).body(format!("{:bytes$}", r#"{"status": "Success"}"#)))
        };
        assert_eq!(send(&rig.with_token("wrong"), "unknown", 100).expect(401)["result"], "F");
        send(&bank, "unknown", 100).expect(204);
        send(&bank, &wait.correlation, 101).expect(413);
        send(&bank, &wait.correlation, 100).expect(200);
    }
    assert_eq!(rig.partner.call(0).json()["callbackUrl"], format!("{}/oig/api/notifications", rig.url));
    assert_eq!(rig.attention()["unmatchedCount"], 4);
}
