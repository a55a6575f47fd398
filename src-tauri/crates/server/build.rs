//! A release build embeds the console, so it is built first. A development build reads `ui/dist` as it runs.

#[path = "../xtask/src/console.rs"]
mod console;

use std::path::Path;
use std::{env, io};

/// Set it to embed `ui/dist` as it is, on a machine that cannot reach npm's packages.
const SKIP: &str = "LANEWAY_SKIP_UI_BUILD";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() {
        return Ok(());
    }
    let ui = Path::new("../../../ui");
    println!("cargo::rerun-if-env-changed={SKIP}");
    for watched in console::sources(ui)?.iter().chain([&ui.join(console::BUILT_PAGE)]) {
        println!("cargo::rerun-if-changed={}", watched.display());
    }
    if env::var_os(SKIP).is_some() {
        return Ok(());
    }
    match console::build_if_stale(ui) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            println!("cargo::warning=The console is missing or out of date in this build. Install Node.js. {error}");
        }
        Err(error) => println!("cargo::error=The console could not be built: {error}. Set {SKIP}=1 to go without."),
    }
    Ok(())
}
