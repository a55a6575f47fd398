//! The BPMN diagram of each process instance of a case.

use serde::Serialize;
use utoipa::ToSchema;

use super::Moment;

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Diagram {
    pub instance_id: String,
    pub process_key: String,
    pub name: String,
    pub started: Moment,
    pub ended: Option<Moment>,
    pub xml: String,
    pub tokens: Vec<DiagramToken>,
    /// Ids of the elements and sequence flows passed so far.
    pub path: Vec<String>,
    pub incidents: Vec<DiagramIncident>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DiagramToken {
    pub element_id: String,
    /// The element's name.
    pub label: Option<String>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DiagramIncident {
    pub element_id: String,
    pub message: String,
}
