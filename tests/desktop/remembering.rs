//! What survives a restart.

use std::fs;

use anyhow::{Result, ensure};
use laneway_window_driver::find::{button, option};
use laneway_window_driver::{App, Desktop, eventually};

use crate::{TITLE, open};

const SCREEN_WIDTH: i32 = 1600;

#[test]
fn the_windows_place_and_maximised_state_survive_a_restart() -> Result<()> {
    let desktop = Desktop::start()?;
    let app = open(&desktop)?;
    app.page(&desktop)?;
    let placed = desktop.window(TITLE)?.place([210, 130, 1010, 640])?;
    wait_until_stored(&desktop, "window.json", "1010")?;

    let app = restart(&desktop, app)?;
    let window = desktop.window(TITLE)?;
    window.wait_for_bounds(|bounds| bounds == placed)?;
    window.press("alt+F10")?;
    app.page(&desktop)?.wait_until(&format!("innerWidth === {SCREEN_WIDTH}"))?;

    let _app = restart(&desktop, app)?;
    let window = desktop.window(TITLE)?;
    window.wait_for_bounds(|[_, _, width, _]| width == SCREEN_WIDTH)?;
    window.press("alt+F10")?;
    window.wait_for_bounds(|bounds| bounds[2..] == placed[2..])?;
    Ok(())
}

#[test]
fn the_theme_survives_a_restart_on_another_port() -> Result<()> {
    let desktop = Desktop::start()?;
    let app = open(&desktop)?;
    let page = app.page(&desktop)?;
    page.click(&button("Theme"))?;
    page.see("/html[@data-theme='light']")?;
    page.click(&option("Dark"))?;
    page.see("/html[@data-theme='dark']")?;
    wait_until_stored(&desktop, "preferences.json", "dark")?;

    let app = restart(&desktop, app)?;
    app.page(&desktop)?.see("/html[@data-theme='dark']")
}

fn wait_until_stored(desktop: &Desktop, store: &str, text: &str) -> Result<()> {
    eventually(|| {
        let stored = fs::read_to_string(desktop.home().join(".local/share/org.laneway.console").join(store))?;
        ensure!(stored.contains(text), "{store} holds {stored}");
        Ok(())
    })
}

fn restart(desktop: &Desktop, mut app: App) -> Result<App> {
    desktop.window(TITLE)?.press("alt+F4")?;
    assert!(app.exit_status()?.success(), "{}", app.errors());
    open(desktop)
}
