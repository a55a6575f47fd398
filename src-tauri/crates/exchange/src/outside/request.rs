//! One attempt at a step's call.

use std::time::Duration;

use laneway_runtime::http::header::CONTENT_TYPE;
use laneway_runtime::http::{self, Method, Response};
use url::Url;

use super::client;
use crate::integration::Destination;
use crate::{Content, Gateway};

const MAX_REPLY_BYTES: usize = 16 << 20;
const USUAL_SECONDS: u16 = 30;

pub struct Request {
    pub method: String,
    pub url: Url,
    pub body: Option<Content>,
    /// The same at every attempt.
    pub idempotency_key: String,
    pub correlation_id: Option<String>,
}

/// The words of a failure follow the system's name, but for `NotSent`, which is a sentence.
pub enum Fate {
    Answered(u16, Content),
    NotSent(String),
    /// The request did not go out.
    Unreached(String),
    /// It went out, so it may have taken effect.
    Unanswered(String),
}

pub fn media_type_of(response: &Response) -> &str {
    response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

impl From<http::Error> for Fate {
    fn from(error: http::Error) -> Self {
        let cause = http::root_cause(&error);
        match error {
            _ if error.is_builder() => Self::NotSent(format!("The request cannot be made: {cause}.")),
            _ if error.is_connect() => Self::Unreached(format!("could not be reached: {cause}")),
            _ if error.is_timeout() => Self::Unanswered("did not answer in time".into()),
            _ => Self::Unanswered(format!("broke off without answering: {cause}")),
        }
    }
}

impl Gateway {
    pub(crate) async fn send(&self, destination: &Destination, request: &Request) -> Fate {
        self.try_to_send(destination, request).await.unwrap_or_else(|fate| fate)
    }

    async fn try_to_send(&self, destination: &Destination, request: &Request) -> Result<Fate, Fate> {
        let proof = self.proof(destination).await.map_err(Fate::NotSent)?;
        let method = request.method.parse::<Method>().map_err(|cause| Fate::NotSent(format!("{cause}.")))?;
        let mut builder = proof
            .add_to(client().map_err(Fate::NotSent)?.request(method, request.url.clone()))
            .timeout(Duration::from_secs(destination.timeout_seconds.unwrap_or(USUAL_SECONDS).into()))
            .header("Idempotency-Key", &request.idempotency_key);
        if let Some(id) = &request.correlation_id {
            builder = builder.header("correlationId", id);
        }
        if let Some(body) = &request.body {
            builder = builder.header(CONTENT_TYPE, &body.media_type).body(body.bytes.clone());
        }
        let (mut response, mut bytes) = (builder.send().await?, Vec::new());
        while let Some(chunk) = response.chunk().await? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MAX_REPLY_BYTES {
                return Ok(Fate::Unanswered("answered with more than 16 MiB".into()));
            }
        }
        Ok(Fate::Answered(response.status().as_u16(), Content::new(media_type_of(&response), proof.hide_in(bytes))))
    }
}
