//! Letters to applicants, and notifications for staff.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Moment;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum LetterStatus {
    /// The mail server took it.
    Sent,
    NotSent,
    Sending,
    /// The last attempt failed, or its outcome is unknown.
    Failed,
}

/// An entry of a request's correspondence log.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Letter {
    pub id: String,
    pub at: Moment,
    pub file_number: String,
    pub to: Option<String>,
    pub subject: String,
    /// Plain text.
    pub body: String,
    pub status: LetterStatus,
    /// What became of it, in plain sentences.
    pub status_text: String,
}

/// A template, or a letter made from one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct LetterText {
    pub subject: String,
    pub body: String,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LetterTemplates {
    pub templates: Vec<LetterTemplate>,
    /// What a template may name, as `{{ name }}`.
    pub fields: Vec<LetterField>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LetterTemplate {
    pub name: String,
    pub label: String,
    pub about: String,
    pub subject: String,
    pub body: String,
    /// It differs from the bundled one.
    pub edited: bool,
    /// Filled with examples.
    pub preview: LetterText,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LetterField {
    pub name: String,
    pub about: String,
    pub example: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum NotificationKind {
    Due,
    RecordsDue,
    /// The applicant has been silent for long.
    Waiting,
    /// A fee form needs this person's side, or has been approved.
    Fee,
    Paid,
    Expired,
    NoLink,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Notification {
    pub id: String,
    pub at: Moment,
    pub kind: NotificationKind,
    pub request_id: String,
    pub file_id: String,
    pub file_number: String,
    pub text: String,
    pub read: bool,
}

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct NotificationQuery {
    /// Leaves out those that have been read.
    pub unread: Option<bool>,
    pub offset: Option<u32>,
    /// 0 gives only the count.
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NotificationPage {
    /// Counted up to 1,000.
    pub unread: i64,
    /// There are further rows after these.
    pub more: bool,
    /// The latest first.
    pub rows: Vec<Notification>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MarkRead {
    /// All of the caller's notifications if absent.
    pub ids: Option<Vec<String>>,
}
