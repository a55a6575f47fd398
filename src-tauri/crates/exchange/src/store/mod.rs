//! The gateway's tables. All of their SQL is here.

pub mod exchanges;
pub mod integrations;
pub mod payloads;
pub mod senders;
pub mod unmatched;
pub mod waits;

type Result<T = ()> = std::result::Result<T, laneway_store::Error>;
