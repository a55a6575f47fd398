//! Journeys through a real Pulsar broker, which asks for TLS and a token.

#![cfg(test)]

#[cfg(target_os = "linux")]
mod broker;
mod office;
#[cfg(target_os = "linux")]
mod real_broker;
mod settings;

const PROGRAM: &str = env!("CARGO_BIN_EXE_laneway-server");
