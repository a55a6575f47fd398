//! An exchange's log. Its lines are entries in the case's history, so they are append-only.

use laneway_casework::refusal::Result;
use laneway_engine::Millis;
use laneway_store::{Db, history};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Exchange, Work};
use crate::content::TEXT;
use crate::{Content, TOPIC, internal};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = LogKind)]
pub enum What {
    Started,
    Sent,
    Answered,
    /// A call failed, or its fate is unknown.
    Trouble,
    Waiting,
    Notified,
    /// A notification that was stored or refused.
    Surplus,
    Downloaded,
    Note,
    Failed,
    TimedOut,
    Recovered,
    Completed,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    pub what: What,
    pub position: Option<usize>,
    pub attempt: u32,
    pub by: String,
    pub message: String,
    pub why: Option<String>,
    /// A payload's id.
    pub payload: Option<i64>,
}

impl Line {
    pub fn because(self, why: Option<&str>) -> Self {
        Self { why: why.map(str::to_owned), ..self }
    }

    pub fn with(self, payload: Option<i64>) -> Self {
        Self { payload, ..self }
    }
}

impl Work<'_, '_> {
    pub fn line(&self, what: What, position: impl Into<Option<usize>>, message: impl Into<String>) -> Line {
        let (position, by) = (position.into(), self.by.to_owned());
        let attempt = position.and_then(|position| self.exchange.steps.get(position)).map_or(0, |step| step.attempts);
        Line { what, position, attempt: attempt.max(1), by, message: message.into(), why: None, payload: None }
    }

    pub fn log(&mut self, line: Line) -> Result {
        self.tx.record(self.exchange.case(), TOPIC, serde_json::to_value(line).map_err(internal)?);
        Ok(())
    }

    pub fn note(&mut self, position: usize, message: impl Into<String>) -> Result {
        self.log(self.line(What::Note, position, message))
    }

    /// A script may log personal data, so its lines are a payload.
    pub fn log_script(&mut self, position: usize, lines: &[String]) -> Result {
        if lines.is_empty() {
            return Ok(());
        }
        let payload = self.keep(&Content::new(TEXT, lines.join("\n")))?;
        self.log(self.line(What::Note, position, "The script wrote to the log").with(Some(payload)))
    }
}

/// Oldest first.
pub fn lines_of(db: &Db, exchange: &Exchange) -> Result<Vec<(Millis, Line)>> {
    let mut lines = Vec::new();
    for row in history::of_case(db, exchange.case())? {
        for record in row.payload.records.into_iter().filter(|record| record.kind == TOPIC) {
            lines.push((row.at, Line::deserialize(record.data).map_err(internal)?));
        }
    }
    Ok(lines)
}
