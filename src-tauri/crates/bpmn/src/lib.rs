//! BPMN 2.0 files in Camunda 7's dialect, read into validated processes.

pub mod draw;
mod model;
mod read;
pub mod schedule;

pub use model::*;
pub use read::{Problem, declared_encoding, read, text_of};
