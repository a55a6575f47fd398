//! One launch of the desktop app.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::ExitStatus;

use anyhow::Result;

use crate::process::Process;
use crate::{Desktop, Page};

pub const SERVICE_TOKEN: &str = "service-token-of-the-window-tests";

pub struct App {
    process: Process,
    /// Where its web view listens for WebDriver.
    inspector: SocketAddr,
}

impl App {
    pub fn launch(desktop: &Desktop, program: &Path, arguments: &[&str]) -> Result<Self> {
        let inspector = free_address()?;
        let mut command = desktop.command(program);
        command.args(arguments).env("LANEWAY_SERVICE_TOKEN", SERVICE_TOKEN);
        command.env("TAURI_WEBVIEW_AUTOMATION", "true").env("WEBKIT_INSPECTOR_SERVER", inspector.to_string());
        Ok(Self { process: Process::spawn(&mut command)?, inspector })
    }

    /// Waits for the host, and gives its address.
    pub fn url(&self) -> Result<String> {
        self.process.line_after("Laneway is listening on ")
    }

    /// Waits for the window to show the console, and takes hold of it.
    pub fn page(&self, desktop: &Desktop) -> Result<Page> {
        Page::attach(desktop, self.inspector, &self.url()?)
    }

    /// What it has written to its standard error.
    pub fn errors(&self) -> String {
        self.process.errors()
    }

    pub fn is_running(&mut self) -> bool {
        self.process.is_running()
    }

    /// Waits for it to exit.
    pub fn exit_status(&mut self) -> Result<ExitStatus> {
        self.process.exit_status()
    }

    pub fn terminate(&mut self) -> Result<ExitStatus> {
        self.process.terminate()
    }
}

pub(crate) fn free_address() -> Result<SocketAddr> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?)
}
