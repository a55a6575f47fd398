//! The journey workload and the saving of a long journey. Camunda has neither.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::http::{Connection, Endpoint};
use crate::load::percentile;
use crate::workload::Identified;

/// Every child is this sample under another name. Its approval issues a certificate and a notification.
const SERVICE: &str = include_str!("../../../workflows/services/birth-certificate.json");
const APPROVED: &str = "BIRTH_CERTIFICATE_APPROVED";
const REJECTED: &str = "BIRTH_CERTIFICATE_REJECTED";
pub const PROCESS_KEY: &str = "laneway-service-BENCH";
pub const SERVICES: u32 = 3;
pub const LONG_SERVICES: u32 = 50;
pub const SAVES: u32 = 21;

const SUBMISSION: &str = concat!(
    r#"{"serviceCode":"BENCH","formModel":{"STEP_1":{"FULL_NAME":"Ada Example"},"#,
    r#""STEP_2":{"FULL_NAME":"Ada Example"},"STEP_3":{"FULL_NAME":"Ada Example"}}}"#,
);

pub struct Saves {
    pub median: Duration,
    pub worst: Duration,
}

pub async fn publish(endpoint: &Endpoint) -> Result<()> {
    let mut connection = endpoint.connect().await?;
    let mapping = publish_services(&mut connection, "STEP", SERVICES).await?;
    publish_version(&mut connection, "BENCH", "/journey-mapping", &mapping).await.map(drop)
}

pub async fn run_case(connection: &mut Connection<'_>) -> Result<()> {
    let submitted = connection.post_json(&["/applications"], &[SUBMISSION], 201).await?;
    let parent = serde_json::from_slice::<Identified>(submitted)?.id.to_owned();
    for earlier in ["0", "1", "2"] {
        let found = connection.get(&["/applications?parentApplicationId=", &parent, "&offset=", earlier]).await?;
        let [child] = serde_json::from_slice::<[Identified; 1]>(found).context("A stage must have one child")?;
        let child = child.id.to_owned();
        connection.post_json(&["/applications/", &child, "/events"], &[r#"{"event":"APPROVE"}"#], 200).await?;
    }
    Ok(())
}

/// Each save is a new journey's first, and the very first finds nothing warm.
pub async fn time_saves(endpoint: &Endpoint) -> Result<Saves> {
    let mut connection = endpoint.connect().await?;
    let (mapping, mut times) = (publish_services(&mut connection, "PART", LONG_SERVICES).await?, Vec::new());
    for number in 1..=SAVES {
        let id = draft(&mut connection, &format!("LONG_{number}"), "/journey-mapping", &mapping).await?;
        times.extend(connection.waits.last());
        let generated: Value = serde_json::from_slice(connection.get(&["/change-requests/", &id, "/workflow"]).await?)?;
        let last = format!("PART_{LONG_SERVICES}_APPROVED");
        let mut states = generated["states"].as_array().into_iter().flatten();
        ensure!(states.any(|state| state["stateCode"] == last), "The saved journey has no state {last}");
    }
    Ok(Saves { median: percentile(&mut times, 50), worst: times.iter().max().copied().unwrap_or_default() })
}

/// Gives the mapping of a journey through them all.
async fn publish_services(connection: &mut Connection<'_>, prefix: &str, count: u32) -> Result<Value> {
    let (mut definition, mut sequence, mut triggers) =
        (serde_json::from_str::<Value>(SERVICE)?, Vec::new(), Vec::new());
    for order in 1..=count {
        let code = format!("{prefix}_{order}");
        (definition["serviceCode"], definition["serviceName"]) = (json!(code), json!(code));
        let id = publish_version(connection, &code, "/definition", &definition).await?;
        sequence.push(json!({
            "order": order, "serviceCode": code, "serviceName": code, "changeRequestId": id,
            "stateMapping": { "approve": APPROVED, "reject": REJECTED },
        }));
        for (state, event) in [(APPROVED, "APPROVE"), (REJECTED, "REJECT")] {
            triggers.push(json!({ "childServiceCode": code, "childState": state, "parentEvent": event }));
        }
    }
    Ok(json!({ "serviceSequence": sequence, "triggerParentMappings": triggers }))
}

async fn publish_version(connection: &mut Connection<'_>, code: &str, part: &str, source: &Value) -> Result<String> {
    let id = draft(connection, code, part, source).await?;
    connection.post_json(&["/change-requests/", &id, "/publish"], &[], 200).await?;
    Ok(id)
}

async fn draft(connection: &mut Connection<'_>, code: &str, part: &str, source: &Value) -> Result<String> {
    let service = json!({ "serviceCode": code, "serviceName": code }).to_string();
    let created = connection.post_json(&["/change-requests"], &[&service], 201).await?;
    let id = serde_json::from_slice::<Identified>(created)?.id.to_owned();
    connection.put_json(&["/change-requests/", &id, part], &source.to_string()).await?;
    Ok(id)
}
