//! What the host reports of one attempt at a call.

use serde::{Deserialize, Serialize};

use crate::Variables;

#[derive(Clone, Debug)]
pub struct CallReport {
    pub exchanges: Vec<Exchange>,
    /// The variables to set, as completing a task sets them.
    pub outcome: Result<Variables, CallFailure>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CallFailure {
    /// Trying again is safe, and may help.
    #[error("{0}")]
    Passing(String),
    /// Trying again would not help, or might do the thing twice. A person must decide.
    #[error("{0}")]
    Final(String),
}

/// One request and its reply, as history keeps them. It must hold no secret and no applicant's identity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    /// Who was asked, in staff words.
    pub system: String,
    /// Such as `POST /api/foipayment/7/ministryrequest/9`.
    pub request: String,
    pub sent: Option<String>,
    /// `None` if no reply came, or the protocol has no status.
    pub status: Option<u16>,
    pub received: Option<String>,
    pub millis: u32,
}

impl From<Result<Variables, CallFailure>> for CallReport {
    fn from(outcome: Result<Variables, CallFailure>) -> Self {
        Self { exchanges: Vec::new(), outcome }
    }
}
