//! The engine, through `/engine-rest` alone.
//!
//! With `CAMUNDA_URL` set, the tests that use [`model::Engine`] run against that Camunda instead, which checks
//! that what they expect is what Camunda does.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod activities;
mod deployments;
mod durability;
mod events;
mod gateways;
mod host;
mod limits;
mod messages;
mod model;
mod queries;
mod random_models;
mod variables;

const PROGRAM: &str = env!("CARGO_BIN_EXE_laneway-server");
