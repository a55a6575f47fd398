//! Bodies of any kind, and reading them as text or data.

pub mod formats;
pub mod scripts;

use std::borrow::Cow;
use std::collections::BTreeMap;

use encoding_rs::{Encoding, UTF_8};
use mime::Mime;
use serde_json::Value;

pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";

/// Bytes exactly as they were sent.
#[derive(Debug, Clone, Default)]
pub struct Content {
    /// Empty if none was given.
    pub media_type: String,
    /// Of a custom notification, in lower case and without its credentials.
    pub headers: BTreeMap<String, String>,
    pub bytes: Vec<u8>,
}

impl Content {
    pub fn new(media_type: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { media_type: format!("{media_type:.500}"), headers: BTreeMap::new(), bytes: bytes.into() }
    }

    pub(crate) fn of_json(value: &Value) -> Self {
        Self::new(JSON, value.to_string())
    }

    /// What a script returned. Text is kept as it is, and anything else as JSON.
    pub(crate) fn of_result(value: Value, media_type: Option<&str>) -> Result<Self, String> {
        match value {
            Value::String(text) => Ok(Self::new(media_type.unwrap_or(TEXT), text)),
            data => match Self::new(media_type.unwrap_or(JSON), data.to_string()) {
                content if content.is_json() => Ok(content),
                other => Err(format!("For the contentType {}, a script must return text.", other.media_type)),
            },
        }
    }

    fn mime(&self) -> Option<Mime> {
        self.media_type.trim().parse().ok()
    }

    fn is(&self, format: mime::Name<'_>) -> bool {
        self.mime().is_some_and(|mime| mime.subtype() == format || mime.suffix() == Some(format))
    }

    pub(crate) fn is_json(&self) -> bool {
        self.is(mime::JSON)
    }

    /// Decoded by its byte order mark, its media type's charset, its XML declaration, or else as UTF-8.
    pub(crate) fn text(&self) -> Result<Cow<'_, str>, String> {
        let charset =
            self.mime().and_then(|mime| Encoding::for_label(mime.get_param(mime::CHARSET)?.as_str().as_bytes()));
        let declared = || self.is(mime::XML).then(|| laneway_bpmn::declared_encoding(&self.bytes)).flatten();
        match charset.or_else(declared).unwrap_or(UTF_8).decode(&self.bytes) {
            (text, _, false) => Ok(text),
            (_, encoding, true) => Err(format!(
                "The body is not text in {}. If it is in another encoding, its Content-Type must give the charset.",
                encoding.name()
            )),
        }
    }

    pub(crate) fn json(&self) -> Result<Value, String> {
        serde_json::from_str(&self.text()?).map_err(|cause| format!("The JSON cannot be read: {cause}."))
    }

    /// As a later step sees it: data if it is JSON, else text, else null.
    pub(crate) fn value(&self) -> Value {
        self.is_json().then(|| self.json().ok()).flatten().unwrap_or_else(|| self.text().ok().into())
    }
}
