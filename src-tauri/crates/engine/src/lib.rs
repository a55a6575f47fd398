//! The BPMN interpreter. It only computes: a [`Session`] reads through a [`Port`] and yields a [`ChangeSet`].

mod actor;
mod call;
mod error;
mod event;
mod id;
mod instance;
mod port;
mod session;
mod tree;

pub use actor::Actor;
pub use call::{CallFailure, CallReport, Exchange};
pub use error::Error;
pub use event::{Ending, Event, Happening, TaskChange};
pub use id::{CaseId, Id, IdSource};
pub use instance::{Candidate, Execution, Instance, Job, JobAction, Stage, Subscription, Task, Variables};
pub use laneway_expression::date::{self, Millis};
pub use laneway_expression::{File, Kind, Serialized, Value};
pub use port::{ChangeSet, Changed, Definition, Lookup, Port, Undelivered, Version};
pub use session::{Cancellation, Context, Delivery, Message, Session, Start};
pub use smol_str::SmolStr;
pub use tree::Tree;
