//! Keeps the console's copy of the API document, and the client generated from it, equal to the server's.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, Run, npm};
use crate::{console, prerequisites};

const COPY: &str = "ui/openapi.json";
const REMEDY: &str = "Run `cargo xtask generate`.";

pub fn generate() -> Result<()> {
    prerequisites::require_node()?;
    console::install_packages(&shell::ui())?;
    fs::write(shell::root().join(COPY), document()?)?;
    npm(&["run", "generate"]).run()
}

pub fn check() -> Result<()> {
    let copy = fs::read_to_string(shell::root().join(COPY)).unwrap_or_default();
    ensure!(copy.lines().eq(document()?.lines()), "{COPY} differs from the server's API. {REMEDY}");
    npm(&["run", "generate", "--", "--check"])
        .run()
        .with_context(|| format!("The client differs from {COPY}. {REMEDY}"))
}

fn document() -> Result<String> {
    Command::new(shell::server()?).arg("openapi").read()
}
