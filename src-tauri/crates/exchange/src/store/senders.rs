//! Senders, and the digests of their secrets.

use laneway_store::Db;
use laneway_store::json::{from_json, to_json};

use super::Result;
use crate::view::Sender;

pub fn put(db: &Db, sender: &Sender, digest: Option<&[u8]>) -> Result {
    db.execute("INSERT OR REPLACE INTO sender VALUES (?, ?, ?)", (&sender.name, digest, to_json(sender)?)).map(drop)
}

/// Leaves its secret as it is.
pub fn update(db: &Db, sender: &Sender) -> Result {
    db.execute("UPDATE sender SET record = ? WHERE name = ?", (to_json(sender)?, &sender.name)).map(drop)
}

pub fn get(db: &Db, name: &str) -> Result<Option<Sender>> {
    db.one("SELECT record FROM sender WHERE name = ?", [name], |row| from_json(row, 0))
}

pub fn with_digest(db: &Db, digest: &[u8]) -> Result<Option<Sender>> {
    db.one("SELECT record FROM sender WHERE digest = ?", [digest], |row| from_json(row, 0))
}

pub fn all(db: &Db) -> Result<Vec<Sender>> {
    db.all("SELECT record FROM sender ORDER BY name", [], |row| from_json(row, 0))
}
