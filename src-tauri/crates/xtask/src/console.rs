//! Builds the console into `ui/dist`. The server's build script includes this file, so it uses only `std`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

/// The file whose age stands for the whole build's.
pub const BUILT_PAGE: &str = "dist/index.html";

pub fn build_if_stale(ui: &Path) -> io::Result<()> {
    let edited = sources(ui)?.iter().filter_map(|source| last_change(source)).max();
    let page = ui.join(BUILT_PAGE);
    if last_change(&page) >= edited {
        return Ok(());
    }
    install_packages(ui)?;
    run(&mut npm(ui, &["run", "build"]))?;
    // Dated like its sources, the page is not news to Cargo, and an edit made during the build still is to us.
    edited.map_or(Ok(()), |edited| File::options().write(true).open(page)?.set_modified(edited))
}

pub fn install_packages(ui: &Path) -> io::Result<()> {
    let receipt = ui.join("node_modules/.package-lock.json");
    let install: &[&str] = match last_change(&receipt) {
        None => &["ci"],
        installed if installed < last_change(&ui.join("package-lock.json")) => &["install", "--no-save"],
        Some(_) => return Ok(()),
    };
    run(npm(ui, install).args(["--include=dev", "--no-audit", "--no-fund"]))
}

/// The files and folders that the build reads.
pub fn sources(ui: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(ui)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.retain(|path| !["dist", "node_modules", "tests"].iter().any(|other| path.ends_with(other)));
    Ok(entries)
}

pub fn npm(ui: &Path, arguments: &[&str]) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(ui).args(arguments);
    npm
}

pub fn run(command: &mut Command) -> io::Result<()> {
    let line = command_line(command);
    eprintln!("$ {line}");
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("`{line}` failed ({status})"))),
        Err(error) => Err(io::Error::new(error.kind(), format!("`{line}` could not be started: {error}"))),
    }
}

pub fn command_line(command: &Command) -> String {
    let name = Path::new(command.get_program()).file_stem().unwrap_or_default();
    [name].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// A folder's own date counts too, since that is all that a deletion changes.
fn last_change(path: &Path) -> Option<SystemTime> {
    let inside = fs::read_dir(path).into_iter().flatten().flatten().filter_map(|entry| last_change(&entry.path()));
    inside.chain(fs::metadata(path).and_then(|metadata| metadata.modified()).ok()).max()
}
