//! The swimlane and the history of one case.

use chrono::{Datelike, Weekday};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Moment, Stage, Traffic};
use crate::zone::{self, Millis};

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Swimlane {
    pub start: Moment,
    /// The later of now and the last due date; for a closed request, its last event.
    pub end: Moment,
    pub now: Moment,
    pub waiting_for: String,
    /// From top to bottom.
    pub lanes: Vec<Lane>,
    pub bars: Vec<Bar>,
    pub arrows: Vec<Arrow>,
    pub holds: Vec<HoldSpan>,
    pub markers: Vec<Marker>,
    /// For the time axis: minutes, hours, days, Mondays or firsts of the month, as the span suits.
    pub ticks: Vec<Tick>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Lane {
    pub id: String,
    pub label: String,
    /// The file number, where the lane belongs to one file.
    pub detail: Option<String>,
}

/// A stretch in which one lane had the work. Bars of one lane never overlap.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Bar {
    pub id: String,
    pub lane: String,
    pub file_number: String,
    pub state: String,
    pub stage: Stage,
    /// Who held it last.
    pub holder: String,
    pub start: Moment,
    /// `null` while it lasts.
    pub end: Option<Moment>,
    /// Such as `4 business days`.
    pub duration: String,
}

/// A message. `from` and `to` are the same lane when the work did not change hands.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Arrow {
    pub id: String,
    pub from: String,
    pub to: String,
    pub at: Moment,
    /// In staff words.
    pub label: String,
    pub actor: String,
    /// Such as `foi-iao-complete`.
    pub message_name: Option<String>,
    pub payload: Option<Value>,
    /// For a call, or a message that was not delivered at once.
    pub traffic: Option<Traffic>,
}

/// A stretch in which a file's clock was stopped.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HoldSpan {
    pub file_number: String,
    /// The lanes of that file.
    pub lanes: Vec<String>,
    pub label: String,
    pub start: Moment,
    pub end: Option<Moment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum MarkerKind {
    Due,
    RecordsDue,
    Closed,
    Approved,
    Rejected,
    Skipped,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Marker {
    pub kind: MarkerKind,
    pub lane: String,
    pub label: String,
    /// For a due date, the end of that day.
    pub at: Moment,
    pub missed: bool,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tick {
    pub ms: i64,
    pub label: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum EventKind {
    Created,
    Edited,
    Assigned,
    State,
    Opened,
    Closed,
    Reopened,
    Extension,
    Fee,
    Payment,
    Letter,
    Note,
    Attachment,
    Message,
    Workflow,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HistoryEntry {
    pub id: String,
    pub at: Moment,
    pub kind: EventKind,
    pub actor: String,
    pub file_number: Option<String>,
    /// What happened, in staff words.
    pub text: String,
    pub why: Option<String>,
    /// The workflow message behind it, for those who open the details.
    pub message_name: Option<String>,
    pub payload: Option<Value>,
}

impl Tick {
    pub fn between(start: Millis, end: Millis) -> Vec<Self> {
        let mut steps = [1, 5, 15, 60, 180, 360].into_iter().map(|minutes| minutes * 60_000);
        if let Some(step) = steps.find(|step| (end - start) / step < 8) {
            let midnight = zone::start_of(zone::date(start));
            let times = (1 + (start - midnight) / step..).map(|count| midnight + count * step);
            let tick = |ms| {
                let is_midnight = ms == zone::start_of(zone::date(ms));
                let label = zone::local(ms).format(if is_midnight { "%b %d" } else { "%H:%M" });
                Self { ms, label: label.to_string().to_uppercase() }
            };
            return times.take_while(|ms| *ms <= end).map(tick).collect();
        }
        let days = zone::date(start).iter_days().skip(1).take_while(|day| zone::start_of(*day) <= end);
        let tick = |day: chrono::NaiveDate| {
            let format = match (end - start) / 86_400_000 {
                ..15 => "%b %d",
                15..120 if day.weekday() == Weekday::Mon => "%b %d",
                120..730 if day.day() == 1 => "%b %Y",
                730.. if day.ordinal() == 1 => "%Y",
                _ => return None,
            };
            Some(Self { ms: zone::start_of(day), label: day.format(format).to_string().to_uppercase() })
        };
        days.filter_map(tick).collect()
    }
}
