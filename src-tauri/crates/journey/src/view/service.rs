//! Services and their change requests.

use chrono::{DateTime, Utc};
use laneway_casework::zone::utc;
use laneway_runtime::Fault;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::service::form::Form;
use crate::service::workflow::{State, Transition};
use crate::service::{ChangeStatus, Plan, ServiceFee, ServiceKind, Version};

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct NewChangeRequest {
    pub service_code: String,
    pub service_name: String,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChangeRequest {
    pub id: String,
    pub service_code: String,
    pub service_name: String,
    pub status: ChangeStatus,
    /// `null` before the first save.
    pub kind: Option<ServiceKind>,
    /// From 1, once it is published.
    pub version: Option<u32>,
    pub created_by: String,
    pub created_at: DateTime<Utc>,
    pub published_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ChangeRequestQuery {
    pub service_code: Option<String>,
    pub offset: Option<u32>,
    /// 100 by default, and 1,000 at most.
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PageQuery {
    pub offset: Option<u32>,
    /// 100 by default, and 1,000 at most.
    pub limit: Option<u32>,
}

/// What saving made.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Generated {
    pub states: Vec<State>,
    pub workflow: Vec<Transition>,
    pub form: Form,
    pub bpmn: String,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Preview {
    /// Each would refuse the save.
    pub faults: Vec<Fault>,
    /// Each would refuse publishing.
    pub blockers: Vec<Fault>,
    pub warnings: Vec<Fault>,
    /// `null` while there is a fault.
    pub generated: Option<Generated>,
}

/// A service's current version.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PublishedService {
    pub service_code: String,
    pub service_name: String,
    pub change_request_id: String,
    pub kind: ServiceKind,
    pub fee: Option<ServiceFee>,
    pub form: Form,
    pub states: Vec<State>,
    /// Those that its workflow issues.
    pub certificates: Vec<CertificateKind>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CertificateKind {
    pub certificate_code: String,
    pub language: String,
}

impl From<&Version> for ChangeRequest {
    fn from(version: &Version) -> Self {
        Self {
            id: version.id.to_string(),
            service_code: version.code.clone(),
            service_name: version.name.clone(),
            status: version.status,
            kind: version.kind,
            version: version.published.map(|published| published.number),
            created_by: version.author.clone(),
            created_at: utc(version.created_at),
            published_at: version.published.map(|published| utc(published.at)),
        }
    }
}

impl From<(Plan, String)> for Generated {
    fn from((plan, bpmn): (Plan, String)) -> Self {
        Self { states: plan.states, workflow: plan.transitions, form: Form { fields: plan.form }, bpmn }
    }
}
