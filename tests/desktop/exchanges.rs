//! An exchange that waits for a notification, resumed by hand in the window.

use anyhow::Result;
use laneway_window_driver::find::{DIALOG, button, field, row, status, tab};
use laneway_window_driver::{Desktop, keys};

use crate::launch;

const REASON: &str = "The partner confirmed by telephone";

#[test]
fn a_waiting_exchange_is_resumed_by_hand_and_completes() -> Result<()> {
    let desktop = Desktop::start()?;
    let app = launch(&desktop, &["--demo", "--listen", "127.0.0.1:0"])?;
    let page = app.page(&desktop)?;
    page.click("//a[.='Exchanges']")?;
    page.click(&format!("{}//a", row(&["Wait for a partner"])))?;
    page.see(&status("Status", "Waiting"))?;

    page.click(&button("Resume"))?;
    page.fill(&field("Reason"), REASON)?;
    page.press(&[keys::CONTROL, keys::ENTER])?;
    page.see_no(DIALOG)?;
    page.see(&status("Status", "Completed"))?;

    page.click(&tab("Log"))?;
    page.see(&format!("//ol[@aria-label='Log, latest first']/li[contains(., '{REASON}')]"))
}
