//! What the console sends and receives. Dates and times are worked out here, never in the webview, whose zone data
//! may be stale.

mod action;
mod common;
mod diagram;
mod input;
mod queue;
mod request;
mod session;
mod timeline;

pub use action::*;
pub use common::*;
pub use diagram::*;
pub use input::*;
pub use queue::*;
pub use request::*;
pub use session::*;
pub use timeline::*;
