//! Staff's main job, done with the mouse and the keyboard alone.

use anyhow::Result;
use laneway_window_driver::find::{DIALOG, button, field, option, row, status, tab};
use laneway_window_driver::{Desktop, Page, keys};

use crate::launch;

#[test]
fn a_request_goes_from_new_through_two_ministries_to_closed_and_reopened() -> Result<()> {
    let desktop = Desktop::start()?;
    let app = launch(&desktop, &["--demo", "--listen", "127.0.0.1:0"])?;
    let page = app.page(&desktop)?;

    page.click(&button("New request"))?;
    page.fill(&field("First name"), "Wanda")?;
    page.fill(&field("Last name"), "Windowtest")?;
    page.click(&field("Category"))?;
    page.click(&option("Media"))?;
    page.fill(&field("Description"), "Reports on the Example Creek bridge")?;
    submit(&page, "Intake in Progress")?;

    page.click(&button("Open to ministries"))?;
    page.click(&option("Forests"))?;
    page.click(&option("Health"))?;
    submit(&page, "Open")?;

    for ministry in ["FOR-", "HTH-"] {
        page.click(&tab(ministry))?;
        page.see(&format!("//h1[starts-with(., '{ministry}')]"))?;
        for state in ["Call For Records", "Records Review", "Response"] {
            page.click(&button("Change state"))?;
            page.click(&option(state))?;
            submit(&page, state)?;
        }
        close_by_keyboard(&page)?;
    }

    page.press(&['o'])?;
    page.click(&field("Reopen to"))?;
    page.click(&option("Records Review"))?;
    submit(&page, "Records Review")?;
    page.see(&format!("{}[contains(., 'Closed')]", tab("FOR-")))?;

    page.press(&['q'])?;
    page.fill("//input[@type='search']", "Windowtest")?;
    page.see(&row(&["HTH-", "Windowtest", "Records Review"]))?;
    page.see_no(&row(&["FOR-"]))
}

fn close_by_keyboard(page: &Page) -> Result<()> {
    page.press(&['x'])?;
    page.see_focused(&field("Reason"))?;
    page.press(&[keys::DOWN])?;
    page.see_focused(&option("Abandoned"))?;
    page.press(&[keys::DOWN])?;
    page.press(&[keys::ENTER])?;
    page.see_focused(&format!("{}[contains(., 'Access Denied')]", field("Reason")))?;
    page.press(&[keys::CONTROL, keys::ENTER])?;
    arrive(page, "Closed")
}

fn submit(page: &Page, state: &str) -> Result<()> {
    page.click(&format!("{DIALOG}//button[@type='submit']"))?;
    arrive(page, state)
}

fn arrive(page: &Page, state: &str) -> Result<()> {
    page.see_no(DIALOG)?;
    page.see(&status("State", state))
}
