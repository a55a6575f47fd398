//! Fees, mail and scheduled jobs, against recording servers.

#![cfg(test)]

// Tests run in order of name, so the one that waits for real time-outs overlaps all the others.
mod absent_answers;
mod attention;
mod callbacks;
mod cancelling;
mod console;
mod expiry;
mod faults;
mod interleaving;
mod jobs;
mod links;
mod mail;
mod office;
mod paying;
mod secrets;
#[expect(dead_code, reason = "only some of RMA's messages concern fees")]
#[path = "../rma/shapes.rs"]
mod shapes;
mod swimlane;
mod tokens;
