//! An exchange, as clients read it.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::{RecoveryMode, Status};
use crate::integration::{Part, Subtype};
use crate::run::{StepStatus, What};

/// Up to 100 by default, and 1,000 at most.
#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ExchangeQuery {
    /// With it the longest in that status comes first, but for C. Without it the newest does.
    pub status: Option<Status>,
    pub integration: Option<String>,
    pub work_id: Option<String>,
    pub correlation_id: Option<String>,
    /// A whole id, number, correlation id or work id.
    pub search: Option<String>,
    /// Only those in Attention.
    pub attention: Option<bool>,
    pub reverse: Option<bool>,
    pub offset: Option<u32>,
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExchangeSummary {
    pub id: String,
    pub number: String,
    /// Its code.
    pub integration: String,
    pub integration_version: u32,
    pub description: String,
    pub status: Status,
    pub status_name: &'static str,
    /// While it waits, and after a time-out.
    pub correlation_id: Option<String>,
    pub created_at: DateTime<Utc>,
    /// When it took its status.
    pub since: DateTime<Utc>,
    /// When it will time out.
    pub deadline: Option<DateTime<Utc>>,
    pub started_by: String,
    /// Why it failed or timed out.
    pub failure: Option<String>,
    /// Why it is in Attention.
    pub alert: Option<String>,
    /// The journey's child that it carries out.
    pub application_id: Option<String>,
    /// The usual one first. If RETRY is not among them, a recovery must name one.
    pub recovery_modes: Vec<RecoveryMode>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Exchange)]
pub struct ExchangeView {
    #[serde(flatten)]
    pub summary: ExchangeSummary,
    #[schema(value_type = HashMap<String, Value>)]
    pub properties: Value,
    pub steps: Vec<StepView>,
    /// Its payloads and files have been erased, as its integration asks.
    pub erased: bool,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ExchangeStep)]
pub struct StepView {
    /// The integration's step that this is a part of.
    pub code: String,
    pub subtype: Subtype,
    pub name: Part,
    /// In staff words.
    pub label: String,
    pub system: Option<String>,
    pub status: StepStatus,
    pub attempts: u32,
    pub ended_at: Option<DateTime<Utc>>,
    pub correlation_id: Option<String>,
    /// On a step that is still Initial, it came after the time-out.
    pub notification: Option<NotificationView>,
    /// Null if it is not text, or has over 64 KiB.
    pub output: Option<Value>,
    /// For `/exchanges/{id}/payloads/{payload}`.
    pub output_payload: Option<i64>,
    pub files: Vec<DataFile>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ReceivedNotification)]
pub struct NotificationView {
    pub sender: String,
    pub at: DateTime<Utc>,
    pub custom: bool,
    pub payload: i64,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DataFile {
    /// Unique in its set.
    pub code: String,
    pub name: String,
    pub media_type: String,
    pub size: u64,
    pub sha256: String,
    pub href: String,
}

/// An exchange's files. Its code is the exchange's id.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DataFileSet {
    pub code: String,
    pub data_files: Vec<DataFile>,
}

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum LogLevel {
    Info,
    Warning,
    Error,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LogLine {
    pub at: DateTime<Utc>,
    /// As staff read it.
    pub at_text: String,
    /// An index into the exchange's `steps`.
    pub step: Option<usize>,
    pub attempt: u32,
    pub level: LogLevel,
    pub kind: What,
    pub sender: String,
    pub message: String,
    pub reason: Option<String>,
    /// For `/exchanges/{id}/payloads/{payload}`.
    pub payload: Option<i64>,
}
