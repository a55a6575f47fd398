//! The specification's example journey, applied for and decided in the window.

use anyhow::Result;
use laneway_window_driver::find::{DIALOG, button, field, option, status};
use laneway_window_driver::{Desktop, Page, keys};

use crate::launch;

const JOURNEY: &str = "New Citizen";

#[test]
fn the_example_journey_completes_is_rejected_and_skips_its_optional_service() -> Result<()> {
    let desktop = Desktop::start()?;
    let app = launch(&desktop, &["--demo", "--listen", "127.0.0.1:0"])?;
    let page = app.page(&desktop)?;
    page.click("//a[.='Applications']")?;
    page.see(&button("New application"))?;

    apply(&page, true)?;
    decide(&page, "Birth Certificate", "Approve")?;
    decide(&page, "Passport", "Approve")?;
    ends(&page, "completed", ["Approved", "Approved"])?;

    apply(&page, true)?;
    decide(&page, "Birth Certificate", "Reject")?;
    ends(&page, "rejected", ["Rejected", "Not started"])?;

    apply(&page, false)?;
    decide(&page, "Birth Certificate", "Approve")?;
    ends(&page, "completed", ["Approved", "Not applicable"])
}

fn apply(page: &Page, needs_passport: bool) -> Result<()> {
    let name_for = |service: &str| format!("//fieldset[legend='{service}']{}", field("Full name"));
    page.press(&['n'])?;
    page.click(&format!("{DIALOG}{}", field("Service")))?;
    page.click(&option(JOURNEY))?;
    page.fill(&name_for("Birth Certificate"), "Wanda Windowtest")?;
    if needs_passport {
        page.click(&format!("{DIALOG}//label[.='Yes']"))?;
        page.fill(&name_for("Passport"), "Wanda Windowtest")?;
    } else {
        page.click(&format!("{DIALOG}//label[.='No']"))?;
        page.see_no(&name_for("Passport"))?;
    }
    submit(page)
}

fn decide(page: &Page, service: &str, verb: &str) -> Result<()> {
    page.click(&format!("//*[@aria-label='Actions on {service}']{}", button(verb)))?;
    page.fill(&field("Comment"), "Checked against the register")?;
    submit(page)
}

fn submit(page: &Page) -> Result<()> {
    page.press(&[keys::CONTROL, keys::ENTER])?;
    page.see_no(DIALOG)
}

fn ends(page: &Page, how: &str, stages: [&str; 2]) -> Result<()> {
    page.see(&status("State", &format!("{JOURNEY} {how}")))?;
    for (place, stage) in (1..).zip(stages) {
        page.see(&format!("//ol[@aria-label='Stages']/li[{place}][contains(., '{stage}')]"))?;
    }
    Ok(())
}
