//! Small pieces that many replies share.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A calendar day in British Columbia.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Day {
    pub iso: NaiveDate,
    /// As staff read it: `JUL 14 2026`.
    pub text: String,
}

/// An instant, with its wall-clock time in British Columbia.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Moment {
    /// Milliseconds since 1970, for ordering and for placing on a time axis.
    pub ms: i64,
    /// `2026-07-14T09:05`, as a `datetime-local` input takes it.
    pub local: String,
    /// As staff read it: `JUL 14 2026 09:05`.
    pub text: String,
}

/// One entry of a list to choose from.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    /// What to send back.
    pub id: String,
    pub label: String,
}

/// Who holds one side of a file.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Assignee {
    pub group: Option<String>,
    pub person_id: Option<String>,
    /// `Last, First`, else the group, else `Unassigned`.
    pub label: String,
}

/// A file is held by Information Access Operations and, from Call For Records on, by its ministry as well.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    #[default]
    Iao,
    Ministry,
}

/// The family of a state, which gives it the same colour everywhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    Intake,
    Open,
    /// The ministry gathers or signs off records.
    Ministry,
    /// Information Access Operations reviews and responds.
    Review,
    Hold,
    Closed,
    /// A state name that Laneway does not know.
    Other,
}

/// How a file stands against its legislated due date.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Urgency {
    OnTime,
    /// Five business days or fewer are left.
    DueSoon,
    Overdue,
    OnHold,
    Closed,
    /// The request came from another system, which did not say when it was received.
    Unknown,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Flags {
    pub restricted: bool,
    pub oipc: bool,
    pub phased_release: bool,
    pub consultation: bool,
}

/// The reply to a command.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Done {
    pub request_id: String,
    /// What happened, as one sentence for staff.
    pub message: String,
}

/// The request that something belongs to.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Subject {
    pub request_id: String,
    /// Its file numbers.
    pub title: String,
}
