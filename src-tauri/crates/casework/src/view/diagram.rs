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

impl From<laneway_runtime::diagram::Diagram> for Diagram {
    fn from(drawn: laneway_runtime::diagram::Diagram) -> Self {
        let tokens = drawn.tokens.iter().flat_map(|(element, count)| {
            let label = drawn.definition.process.find(element).and_then(|node| node.name.as_deref()).map(str::to_owned);
            std::iter::repeat_n(DiagramToken { element_id: element.to_string(), label }, *count as usize)
        });
        let incident = |(element, message)| DiagramIncident { element_id: String::from(element), message };
        Self {
            instance_id: drawn.instance.to_string(),
            name: drawn.name.as_ref().unwrap_or(&drawn.process).to_string(),
            process_key: drawn.process.into(),
            started: Moment::at(drawn.started_at),
            ended: drawn.ended_at.map(Moment::at),
            tokens: tokens.collect(),
            xml: drawn.xml,
            path: drawn.visited.into_iter().map(Into::into).collect(),
            incidents: drawn.incidents.into_iter().map(incident).collect(),
        }
    }
}
