//! Notes on a request.

use laneway_store::Db;
use laneway_store::sql::params;

use super::{Result, file_index};
use crate::clock::zone::Millis;

pub struct Note {
    /// The index of the file whose ministry may read it.
    pub shared_with: Option<usize>,
    pub at: Millis,
    pub author: String,
    pub text: String,
}

pub fn add(db: &Db, request: i64, note: &Note) -> Result {
    let shared_with = note.shared_with.map(|index| index as i64);
    let values = params![request, shared_with, note.at, note.author, note.text];
    db.execute("INSERT INTO foi_note VALUES (NULL, ?, ?, ?, ?, ?)", values).map(drop)
}

/// With their ids, the latest first.
pub fn of_request(db: &Db, request: i64) -> Result<Vec<(i64, Note)>> {
    let sql = "SELECT id, shared_with, at, author, text FROM foi_note WHERE request_id = ? ORDER BY id DESC";
    db.all(sql, [request], |row| {
        Ok((
            row.get(0)?,
            Note { shared_with: file_index(row, 1)?, at: row.get(2)?, author: row.get(3)?, text: row.get(4)? },
        ))
    })
}
