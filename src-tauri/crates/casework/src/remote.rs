//! How a journey's service that runs in another system reaches the gateway, and hears back.

use laneway_runtime::{Db, Id, Tx};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::refusal::Result;

/// The local record of an application in another system.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StandIn {
    pub id: Id,
    pub number: String,
    pub service_code: String,
    pub journey: Id,
}

/// What the other system said of it.
pub struct Report<'a> {
    pub state: &'a str,
    pub fields: &'a Map<String, Value>,
    /// Counts the reports of one exchange.
    pub sequence: u32,
    /// The exchange waits for no more.
    pub is_last: bool,
}

pub trait RemoteServices: Send + Sync {
    /// Whether an enabled integration carries out this service.
    fn is_bound(&self, db: &Db, service_code: &str) -> Result<bool>;

    /// Starts the exchange that creates the application there, and gives its id.
    fn create(&self, tx: &mut Tx<'_>, stand_in: StandIn, properties: Map<String, Value>) -> Result<Id>;
}

pub trait StandIns: Send + Sync {
    /// An error says what is wrong with the report.
    fn report(&self, tx: &mut Tx<'_>, stand_in: &StandIn, report: &Report<'_>) -> std::result::Result<(), String>;
}
