//! A workflow's call or message, and how it has fared.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::Moment;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum TrafficStatus {
    Done,
    /// Under way, or waiting for its turn.
    Pending,
    Retrying,
    Incident,
    /// It never succeeded: someone skipped it, or its workflow was cancelled.
    Abandoned,
    /// A message that had to wait for its workflow's calls.
    Stored,
    /// A message that matched nothing.
    Refused,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Traffic {
    pub status: TrafficStatus,
    /// Such as `Failed twice; the next attempt is at JUL 14 2026 09:05`.
    pub status_text: String,
    /// Oldest first. A message has none.
    pub attempts: Vec<TrafficAttempt>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TrafficAttempt {
    pub at: Moment,
    pub failure: Option<String>,
    pub exchanges: Vec<TrafficExchange>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TrafficExchange {
    pub system: String,
    /// Such as `POST /api/foipayment/7/ministryrequest/9`.
    pub request: String,
    /// JSON if it was JSON, else a string.
    pub sent: Option<Value>,
    pub status: Option<u16>,
    pub received: Option<Value>,
    pub millis: u32,
}
