//! A running `laneway-server`.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::Client;

pub const TOKEN: &str = "service-token-for-tests";

/// Dereferences to a [`Client`] that holds the service token.
pub struct Server {
    client: Client,
    process: Child,
    command: Command,
    folder: TempDir,
}

impl Server {
    /// `program` is `env!("CARGO_BIN_EXE_laneway-server")`.
    pub fn start(program: &str) -> Self {
        Self::start_with(program, |_, _| {})
    }

    pub fn demo(program: &str) -> Self {
        Self::start_with(program, |command, _| _ = command.arg("--demo"))
    }

    /// `prepare` may add arguments and environment names, and put files in the data folder.
    pub fn start_with(program: &str, prepare: impl FnOnce(&mut Command, &Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(program);
        command.args(["serve", "--listen", "127.0.0.1:0", "--data-dir"]).arg(folder.path());
        command.env("LANEWAY_SERVICE_TOKEN", TOKEN).stdout(Stdio::piped());
        prepare(&mut command, folder.path());
        let (process, client) = launch(&mut command);
        Self { client, process, command, folder }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A client that holds the launch token, and so acts as the person at this machine.
    pub fn local_user(&self) -> Client {
        let link = std::fs::read_to_string(self.folder().join("console-link")).unwrap();
        self.client.with_token(link.trim().split_once("#token=").unwrap().1)
    }

    /// Kills the process as `kill -9` does.
    pub fn kill(&mut self) {
        // It may be dead already.
        drop(self.process.kill());
        drop(self.process.wait());
    }

    /// Kills the process, and starts another on the same folder and a new port.
    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.client) = launch(&mut self.command);
    }
}

fn launch(command: &mut Command) -> (Child, Client) {
    let mut process = command.spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let url = line.trim().strip_prefix("Laneway is listening on ").expect("the server did not start");
    (process, Client::new(url, TOKEN))
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
