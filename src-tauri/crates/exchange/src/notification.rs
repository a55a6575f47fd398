//! A notification as it arrives, what it says, and the ways in which it is refused.

use std::collections::HashMap;

use laneway_casework::nesting::{TOO_DEEP, is_too_deep};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::Content;

pub const SUCCESS: &str = "Success";
pub const FAILURE: &str = "Failure";
const MAX_WORD: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Rejection {
    NoCredentials,
    NoGrant,
    /// With the limit in bytes.
    TooLarge(u64),
    NotJson,
    Malformed(String),
    Incomplete(String),
    UnknownId,
    NotWaiting(String),
}

impl Rejection {
    /// The HTTP status, the code and the message.
    pub fn answer(&self) -> (u16, &'static str, String) {
        let words = String::from;
        match self {
            Self::NoCredentials => (401, "NTF-001", words("Send a sender's secret, as a Bearer token or by Basic.")),
            Self::NoGrant => (403, "NTF-002", words("This caller does not have the grant 'notification IP'.")),
            Self::TooLarge(most) => (413, "NTF-003", format!("A notification may hold {most} bytes.")),
            Self::NotJson => {
                (415, "NTF-004", words("Send Content-Type: application/json, or use /notifications/custom."))
            }
            Self::Malformed(why) => (400, "NTF-005", why.clone()),
            Self::Incomplete(why) => (400, "NTF-006", why.clone()),
            Self::UnknownId => (422, "NTF-007", words("No exchange has this correlationId.")),
            Self::NotWaiting(why) => (409, "OIG-GATE-066", why.clone()),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Notification {
    pub(crate) correlation_id: String,
    pub(crate) content: Content,
    pub(crate) digest: [u8; 32],
    /// `None` for a custom one, which only its extractor can read.
    pub(crate) status: Option<String>,
    pub(crate) work_id: Option<String>,
}

impl Notification {
    /// `header_ids` are the values of every header that may hold the correlation id.
    pub fn standard(content: Content, header_ids: Vec<String>) -> Result<Self, Rejection> {
        if !content.is_json() {
            return Err(Rejection::NotJson);
        }
        let body = body_of(&content)?;
        let own_id = text_of(&body["correlationId"]);
        let (result, id) = (NotifiedResult::read(body), one_id(header_ids.into_iter().chain(own_id)));
        let (result, correlation_id) = (result?, id?);
        let (status, work_id) = (Some(result.status), text_of(&result.work_id));
        Ok(Self { correlation_id, digest: Sha256::digest(&content.bytes).into(), content, status, work_id })
    }

    pub fn custom(content: Content, header_ids: Vec<String>) -> Result<Self, Rejection> {
        let (correlation_id, digest) = (one_id(header_ids)?, Sha256::digest(&content.bytes).into());
        Ok(Self { correlation_id, content, digest, status: None, work_id: None })
    }
}

/// A `workId` with more digits than 64 bits hold is kept as text, since a float would change them.
fn body_of(content: &Content) -> Result<Value, Rejection> {
    let mut body = content.json().map_err(Rejection::Malformed)?;
    if body["workId"].is_f64() {
        let text = content.text().map_err(Rejection::Malformed)?;
        let as_sent =
            serde_json::from_str::<HashMap<String, &RawValue>>(&text).ok().and_then(|mut keys| keys.remove("workId"));
        if let Some(digits) = as_sent.map(RawValue::get).filter(|number| !number.contains(['.', 'e', 'E'])) {
            body["workId"] = digits.into();
        }
    }
    Ok(body)
}

fn one_id(given: impl IntoIterator<Item = String>) -> Result<String, Rejection> {
    let mut ids = given.into_iter().map(|id| id.trim().to_ascii_lowercase()).filter(|id| !id.is_empty());
    let first = ids.next().ok_or_else(|| Rejection::Incomplete("The correlationId is missing.".into()))?;
    match ids.all(|other| other == first) {
        true => Ok(format!("{first:.MAX_WORD$}")),
        false => Err(Rejection::Incomplete("The request has two different values for correlationId.".into())),
    }
}

/// `None` if it is null or blank.
pub fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    }
}

/// What a standard notification says, or an extractor makes of a custom one. It is a waiting step's output.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NotifiedResult {
    pub status: String,
    pub work_id: Value,
    #[schema(value_type = HashMap<String, Value>)]
    pub fields: Map<String, Value>,
    pub links: Vec<Value>,
}

impl NotifiedResult {
    pub fn of(standard: &Content) -> Result<Self, Rejection> {
        Self::read(body_of(standard)?)
    }

    pub fn read(body: Value) -> Result<Self, Rejection> {
        let malformed = |why: &str| Err(Rejection::Malformed(why.into()));
        if is_too_deep(&body) {
            return malformed(TOO_DEEP);
        }
        let Value::Object(mut fields) = body else { return malformed("A notification must be a JSON object.") };
        let [_, status, work_id, links, named] = ["correlationId", "status", "workId", "links", "fields"]
            .map(|key| fields.shift_remove(key).unwrap_or_default());
        let links = match links {
            Value::Null => Vec::new(),
            Value::Array(links) if links.iter().all(|link| link["rel"].is_string() && link["href"].is_string()) => {
                links
            }
            _ => return malformed("links must be a list of objects, each with rel and href as text."),
        };
        match named {
            Value::Null => {}
            Value::Object(named) => fields.extend(named),
            _ => return malformed("fields must be an object."),
        }
        let is_long = |value| text_of(value).is_some_and(|text| text.chars().count() > MAX_WORD);
        if !(work_id.is_null() || work_id.is_string() || work_id.is_number()) || is_long(&work_id) || is_long(&status) {
            return malformed("workId must be text or a number. It and status may have 200 characters.");
        }
        let status = text_of(&status).ok_or_else(|| Rejection::Incomplete("The status is missing.".into()))?;
        let known = [SUCCESS, FAILURE].into_iter().find(|known| known.eq_ignore_ascii_case(&status));
        Ok(Self { status: known.map_or(status, str::to_owned), work_id, fields, links })
    }

    pub fn file_links(&self) -> Vec<String> {
        let is_file = |link: &&Value| link["rel"].as_str().is_some_and(|rel| rel.trim().eq_ignore_ascii_case("file"));
        self.links.iter().filter(is_file).filter_map(|link| Some(link["href"].as_str()?.trim().to_owned())).collect()
    }
}
