//! The transition format, in which services are written and journeys are generated.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

pub const NEW: &str = "NEW";

pub const APPROVE: &str = "APPROVE";
pub const REJECT: &str = "REJECT";
pub const PAY: &str = "PAY";
pub const EXPIRE_PAYMENT: &str = "EXPIRE_PAYMENT";
pub const REQUEST_FOR_ACTION: &str = "REQUEST_FOR_ACTION";
pub const RESUBMIT: &str = "RESUBMIT";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Transition {
    pub event: String,
    pub start_state: String,
    pub end_state_one: EndState,
    /// Taken when `condition` holds.
    pub end_state_two: Option<EndState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<Condition>,
    /// The event happens by itself after this long in the state, such as `P7D`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Party>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EndState {
    pub state_code: String,
    pub state_name: Option<String>,
    pub color: Option<Color>,
    /// Follows at once.
    pub next_event: Option<String>,
    pub breaking_action: Option<WorkflowAction>,
    #[serde(default, alias = "nonBreakingActionList", deserialize_with = "null_as_empty")]
    pub non_breaking_actions: Vec<WorkflowAction>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Condition {
    /// A key at the top of the form.
    pub field: String,
    pub equals: String,
}

/// Whose move an event is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Party {
    Officer,
    Applicant,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Color {
    Primary,
    Yellow,
    Success,
    Danger,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkflowAction {
    pub action_type: ActionType,
    #[serde(default, deserialize_with = "null_as_empty")]
    #[schema(value_type = HashMap<String, Value>)]
    pub args: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ActionType {
    ApplyNormalService,
    BillIdGeneration,
    GenerateCertificate,
    Notification,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub state_code: String,
    pub state_name: String,
    pub color: Color,
    /// In a journey, the service that the state belongs to and its part there.
    pub service_code: Option<String>,
    pub role: Option<StateRole>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum StateRole {
    Processing,
    Approved,
    Rejected,
    NotApplicable,
    Completed,
}

fn null_as_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

impl Transition {
    pub fn ends(&self) -> impl Iterator<Item = &EndState> {
        [&self.end_state_one].into_iter().chain(&self.end_state_two)
    }

    /// `None` for an event that only time brings about.
    pub fn party(&self) -> Option<Party> {
        let is_applicants = [PAY, RESUBMIT].contains(&self.event.as_str()) || self.event.starts_with("CANCEL");
        let usual = if is_applicants { Party::Applicant } else { Party::Officer };
        self.by.or(self.after.is_none().then_some(usual))
    }
}

impl EndState {
    pub fn actions(&self) -> impl Iterator<Item = &WorkflowAction> {
        self.breaking_action.iter().chain(&self.non_breaking_actions)
    }
}

impl WorkflowAction {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.args.get(name)?.as_str()
    }

    /// An argument that has a text for each language or locale.
    pub fn texts(&self, name: &str) -> impl Iterator<Item = (&str, &str)> {
        let texts = self.args.get(name).and_then(Value::as_object).into_iter().flatten();
        texts.filter_map(|(language, text)| Some((language.as_str(), text.as_str()?)))
    }
}

/// `REQUEST_FOR_ACTION` as `Request for action`.
pub fn in_words(code: &str) -> String {
    let words = code.replace('_', " ");
    let mut letters = words.trim().chars();
    letters.next().into_iter().chain(letters.map(|letter| letter.to_ascii_lowercase())).collect()
}

/// `en` goes with `en-US`, but `en-GB` does not.
pub fn is_same_language(one: &str, other: &str) -> bool {
    let covers =
        |wide: &str, narrow: &str| narrow.split(['-', '_']).next().is_some_and(|it| it.eq_ignore_ascii_case(wide));
    one.eq_ignore_ascii_case(other) || covers(one, other) || covers(other, one)
}
