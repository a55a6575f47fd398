//! Reads a file, and reports every problem in it at once.

mod activities;
mod document;
mod events;
mod extensions;
mod flows;
mod scopes;

use std::collections::{HashMap, HashSet};
use std::fmt;

use laneway_expression::Expression;

use document::{Element, Space, is_true};
pub use document::{declared_encoding, text_of};

use crate::Process;

/// Something that keeps a model from being deployed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub message: String,
    pub line: u64,
    pub column: u64,
    pub element: Option<String>,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}", self.line)?;
        if let Some(element) = &self.element {
            write!(out, ", '{element}'")?;
        }
        write!(out, ": {}", self.message)
    }
}

/// The executable processes of a BPMN file.
pub fn read(bytes: &[u8]) -> Result<Vec<Process>, Vec<Problem>> {
    let root = document::parse(bytes).map_err(|problem| vec![problem])?;
    let shared = root.children.iter().map(|child| (child.id(), child)).collect();
    let mut reader = Reader { shared, process: Process::default(), current: "", problems: Vec::new() };
    if (root.space, root.tag.as_str()) != (Space::Bpmn, "definitions") {
        reader.problem(&root, "The file is not a BPMN 2.0 model: its root must be 'definitions'");
    }
    reader.check_ids(&root, &mut HashSet::new());
    let executable = root.all("process").filter(|process| is_true(process.attribute("isExecutable")));
    let processes = executable.map(|element| reader.process(element, &root)).collect();
    reader.problems.sort_by_key(|problem| problem.line);
    if reader.problems.is_empty() { Ok(processes) } else { Err(reader.problems) }
}

struct Reader<'a> {
    /// Messages, errors and the other elements that processes refer to, by id.
    shared: HashMap<&'a str, &'a Element>,
    process: Process,
    /// The id that problems are reported under.
    current: &'a str,
    problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    fn process(&mut self, element: &'a Element, root: &Element) -> Process {
        let days = element.camunda("historyTimeToLive").map(|days| days.trim_matches(['P', 'D']));
        self.process = Process {
            version_tag: element.camunda("versionTag").map(Into::into),
            category: root.attribute("targetNamespace").map(Into::into),
            history_time_to_live: days.and_then(|days| days.parse().ok()),
            startable_in_tasklist: element.camunda("isStartableInTasklist") != Some("false"),
            ..Process::default()
        };
        self.node(element, Process::ROOT);
        std::mem::take(&mut self.process)
    }

    fn check_ids(&mut self, element: &'a Element, seen: &mut HashSet<&'a str>) {
        if let Some(id) = element.attribute("id") {
            self.current = id;
            if !seen.insert(id) {
                self.problem(element, "Two elements have this id");
            } else if !id.chars().all(|character| character.is_alphanumeric() || "_-.".contains(character)) {
                self.problem(element, "An id may hold only letters, digits, '_', '-' and '.'");
            }
        }
        for child in element.children.iter().filter(|child| child.space == Space::Bpmn) {
            self.check_ids(child, seen);
        }
    }

    fn problem(&mut self, at: &Element, message: impl Into<String>) {
        let element = Some(self.current).filter(|id| !id.is_empty()).map(Into::into);
        self.problems.push(Problem { message: message.into(), line: at.line, column: at.column, element });
    }

    fn unsupported(&mut self, at: &Element, what: impl fmt::Display) {
        self.problem(at, format!("Laneway cannot run {what}"));
    }

    fn expression(&mut self, at: &Element, source: Option<&str>) -> Option<Expression> {
        let source = source?;
        Expression::parse(source).map_err(|fault| self.problem(at, format!("{fault}: {source:.200}"))).ok()
    }

    fn required<T>(&mut self, at: &Element, value: Option<T>, what: &str) -> Option<T> {
        if value.is_none() {
            self.problem(at, format!("'{}' needs {what}", at.tag));
        }
        value
    }
}
