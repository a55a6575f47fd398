//! Stored files. An application holds only references to them, so a file passes between services without a copy.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use laneway_casework::refusal::{Result, invalid};
use laneway_engine::Id;
use laneway_runtime::Tx;
use serde_json::{Value, json};

use super::Object;
use crate::reading::is_name;
use crate::store::files;
use crate::view::StoredFile;
use crate::{Journeys, access};

/// What still fits in a request as base64.
pub const MAX_FILE_BYTES: usize = 11 << 20;
const FILE_ID: &str = "fileId";

impl Journeys {
    /// Stores a file for a form or a command to refer to.
    pub fn upload(&self, tx: &mut Tx<'_>, name: &str, content: &[u8]) -> Result<StoredFile> {
        access::only_staff(tx.actor())?;
        store(tx, name, content)
    }
}

pub fn store(tx: &mut Tx<'_>, name: &str, content: &[u8]) -> Result<StoredFile> {
    // Some browsers send the whole path.
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default().trim();
    if !is_name(name) {
        return Err(invalid("fileName", "Give the file a name of up to 200 characters."));
    }
    if !(1..=MAX_FILE_BYTES).contains(&content.len()) {
        return Err(invalid("file", "A file must hold from 1 byte to 11 MiB."));
    }
    let id = tx.new_id();
    files::add(tx.db(), id, name, content)?;
    Ok(StoredFile { file_id: id.to_string(), file_name: name.to_owned(), size: content.len() as i64 })
}

/// Gives a reference for `{fileId}` or `{fileName, data}`, or the end of a sentence that says what is wrong.
pub fn keep_answer(tx: &mut Tx<'_>, answer: &Value) -> std::result::Result<Value, String> {
    let stored = match (answer[FILE_ID].as_str(), answer["fileName"].as_str().zip(answer["data"].as_str())) {
        (Some(id), _) => {
            let found =
                Id::parse(id).map(|id| files::describe(tx.db(), id)).transpose().map_err(|error| error.to_string())?;
            found.flatten().ok_or("there is no stored file with this fileId.")?
        }
        (None, Some((name, data))) => {
            // A browser gives a data URL, and `base64` breaks its lines.
            let data: String = data.rsplit(',').next().unwrap_or_default().split_ascii_whitespace().collect();
            let content = STANDARD.decode(data).map_err(|_| "its data is not base64.")?;
            store(tx, name, &content).map_err(|error| error.to_string())?
        }
        (None, None) => return Err("give a fileId, or a fileName with its data in base64.".to_owned()),
    };
    Ok(json!(stored))
}

/// Turns a file that another system has put in `entry` into a reference to a stored one. One that cannot be kept is
/// taken out, and the error ends a sentence that says why.
pub fn adopt_file(tx: &mut Tx<'_>, entry: &mut Object, usual_name: &str) -> std::result::Result<(), String> {
    let mut take = |key| if entry.get(key).is_some_and(Value::is_string) { entry.shift_remove(key) } else { None };
    let answer = match (take("data"), take(FILE_ID)) {
        (Some(data), _) => {
            json!({ "fileName": entry.get("fileName").and_then(Value::as_str).unwrap_or(usual_name), "data": data })
        }
        (None, Some(id)) => json!({ FILE_ID: id }),
        (None, None) => return Ok(()),
    };
    entry.extend(reference(&keep_answer(tx, &answer)?));
    Ok(())
}

/// Another system may list a certificate without its file.
pub fn is_reference(entry: &Value) -> bool {
    entry[FILE_ID].is_string()
}

/// A reference, with the name that it goes by in a list.
pub fn named(key: &str, name: &str, file: &Value) -> Value {
    let mut entry = Object::from_iter([(key.to_owned(), name.into())]);
    entry.extend(reference(file));
    entry.into()
}

/// The reference in a list's entry.
pub fn reference(entry: &Value) -> Object {
    [FILE_ID, "fileName", "size"].into_iter().map(|key| (key.to_owned(), entry[key].clone())).collect()
}
