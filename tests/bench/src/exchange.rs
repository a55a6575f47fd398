//! The exchange workload, which Camunda does not have.

use anyhow::Result;
use serde::Deserialize;

use crate::http::{Connection, Endpoint};

const INTEGRATION: &str = include_str!("../../../workflows/integrations/await-partner.json");
pub const PROCESS_KEY: &str = "laneway-integration-await-partner";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Waiting {
    correlation_id: String,
}

pub async fn import(endpoint: &Endpoint) -> Result<()> {
    endpoint.connect().await?.post_json(&["/integrations"], &[INTEGRATION], 201).await.map(drop)
}

pub async fn run_case(connection: &mut Connection<'_>, work_id: &str) -> Result<()> {
    let invoked = connection.post_json(&["/exchanges/integration/await-partner"], &[], 201).await?;
    let Waiting { correlation_id } = serde_json::from_slice(invoked)?;
    let notification =
        [r#"{"correlationId":""#, &correlation_id, r#"","workId":""#, work_id, r#"","status":"Success","total":1250}"#];
    connection.post_json(&["/notifications"], &notification, 200).await.map(drop)
}
