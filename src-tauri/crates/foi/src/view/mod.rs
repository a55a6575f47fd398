//! What the console sends and receives about FOI requests.

mod common;
mod fees;
mod input;
mod mail;
mod queue;
mod request;
mod session;

pub use common::*;
pub use fees::*;
pub use input::*;
pub use laneway_casework::view::*;
pub use mail::*;
pub use queue::*;
pub use request::*;
pub use session::*;
