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
use laneway_store::json::{from_json, to_json};
use laneway_store::sql::{self, Row};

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

/// A file's index, as a column holds it.
fn file_index(row: &Row<'_>, column: usize) -> sql::Result<Option<usize>> {
    Ok(row.get::<_, Option<u16>>(column)?.map(usize::from))
}
