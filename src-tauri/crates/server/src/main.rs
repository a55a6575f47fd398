//! `laneway-server`: the host without a window.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use laneway_server::{Host, Options};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The Laneway engine and console, without a window
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Serve the engine and the console over HTTP
    Serve(Options),
    /// Print the OpenAPI document of the console's API
    Openapi,
}

fn main() -> ExitCode {
    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
    let outcome = match Command::parse() {
        Command::Serve(options) => serve(options),
        Command::Openapi => print_openapi(),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn print_openapi() -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", laneway_server::openapi().to_pretty_json()?)?)
}

fn serve(options: Options) -> Result<()> {
    // One core is left to the writer.
    let workers = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
    tokio::runtime::Builder::new_multi_thread().worker_threads(workers).enable_all().build()?.block_on(async {
        let link_file = options.folder().join("console-link");
        let stop = laneway_server::stop_requested();
        let host = Host::start(options).await?;
        let link = format!("{}/#token={}", host.url(), host.launch_token());
        write_private(&link_file, &link).with_context(|| format!("Cannot write {}", link_file.display()))?;
        // The link is a credential, so it is shown to a person and never to a log.
        let mut out = std::io::stdout();
        let console = if out.is_terminal() { link } else { format!("the link in {}", link_file.display()) };
        drop(writeln!(out, "Laneway is listening on {}\nOpen the console at {console}", host.url()));
        stop.await;
        host.stop().await;
        Ok(std::fs::remove_file(link_file)?)
    })
}

fn write_private(file: &Path, line: &str) -> std::io::Result<()> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    writeln!(options.create(true).write(true).truncate(true).open(file)?, "{line}")
}
