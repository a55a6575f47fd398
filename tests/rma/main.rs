//! The built server, driven over `/engine-rest` as the FOI backend (RMA) drives it.

#![cfg(test)]

mod assignment;
mod backend;
mod bad_messages;
mod calls;
mod closure;
mod engine;
mod intake;
mod ministries;
mod reconciliation;
mod shapes;
