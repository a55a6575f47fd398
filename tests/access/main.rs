//! Settings, tokens and sign-in.

#![cfg(test)]

mod browser;
#[cfg(target_os = "linux")]
mod keycloak;
#[cfg(target_os = "linux")]
mod keyring;
mod recorder;
mod settings;
mod sign_in;
mod tokens;

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command};

use laneway_test_support::{Issuer, Server};

const PROGRAM: &str = env!("CARGO_BIN_EXE_laneway-server");

/// A stand-in realm, and a server that trusts it.
fn with_realm() -> (Issuer, Server) {
    let issuer = Issuer::start();
    let server = Server::start_with(PROGRAM, |command, _| issuer.configure(command));
    (issuer, server)
}

/// Puts the server's log where [`assert_nowhere`] looks.
fn log_to_folder<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    command.stderr(File::create(folder.join("log")).unwrap())
}

#[track_caller]
fn assert_nowhere(folder: &Path, secret: &str) {
    for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let content = std::fs::read(&file).unwrap();
        assert!(!String::from_utf8_lossy(&content).contains(secret), "{} holds a secret", file.display());
    }
}

/// Another program. It is stopped with SIGTERM, which Keycloak's script passes on to Java.
struct Running(Child);

impl Running {
    fn of(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|cause| panic!("{command:?}: {cause}. `cargo xtask test` installs it.")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            drop(Command::new("kill").arg(self.0.id().to_string()).status());
            drop(self.0.wait());
        }
    }
}
