//! Runs the built desktop app as a person would: on a display with a window manager, by clicks and keys.
//!
//! Nothing here waits for a length of time. Each step waits for its condition, so a busy machine is only slower.

mod app;
mod desktop;
pub mod find;
mod page;
mod process;

use std::time::{Duration, Instant};

use anyhow::Result;

pub use crate::app::{App, SERVICE_TOKEN};
pub use crate::desktop::{Desktop, Window};
pub use crate::page::{Page, keys};

const PATIENCE: Duration = Duration::from_secs(180);

/// Tries until it works. When patience runs out, the last error says what was being waited for.
pub fn eventually<T>(mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(_) if started.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(100)),
            outcome => return outcome,
        }
    }
}
