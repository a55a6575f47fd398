//! Integrations, exchanges and notifications, through the built server and a partner on loopback.

#![cfg(test)]

mod answers;
mod by_hand;
mod calls;
mod demo;
mod extractors;
mod files;
mod integrations;
mod journeys;
#[path = "../journeys/large_store.rs"]
mod large_store;
#[expect(dead_code, reason = "the journeys' own tests use the rest")]
#[path = "../journeys/office.rs"]
mod office;
mod partner;
mod races;
mod recovery;
mod rig;
mod scale;
mod senders;
mod settings;
