//! The bodies of commands.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Side;

/// Who asked. It is stored apart from the request and never enters history or the workflow.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Applicant {
    pub first_name: Option<String>,
    pub last_name: Option<String>,
    pub organization: Option<String>,
    pub email: Option<String>,
    pub phone: Option<String>,
    pub address: Option<String>,
    /// The person whom the applicant acts for.
    pub on_behalf_of: Option<String>,
}

/// The editable part of a request. A new request needs a type and a description and, unless it is a proactive
/// disclosure, a category and the applicant's last name or organization. An adopted one may leave them unknown.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestForm {
    /// `general`, `personal` or `proactive disclosure`.
    pub request_type: Option<String>,
    pub category: Option<String>,
    pub description: Option<String>,
    /// `null` in a reply when it is unknown or withheld.
    pub applicant: Option<Applicant>,
    /// The range of dates that the records fall in.
    pub records_from: Option<NaiveDate>,
    pub records_to: Option<NaiveDate>,
    /// Local time, `YYYY-MM-DDTHH:MM`. For a new request it is now by default.
    pub received_at: Option<String>,
    pub received_mode: Option<String>,
    /// The day that the clock starts from, if later than the received date.
    pub start_date: Option<NaiveDate>,
    /// Government codes of the ministries selected so far. Fixed once the request is opened.
    #[serde(default)]
    pub ministries: Vec<String>,
    pub subject_code: Option<String>,
    #[serde(default)]
    pub restricted: bool,
    #[serde(default)]
    pub oipc: bool,
    pub oipc_number: Option<String>,
    #[serde(default)]
    pub phased_release: bool,
    /// Another public body is consulting us. Fixed once the request is opened.
    #[serde(default)]
    pub consultation: bool,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EditRequest {
    /// The version that the form was loaded at. If someone has saved since, the reply is 409.
    pub version: i64,
    pub form: RequestForm,
}

/// For claim and release. The side is the caller's own by default.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Hold {
    pub side: Option<Side>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Assign {
    pub side: Option<Side>,
    /// Unchanged if absent.
    pub group: Option<String>,
    /// A staff id or any name. If absent, the file is left with the group.
    pub person: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OpenRequest {
    /// Government codes. Each gets a file.
    pub ministries: Vec<String>,
    pub group: Option<String>,
    pub person: Option<String>,
    pub note: Option<String>,
}

/// A move to another state, with whatever its guard asks for.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ChangeState {
    /// The state that the caller saw. If the file has moved on, the reply is 409.
    pub from: Option<String>,
    pub to: String,
    /// Why; kept in the history.
    pub note: Option<String>,
    /// The fee letter went by post.
    pub letter_mailed: Option<bool>,
    pub pages: Option<u32>,
    pub approver_name: Option<String>,
    pub approver_title: Option<String>,
    pub approved_on: Option<NaiveDate>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Close {
    pub from: Option<String>,
    pub date: Option<NaiveDate>,
    pub reason: Option<String>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Reopen {
    /// A state from the file's history; by default the one that it was closed from.
    pub to: Option<String>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ExtensionStatus {
    Pending,
    Approved,
    Denied,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Extend {
    pub reason: String,
    /// Business days.
    pub days: u16,
    /// For an OIPC extension, pending by default. Any other is approved at once.
    pub status: Option<ExtensionStatus>,
    pub note: Option<String>,
}

/// The commissioner's answer to a pending extension.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DecideExtension {
    pub status: Option<ExtensionStatus>,
    /// The business days approved; by default those asked for.
    pub days: Option<u16>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Watch {
    pub watching: bool,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewNote {
    pub text: String,
    /// Shares the note with this file's ministry. Without it the note is for Information Access Operations alone;
    /// a ministry's own note always goes on its file.
    pub file_id: Option<String>,
}
