//! Attached files. They are in the database, so that they are as durable as the command that added them.

use laneway_store::Db;
use laneway_store::sql::{self, Row, params};

use super::{Result, file_index};
use crate::clock::zone::Millis;
use crate::record::Staff;

const SELECT: &str =
    "SELECT id, request_id, shared_with, at, author_id, author, name, length(content) FROM foi_attachment";

pub struct Attachment {
    pub id: i64,
    pub request: i64,
    /// The index of the file whose ministry may read it.
    pub shared_with: Option<usize>,
    pub at: Millis,
    pub author: Staff,
    pub name: String,
    pub bytes: i64,
}

fn read(row: &Row<'_>) -> sql::Result<Attachment> {
    Ok(Attachment {
        id: row.get(0)?,
        request: row.get(1)?,
        shared_with: file_index(row, 2)?,
        at: row.get(3)?,
        author: Staff { id: row.get(4)?, name: row.get(5)? },
        name: row.get(6)?,
        bytes: row.get(7)?,
    })
}

pub fn add(
    db: &Db,
    request: i64,
    shared_with: Option<usize>,
    at: Millis,
    author: &Staff,
    name: &str,
    content: &[u8],
) -> Result {
    let values = params![request, shared_with.map(|index| index as i64), at, author.id, author.name, name, content];
    db.execute("INSERT INTO foi_attachment VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).map(drop)
}

/// Takes the id as a path has it.
pub fn get(db: &Db, id: &str) -> Result<Option<Attachment>> {
    db.one(&format!("{SELECT} WHERE id = ?"), [id], read)
}

pub fn of_request(db: &Db, request: i64) -> Result<Vec<Attachment>> {
    db.all(&format!("{SELECT} WHERE request_id = ? ORDER BY id"), [request], read)
}

pub fn content(db: &Db, id: i64) -> Result<Vec<u8>> {
    Ok(db.one("SELECT content FROM foi_attachment WHERE id = ?", [id], |row| row.get(0))?.unwrap_or_default())
}

pub fn remove(db: &Db, id: i64) -> Result {
    db.execute("DELETE FROM foi_attachment WHERE id = ?", [id]).map(drop)
}
