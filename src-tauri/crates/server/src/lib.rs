//! The host: HTTP, credentials, the event stream and the embedded console. The desktop app and `laneway-server` both run it.

mod api_error;
mod assets;
mod auth;
mod body;
mod console;
mod engine_rest;
mod events;
mod gateway;
mod host;
mod journeys;
mod options;
mod outside;
mod routes;
mod settings;
mod state;
mod unread;
mod work;

pub use auth::DesktopSignIn;
pub use host::{Host, StartError, stop_requested};
pub use options::Options;
pub use routes::openapi;
