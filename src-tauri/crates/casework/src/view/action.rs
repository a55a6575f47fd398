//! What a person may do now, described fully enough that the console needs no rules of its own.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::Choice;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ActionKind {
    Claim,
    Release,
    Assign,
    Open,
    ChangeState,
    Extend,
    DecideExtension,
    Close,
    Reopen,
    SubmitFee,
    QueryFee,
    ApproveFee,
    SendFeeLetter,
    RecordPayment,
    CancelPayment,
    /// An event of an application's workflow.
    Event,
    /// An event whose body may also hold a `formModel`.
    Resubmit,
    /// The body also needs a `file`: the reply of `POST /application-files`.
    Upload,
    Repair,
}

/// To take an action, POST `preset` merged with the filled `inputs` to `path`, leaving out empty inputs.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Action {
    /// Unique among a file's actions.
    pub id: String,
    pub kind: ActionKind,
    pub label: String,
    /// What it will do, for the dialog.
    pub hint: Option<String>,
    /// The usual next step. A file has one at most.
    pub primary: bool,
    /// Why it cannot be taken yet.
    pub blocked: Option<String>,
    pub path: String,
    #[schema(value_type = HashMap<String, Value>)]
    pub preset: Map<String, Value>,
    pub inputs: Vec<Input>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum InputKind {
    /// A string.
    Text,
    /// A string of several lines.
    LongText,
    /// `YYYY-MM-DD`.
    Date,
    /// Dollars as a string, such as `235.00`.
    Money,
    /// A JSON number: whole, unless `step` says otherwise.
    Number,
    /// A JSON boolean.
    Checkbox,
    /// The id of one of `choices`.
    Select,
    /// An array of ids of `choices`.
    MultiSelect,
    /// The id of one of `choices`, or any typed name.
    Person,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Input {
    /// The key in the body, and the `field` of an error about it.
    pub name: String,
    pub kind: InputKind,
    pub label: String,
    pub hint: Option<String>,
    pub required: bool,
    pub step: Option<f64>,
    /// What to start with, in the form that `kind` sends.
    pub value: Option<Value>,
    pub choices: Vec<Choice>,
}
