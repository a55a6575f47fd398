//! Who may do what to a file, and which message tells the workflow. Nothing here reads or writes the store.

mod charging;
pub mod fee;
pub mod form;
pub mod guards;
pub mod lists;
pub mod messages;
mod money;
mod state;
pub mod table;
#[cfg(test)]
mod tests;
mod viewer;

pub use fee::Fee;
pub use money::Cents;
pub use state::State;
pub use viewer::Viewer;
