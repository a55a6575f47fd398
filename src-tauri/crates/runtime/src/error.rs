//! Why a command or a read failed.

use laneway_bpmn::Problem;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Engine(#[from] laneway_engine::Error),
    /// A rule of one kind of work said no. The message is a plain sentence for staff.
    #[error("{message}")]
    Refused { refusal: Refusal, message: String, field: Option<String> },
    /// Everything that is wrong with a JSON document.
    #[error("{}", summary(.0))]
    Faults(Vec<Fault>),
    /// Every problem of every file in a deployment.
    #[error("{}", describe(.0))]
    BadModels(Vec<(String, Vec<Problem>)>),
    #[error("Laneway has too much work waiting. Try again in a moment.")]
    Overloaded,
    #[error("Laneway is shutting down.")]
    Stopped,
    /// The store failed, or Laneway itself did. Nothing was changed.
    #[error("{0}")]
    Internal(String),
}

#[derive(Clone, Debug, serde::Serialize, utoipa::ToSchema)]
pub struct Fault {
    /// Such as `$.serviceSequence[1].order`.
    pub path: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Invalid,
    Forbidden,
    NotFound,
    Conflict,
}

impl Error {
    pub fn refused(refusal: Refusal, message: impl Into<String>) -> Self {
        Self::Refused { refusal, message: message.into(), field: None }
    }

    /// Refuses the value of one field of the input.
    pub fn invalid_field(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self::Refused { refusal: Refusal::Invalid, message: message.into(), field: Some(field.into()) }
    }
}

impl From<laneway_store::Error> for Error {
    fn from(error: laneway_store::Error) -> Self {
        Self::Internal(error.to_string())
    }
}

fn summary(faults: &[Fault]) -> String {
    let more = if faults.len() > 1 { format!(" There are {} faults in all.", faults.len()) } else { String::new() };
    faults.first().map(|first| format!("{} ({}){more}", first.message, first.path)).unwrap_or_default()
}

fn describe(files: &[(String, Vec<Problem>)]) -> String {
    let lines =
        files.iter().flat_map(|(file, problems)| problems.iter().map(move |problem| format!("\n* {file}, {problem}")));
    format!("Could not parse BPMN process. Errors:{}", lines.collect::<String>())
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;
