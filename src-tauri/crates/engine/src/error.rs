//! Why a command was refused.

use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The instance, task, job or definition that the command names is not there.
    #[error("{0}")]
    Missing(String),
    /// A message matched nothing, or more than one thing.
    #[error("{0}")]
    Mismatch(String),
    #[error("Task '{task}' is already claimed by {holder}.")]
    AlreadyClaimed { task: String, holder: SmolStr },
    /// The command's own input is unusable, or past a limit.
    #[error("{0}")]
    Invalid(String),
    /// The model failed while it ran.
    #[error("{0}")]
    Model(String),
    /// The port could not read.
    #[error("{0}")]
    Storage(String),
    /// A step found its token gone, because a nested command ended it. The step is dropped.
    #[error("The step has already ended.")]
    Gone,
}

impl From<laneway_expression::Fault> for Error {
    fn from(fault: laneway_expression::Fault) -> Self {
        Self::Model(fault.0)
    }
}

impl From<laneway_bpmn::schedule::BadSchedule> for Error {
    fn from(fault: laneway_bpmn::schedule::BadSchedule) -> Self {
        Self::Model(fault.to_string())
    }
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;
