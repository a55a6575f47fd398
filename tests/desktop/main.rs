//! The built desktop app in a real window. `cargo xtask test` installs what these tests need.

#![cfg(target_os = "linux")]

mod exchanges;
mod journeys;
mod launching;
mod life_cycle;
mod live_updates;
mod page_rights;
mod remembering;

use std::path::Path;

use anyhow::Result;
use laneway_window_driver::{App, Desktop};

const TITLE: &str = "Laneway";

fn launch(desktop: &Desktop, arguments: &[&str]) -> Result<App> {
    App::launch(desktop, Path::new(env!("CARGO_BIN_EXE_laneway")), arguments)
}

/// The real console, on the desktop's own default data folder and a free port.
fn open(desktop: &Desktop) -> Result<App> {
    launch(desktop, &["--listen", "127.0.0.1:0"])
}
