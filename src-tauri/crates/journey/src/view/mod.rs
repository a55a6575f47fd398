//! What clients and the console send and receive.

mod application;
mod console;
mod service;

pub use self::application::*;
pub use self::console::*;
pub use self::service::*;
pub use crate::service::ServiceKind;

pub(crate) fn time(millis: i64) -> chrono::DateTime<chrono::Utc> {
    chrono::DateTime::from_timestamp_millis(millis).unwrap_or_default()
}
