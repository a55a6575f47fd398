//! What the page may and may not ask of the desktop.

use std::fs;
use std::net::TcpListener;

use anyhow::{Result, ensure};
use laneway_window_driver::{Desktop, eventually};

use crate::open;

#[test]
fn a_file_is_saved_where_the_user_chooses_unless_they_cancel() -> Result<()> {
    let desktop = Desktop::start()?;
    let app = open(&desktop)?;
    let page = app.page(&desktop)?;
    let save = "void __TAURI_INTERNALS__
        .invoke('save_file', new Uint8Array([0, 255, 10]), { headers: { 'file-name': encodeURIComponent('Résumé.bin') } })
        .then((saved) => (window.saved = saved))";

    page.evaluate(save)?;
    desktop.window("Save file")?.press("Escape")?;
    page.wait_until("window.saved === false")?;

    page.evaluate(save)?;
    let dialog = desktop.window("Save file")?;
    dialog.press("Home")?;
    dialog.type_text(&format!("{}/my ", desktop.home().display()))?;
    // The dialog ignores Return while it is still reading the folder.
    eventually(|| {
        ensure!(page.evaluate("window.saved")? == true || dialog.press("Return").is_err(), "The dialog stays open");
        Ok(())
    })?;
    page.wait_until("window.saved === true")?;
    assert_eq!(fs::read(desktop.home().join("my Résumé.bin"))?, [0, 255, 10]);
    Ok(())
}

#[test]
fn the_page_cannot_leave_the_host_or_open_another_store() -> Result<()> {
    let desktop = Desktop::start()?;
    let app = open(&desktop)?;
    let page = app.page(&desktop)?;
    let elsewhere = TcpListener::bind("127.0.0.1:0")?;
    elsewhere.set_nonblocking(true)?;

    page.evaluate(&format!("void location.assign('http://{}/')", elsewhere.local_addr()?))?;
    let refused =
        page.evaluate("__TAURI_INTERNALS__.invoke('plugin:store|load', { path: 'other.json' }).catch(String)")?;
    assert!(refused.as_str().is_some_and(|reason| reason.contains("not allowed")), "{refused}");
    assert_eq!(page.evaluate("__TAURI_INTERNALS__.invoke('connection')")?["url"], app.url()?);
    assert_eq!(page.evaluate("location.origin")?, app.url()?);
    assert!(elsewhere.accept().is_err(), "The window asked another server for a page");
    Ok(())
}
