//! The FOI request desk, through the built server's API.

#![cfg(test)]

mod adoption;
mod attachments;
mod bad_input;
mod dates;
mod demo;
mod desk;
mod fee;
mod fee_form;
mod guards;
#[path = "../journeys/large_store.rs"]
mod large_store;
mod letters;
mod life_cycle;
mod mail_server;
mod payments;
mod privacy;
mod queue;
mod reminders;
mod scale;
