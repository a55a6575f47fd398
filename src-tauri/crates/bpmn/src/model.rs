//! A validated process, in the shape that the interpreter runs.

use std::collections::HashMap;
use std::ops::Index;

use laneway_expression::Expression;
use smol_str::SmolStr;

use crate::schedule::TimerKind;

/// A node's place in its process. It is never stored: stored state names nodes by id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeIndex(pub(crate) usize);

#[derive(Debug, Default)]
pub struct Process {
    pub version_tag: Option<String>,
    pub category: Option<String>,
    pub history_time_to_live: Option<u32>,
    pub startable_in_tasklist: bool,
    pub(crate) nodes: Vec<Node>,
    pub(crate) by_id: HashMap<SmolStr, NodeIndex>,
}

impl Process {
    /// The node that stands for the process itself.
    pub const ROOT: NodeIndex = NodeIndex(0);

    pub fn key(&self) -> &SmolStr {
        &self[Self::ROOT].id
    }

    pub fn find(&self, id: &str) -> Option<&Node> {
        self.by_id.get(id).map(|index| &self[*index])
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The process's own start events that have a trigger.
    pub fn start_triggers(&self) -> impl Iterator<Item = (&Node, &Trigger)> {
        let starts = self.nodes.iter().filter(|node| node.parent == Self::ROOT && matches!(node.kind, Kind::Start));
        starts.filter_map(|node| Some((node, node.trigger.as_ref()?)))
    }
}

impl Index<NodeIndex> for Process {
    type Output = Node;

    fn index(&self, index: NodeIndex) -> &Node {
        &self.nodes[index.0]
    }
}

#[derive(Debug, Default)]
pub struct Node {
    pub index: NodeIndex,
    pub id: SmolStr,
    pub name: Option<SmolStr>,
    /// Where it stands in its file.
    pub line: u64,
    pub documentation: Option<String>,
    /// Camunda's name for this type of activity, such as `boundaryMessage`.
    pub activity_type: &'static str,
    pub kind: Kind,
    /// The scope that this node's tokens live in.
    pub parent: NodeIndex,
    /// In the order of the file. Flows into a link event already lead to its catching end.
    pub outgoing: Vec<Flow>,
    /// The source of each incoming flow.
    pub incoming: Vec<NodeIndex>,
    /// For a process or subprocess, the start event that an ordinary start uses.
    pub initial: Option<NodeIndex>,
    /// The inclusive joins directly inside this scope.
    pub inclusive_joins: Vec<NodeIndex>,
    /// What this event or receive task waits for.
    pub trigger: Option<Trigger>,
    /// For a boundary event or the start of an event subprocess.
    pub interrupts: bool,
    /// The events whose subscriptions and timers belong to this node's execution.
    pub catchers: Vec<NodeIndex>,
    /// Whether the node's execution holds variables of its own.
    pub is_scope: bool,
    pub start_listeners: Vec<Expression>,
    pub end_listeners: Vec<Expression>,
    pub inputs: Vec<(SmolStr, Parameter)>,
    pub outputs: Vec<(SmolStr, Parameter)>,
    pub async_before: bool,
    pub async_after: bool,
    /// `camunda:failedJobRetryTimeCycle`, already checked.
    pub retry_cycle: Option<String>,
    /// The variable that receives the id of the user who starts the process here.
    pub initiator: Option<SmolStr>,
}

#[derive(Debug, Default)]
pub enum Kind {
    /// The process or an embedded subprocess.
    #[default]
    Scope,
    EventSubprocess,
    /// The node that Camunda calls the multi-instance body. It takes the activity's flows and boundary events.
    Loop(Box<MultiInstance>),
    Start,
    Boundary,
    /// A catch event or receive task.
    Wait,
    /// Anything that a token only passes through.
    Pass,
    Evaluate {
        expression: Expression,
        result: Option<SmolStr>,
    },
    /// Waits while the host makes the call that this topic names.
    External(SmolStr),
    UserTask(Box<UserTask>),
    Call(Box<Call>),
    ThrowError {
        code: SmolStr,
        message: Option<Expression>,
    },
    Terminate,
    ExclusiveGateway,
    ParallelGateway,
    InclusiveGateway,
    EventGateway,
}

#[derive(Debug)]
pub struct Flow {
    pub id: SmolStr,
    pub target: NodeIndex,
    pub condition: Option<Expression>,
    pub is_default: bool,
    pub listeners: Vec<Expression>,
}

#[derive(Debug)]
pub enum Trigger {
    /// `accept_if` is `laneway:acceptIf`: a message matches only while it holds.
    Message {
        name: Expression,
        accept_if: Option<Expression>,
    },
    Timer(TimerKind, Expression),
    /// With no code it catches every BPMN error.
    Error {
        code: Option<SmolStr>,
        code_variable: Option<SmolStr>,
        message_variable: Option<SmolStr>,
    },
}

#[derive(Debug)]
pub enum Parameter {
    Null,
    Expression(Expression),
    List(Vec<Parameter>),
    Map(Vec<(Expression, Parameter)>),
}

#[derive(Debug)]
pub struct MultiInstance {
    pub inner: NodeIndex,
    pub sequential: bool,
    pub source: Iterations,
    pub element: Option<SmolStr>,
    pub completion: Option<Expression>,
}

#[derive(Debug)]
pub enum Iterations {
    Count(Expression),
    Collection(Expression),
    Variable(SmolStr),
}

#[derive(Debug)]
pub struct UserTask {
    pub name: Option<Expression>,
    pub description: Option<Expression>,
    pub assignee: Option<Expression>,
    pub candidate_users: Option<Expression>,
    pub candidate_groups: Option<Expression>,
    pub due: Option<Expression>,
    pub follow_up: Option<Expression>,
    pub priority: Option<Expression>,
    pub form_key: Option<Expression>,
    pub listeners: Vec<(TaskEvent, Expression)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskEvent {
    Create,
    Assignment,
    Update,
    Complete,
    Delete,
}

#[derive(Debug)]
pub struct Call {
    pub key: Expression,
    pub binding: Binding,
    pub business_key: Option<Expression>,
    pub inputs: Vec<Mapping>,
    pub outputs: Vec<Mapping>,
}

#[derive(Debug)]
pub enum Binding {
    Latest,
    Deployment,
    Version(Expression),
}

/// A `camunda:in` or `camunda:out`.
#[derive(Debug)]
pub struct Mapping {
    pub source: Source,
    /// Whether it reads (in) or writes (out) only the call activity's own variables.
    pub local: bool,
}

#[derive(Debug)]
pub enum Source {
    All,
    Variable { name: SmolStr, target: SmolStr },
    Expression { expression: Expression, target: SmolStr },
}
