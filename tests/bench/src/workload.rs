//! The calls that make up one case. Both engines get exactly these, but for the workloads that only Laneway has.

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::Deserialize;

use crate::http::{Connection, Endpoint};
use crate::{exchange, journey};

const FIVE_VARIABLES: &str = concat!(
    r#""variables":{"applicant":{"type":"String","value":"Ada Example"},"amount":{"type":"Integer","value":1250},"#,
    r#""urgent":{"type":"Boolean","value":false},"ministry":{"type":"String","value":"Forests"},"#,
    r#""description":{"type":"String","value":"Inspection reports for the Example Creek bridge"}}"#,
);
const DECISION: &str = r#"{"variables":{"approved":{"type":"Boolean","value":true}}}"#;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Workload {
    /// Start with five variables, find the user task, claim it, complete it
    Task,
    /// Start, wait with a boundary timer, correlate by business key
    Message,
    /// Submit a journey of three services, then find and approve each child. Laneway only
    Journey,
    /// Invoke an integration that waits, then notify it. Laneway only
    Exchange,
}

#[derive(Deserialize)]
pub struct Identified<'a> {
    pub id: &'a str,
}

#[derive(Deserialize)]
struct Count {
    count: u64,
}

impl Workload {
    pub fn name(self) -> &'static str {
        match self {
            Self::Task => "task",
            Self::Message => "message",
            Self::Journey => "journey",
            Self::Exchange => "exchange",
        }
    }

    pub fn is_laneway_only(self) -> bool {
        matches!(self, Self::Journey | Self::Exchange)
    }

    /// How many of a case's calls change something.
    pub fn commands(self) -> u32 {
        match self {
            Self::Task => 3,
            Self::Message | Self::Exchange => 2,
            Self::Journey => 1 + journey::SERVICES,
        }
    }

    pub async fn deploy(self, endpoint: &Endpoint) -> Result<()> {
        let model = match self {
            Self::Task => include_str!("../models/task.bpmn"),
            Self::Message => include_str!("../models/message.bpmn"),
            Self::Journey => return journey::publish(&endpoint.root()).await,
            Self::Exchange => return exchange::import(&endpoint.root()).await,
        };
        let form = [
            "--part\r\nContent-Disposition: form-data; name=\"deployment-name\"\r\n\r\nbench\r\n",
            "--part\r\nContent-Disposition: form-data; name=\"model\"; filename=\"bench.bpmn\"\r\n",
            "Content-Type: application/xml\r\n\r\n",
            model,
            "\r\n--part--\r\n",
        ];
        let mut connection = endpoint.connect().await?;
        connection.post(&["/deployment/create"], "multipart/form-data; boundary=part", &form, 200).await?;
        Ok(())
    }

    /// How many cases the engine's own history says have ended.
    pub async fn finished(self, endpoint: &Endpoint) -> Result<u64> {
        let key = match self {
            Self::Journey => journey::PROCESS_KEY.into(),
            Self::Exchange => exchange::PROCESS_KEY.into(),
            Self::Task | Self::Message => format!("bench-{}", self.name()),
        };
        let path = ["/history/process-instance/count?finished=true&processDefinitionKey=", &key];
        Ok(serde_json::from_slice::<Count>(endpoint.connect().await?.get(&path).await?)?.count)
    }

    pub async fn run_case(self, connection: &mut Connection<'_>, business_key: &str) -> Result<()> {
        let start = ["/process-definition/key/bench-", self.name(), "/start"];
        match self {
            Self::Task => {
                let body = [r#"{"businessKey":""#, business_key, r#"","#, FIVE_VARIABLES, "}"];
                let started = connection.post_json(&start, &body, 200).await?;
                let instance = serde_json::from_slice::<Identified>(started)?.id.to_owned();
                let found = connection.get(&["/task?processInstanceId=", &instance]).await?;
                let [task] = serde_json::from_slice::<[Identified; 1]>(found).context("A case must have one task")?;
                let task = task.id.to_owned();
                connection.post_json(&["/task/", &task, "/claim"], &[r#"{"userId":"reviewer"}"#], 204).await?;
                connection.post_json(&["/task/", &task, "/complete"], &[DECISION], 204).await?;
            }
            Self::Message => {
                connection.post_json(&start, &[r#"{"businessKey":""#, business_key, r#""}"#], 200).await?;
                let message = [r#"{"messageName":"bench-paid","businessKey":""#, business_key, r#""}"#];
                connection.post_json(&["/message"], &message, 204).await?;
            }
            Self::Journey => journey::run_case(connection).await?,
            Self::Exchange => exchange::run_case(connection, business_key).await?,
        }
        Ok(())
    }
}
