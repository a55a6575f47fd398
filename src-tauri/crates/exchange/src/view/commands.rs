//! The bodies of commands, and their replies.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use laneway_casework::refusal::{Result, invalid};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::Content;
use crate::notification::NotifiedResult;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum NotificationOutcome {
    Resumed,
    /// The exchange had timed out.
    Stored,
}

/// Give either `text` or `base64`. With neither, it is empty.
#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CustomPayload {
    pub media_type: Option<String>,
    pub text: Option<String>,
    pub base64: Option<String>,
}

impl CustomPayload {
    pub(crate) fn content(&self) -> Result<Content> {
        let media_type =
            self.media_type.as_deref().map(str::trim).filter(|text| !text.is_empty()).unwrap_or("text/plain");
        let mime: mime::Mime = media_type
            .parse()
            .map_err(|_| invalid("payload.mediaType", "Give a media type, such as application/xml."))?;
        match (&self.text, &self.base64) {
            (Some(_), Some(_)) => Err(invalid("payload", "Give either text or base64.")),
            (None, Some(coded)) => {
                let bytes = STANDARD
                    .decode(coded)
                    .map_err(|cause| invalid("payload.base64", format!("This is not base64: {cause}")))?;
                Ok(Content::new(media_type, bytes))
            }
            // Typed text is UTF-8, whatever its own declaration says.
            (text, None) => {
                let others = mime.params().filter(|(name, _)| *name != mime::CHARSET);
                let others: String = others.map(|(name, value)| format!("; {name}=\"{value}\"")).collect();
                Ok(Content::new(
                    &format!("{}{others}; charset=utf-8", mime.essence_str()),
                    text.clone().unwrap_or_default(),
                ))
            }
        }
    }
}

/// Give either a `status`, perhaps with the three that follow it, or a `payload`.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = ResumeExchange)]
pub struct Resume {
    pub status: Option<String>,
    pub work_id: Option<Value>,
    #[schema(value_type = Option<HashMap<String, Value>>)]
    pub fields: Option<Map<String, Value>>,
    pub links: Option<Vec<Value>>,
    pub payload: Option<CustomPayload>,
    #[serde(default)]
    pub reason: String,
    /// If given, the exchange must still be in this wait.
    pub correlation_id: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum RecoveryMode {
    /// From the first step that is not done. A wait uses its late notification, or reopens with the same id.
    Retry,
    /// Calls the other system again, with a new correlation id.
    InvokeAgain,
    /// Reads the stored payload with the extractor of the integration's latest version.
    LatestExtractor,
    /// Passes the failed check, or leaves out the files.
    GoOn,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = RecoverExchange)]
pub struct Recover {
    pub mode: Option<RecoveryMode>,
    pub reason: Option<String>,
}

#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ExtractorTrial {
    /// A function's body.
    pub extractor: String,
    pub payload: CustomPayload,
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    #[serde(default)]
    #[schema(value_type = HashMap<String, Value>)]
    pub properties: Map<String, Value>,
}

/// It has either a result or an error.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct TrialResult {
    pub result: Option<NotifiedResult>,
    pub error: Option<String>,
    pub log: Vec<String>,
}
