//! What clients and the console send and receive.

mod application;
mod console;
mod service;

pub use self::application::*;
pub use self::console::*;
pub use self::service::*;
pub use crate::service::ServiceKind;
