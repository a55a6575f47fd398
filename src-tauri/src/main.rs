//! The desktop console: the Laneway host, in this process, with a window on it.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod launch;
mod placement;
mod single_instance;
mod window;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use laneway_server::Options;
use tauri::RunEvent;

use crate::launch::Launch;
use crate::single_instance::Claim;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The Laneway operations console
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Arguments { options } = Arguments::parse();
    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
    run(options).unwrap_or_else(|error| {
        eprintln!("{error:#}");
        ExitCode::FAILURE
    })
}

fn run(options: Options) -> Result<ExitCode> {
    let Claim::First(later_launches) = single_instance::claim(&options.folder()) else {
        println!("Laneway is already open on this data folder, so its window was brought to the front.");
        return Ok(ExitCode::SUCCESS);
    };
    // Tauri would panic here.
    #[cfg(target_os = "linux")]
    gtk::init().ok().context("There is no display for a window. `laneway-server serve` runs Laneway for a browser.")?;
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_store::Builder::new().build())
        .invoke_handler(tauri::generate_handler![commands::connection, commands::save_file, commands::sign_in])
        .build(tauri::generate_context!())
        .context("Laneway cannot open a window")?;

    let launch = Launch::new(options, later_launches);
    let running = launch.clone();
    app.run_return(move |app, event| match event {
        RunEvent::Ready => running.begin(app),
        // A failed launch has no window left, and its message must stay up until it has been read.
        RunEvent::ExitRequested { code: None, api, .. } if running.failed() => api.prevent_exit(),
        _ => {}
    });
    Ok(launch.end())
}
