//! What only the console reads.

use laneway_casework::view::{Action, Moment};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{ApplicationView, ReceivedTrigger};
use crate::application::{Staff, WaitsFor};
use crate::service::form::Form;
use crate::service::workflow::Color;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ApplicationFilter {
    /// Those that wait for an officer, oldest first.
    #[default]
    Review,
    /// Oldest first.
    Mine,
    Applicant,
    /// Journeys that are under way.
    Journeys,
    Stalled,
    /// The newest first.
    All,
}

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ApplicationQueueQuery {
    #[param(inline)]
    pub show: Option<ApplicationFilter>,
    /// A number, a bill's id, or the beginning of an applicant's name.
    pub search: Option<String>,
    pub service_code: Option<String>,
    /// The applicant's own list, which leaves out hidden children.
    pub applicant: Option<String>,
    pub offset: Option<u32>,
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct ApplicationQueue {
    pub total: i64,
    /// More match than were counted.
    pub capped: bool,
    pub offset: u32,
    pub rows: Vec<ApplicationRow>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ApplicationRow {
    pub id: String,
    pub number: String,
    pub service_code: String,
    pub service_name: String,
    pub is_journey: bool,
    pub parent_number: Option<String>,
    pub applicant: Option<String>,
    pub state_name: String,
    pub state_color: Color,
    pub waits_for: WaitsFor,
    pub waiting_for: String,
    pub assignee: Option<Staff>,
    pub stalled: Option<String>,
    pub created: Moment,
    pub since: Moment,
    /// How long it has been in its state, such as `3 days`; `null` once it has ended.
    pub waited: Option<String>,
    pub actions: Vec<Action>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ApplicationPage {
    pub application: ApplicationView,
    /// Its own row, which has its actions and the sentence on what it waits for.
    pub summary: ApplicationRow,
    /// A journey's children, oldest first.
    pub children: Vec<ApplicationRow>,
    /// For the labels of its answers. A journey's has each service's whole form.
    pub form: Form,
    /// When the bill expires, while it is unpaid.
    pub bill_expires: Option<Moment>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct JourneyAttention {
    pub stalled_count: i64,
    /// The oldest 200, each with its repairs.
    pub stalled: Vec<ApplicationRow>,
    pub trigger_count: i64,
    /// The newest 200 that are parked or that contradict an outcome.
    pub triggers: Vec<ReceivedTrigger>,
    /// `null` if no broker is set.
    pub broker: Option<BrokerStatus>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BrokerStatus {
    /// Why it cannot be reached.
    pub problem: Option<String>,
    /// Triggers that it has yet to take.
    pub waiting: i64,
    pub waiting_since: Option<Moment>,
}
