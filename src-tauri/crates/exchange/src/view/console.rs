//! The console's screens of exchanges.

use laneway_casework::view::Moment;
use serde::Serialize;
use utoipa::ToSchema;

use super::{ExchangeSummary, ExchangeView, Status};

/// What staff are told of an exchange, besides its data.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ExchangeStanding)]
pub struct Standing {
    /// One sentence on what it waits for, or how it ended.
    pub waiting_for: String,
    /// The integration's step that it stands at.
    pub step: Option<String>,
    pub system: Option<String>,
    pub created: Moment,
    pub since: Moment,
    /// How long it has had its status, such as `3 hours`.
    pub waited: String,
    pub deadline: Option<Moment>,
    /// Whether a custom payload for its wait would be read by an extractor.
    pub has_extractor: bool,
    /// Its request got no answer, so `/exchanges/{id}/send-again` is open.
    pub can_send_again: bool,
    /// A notification came after the time-out, and a recovery would use it.
    pub has_late_notification: bool,
    pub application_number: Option<String>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ExchangeRow {
    pub exchange: ExchangeSummary,
    pub standing: Standing,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ExchangePage {
    pub exchange: ExchangeView,
    pub standing: Standing,
}

/// Every count stops at 10,000.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExchangeQueue {
    pub rows: Vec<ExchangeRow>,
    pub total: i64,
    /// With the other filters as they are.
    pub statuses: Vec<StatusCount>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = ExchangeStatusCount)]
pub struct StatusCount {
    pub status: Status,
    pub count: i64,
}

/// Each list has its first 200.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExchangeAttention {
    pub exchanges: Vec<ExchangeRow>,
    pub exchange_count: i64,
    pub unmatched: Vec<UnmatchedNotification>,
    pub unmatched_count: i64,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UnmatchedNotification {
    pub id: String,
    pub at: Moment,
    pub sender: String,
    pub correlation_id: String,
    pub payload: PayloadPreview,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PayloadPreview {
    pub media_type: String,
    pub size: i64,
    /// Null if it is not text.
    pub text: Option<String>,
    /// `text` is only its beginning.
    pub is_cut: bool,
}
