//! A journey's mapping: read, checked against its services, and turned into a workflow and a form.

mod children;
mod generate;
mod names;
mod read;
mod triggers;

use laneway_casework::refusal::Result;
use laneway_engine::Id;
use laneway_runtime::Db;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::generate::{CHILD_OUTCOME, CHILD_REJECTED, question};
use crate::Journeys;
use crate::reading::Findings;
use crate::service::{Plan, Version};

pub const LOCAL_SOURCE: &str = "IREMBO_3_0";
pub const HIDE_FROM_USER_LIST: &str = "hideFromUserList";
pub const RFA_ON_PARENT: &str = "rfaOnParent";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Journey {
    /// In the order in which they run.
    pub stages: Vec<Stage>,
    /// Passed to each child.
    pub settings: Map<String, Value>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    pub code: String,
    pub name: String,
    pub required: bool,
    /// The system that runs the service, if that is not Laneway.
    pub remote: Option<String>,
    /// The change request that pins a local service.
    pub version: Option<Id>,
    pub approve_state: Option<String>,
    pub reject_state: Option<String>,
    pub triggers: Vec<Trigger>,
    pub handovers: Vec<Handover>,
    /// Where the entry is in the mapping, while that is being checked.
    #[serde(skip)]
    path: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trigger {
    pub child_state: String,
    pub approves: bool,
    #[serde(skip)]
    path: String,
}

/// A file that an earlier service passes to this one.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Handover {
    pub target_field: String,
    pub source_service: String,
    pub file: HandedFile,
    #[serde(skip)]
    path: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum HandedFile {
    OfficerAttachment { key: String },
    Certificate { code: String, language: Option<String> },
}

impl Journey {
    pub fn position(&self, code: &str) -> Option<usize> {
        self.stages.iter().position(|stage| stage.code == code)
    }

    pub fn stage(&self, code: &str) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.code == code)
    }
}

impl Stage {
    pub fn trigger(&self, child_state: &str) -> Option<&Trigger> {
        self.triggers.iter().find(|trigger| trigger.child_state == child_state)
    }

    /// A child in its reject state counts as rejected even if its trigger says APPROVE.
    pub fn counts_as_approved(&self, trigger: &Trigger) -> bool {
        trigger.approves && self.reject_state.as_ref() != Some(&trigger.child_state)
    }
}

/// `IREMBO_2_5` as people write it: iRembo 2.5.
pub fn source_name(source: &str) -> String {
    source.replacen("IREMBO_", "iRembo ", 1).replace('_', ".")
}

/// The plan is fit to use only if no fault was found.
pub fn read(journeys: &Journeys, db: &Db, version: &Version, source: &Value, found: &mut Findings) -> Result<Plan> {
    let mut journey = read::journey(source, found);
    triggers::read(source, &mut journey, found);
    let forms = children::check(journeys, db, version, &mut journey, found)?;
    Ok(generate::plan(version, journey, forms, found))
}
