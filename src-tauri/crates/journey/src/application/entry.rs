//! An entry of a case's history.

use laneway_engine::Id;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Standing;
use crate::service::workflow::StateRole;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub application: Id,
    pub what: What,
    pub by: String,
    pub text: String,
    pub why: Option<String>,
    /// For those who open the details.
    pub payload: Option<Value>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum What {
    Created,
    /// `stage` is the service that a journey's state belongs to, and the state's part there.
    Entered {
        state: Standing,
        stage: Option<(String, StateRole)>,
    },
    Ended,
    Assigned {
        to: Option<String>,
    },
    Bill,
    File,
    Notified,
    /// A child has told its journey of a move.
    Reported,
    /// A journey has dealt with a trigger from one of its services.
    Heard {
        service: String,
        is_applied: bool,
    },
    Request,
    Repair,
    Note,
}

impl Entry {
    pub fn because(self, why: Option<String>) -> Self {
        Self { why, ..self }
    }

    pub fn with(self, payload: Value) -> Self {
        Self { payload: Some(payload), ..self }
    }
}
