//! The message by which a child tells its journey of a move. Other systems may send it too.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::merge::{ATTACHMENT_NAME, DETAIL_KEY, MAX_LIST};
use crate::application::Object;
use crate::reading::{TOO_DEEP, is_name, is_too_deep};

pub const VERSION: u32 = 1;
/// Above what an application may hold.
pub const MAX_BYTES: usize = 2 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trigger {
    pub version: u32,
    pub event_id: Option<String>,
    pub parent_application_id: String,
    pub child_application_id: String,
    pub child_service_code: String,
    pub child_state: String,
    /// Counts the child's transitions.
    pub sequence: u32,
    pub occurred_at: Option<DateTime<Utc>>,
    /// A part that is left out leaves the journey's as it is.
    pub form_model: Option<Object>,
    pub application_details: Option<Vec<Value>>,
    pub user_attachments: Option<Vec<Value>>,
    pub certificates: Option<Vec<Value>>,
}

impl Trigger {
    /// The error is a sentence for an operator.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_BYTES {
            return Err("The message is larger than 2 MiB.".to_owned());
        }
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let trigger: Self = serde_json::from_slice(text)
            .map_err(|cause| format!("The message cannot be read: {:.300}.", cause.to_string()))?;
        if trigger.version != VERSION {
            return Err(format!("The message has version {}, and Laneway reads version {VERSION}.", trigger.version));
        }
        if ![&trigger.child_application_id, &trigger.child_service_code, &trigger.child_state]
            .iter()
            .all(|text| is_name(text))
        {
            return Err(
                "The child's id, service code and state must each be one line of up to 200 characters.".to_owned()
            );
        }
        let lists = [
            ("applicationDetails", &trigger.application_details, Some(DETAIL_KEY)),
            ("userAttachments", &trigger.user_attachments, Some(ATTACHMENT_NAME)),
            ("certificates", &trigger.certificates, None),
        ];
        for (name, list, key) in lists {
            let list = list.as_deref().unwrap_or_default();
            let is_sound = |entry: &Value| entry.is_object() && key.is_none_or(|key| entry[key].is_string());
            if list.len() > MAX_LIST || !list.iter().all(is_sound) {
                let each = key.map(|key| format!(", each with its {key}")).unwrap_or_default();
                return Err(format!("{name} must be a list of up to {MAX_LIST} objects{each}."));
            }
        }
        let entries = lists.into_iter().flat_map(|(_, list, _)| list).flatten();
        if entries.chain(trigger.form_model.iter().flat_map(Object::values)).any(is_too_deep) {
            return Err(TOO_DEEP.to_owned());
        }
        Ok(trigger)
    }
}
