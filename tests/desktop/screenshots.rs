//! Photographs the demo in the real window, for the README. `cargo xtask screenshots` runs it.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use laneway_test_support::Client;
use laneway_window_driver::find::{row, status};
use laneway_window_driver::{App, Desktop, Page, SERVICE_TOKEN};

const MOST_BARS_THAT_FIT: usize = 18;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, folder] = &arguments[..] else { bail!("Usage: screenshots PROGRAM FOLDER") };
    std::fs::create_dir_all(folder)?;
    let desktop = Desktop::start()?;
    let app = App::launch(&desktop, program, &["--demo", "--listen", "127.0.0.1:0"])?;
    let page = app.page(&desktop)?;

    page.see(&status("Connection", "Live"))?;
    page.click("//*[@role='columnheader']//button[contains(., 'Days Left')]")?;
    page.see("//*[@aria-sort='ascending']")?;
    page.see(&row(&[]))?;
    photograph(&page, folder.join("queue.png"))?;

    page.evaluate(&format!("location.hash = '{}'", path_of_fullest_case(&app)?))?;
    page.see("//*[@role='tabpanel']//*[name()='svg']//*[name()='text']")?;
    page.see("//*[@aria-label='Fee']")?;
    photograph(&page, folder.join("case.png"))
}

/// The demo depends on today's date, so the case to show is found afresh: a paid fee, two ministries, the most steps.
fn path_of_fullest_case(app: &App) -> Result<String> {
    let api = Client::new(&app.url()?, SERVICE_TOKEN);
    let payments = api.get("/api/payments?show=paid&limit=200").expect(200);
    let rows = payments["rows"].as_array().into_iter().flatten();
    let ids = rows.filter_map(|row| row["requestId"].as_str().zip(row["fileId"].as_str()));
    let fullest = ids.max_by_key(|(id, file)| {
        let request = api.get(&format!("/api/requests/{id}")).expect(200);
        let files = request["files"].as_array().map_or(&[][..], Vec::as_slice);
        let is_open = files.iter().any(|each| each["id"] == *file && each["stage"] != "closed");
        let swimlane = api.get(&format!("/api/requests/{id}/swimlane")).expect(200);
        let bars = swimlane["bars"].as_array().map_or(0, Vec::len);
        (files.len() == 2, bars <= MOST_BARS_THAT_FIT, is_open, bars)
    });
    fullest.map(|(request, file)| format!("/requests/{request}/{file}")).context("Nothing in the demo has been paid")
}

fn photograph(page: &Page, path: PathBuf) -> Result<()> {
    page.see_no("//*[@class='skeleton']")?;
    page.wait_until("document.fonts.status === 'loaded' && document.getAnimations().length === 0")?;
    page.save_screenshot(&path)?;
    println!("{}", path.display());
    Ok(())
}
