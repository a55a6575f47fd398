//! Where things are, and how other programs are run.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::console;

pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.ancestors().nth(3).unwrap_or(xtask)
}

pub fn ui() -> PathBuf {
    root().join("ui")
}

/// A built program, by its path in the target folder. That is found from our own path, wherever Cargo keeps it.
pub fn program(path: &str) -> PathBuf {
    let target = env::current_exe().ok().and_then(|xtask| Some(xtask.ancestors().nth(2)?.to_owned()));
    target.unwrap_or_else(|| root().join("target")).join(format!("{path}{}", env::consts::EXE_SUFFIX))
}

pub fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root()).args(arguments);
    // `cargo run` describes xtask in these. Build scripts that watch them would run again after every plain `cargo build`.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Selects the whole workspace whatever the targets, so that every command compiles dependencies with the same
/// features and none is compiled twice.
pub fn build(targets: &[&str]) -> Result<()> {
    cargo(&["build", "--workspace"]).args(targets).run()
}

/// Builds the development server and gives its path.
pub fn server() -> Result<PathBuf> {
    build(&["--bin", "laneway-server"])?;
    Ok(program("debug/laneway-server"))
}

pub fn npm(arguments: &[&str]) -> Command {
    console::npm(&ui(), arguments)
}

pub trait Run {
    /// Shows the command, and runs it on our terminal.
    fn run(&mut self) -> Result<()>;
    /// Runs the command and gives what it printed.
    fn read(&mut self) -> Result<String>;
    /// Runs the command in silence.
    fn succeeds(&mut self) -> bool;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        Ok(console::run(self)?)
    }

    fn read(&mut self) -> Result<String> {
        let line = console::command_line(self);
        let output =
            self.stderr(Stdio::inherit()).output().with_context(|| format!("`{line}` could not be started"))?;
        ensure!(output.status.success(), "`{line}` failed ({})", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }

    fn succeeds(&mut self) -> bool {
        self.output().is_ok_and(|output| output.status.success())
    }
}
