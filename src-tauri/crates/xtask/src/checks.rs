//! `cargo xtask test`: every check and test, the quickest first. A failure does not stop the rest.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::prerequisites::{self, ACCESS_TESTS, BROWSER_TESTS, JOURNEY_TESTS, LINTERS, Need, WINDOW, WINDOW_TESTS};
use crate::shell::{self, Run, cargo, npm, program};
use crate::{console, openapi};

struct Check {
    name: &'static str,
    needs: &'static [&'static [Need]],
    run: fn() -> Result<()>,
}

const CHECKS: &[Check] = &[
    Check { name: "format", needs: &[LINTERS], run: || cargo(&["fmt", "--all", "--check"]).run() },
    Check { name: "ui-lint", needs: &[], run: || npm(&["run", "lint"]).run() },
    Check { name: "ui-types", needs: &[], run: || npm(&["run", "typecheck"]).run() },
    Check { name: "ui-build", needs: &[], run: crate::build_console },
    Check { name: "clippy", needs: &[LINTERS, WINDOW], run: clippy },
    Check { name: "generated", needs: &[], run: openapi::check },
    Check { name: "rust", needs: &[WINDOW, WINDOW_TESTS, ACCESS_TESTS, JOURNEY_TESTS], run: rust_tests },
    Check { name: "browser", needs: &[BROWSER_TESTS], run: browser_tests },
    Check { name: "bench", needs: &[], run: bench_still_runs },
];

pub fn run(names: &[&str]) -> Result<()> {
    let known: Vec<&str> = CHECKS.iter().map(|check| check.name).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(name)) {
        bail!("There is no check named `{unknown}`. The checks are: {}.", known.join(", "));
    }
    let checks: Vec<&Check> = CHECKS.iter().filter(|check| names.is_empty() || names.contains(&check.name)).collect();
    prerequisites::require_node()?;
    prerequisites::install(&checks.iter().flat_map(|check| check.needs).copied().collect::<Vec<_>>())?;
    console::install_packages(&shell::ui())?;

    let mut summary = String::new();
    let mut failed = Vec::new();
    for check in checks {
        eprintln!("\n== {} ==", check.name);
        let started = Instant::now();
        let outcome = (check.run)().inspect_err(|error| eprintln!("error: {error:#}"));
        let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
        summary += &format!("{:<10} {verdict:<7} {:>4} s\n", check.name, started.elapsed().as_secs());
        failed.extend(outcome.err().map(|_| check.name));
    }
    eprint!("\n{summary}");
    ensure!(failed.is_empty(), "Some checks failed. `cargo xtask test {}` runs those again.", failed.join(" "));
    Ok(())
}

fn clippy() -> Result<()> {
    cargo(&["clippy", "--workspace", "--all-targets", "--locked", "--", "-D", "warnings"]).run()
}

/// Includes the tests of the real window, which shows the console from `ui/dist`.
fn rust_tests() -> Result<()> {
    crate::build_console()?;
    cargo(&["test", "--workspace", "--locked", "--no-fail-fast"]).run()
}

fn browser_tests() -> Result<()> {
    crate::build_console()?;
    npm(&["test"]).env("LANEWAY_SERVER", shell::server()?).run()
}

/// A second of each workload on the development build. It checks the replies and the counts, and times nothing.
fn bench_still_runs() -> Result<()> {
    shell::build(&["--bin", "laneway-server", "--bin", "laneway-bench"])?;
    let brief = ["--no-camunda", "--seconds=1", "--warm-up=0", "--connections=8"];
    Command::new(program("debug/laneway-bench")).args(brief).run()
}
