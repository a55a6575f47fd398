//! Who may do what to a file, and which message tells the workflow. Nothing here reads or writes the store.

mod fee;
pub mod form;
pub mod guards;
pub mod lists;
pub mod messages;
mod state;
pub mod table;
#[cfg(test)]
mod tests;
mod viewer;

pub use fee::{Cents, Fee};
pub use state::State;
pub use viewer::Viewer;
