//! What a command did. History stores these, and each kind of work builds its tables from them.
//!
//! The serde names and the order of fields are part of the stored format.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{CaseId, Exchange, Id, Value, Variables};

#[derive(Clone, Debug, PartialEq)]
pub struct Happening {
    pub case: CaseId,
    pub instance: Id,
    pub event: Event,
}

/// A `serial` names an execution of the instance; 0 is the instance itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    #[serde(rename = "I")]
    InstanceStarted {
        definition: i64,
        process: SmolStr,
        business_key: Option<SmolStr>,
        caller: Option<Id>,
        variables: Variables,
    },
    #[serde(rename = "i")]
    InstanceEnded { process: SmolStr, ending: Ending },
    #[serde(rename = "A")]
    ActivityStarted { serial: u32, parent: u32, activity: SmolStr },
    #[serde(rename = "a")]
    ActivityEnded { serial: u32, cancelled: bool },
    #[serde(rename = "f")]
    FlowTaken { flow: SmolStr },
    #[serde(rename = "V")]
    VariableSet { serial: u32, name: SmolStr, value: Value },
    #[serde(rename = "v")]
    VariableRemoved { serial: u32, name: SmolStr },
    /// Recorded before anything that the message causes. `keys` holds its correlation keys of both kinds.
    #[serde(rename = "M")]
    MessageDelivered { serial: u32, name: SmolStr, keys: Variables, variables: Variables },
    /// The message waits for the instance's calls. `MessageDelivered` follows if it then matches.
    #[serde(rename = "m")]
    MessageStored { name: SmolStr, keys: Variables, variables: Variables },
    /// `job` is the same for every attempt at one call.
    #[serde(rename = "C")]
    CallAttempted {
        job: u32,
        activity: SmolStr,
        topic: SmolStr,
        attempt: u32,
        exchanges: Vec<Exchange>,
        failure: Option<String>,
    },
    /// A user task as it stands after the change.
    #[serde(rename = "T")]
    Task { serial: u32, change: TaskChange, name: Option<SmolStr>, assignee: Option<SmolStr>, groups: Vec<SmolStr> },
    #[serde(rename = "t")]
    TimerFired { activity: SmolStr },
    /// With no retries left, this opens an incident.
    #[serde(rename = "J")]
    JobFailed { activity: SmolStr, message: String, retries: u32 },
    /// Someone changed a job's retries or due time, or deleted it.
    #[serde(rename = "j")]
    JobEdited { activity: SmolStr, change: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TaskChange {
    Created,
    Assigned,
    /// Its name or candidates changed.
    Updated,
    Completed,
    Deleted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Completed,
    /// The model that called it was interrupted, or caught its error.
    Interrupted,
    Deleted {
        reason: Option<String>,
    },
}
