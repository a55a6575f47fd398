//! Integrations and senders.

use laneway_casework::view::Moment;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::integration::{Parameter, Subtype};

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Integration)]
pub struct IntegrationView {
    pub code: String,
    pub description: String,
    pub version: u32,
    pub enabled: bool,
    pub schedule: Option<String>,
    pub journey_services: Vec<String>,
    pub parameters: Vec<Parameter>,
    pub destinations: Vec<DestinationView>,
    /// In the order in which they run.
    pub steps: Vec<IntegrationStep>,
    pub author: String,
    pub imported: Moment,
    /// The file. To change the integration, import it again.
    pub source: Value,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Destination)]
pub struct DestinationView {
    pub code: String,
    pub name: String,
    pub url: String,
    /// Its secret is kept for this alone.
    pub origin: String,
    /// The name of its secret.
    pub secret: Option<String>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct IntegrationStep {
    pub code: String,
    pub name: String,
    pub subtype: Subtype,
    pub system: Option<String>,
    pub waits: bool,
    pub condition: Option<String>,
    pub extractor: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub enum Grant {
    /// Send notifications.
    #[serde(rename = "notification IP")]
    Notifications,
    /// Invoke integrations, and read exchanges.
    #[serde(rename = "exchange IP")]
    Exchanges,
    /// Download data files.
    #[serde(rename = "data file IP")]
    DataFiles,
}

impl Grant {
    pub fn name(self) -> &'static str {
        match self {
            Self::Notifications => "notification IP",
            Self::Exchanges => "exchange IP",
            Self::DataFiles => "data file IP",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Sender {
    pub name: String,
    pub grants: Vec<Grant>,
    /// If there are any, it knows of no others.
    pub integrations: Vec<String>,
    pub is_revoked: bool,
    pub changed_by: String,
    pub changed: Moment,
}

#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SenderRights {
    pub grants: Vec<Grant>,
    #[serde(default)]
    pub integrations: Vec<String>,
}

#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSender {
    pub name: String,
    pub grants: Vec<Grant>,
    #[serde(default)]
    pub integrations: Vec<String>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct SenderSecret {
    pub sender: Sender,
    /// It is shown this once.
    pub secret: String,
}

/// Where senders reach the gateway.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Listener {
    pub notifications_url: String,
    pub custom_notifications_url: String,
    /// Nothing listened before this, so senders had to retry.
    pub up_since: Moment,
}
