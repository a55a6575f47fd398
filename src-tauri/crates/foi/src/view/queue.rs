//! The request queue and the event queue.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Action, Assignee, Day, Flags, Moment, Stage, Urgency};

/// A set of columns with its default order. It does not filter, except that `ministry` lists only files that have
/// reached a ministry and shows the ministry's assignee.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Layout {
    Intake,
    Processing,
    Flex,
    Ministry,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Chip {
    #[default]
    All,
    Mine,
    Team,
    Watching,
    Unassigned,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Column {
    Flags,
    Number,
    Ministries,
    RequestType,
    Applicant,
    OnBehalf,
    Category,
    State,
    Assignee,
    DaysLeft,
    Extensions,
    Received,
    RecordsDue,
    Pages,
    Due,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Direction {
    #[default]
    Asc,
    Desc,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    #[default]
    Open,
    Closed,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Timeliness {
    Overdue,
    OnTime,
}

/// The field that keywords are looked for in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum SearchField {
    Number,
    Description,
    Applicant,
    Assignee,
    SubjectCode,
    OipcNumber,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum DateField {
    #[default]
    Received,
    Due,
    Closed,
}

/// Every part is optional. Lists are separated by commas.
#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct QueueQuery {
    pub layout: Option<Layout>,
    pub chip: Option<Chip>,
    /// Words that must all begin a word of an open file, or be whole words of a closed one. Case and accents are ignored.
    pub search: Option<String>,
    /// Narrows `search` to one field.
    pub search_in: Option<SearchField>,
    /// `open` by default, or `any` when `states` or a range of closing dates is given.
    pub status: Option<Status>,
    pub states: Option<String>,
    pub types: Option<String>,
    pub ministries: Option<String>,
    /// Any of `restricted`, `oipc`, `phasedRelease` and `consultation`.
    pub flags: Option<String>,
    pub timeliness: Option<Timeliness>,
    /// The date that `from` and `to` bound, both included.
    pub date_field: Option<DateField>,
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    /// By default unassigned files come first, then the earliest due (at intake, the earliest received).
    pub sort: Option<Column>,
    pub direction: Option<Direction>,
    pub offset: Option<u32>,
    /// 100 by default, 500 at most.
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ColumnInfo {
    pub id: Column,
    pub label: String,
}

/// One unopened request, or one ministry's file of an opened request. `null` means unknown or withheld.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueRow {
    pub file_id: String,
    pub request_id: String,
    pub number: String,
    pub flags: Flags,
    /// Government codes: those selected for an unopened request, or the file's own.
    pub ministries: Vec<String>,
    pub request_type: Option<String>,
    pub applicant: Option<String>,
    pub on_behalf: Option<String>,
    pub category: Option<String>,
    /// The first 300 characters.
    pub description: Option<String>,
    pub state: String,
    /// The state as shown, such as `Call For Records Overdue`.
    pub state_label: String,
    pub stage: Stage,
    pub assignee: Assignee,
    /// Business days to the due date; negative when overdue; `null` on hold, closed or unknown.
    pub days_left: Option<i64>,
    pub urgency: Urgency,
    pub extensions: i64,
    pub pages: Option<i64>,
    pub received: Option<Day>,
    /// `null` on hold.
    pub records_due: Option<Day>,
    /// `null` on hold, where it reads N/A.
    pub due: Option<Day>,
    pub watching: bool,
    /// Came from another system over `/engine-rest`.
    pub adopted: bool,
    /// Claim or release, when this person may do either.
    pub quick_action: Option<Action>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueuePage {
    pub layout: Layout,
    pub columns: Vec<ColumnInfo>,
    pub total: i64,
    /// More files match than `total`: a search by words, or one that reaches closed files, lists its 5,000 newest.
    pub capped: bool,
    pub offset: u32,
    pub rows: Vec<QueueRow>,
}

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct EventQuery {
    pub chip: Option<Chip>,
    pub search: Option<String>,
    pub offset: Option<u32>,
    /// 100 by default, 500 at most.
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventRow {
    pub id: String,
    pub request_id: String,
    pub file_id: String,
    pub at: Moment,
    pub number: String,
    /// Who did it.
    pub from: String,
    /// Who held the file just afterwards.
    pub to: String,
    /// Who holds it now.
    pub assignee: String,
    pub content: String,
}

/// The latest events first. Older ones than the queue reaches stay in each request's history.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventPage {
    pub total: i64,
    pub offset: u32,
    pub rows: Vec<EventRow>,
}
