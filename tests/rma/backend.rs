//! A stand-in for RMA: it holds the record of one request, and reconciles the engine with it before each message.

use serde_json::{Value, json};

use crate::engine::Engine;
use crate::shapes::*;

const MINISTRY_STATES: [&str; 5] =
    ["Fee Estimate", "Harms Assessment", "Deduplication", "Records Review", "Ministry Sign Off"];

pub struct Backend<'a> {
    engine: &'a Engine,
    /// Each file's states, oldest first.
    files: Vec<(&'static str, Vec<&'static str>)>,
    pub intake: String,
    pub ministries: String,
    /// What reconciliation has replayed, as "message: state".
    pub replays: Vec<String>,
}

impl<'a> Backend<'a> {
    /// A request that RMA has recorded as opened, of which the engine has heard nothing.
    pub fn unheard(engine: &'a Engine, files: &[&'static str]) -> Self {
        let files = files.iter().map(|&file| (file, vec!["Open"])).collect();
        Self { engine, files, intake: String::new(), ministries: String::new(), replays: Vec::new() }
    }

    pub fn opened(engine: &'a Engine, files: &[&'static str]) -> Self {
        let request = engine.open(files);
        Self { intake: request.intake, ministries: request.ministries, ..Self::unheard(engine, files) }
    }

    /// Records a state whose message never reaches the engine.
    pub fn lose(&mut self, file: &str, state: &'static str) {
        self.files.iter_mut().find(|(number, _)| *number == file).unwrap().1.push(state);
    }

    /// Staff move a file through each of `states`. Every message must be accepted.
    pub fn work(&mut self, file: &str, states: &[&'static str]) {
        for &state in states {
            self.lose(file, state);
            let history = self.history(file);
            self.reconcile(file, history.len() - 2);
            let previous = history[history.len() - 2];
            let back_from_records = history.contains(&CALL_FOR_RECORDS) && state != CALL_FOR_RECORDS;
            let name = match previous {
                "Closed" => "foi-iao-reopen",
                "Open" if !back_from_records => "foi-iao-open-complete",
                _ => complete_by_route(state),
            };
            self.send(name, &transition(file, previous, state));
        }
    }

    /// What `POST /api/foiworkflow/ministryrequest/{id}/sync` does.
    pub fn sync(&mut self, file: &str) {
        self.reconcile(file, self.history(file).len() - 1);
    }

    /// Brings the engine to the file's state at index `expected`.
    fn reconcile(&mut self, file: &str, expected: usize) {
        self.find_instances();
        let history = self.history(file);
        let entering_records = expected + 1 < history.len() && history[expected + 1] == CALL_FOR_RECORDS;
        let records_called = history[..=expected].iter().rposition(|&state| state == CALL_FOR_RECORDS);
        if let (None, Some(index), false) = (self.engine.status(&self.ministries), records_called, entering_records) {
            self.replay(file, index);
        }
        if self.engine.status(&self.ministries).is_some_and(|status| status != history[expected]) {
            self.replay(file, expected);
        }
    }

    fn find_instances(&mut self) {
        let engine = self.engine;
        self.intake = engine.find_intake().unwrap_or_else(|| engine.start());
        self.ministries = engine.find_ministries(&self.intake).unwrap_or_else(|| {
            // RMA lists the first version of each file here, so all of them are Open.
            let metadata = opening(self.files.iter().map(|(file, _)| replayed_ministry(file)));
            engine.open_with(&self.intake, &metadata)
        });
    }

    fn replay(&mut self, file: &str, index: usize) {
        let history = self.history(file);
        let state = history[index];
        let previous = index.checked_sub(1).map_or("Intake in Progress", |before| history[before]);
        let just_reopened = matches!(history[..], [.., "Closed", _]);
        let engine_says_closed = self.engine.status(&self.ministries).as_deref() == Some("Closed");
        let name = match state {
            CALL_FOR_RECORDS if just_reopened => "foi-iao-reopen",
            CALL_FOR_RECORDS => "foi-iao-open-complete",
            _ if engine_says_closed => "foi-iao-reopen",
            _ if previous == "Open" => "foi-iao-open-complete",
            _ => complete_by_route(state),
        };
        self.send(name, &replayed(transition(file, previous, state)));
        self.replays.push(format!("{name}: {state}"));
    }

    fn send(&self, name: &str, metadata: &Value) {
        let shape = if name == "foi-iao-reopen" { unkeyed } else { keyed };
        let axis = if name == "foi-ministry-complete" { Value::Null } else { metadata["id"].clone() };
        self.engine.deliver(shape(name, &self.ministries, &with(metadata.clone(), json!({"axisRequestId": axis}))));
    }

    fn history(&self, file: &str) -> Vec<&'static str> {
        self.files.iter().find(|(number, _)| *number == file).unwrap().1.clone()
    }
}

fn complete_by_route(state: &str) -> &'static str {
    if MINISTRY_STATES.contains(&state) { "foi-ministry-complete" } else { "foi-iao-complete" }
}
