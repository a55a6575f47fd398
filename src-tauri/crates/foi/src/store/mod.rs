//! The desk's tables. All of its SQL is here.

pub mod attachments;
pub mod events;
mod filter;
mod index;
pub mod letters;
pub mod notes;
pub mod notifications;
pub mod payments;
pub mod queue;
pub mod reminders;
pub mod requests;
pub mod staff;
pub mod watches;

use laneway_store::Error;
use laneway_store::sql::{self, FromSqlError, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::record::{FILES_PER_REQUEST, FileId};

type Result<T = (), E = Error> = std::result::Result<T, E>;

impl FileId {
    /// The file as one number, which rises with the request's id.
    fn key(self) -> i64 {
        self.request * FILES_PER_REQUEST as i64 + self.index as i64
    }

    /// Takes a key or a slot of the queue.
    fn from_key(key: i64) -> Self {
        Self { request: key.abs() / FILES_PER_REQUEST as i64, index: key.unsigned_abs() as usize % FILES_PER_REQUEST }
    }
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| Error::Damaged(cause.to_string()))
}

fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> sql::Result<T> {
    Ok(serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|cause| FromSqlError::Other(cause.into()))?)
}

/// A file's index, as a column holds it.
fn file_index(row: &Row<'_>, column: usize) -> sql::Result<Option<usize>> {
    Ok(row.get::<_, Option<u16>>(column)?.map(usize::from))
}
