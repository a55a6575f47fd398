//! The manual's `curl` walk-through, as it is printed.

use std::process::Command;

use laneway_test_support::TOKEN;

use crate::office::*;

#[test]
fn the_walk_through_prints_what_the_manual_says() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/journeys.md")).unwrap().replace("\r\n", "\n");
    let script = String::from_iter(page.split("```bash\n").skip(1).map(|block| block.split("```").next().unwrap()));
    let promised = Vec::from_iter(script.lines().filter_map(|line| line.strip_prefix("# → ")));
    assert!(promised.len() > 5);

    let server = demo();
    let mut bash = Command::new("bash");
    bash.args(["-euo", "pipefail", "-c", &script]).current_dir(ROOT);
    let run =
        bash.env("LANEWAY", &server.url).env("LANEWAY_SERVICE_TOKEN", TOKEN).env("no_proxy", "*").output().unwrap();
    let printed = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success(), "{printed}{}", String::from_utf8_lossy(&run.stderr));
    assert_eq!(Vec::from_iter(printed.lines()), promised);
}
