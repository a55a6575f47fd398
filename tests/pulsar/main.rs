//! Journeys through a real Pulsar broker, which asks for TLS and a token.

#![cfg(test)]

#[cfg(target_os = "linux")]
mod broker;
#[expect(dead_code, reason = "the journeys' own tests use the rest")]
#[path = "../journeys/office.rs"]
mod office;
#[cfg(target_os = "linux")]
mod real_broker;
mod settings;
mod watching;
