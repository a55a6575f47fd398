//! Applications, as `/applications` takes and gives them.

use chrono::{DateTime, NaiveDate, Utc};
use laneway_casework::view::Moment;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use crate::application::{BillStatus, Object, Outcome, Staff, WaitsFor};
use crate::service::workflow::Color;

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Submission {
    pub service_code: String,
    /// For a journey, each service's answers go under its code.
    #[schema(value_type = Option<HashMap<String, Value>>)]
    pub form_model: Option<Object>,
    /// The name or id that the applicant's own list goes by.
    pub applicant: Option<String>,
    pub applicant_type: Option<String>,
    pub locale: Option<String>,
    /// Each has a `key`.
    pub application_details: Option<Vec<Value>>,
    /// Each has an `attachmentName`, and a `fileId` or else a `fileName` and `data`.
    pub user_attachments: Option<Vec<Value>>,
    #[schema(value_type = Option<HashMap<String, Value>>)]
    pub application_form_state: Option<Object>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct SendEvent {
    pub event: String,
    pub comment: Option<String>,
    /// With an applicant's event, the answers to change.
    #[schema(value_type = Option<HashMap<String, Value>>)]
    pub form_model: Option<Object>,
    pub application_details: Option<Vec<Value>>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct AttachFile {
    pub attachment_key: String,
    /// `{fileId}`, or `{fileName, data}` in base64.
    pub file: Value,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct IssueCertificate {
    pub certificate_code: String,
    pub certificate_name: Option<String>,
    /// The application's locale by default.
    pub language: Option<String>,
    pub expires_on: Option<NaiveDate>,
    /// `{fileId}`, or `{fileName, data}` in base64.
    pub file: Value,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum RepairKind {
    NewChild,
    RejectStage,
    Stop,
    PullCertificates,
    MoveToLatest,
    /// For a service that runs in another system.
    SetChildState,
}

#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Repair {
    pub action: RepairKind,
    #[serde(default)]
    pub reason: String,
    /// The journey's state as the caller saw it. If it has changed since, the reply is 409.
    pub state: Option<String>,
    pub child_state: Option<String>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoredFile {
    pub file_id: String,
    pub file_name: String,
    pub size: i64,
}

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ApplicationQuery {
    /// A journey's children, oldest first. Other lists give the newest first.
    pub parent_application_id: Option<String>,
    /// The applicant's own list, which leaves out hidden children.
    pub applicant: Option<String>,
    pub service_code: Option<String>,
    /// An application's number or a bill's id.
    pub number: Option<String>,
    pub offset: Option<u32>,
    /// 100 by default, and 1,000 at most.
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Application)]
pub struct ApplicationView {
    pub id: String,
    pub application_number: String,
    pub service_code: String,
    pub service_name: String,
    pub service_source: String,
    /// The version that it runs on; `null` if it runs in another system.
    pub change_request_id: Option<String>,
    /// The exchange that creates it in another system.
    pub exchange_id: Option<String>,
    pub state: String,
    pub state_name: String,
    pub state_color: Color,
    pub waits_for: WaitsFor,
    /// The events that it takes now.
    pub events: Vec<String>,
    pub parent_application_id: Option<String>,
    pub creator_type: &'static str,
    pub application_channel: &'static str,
    pub applicant: Option<String>,
    pub applicant_type: String,
    pub locale: String,
    #[schema(value_type = HashMap<String, Value>)]
    pub form_model: Object,
    #[schema(value_type = HashMap<String, Value>)]
    pub application_form_state: Object,
    pub application_details: Vec<Value>,
    pub user_attachments: Vec<Value>,
    pub officer_attachments: Vec<Value>,
    pub certificates: Vec<Value>,
    #[schema(value_type = HashMap<String, Value>)]
    pub additional_application_settings: Object,
    pub assignee: Option<Staff>,
    /// A journey shows that of its current service, if the applicant cannot see the service itself.
    pub bill: Option<BillView>,
    /// The same goes for this.
    pub request_for_action: Option<RequestForAction>,
    /// A journey's services, in order.
    pub stages: Vec<StageView>,
    /// Why a journey will not move by itself.
    pub stalled: Option<String>,
    /// It was ended from outside, in the state that it had then.
    pub withdrawn: bool,
    pub created_at: DateTime<Utc>,
    pub ended_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Bill)]
pub struct BillView {
    pub bill_id: String,
    /// The application that takes its PAY.
    pub application_id: String,
    pub amount: String,
    pub currency: String,
    pub status: BillStatus,
    pub issued_at: DateTime<Utc>,
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RequestForAction {
    /// The application that takes the RESUBMIT.
    pub application_id: String,
    pub service_code: String,
    pub comment: Option<String>,
    pub requested_by: String,
    pub requested_at: DateTime<Utc>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum StageStatus {
    NotStarted,
    Processing,
    Approved,
    Rejected,
    NotApplicable,
    /// The journey ended while this service was under way.
    Stopped,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = JourneyStage)]
pub struct StageView {
    pub service_code: String,
    pub service_name: String,
    pub required: bool,
    pub status: StageStatus,
    /// Its latest child.
    pub application_id: Option<String>,
    pub outcome: Option<Outcome>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum TriggerResult {
    Applied,
    NoMatch,
    Duplicate,
    Stale,
    Parked,
}

/// What the message said is `null` if it could not be read.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReceivedTrigger {
    pub id: String,
    pub at: Moment,
    pub parent_application_id: Option<String>,
    pub parent_application_number: Option<String>,
    pub child_application_id: Option<String>,
    pub child_service_code: Option<String>,
    pub child_state: Option<String>,
    pub sequence: Option<u32>,
    pub result: TriggerResult,
    pub reason: String,
    pub needs_attention: bool,
    /// The beginning of its text, while it can be replayed.
    pub message: Option<String>,
}
