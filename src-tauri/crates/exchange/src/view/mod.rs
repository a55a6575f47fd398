//! What the gateway's API takes and gives.

mod commands;
mod console;
mod exchange;
mod setup;

pub use commands::*;
pub use console::*;
pub use exchange::*;
pub use setup::*;

pub use crate::run::{Accepted, Status};
