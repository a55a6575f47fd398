//! The FOI request desk, through the built server's API.

#![cfg(test)]

mod adoption;
mod attachments;
mod bad_input;
mod dates;
mod demo;
mod desk;
mod guards;
mod life_cycle;
mod privacy;
mod queue;
mod scale;
