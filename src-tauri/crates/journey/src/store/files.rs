//! Uploaded files and certificates.

use laneway_engine::Id;
use laneway_store::Db;

use super::Result;
use crate::view::StoredFile;

pub fn add(db: &Db, id: Id, name: &str, content: &[u8]) -> Result {
    db.execute("INSERT INTO application_file VALUES (?, ?, ?, ?)", (id.key, id.salt, name, content)).map(drop)
}

pub fn describe(db: &Db, id: Id) -> Result<Option<StoredFile>> {
    db.one("SELECT name, length(content) FROM application_file WHERE key = ? AND salt = ?", (id.key, id.salt), |row| {
        Ok(StoredFile { file_id: id.instance().to_string(), file_name: row.get(0)?, size: row.get(1)? })
    })
}

/// The name and the content.
pub fn read(db: &Db, id: Id) -> Result<Option<(String, Vec<u8>)>> {
    db.one("SELECT name, content FROM application_file WHERE key = ? AND salt = ?", (id.key, id.salt), |row| {
        row.try_into()
    })
}
