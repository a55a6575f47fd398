//! Integrations: the file that describes one, and its versions.

mod check;
mod compile;
mod source;
mod versions;

use laneway_engine::Millis;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::check::{CODE_RULE, is_code};
pub use self::compile::*;
pub use self::source::*;
pub use self::versions::Draft;

/// What is stored of one version.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stored {
    /// From 1.
    pub number: u32,
    pub author: String,
    pub at: Millis,
    /// The file, as it was imported.
    pub source: Value,
    /// Stored, so that an exchange's positions mean the same in every later release.
    pub tasks: Vec<Task>,
}

#[derive(Debug)]
pub struct Version {
    pub definition: i64,
    pub integration: Integration,
    pub stored: Stored,
}

/// One step of an exchange. A step of the integration becomes one or more, and an exchange knows each by its position.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Task {
    /// The index of the integration's step.
    pub step: usize,
    pub part: Part,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = StepPart)]
pub enum Part {
    EvaluateCondition,
    Transform,
    Invoke,
    ReceiveNotification,
    CheckResult,
    DownloadFiles,
}

impl Version {
    pub fn task(&self, position: usize) -> Option<(&Step, Part)> {
        let task = self.stored.tasks.get(position)?;
        Some((self.integration.steps.get(task.step)?, task.part))
    }

    pub fn tasks(&self) -> impl Iterator<Item = (&Step, Part)> {
        (0..).map_while(|position| self.task(position))
    }
}
