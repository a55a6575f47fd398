//! The state of a running process instance.
//!
//! These types are stored as MessagePack arrays: add a field only at the end, with `#[serde(default)]`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::tree::Links;
use crate::{CaseId, Ending, Id, Message, Millis, Tree, Value};

pub type Variables = BTreeMap<SmolStr, Value>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Instance {
    pub id: Id,
    pub case: CaseId,
    /// The key of the definition's id.
    pub definition: i64,
    pub business_key: Option<SmolStr>,
    /// The call activity's execution, in the instance that started this one.
    pub caller: Option<Id>,
    /// How many callers stand above this instance.
    pub depth: u32,
    pub started_at: Millis,
    /// How many commands have changed it.
    pub version: u32,
    pub(crate) last_serial: u32,
    /// Messages that arrived in the middle of its calls, oldest first.
    pub inbox: Vec<Message>,
    #[serde(skip)]
    pub tree: Tree,
    #[serde(skip)]
    pub ended: Option<Ending>,
}

impl Instance {
    /// The variables of the instance itself.
    pub fn variables(&self) -> &Variables {
        static NONE: Variables = Variables::new();
        self.tree.get(0).map_or(&NONE, |root| &root.variables)
    }

    /// Every variable that an execution sees; the nearest one wins.
    pub fn visible_variables(&self, serial: u32) -> Variables {
        let mut visible = Variables::new();
        for (name, value) in self.tree.ancestry(serial).flat_map(|execution| &execution.variables) {
            visible.entry(name.clone()).or_insert_with(|| value.clone());
        }
        visible
    }

    /// The execution that Camunda would report for this one: a lone token in a plain activity is its scope.
    pub fn reported_execution(&self, serial: u32) -> Id {
        let token = self.tree.get(serial).filter(|token| !token.is_scope);
        let scope = token.and_then(|token| self.tree.get(token.parent())).filter(|scope| scope.child_count() == 1);
        self.id.with_serial(scope.map_or(serial, |scope| scope.serial))
    }
}

/// One node of the execution tree: the instance itself, or one visit to an activity.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Execution {
    pub serial: u32,
    pub activity: SmolStr,
    pub stage: Stage,
    pub is_scope: bool,
    pub(crate) links: Links,
    pub variables: Variables,
    pub subscriptions: Vec<Subscription>,
    pub jobs: Vec<Job>,
    /// A user task shares the id of its execution.
    pub task: Option<Box<Task>>,
    /// The instance that this call activity waits for.
    pub called: Option<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// On the way in. The activity has not begun.
    #[default]
    Arriving,
    Active,
    /// Running its end listeners and output mappings.
    Ending,
    /// The activity is over, and the token has yet to move on.
    Departing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subscription {
    pub message: SmolStr,
    /// The event that the message triggers.
    pub activity: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub serial: u32,
    /// The timer event, or the activity to continue at.
    pub activity: SmolStr,
    pub action: JobAction,
    pub created_at: Millis,
    pub due: Millis,
    /// At 0 the job is an incident, and waits for someone to give it more.
    pub retries: u32,
    pub failure: Option<String>,
}

impl Job {
    pub const DEFAULT_RETRIES: u32 = 3;

    /// Whether it is a call, or the answer to one that the model has yet to take.
    pub fn is_call(&self) -> bool {
        matches!(self.action, JobAction::Call { .. } | JobAction::Resume { .. })
    }

    /// For a call, the part of its topic before the first dot.
    pub fn service(&self) -> Option<&str> {
        if let JobAction::Call { topic, .. } = &self.action { topic.split('.').next() } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum JobAction {
    Timer {
        repeat: Option<String>,
    },
    Begin,
    Depart {
        flows: Vec<SmolStr>,
    },
    Call {
        topic: SmolStr,
        attempts: u32,
    },
    /// Goes on from a call that has been answered.
    Resume {
        variables: Variables,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub name: Option<SmolStr>,
    pub description: Option<SmolStr>,
    pub assignee: Option<SmolStr>,
    pub candidates: Vec<Candidate>,
    pub priority: i32,
    pub form_key: Option<SmolStr>,
    pub created_at: Millis,
    pub updated_at: Option<Millis>,
    pub due: Option<Millis>,
    pub follow_up: Option<Millis>,
    /// While its listeners run, changes to the task fire no further listeners and it cannot be completed.
    #[serde(skip)]
    pub(crate) in_listener: bool,
}

impl Task {
    pub fn groups(&self) -> impl Iterator<Item = &SmolStr> {
        self.candidates.iter().filter_map(|candidate| match candidate {
            Candidate::Group(group) => Some(group),
            Candidate::User(_) => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Candidate {
    User(SmolStr),
    Group(SmolStr),
}
