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
mod random_journeys;
mod repairs;
mod rights;
mod scale;
mod services;
mod triggers;
mod walk_through;
