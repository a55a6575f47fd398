//! What the console sends and receives. Dates and times are worked out here, never in the webview, whose zone data
//! may be stale.

mod action;
mod call;
mod common;
mod diagram;
mod fees;
mod input;
mod mail;
mod queue;
mod request;
mod session;
mod timeline;

pub use action::*;
pub use call::*;
pub use common::*;
pub use diagram::*;
pub use fees::*;
pub use input::*;
pub use mail::*;
pub use queue::*;
pub use request::*;
pub use session::*;
pub use timeline::*;
