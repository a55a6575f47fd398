//! Photographs the demo in the real window, for the README. `cargo xtask screenshots` runs it.

use std::path::PathBuf;

use anyhow::{Result, bail};
use laneway_window_driver::find::{row, status};
use laneway_window_driver::{App, Desktop, Page};

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, folder] = &arguments[..] else { bail!("Usage: screenshots PROGRAM FOLDER") };
    std::fs::create_dir_all(folder)?;
    let desktop = Desktop::start()?;
    let app = App::launch(&desktop, program, &["--demo", "--listen", "127.0.0.1:0"])?;
    let page = app.page(&desktop)?;

    page.see(&status("Connection", "Live"))?;
    page.see(&row(&[]))?;
    photograph(&page, folder.join("queue.png"))?;

    page.click(&row(&[]))?;
    page.see("//*[@role='tabpanel']//*[name()='svg']//*[name()='text']")?;
    photograph(&page, folder.join("case.png"))
}

fn photograph(page: &Page, path: PathBuf) -> Result<()> {
    page.see_no("//*[@class='skeleton']")?;
    page.wait_until("document.fonts.status === 'loaded' && document.getAnimations().length === 0")?;
    page.save_screenshot(&path)?;
    println!("{}", path.display());
    Ok(())
}
