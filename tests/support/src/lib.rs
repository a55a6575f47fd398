//! Starts the built server in a folder of its own, and calls it as a client would.

mod client;
mod issuer;
mod manual;
mod outside;
mod server;

pub use client::{Client, Reply};
pub use issuer::{Issuer, RealmState};
pub use manual::walk_through;
pub use outside::{Fault, Outside, Received, Records, System};
pub use server::{Server, TOKEN};

use std::net::TcpListener;
use std::time::{Duration, Instant};

/// Waits for something that happens by itself. The limit only keeps a broken test from hanging.
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let limit = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < limit, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The first of `count` free ports in a row, for a program that binds them later. They are below the range that the
/// system hands out, so no other test's server or connection takes one meanwhile.
pub fn free_ports(count: u16) -> u16 {
    let is_free = |port| TcpListener::bind(("127.0.0.1", port)).is_ok();
    let mut ports = std::iter::repeat_with(|| fastrand::u16(20_000..28_000));
    ports.find(|&port| (port..port + count).all(is_free)).unwrap()
}
