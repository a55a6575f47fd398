//! The views that are the same for every kind of work. Dates and times are worked out here, never in the webview,
//! whose zone data may be stale.

mod action;
mod builders;
mod call;
mod common;
mod diagram;
mod timeline;

pub use action::*;
pub use call::*;
pub use common::*;
pub use diagram::*;
pub use timeline::*;
