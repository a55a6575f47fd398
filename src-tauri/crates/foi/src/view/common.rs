//! Small pieces that many replies share.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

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
