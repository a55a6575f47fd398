//! Settings, tokens and sign-in.

#![cfg(test)]

#[path = "../support/src/issuer.rs"]
mod issuer;
mod tokens;

use laneway_test_support::Server;

use crate::issuer::Issuer;

const PROGRAM: &str = env!("CARGO_BIN_EXE_laneway-server");

/// A stand-in realm, and a server that trusts it.
fn with_realm() -> (Issuer, Server) {
    let issuer = Issuer::start();
    let server = Server::start_with(PROGRAM, |command, _| issuer.configure(command));
    (issuer, server)
}
