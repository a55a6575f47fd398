//! What is stored of an exchange.

use laneway_casework::remote::StandIn;
use laneway_engine::{CaseId, Id, Millis};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::outside::files::File;

pub const NUMBER_PREFIX: &str = "EX-";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Exchange {
    pub id: Id,
    pub serial: i64,
    pub integration: String,
    /// The version that it started with.
    pub definition: i64,
    /// Each recovery starts a new one.
    pub instance: Option<Id>,
    pub status: Status,
    /// When it took its status.
    pub since: Millis,
    pub created_at: Millis,
    pub started_by: String,
    /// The end of the integration's time allowed.
    pub deadline: Option<Millis>,
    /// A payload's id.
    pub properties: Option<i64>,
    pub stand_in: Option<StandIn>,
    /// By position.
    pub steps: Vec<StepState>,
    /// The wait that is open, or that a recovery would reopen.
    pub wait: Option<Wait>,
    /// Why it failed or timed out.
    pub failure: Option<String>,
    /// What a recovery would deal with, unless an operator has dismissed it.
    pub concern: Option<String>,
    /// A notification that may contradict what was done. Only dismissing it clears this.
    pub contradiction: Option<String>,
    /// How many notifications it has had no use for.
    pub surplus: u32,
    /// How many states it has told its journey of.
    pub reports: u32,
    /// The last of them.
    pub reported: Option<String>,
    /// What its journey has been told of why no more word will come.
    pub silence: Option<String>,
    /// Why its journey had no more use for it.
    pub called_off: Option<String>,
    pub is_erased: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ExchangeStatus)]
pub enum Status {
    #[serde(rename = "N", alias = "n")]
    New,
    #[serde(rename = "S", alias = "s")]
    Started,
    #[serde(rename = "W", alias = "w")]
    Waiting,
    /// No step has sub-exchanges, so none has this status. A client may still ask for it.
    #[serde(rename = "WS", alias = "ws")]
    WaitingForSubExchanges,
    #[serde(rename = "F", alias = "f")]
    Failed,
    #[serde(rename = "T", alias = "t")]
    TimedOut,
    #[serde(rename = "C", alias = "c")]
    Completed,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum StepStatus {
    #[default]
    Initial,
    Done,
    Failed,
    Skipped,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct StepState {
    pub status: StepStatus,
    #[serde(skip_serializing_if = "is_unset")]
    pub attempts: u32,
    #[serde(skip_serializing_if = "is_unset")]
    pub ended_at: Option<Millis>,
    /// Its request may have gone out, and its result is not stored yet.
    #[serde(skip_serializing_if = "is_unset")]
    pub is_under_way: bool,
    /// An operator has said to go on whatever it finds.
    #[serde(skip_serializing_if = "is_unset")]
    pub is_overruled: bool,
    /// A check failed on what the other system reported, so it would only fail again.
    #[serde(skip_serializing_if = "is_unset")]
    pub has_bad_result: bool,
    /// A check uses the extractor of this version, and not the exchange's own.
    #[serde(skip_serializing_if = "is_unset")]
    pub extractor_from: Option<i64>,
    #[serde(skip_serializing_if = "is_unset")]
    pub correlation_id: Option<String>,
    /// On a wait that is still Initial, it came late.
    #[serde(skip_serializing_if = "is_unset")]
    pub received: Option<Received>,
    /// A payload's id.
    #[serde(skip_serializing_if = "is_unset")]
    pub output: Option<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<File>,
}

fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Received {
    pub payload: i64,
    pub is_custom: bool,
    pub sender: String,
    pub at: Millis,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Wait {
    pub position: usize,
    pub correlation_id: String,
    pub deadline: Option<Millis>,
    /// Why it is not known whether the other system got the request.
    pub doubt: Option<String>,
    /// An earlier request may have arrived, so the failure of this one does not end the wait.
    pub is_repeated: bool,
}

impl Status {
    pub const SHOWN: [Self; 6] =
        [Self::New, Self::Started, Self::Waiting, Self::Failed, Self::TimedOut, Self::Completed];

    pub fn letter(self) -> &'static str {
        self.names().0
    }

    pub fn name(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::New => ("N", "New"),
            Self::Started => ("S", "Started"),
            Self::Waiting => ("W", "WaitingOnExternalSystem"),
            Self::WaitingForSubExchanges => ("WS", "WaitingForSubExchangesToFinish"),
            Self::Failed => ("F", "Failed"),
            Self::TimedOut => ("T", "TimedOut"),
            Self::Completed => ("C", "Completed"),
        }
    }

    pub fn is_recoverable(self) -> bool {
        matches!(self, Self::Failed | Self::TimedOut)
    }

    pub fn is_final(self) -> bool {
        self.is_recoverable() || self == Self::Completed
    }
}

impl Exchange {
    pub fn case(&self) -> CaseId {
        CaseId(self.id.key)
    }

    pub fn number(&self) -> String {
        format!("{NUMBER_PREFIX}{:06}", self.serial)
    }

    pub fn doubt(&self) -> Option<&str> {
        self.wait.as_ref().filter(|_| self.status == Status::Waiting)?.doubt.as_deref()
    }

    /// Why it is in Attention.
    pub fn alert(&self) -> Option<&str> {
        self.contradiction.as_deref().or(self.concern.as_deref()).or(self.doubt())
    }

    /// The first step that has yet to be done.
    pub fn position(&self) -> Option<usize> {
        self.steps.iter().position(|step| matches!(step.status, StepStatus::Initial | StepStatus::Failed))
    }

    /// The step that it stands at. An open wait comes first, even while its call is under way.
    pub fn current(&self) -> Option<usize> {
        self.wait.as_ref().map(|wait| wait.position).or_else(|| self.position())
    }
}
