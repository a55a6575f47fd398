//! The console when RMA holds the record.

#![cfg(test)]

mod actions;
mod faults;
mod following;
mod office;
mod privacy;
mod rma;
#[expect(dead_code, reason = "the tests of RMA's messages use the rest")]
#[path = "../rma/shapes.rs"]
mod shapes;
mod switching;
