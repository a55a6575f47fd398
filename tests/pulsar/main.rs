//! Journeys through a real Pulsar broker.

#![cfg(test)]
