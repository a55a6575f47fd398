//! The one way that state changes: commands, the writer that commits them, and the timers that it fires.

mod afterwards;
mod calls;
mod clock;
mod connector;
mod deploy;
pub mod diagram;
mod domain;
mod error;
mod handle;
pub mod http;
mod jobs;
mod port;
mod tx;
mod unmatched;
mod writer;

pub use connector::{Attempt, Call, Connector, Settle};
pub use deploy::{Deployed, Deployment, Duplicates};
pub use domain::Domain;
pub use error::{Error, Fault, Refusal};
pub use handle::{Revisions, Runtime};
pub use jobs::JobEdit;
pub use laneway_engine::{Actor, CaseId, Id};
pub use laneway_store::Db;
pub use tx::Tx;
