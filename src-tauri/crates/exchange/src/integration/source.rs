//! The file that describes an integration.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::Part;

const UNNAMED_PARTNER: &str = "Outside system";

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Integration {
    pub code: String,
    pub description: Option<String>,
    pub enabled: Option<bool>,
    /// Quartz cron.
    pub schedule: Option<String>,
    /// In minutes.
    pub time_allowed: Option<f64>,
    /// From completion.
    pub keep_payloads_days: Option<u16>,
    #[serde(default)]
    pub journey_services: Vec<String>,
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    #[serde(default)]
    pub destinations: BTreeMap<String, Destination>,
    /// In the file's order.
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = IntegrationParameter)]
pub struct Parameter {
    pub name: String,
    pub label: Option<String>,
    #[serde(default)]
    pub mandatory: bool,
    pub default: Option<Value>,
    /// If there are any, the value must be one of them.
    #[serde(default)]
    pub choices: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Destination {
    pub name: Option<String>,
    pub url: String,
    pub credential: Option<Credential>,
    /// Other base addresses that its notifications may link to.
    #[serde(default)]
    pub allow: Vec<String>,
    pub timeout_seconds: Option<u16>,
}

/// `secret` is a secret's name, never its value.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Credential {
    Bearer { secret: String },
    Basic { user: String, secret: String },
    Header { header: String, secret: String },
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Step {
    /// By default its place in the list, from 1.
    pub sequence: Option<u32>,
    pub code: String,
    pub name: Option<String>,
    pub subtype: Subtype,
    pub output_name: Option<String>,
    pub condition: Option<Script>,
    pub destination: Option<String>,
    pub method: Option<String>,
    pub path: Option<String>,
    pub payload: Option<Script>,
    pub content_type: Option<String>,
    pub transform: Option<Script>,
    /// The step whose files a transform reads.
    pub input: Option<String>,
    /// The data file that a transform's result becomes.
    pub file: Option<String>,
    #[serde(default)]
    pub indicator_expect_notification: bool,
    pub time_allowed: Option<f64>,
    pub extractor: Option<Script>,
    pub on_failure: Option<OnFailure>,
    pub on_late_notification: Option<OnLate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
#[schema(as = StepSubtype)]
pub enum Subtype {
    #[serde(alias = "query", alias = "Query")]
    Query,
    #[serde(alias = "process", alias = "Process")]
    Process,
    #[serde(alias = "activity", alias = "Activity")]
    Activity,
    #[serde(alias = "transform", alias = "Transform")]
    Transform,
    #[serde(alias = "delivery", alias = "Delivery")]
    Delivery,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum OnFailure {
    Fail,
    Continue,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum OnLate {
    Store,
    Resume,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "JavaScript, as text or as a list of lines")]
pub enum Script {
    Text(String),
    Lines(Vec<String>),
}

impl Script {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Lines(lines) => lines.join("\n"),
        }
    }

    /// An expression, as the body of a function.
    pub fn returned(&self) -> String {
        format!("return ({}\n);", self.text().trim_end().trim_end_matches(';'))
    }
}

impl Credential {
    pub fn secret(&self) -> &str {
        let (Self::Bearer { secret } | Self::Basic { secret, .. } | Self::Header { secret, .. }) = self;
        secret
    }
}

impl Integration {
    pub fn is_enabled(&self) -> bool {
        self.enabled.unwrap_or(true)
    }

    pub fn title(&self) -> &str {
        self.description.as_deref().unwrap_or(&self.code)
    }

    /// The steps' indexes, in the order in which they run.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.steps.len()).collect();
        order.sort_by_key(|index| self.sequence_of(*index));
        order
    }

    pub fn sequence_of(&self, index: usize) -> usize {
        self.steps[index].sequence.map_or(index + 1, |sequence| sequence as usize)
    }

    /// The outside system that a step deals with, in staff words.
    pub fn system_of<'a>(&'a self, step: &'a Step) -> Option<&'a str> {
        match &step.destination {
            Some(code) => Some(self.destinations.get(code).and_then(|found| found.name.as_deref()).unwrap_or(code)),
            None => step.waits().then_some(UNNAMED_PARTNER),
        }
    }
}

impl Step {
    pub fn waits(&self) -> bool {
        self.indicator_expect_notification
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.code)
    }

    pub fn output_name(&self) -> &str {
        self.output_name.as_deref().unwrap_or(&self.code)
    }

    pub fn method(&self) -> String {
        let usual = if self.subtype == Subtype::Query { "GET" } else { "POST" };
        self.method.as_deref().unwrap_or(usual).to_ascii_uppercase()
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let parts = [
            (Part::EvaluateCondition, self.condition.is_some()),
            (Part::Transform, self.subtype == Subtype::Transform),
            (Part::Invoke, self.destination.is_some() || self.waits()),
            (Part::ReceiveNotification, self.waits()),
            (Part::CheckResult, self.waits()),
            (Part::DownloadFiles, self.waits()),
        ];
        parts.into_iter().filter_map(|(part, is_wanted)| is_wanted.then_some(part))
    }

    /// One of its parts, in staff words.
    pub fn label(&self, part: Part) -> String {
        match part {
            Part::EvaluateCondition => format!("{}: is it needed?", self.title()),
            Part::Invoke if self.subtype == Subtype::Transform => format!("{}: send the result", self.title()),
            Part::Transform | Part::Invoke => self.title().into(),
            Part::ReceiveNotification => "Wait for the notification".into(),
            Part::CheckResult => "Check the result".into(),
            Part::DownloadFiles => "Download the files".into(),
        }
    }
}
