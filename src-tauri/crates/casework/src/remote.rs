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
}

pub trait RemoteServices: Send + Sync {
    /// Whether an enabled integration carries out this service.
    fn is_bound(&self, db: &Db, service_code: &str) -> Result<bool>;

    /// Starts the exchange that creates the application there, and gives its id.
    fn create(&self, tx: &mut Tx<'_>, stand_in: StandIn, properties: Map<String, Value>) -> Result<Id>;

    /// Ends the exchange of a stand-in that has ended, unless the exchange itself reported the `outcome`. That is the
    /// stand-in's last state, or `None` if it was withdrawn.
    fn call_off(&self, tx: &mut Tx<'_>, exchange: Id, outcome: Option<&str>) -> Result;
}

pub trait StandIns: Send + Sync {
    /// An error says what is wrong with the report.
    fn report(&self, tx: &mut Tx<'_>, stand_in: &StandIn, report: &Report<'_>) -> std::result::Result<(), String>;

    /// Says why the exchange will bring no more word, or with `None` that it may again.
    fn set_silence(&self, tx: &mut Tx<'_>, stand_in: Id, why: Option<String>);
}
