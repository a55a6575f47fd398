//! The one way that state changes: commands, the writer that commits them, and the timers that it fires.

mod clock;
mod deploy;
pub mod diagram;
mod domain;
mod error;
mod handle;
mod jobs;
mod port;
mod tx;
mod writer;

pub use deploy::{Deployed, Deployment, Duplicates};
pub use domain::Domain;
pub use error::{Error, Refusal};
pub use handle::{Revisions, Runtime};
pub use jobs::JobEdit;
pub use laneway_engine::{Actor, CaseId};
pub use laneway_store::Db;
pub use tx::Tx;
