//! The project's commands, run as `cargo xtask COMMAND`. Each installs what it lacks and then does its job.

mod checks;
mod console;
mod openapi;
mod prerequisites;
mod shell;

use std::process::{Command, ExitCode};

use anyhow::{Result, bail};

use crate::shell::{Run, cargo, program};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  demo [OPTIONS]     Open the desktop console on demo data (--data-dir DIR, --listen HOST:PORT)
  test [CHECKS]      Run every check and test, or only the named ones
  bench [OPTIONS]    Compare Laneway's speed with Camunda's (--help lists the options)
  ui                 Build the console into ui/dist
  generate           Rewrite ui/openapi.json and the console's client from the server
  screenshots        Remake the pictures in docs/images from the real window";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        ["demo", options @ ..] => demo(options),
        ["test", names @ ..] => checks::run(names),
        ["bench", options @ ..] => bench(options),
        ["ui"] => build_console(),
        ["generate"] => openapi::generate(),
        ["screenshots"] => screenshots(),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("`{}` is not a command.\n\n{USAGE}", arguments.join(" ")),
    }
}

fn demo(options: &[&str]) -> Result<()> {
    prerequisites::install(&[prerequisites::WINDOW])?;
    build_console()?;
    shell::build(&["--bin", "laneway"])?;
    Command::new(program("debug/laneway"))
        .arg("--demo")
        .args(options.iter().filter(|option| **option != "--demo"))
        .run()
}

fn bench(options: &[&str]) -> Result<()> {
    let needs_no_peer =
        |option: &&str| ["--no-camunda", "--help", "-h"].contains(option) || option.starts_with("--camunda");
    if !options.iter().any(needs_no_peer) {
        prerequisites::install(&[prerequisites::CAMUNDA])?;
    }
    // One at a time, so that the server is the very binary that `cargo build --release -p laneway-server` gives.
    cargo(&["build", "--release", "--package", "laneway-bench"]).run()?;
    if !options.iter().any(|option| ["--help", "-h"].contains(option)) {
        cargo(&["build", "--release", "--package", "laneway-server"]).run()?;
    }
    Command::new(program("release/laneway-bench")).args(options).run()
}

fn screenshots() -> Result<()> {
    prerequisites::install(&[prerequisites::WINDOW, prerequisites::WINDOW_TESTS])?;
    build_console()?;
    shell::build(&["--bin", "laneway", "--example", "screenshots"])?;
    let images = shell::root().join("docs/images");
    Command::new(program("debug/examples/screenshots")).arg(program("debug/laneway")).arg(images).run()
}

fn build_console() -> Result<()> {
    prerequisites::require_node()?;
    Ok(console::build_if_stale(&shell::ui())?)
}
