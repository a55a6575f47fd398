//! Sign-in from the real desktop window. A script that notes the address stands in for the system's browser.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Result, ensure};
use laneway_test_support::{Client, Issuer};
use laneway_window_driver::{App, Desktop, eventually, find};

#[test]
fn the_window_signs_in_through_the_systems_browser_and_keeps_settings() -> Result<()> {
    let (desktop, issuer) = (Desktop::start()?, Issuer::start());
    issuer.state().at_keyboard = Some(Issuer::staff("ada.quill@idir", &["Intake Team"]));
    let opener = desktop.home().join("xdg-open");
    fs::write(&opener, "#!/bin/sh\necho \"$1\" > \"$HOME/opened\"\n")?;
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755))?;
    let path = format!("PATH={}:{}", desktop.home().display(), std::env::var("PATH")?);
    let (keycloak, program) = (format!("KEYCLOAK_URL={}", issuer.url), env!("CARGO_BIN_EXE_laneway"));
    let command = [&path, &keycloak, "KEYCLOAK_URL_REALM=foi", program, "--listen", "127.0.0.1:0"];
    let app = App::launch(&desktop, Path::new("env"), &command)?;
    let page = app.page(&desktop)?;

    page.evaluate("void (location.hash = '#/settings')")?;
    page.click(&find::button("Sign in"))?;
    page.see(&find::button("Open the browser again"))?;
    let opened = eventually(|| {
        let line = fs::read_to_string(desktop.home().join("opened"))?;
        ensure!(line.ends_with('\n'), "The browser was not opened");
        Ok(line)
    })?;
    let shown = Client::new(opened.trim(), "none").get("").expect(200);
    assert!(shown.to_string().contains("You are signed in"), "{shown}");

    page.see("//h2[.='Keycloak']")?;
    page.click(&find::button("Account: Quill, Ada"))?;
    page.click(&find::option("Sign out"))?;
    page.see(&find::button("Sign in"))?;
    assert!(issuer.state().sessions.is_empty());
    Ok(())
}
