//! Services, applications and journeys, through the built server.

#![cfg(test)]

mod bad_input;
mod demo;
mod diagram;
mod engine_rest;
mod example;
mod files;
mod large_store;
mod mappings;
mod office;
#[expect(dead_code, reason = "the gateway's own tests use the rest")]
#[path = "../gateway/partner.rs"]
mod partner;
mod random_journeys;
mod repairs;
#[expect(dead_code, unused_imports, reason = "the gateway's own tests use the rest")]
#[path = "../gateway/rig.rs"]
mod rig;
mod rights;
mod scale;
mod services;
mod stand_ins;
mod triggers;
mod walk_through;
