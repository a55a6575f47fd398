//! Small pieces that many replies share.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A calendar day in British Columbia.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Day {
    pub iso: NaiveDate,
    /// As staff read it: `JUL 14 2026`.
    pub text: String,
}

/// An instant, with its wall-clock time in British Columbia.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Moment {
    /// Milliseconds since 1970, for ordering and for placing on a time axis.
    pub ms: i64,
    /// `2026-07-14T09:05`, as a `datetime-local` input takes it.
    pub local: String,
    /// As staff read it: `JUL 14 2026 09:05`.
    pub text: String,
}

/// One entry of a list to choose from.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    /// What to send back.
    pub id: String,
    pub label: String,
}

/// The family of a state, which gives it the same colour everywhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    Intake,
    Open,
    /// The ministry gathers or signs off records.
    Ministry,
    /// Information Access Operations reviews and responds.
    Review,
    Hold,
    Closed,
    /// A state name that Laneway does not know.
    Other,
}

/// The case that something belongs to: a request, an application or an exchange.
#[derive(Debug, Clone, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Subject {
    pub request_id: Option<String>,
    pub application_id: Option<String>,
    pub exchange_id: Option<String>,
    /// Its file numbers, or its number.
    pub title: String,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Fact {
    pub label: String,
    pub value: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// Has every right.
    Administrator,
    Supervisor,
    Intake,
    Analyst,
    Ministry,
    /// Decides applications.
    Officer,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Person {
    pub id: String,
    /// `Last, First`.
    pub name: String,
    pub role: Role,
    /// The role in words, such as `Health coordinator`.
    pub title: String,
    pub groups: Vec<String>,
}
