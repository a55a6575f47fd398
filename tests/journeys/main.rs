//! Services, applications and journeys, through the built server.

#![cfg(test)]
