//! The case page.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Action, Assignee, Choice, Day, ExtensionStatus, Fact, Flags, Moment, RequestForm, Stage, Urgency};

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RequestPage {
    pub id: String,
    /// The file numbers, or the number of the unopened request.
    pub title: String,
    /// Send it back with an edit.
    pub version: i64,
    /// Came from another system over `/engine-rest`; what that did not say is `null`.
    pub adopted: bool,
    /// The request's id in that system.
    pub source_id: Option<String>,
    /// `null` unless RMA holds the record, of which this page is then a copy.
    pub mirror: Option<MirrorView>,
    pub form: RequestForm,
    /// `Last, First`, or the organization.
    pub applicant_name: Option<String>,
    /// The applicant is hidden from this person, rather than unknown.
    pub applicant_withheld: bool,
    pub flags: Flags,
    pub records_from: Option<Day>,
    pub records_to: Option<Day>,
    pub received_at: Option<Moment>,
    pub opened: bool,
    /// One sentence.
    pub waiting_for: String,
    pub can_edit: bool,
    pub watching: bool,
    pub watchers: Vec<String>,
    /// Until the request is opened, one file with no ministry; then one for each ministry.
    pub files: Vec<FileView>,
    /// The latest first.
    pub notes: Vec<Note>,
    pub attachments: Vec<Attachment>,
}

/// How fresh the copy of RMA's record is.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct MirrorView {
    /// `null` until the first read.
    pub read_at: Option<Moment>,
    /// Why the latest read failed, as a sentence for staff.
    pub problem: Option<String>,
}

/// The reply to bringing in RMA's open requests.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Import {
    /// One sentence for staff.
    pub message: String,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FileView {
    pub id: String,
    pub number: String,
    pub ministry: Option<Choice>,
    pub state: String,
    /// The state as shown, such as `Call For Records Overdue`.
    pub state_label: String,
    pub stage: Stage,
    pub state_since: Moment,
    pub waiting_for: String,
    pub iao_assignee: Assignee,
    /// `null` until Call For Records.
    pub ministry_assignee: Option<Assignee>,
    pub days_left: Option<i64>,
    pub urgency: Urgency,
    /// Received, start, records due, legislated due and closed, as far as they are known.
    pub dates: Vec<CountedDate>,
    /// Further things known, such as the fee, the sign-off and the reason for closing.
    pub facts: Vec<Fact>,
    pub extensions: Vec<ExtensionView>,
    pub actions: Vec<Action>,
}

/// A date with how it was counted.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CountedDate {
    /// `received`, `start`, `recordsDue`, `due` or `closed`.
    pub id: String,
    pub label: String,
    pub day: Day,
    /// The clock is stopped, so the date will move.
    pub paused: bool,
    pub steps: Vec<CountStep>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CountStep {
    pub text: String,
    /// The date after this step.
    pub result: Day,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExtensionView {
    pub id: String,
    pub reason: String,
    pub days: u16,
    pub status: ExtensionStatus,
    pub on: Day,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub id: String,
    pub at: Moment,
    pub author: String,
    pub text: String,
    /// The number of the file whose ministry can read it.
    pub shared_with: Option<String>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Attachment {
    pub id: String,
    pub name: String,
    pub bytes: i64,
    pub at: Moment,
    pub author: String,
    /// The number of the file whose ministry can read it.
    pub shared_with: Option<String>,
    pub can_remove: bool,
}
