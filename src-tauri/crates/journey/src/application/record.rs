//! What is stored of an application.

use std::collections::BTreeMap;

use laneway_engine::{CaseId, Id, Millis};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::mapping::{HIDE_FROM_USER_LIST, RFA_ON_PARENT};
use crate::service::workflow::{Color, Party, REQUEST_FOR_ACTION, StateRole, Transition};

pub type Object = Map<String, Value>;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Application {
    pub id: Id,
    /// Its number and its bills' ids end in this.
    pub serial: i64,
    pub number: String,
    /// A child is in its journey's case.
    pub case: CaseId,
    pub service_code: String,
    pub service_name: String,
    pub runs: Runs,
    /// Until it ends.
    pub instance: Option<Id>,
    pub parent: Option<Parent>,
    pub applicant: Applicant,
    pub settings: Object,
    pub form_state: Object,
    pub parts: Parts,
    pub officer_attachments: Vec<Value>,
    pub state: Standing,
    /// How many transitions it has made.
    pub sequence: u32,
    pub created_at: Millis,
    pub ended_at: Option<Millis>,
    /// It was ended from outside, and not by reaching a final state.
    pub is_withdrawn: bool,
    /// The event that it is in the middle of, while a breaking action runs.
    pub moving: Option<Move>,
    pub assignee: Option<Staff>,
    pub bill: Option<Bill>,
    pub action_request: Option<ActionRequest>,
    /// A journey's children, oldest first.
    pub children: Vec<Child>,
    /// The last part that a journey has played for each of its services.
    pub stage_roles: BTreeMap<String, StateRole>,
    /// The service that each merged detail and attachment came from.
    pub origins: Object,
    /// Why a journey will not move by itself.
    pub stalled: Option<String>,
    /// The states that it has been in, each once.
    pub visited: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Runs {
    Here {
        version: Id,
        definition: i64,
    },
    /// A stand-in for an application in another system, with its id there once that is known.
    Elsewhere {
        source: String,
        id: Option<String>,
        /// The one that creates it there.
        exchange: Option<Id>,
        /// Why no word of it is to be expected.
        silence: Option<String>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parent {
    pub id: Id,
    pub number: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Applicant {
    pub name: Option<String>,
    pub kind: String,
    pub locale: String,
}

/// The four parts that a child's trigger merges into its journey.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Parts {
    pub form_model: Object,
    pub application_details: Vec<Value>,
    pub user_attachments: Vec<Value>,
    pub certificates: Vec<Value>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub code: String,
    pub name: String,
    pub color: Color,
    pub waits_for: WaitsFor,
    pub since: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum WaitsFor {
    Officer = 1,
    Applicant = 2,
    /// A journey waits for its current service.
    Service = 3,
    /// A timer, Laneway itself or another system.
    System = 4,
    Nothing = 0,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Move {
    pub event: String,
    pub by: String,
    pub why: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = Officer)]
pub struct Staff {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Bill {
    pub id: String,
    pub amount: String,
    pub currency: String,
    pub status: BillStatus,
    pub issued_at: Millis,
    pub expires_at: Option<Millis>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum BillStatus {
    Unpaid,
    Paid,
    Cancelled,
    Expired,
}

/// An officer's open request that the applicant do something.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActionRequest {
    pub service_code: String,
    pub comment: Option<String>,
    pub by: String,
    pub at: Millis,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Child {
    pub service_code: String,
    pub id: Id,
    /// `None` while it is the current stage's active child.
    pub outcome: Option<Outcome>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ChildOutcome)]
pub enum Outcome {
    Approved,
    Rejected,
    /// An operator replaced it, or closed its stage without it.
    SetAside,
}

impl Application {
    pub fn is_hidden(&self) -> bool {
        self.settings.get(HIDE_FROM_USER_LIST) == Some(&Value::Bool(true))
    }

    pub fn leaves_requests_to_parent(&self) -> bool {
        self.settings.get(RFA_ON_PARENT) == Some(&Value::Bool(true))
    }

    pub fn is_stand_in(&self) -> bool {
        matches!(self.runs, Runs::Elsewhere { .. })
    }

    /// Its journey has an open request for it.
    pub fn is_held_by_parent(&self) -> bool {
        self.leaves_requests_to_parent() && self.action_request.is_some()
    }

    /// Whether its journey leaves it this way out of its state.
    pub fn takes(&self, out: &Transition) -> bool {
        let is_parents = out.event == REQUEST_FOR_ACTION && self.leaves_requests_to_parent();
        let must_wait = out.party() == Some(Party::Officer) && self.is_held_by_parent();
        !is_parents && !must_wait
    }

    pub fn active_child(&self) -> Option<&Child> {
        self.children.last().filter(|child| child.outcome.is_none())
    }

    /// The child that counts for a service: its latest.
    pub fn child_for(&self, service: &str) -> Option<&Child> {
        self.children.iter().rfind(|child| child.service_code == service)
    }

    pub fn close_stage(&mut self, outcome: Outcome) {
        if let Some(child) = self.children.last_mut() {
            child.outcome.get_or_insert(outcome);
        }
        (self.stalled, self.action_request) = (None, None);
    }

    /// A journey's open request is not a state, but it is the applicant's turn all the same.
    pub fn waits_for(&self) -> WaitsFor {
        match (self.ended_at, &self.action_request) {
            (Some(_), _) => WaitsFor::Nothing,
            (None, Some(_)) => WaitsFor::Applicant,
            (None, None) => self.state.waits_for,
        }
    }
}
