//! Runs a page's `curl` walk-through as it is printed.

use std::process::Command;

use crate::{Server, TOKEN};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Checks that the `bash` blocks of a page in `docs` print what their `# →` lines say.
pub fn walk_through(page: &str, server: &Server) {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/{page}")).unwrap().replace("\r\n", "\n");
    let script = String::from_iter(page.split("```bash\n").skip(1).map(|block| block.split("```").next().unwrap()));
    let promised = Vec::from_iter(script.lines().filter_map(|line| line.strip_prefix("# → ")));
    assert!(promised.len() > 5);

    let mut bash = Command::new("bash");
    bash.args(["-euo", "pipefail", "-c", &script]).current_dir(ROOT);
    let run =
        bash.env("LANEWAY", &server.url).env("LANEWAY_SERVICE_TOKEN", TOKEN).env("no_proxy", "*").output().unwrap();
    let printed = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success(), "{printed}{}", String::from_utf8_lossy(&run.stderr));
    assert_eq!(Vec::from_iter(printed.lines()), promised);
}
