//! Generated models: a plain graph goes in, and a BPMN file with a laid-out diagram comes out.

mod layout;
mod write;

#[derive(Debug, Default)]
pub struct Drawing {
    pub key: String,
    pub name: String,
    /// From top to bottom. There must be one at least.
    pub lanes: Vec<String>,
    /// The first is where the layout begins.
    pub nodes: Vec<Node>,
    pub flows: Vec<Flow>,
}

#[derive(Debug)]
pub struct Node {
    pub id: String,
    pub name: String,
    pub shape: Shape,
    pub lane: usize,
    pub paint: Option<Paint>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Shape {
    Start,
    /// A start event that also fires by itself.
    Schedule {
        cron: String,
    },
    Pause {
        duration: String,
    },
    End,
    /// A token passes straight through.
    Step,
    Receive {
        message: &'static str,
    },
    Call {
        topic: String,
    },
    Choice,
    /// An interrupting timer on the node with the index `host`.
    Timer {
        host: usize,
        due: Due,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub enum Due {
    /// An ISO 8601 duration.
    After(String),
    /// The name of a variable that holds the time.
    At(&'static str),
}

/// CSS colours.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub fill: &'static str,
    pub stroke: &'static str,
}

/// Joins two nodes, by their indexes.
#[derive(Debug)]
pub struct Flow {
    pub id: String,
    pub from: usize,
    pub to: usize,
    pub name: Option<String>,
    /// JUEL, without its `${}`.
    pub condition: Option<String>,
}

/// Text as a JUEL literal.
pub fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
}

/// Whether XML can carry this as one line.
pub fn is_writable(text: &str) -> bool {
    !text.contains(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'))
}
