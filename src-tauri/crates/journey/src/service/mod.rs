//! Services: their workflows and forms, and the change requests that version them.

mod compile;
mod definition;
pub mod form;
mod versions;
pub mod workflow;

use std::collections::BTreeMap;

use laneway_engine::{Id, Millis};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::compile::{ACTION_TOPIC, EVENT_MESSAGE, PROCESS_PREFIX, answer_variable, element_of};
use self::form::Field;
use self::workflow::{ActionType, EndState, Party, State, StateRole, Transition};
use crate::mapping::Journey;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ChangeStatus {
    Draft,
    Published,
    Discarded,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ServiceKind {
    Service,
    Journey,
}

/// One version of a service.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Version {
    pub id: Id,
    pub code: String,
    pub name: String,
    pub status: ChangeStatus,
    /// `None` before the first save.
    pub kind: Option<ServiceKind>,
    pub author: String,
    pub created_at: Millis,
    pub published: Option<Publication>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Publication {
    /// From 1, for each service.
    pub number: u32,
    pub at: Millis,
    /// The engine's process definition.
    pub definition: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ServiceFee {
    /// Exact text, such as `5000` or `12.50`.
    pub amount: String,
    pub currency: String,
}

/// What applications run on. It is stored whole, so that a version behaves the same in every later release.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub states: Vec<State>,
    pub transitions: Vec<Transition>,
    pub form: Vec<Field>,
    pub fee: Option<ServiceFee>,
    pub journey: Option<Journey>,
    /// What each sequence flow and call of the compiled model means, by its id.
    pub meanings: BTreeMap<String, Meaning>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Meaning {
    /// The transition that it begins.
    pub leaves: Option<usize>,
    /// The end state that it enters or, for a call, whose breaking action it is.
    pub enters: Option<Arrival>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Arrival {
    pub transition: usize,
    pub is_second: bool,
}

/// A published version.
#[derive(Debug)]
pub struct Service {
    pub version: Version,
    pub definition: i64,
    pub plan: Plan,
}

impl Plan {
    pub fn state(&self, code: &str) -> Option<&State> {
        self.states.iter().find(|state| state.state_code == code)
    }

    /// A journey's state, by its service and its part there.
    pub fn state_for(&self, service: Option<&str>, role: StateRole) -> Option<&State> {
        self.states.iter().find(|state| state.role == Some(role) && state.service_code.as_deref() == service)
    }

    pub fn leaving<'a>(&'a self, state: &'a str) -> impl Iterator<Item = &'a Transition> {
        self.transitions.iter().filter(move |transition| transition.start_state == state)
    }

    pub fn end_state(&self, Arrival { transition, is_second }: Arrival) -> Option<&EndState> {
        self.transitions.get(transition)?.ends().nth(usize::from(is_second))
    }

    /// Who must act for an application to leave this state.
    pub fn party_in(&self, state: &str) -> Option<Party> {
        let has = |party| self.leaving(state).any(|transition| transition.party() == Some(party));
        [Party::Officer, Party::Applicant].into_iter().find(|party| self.journey.is_none() && has(*party))
    }

    /// The code and the language of each certificate that the workflow makes.
    pub fn certificates(&self) -> impl Iterator<Item = (&str, &str)> {
        let actions = self.transitions.iter().flat_map(Transition::ends).flat_map(EndState::actions);
        let making = actions.filter(|action| action.action_type == ActionType::GenerateCertificate);
        making.flat_map(|action| action.texts("certificateTemplateCode")).map(|(language, code)| (code, language))
    }
}
