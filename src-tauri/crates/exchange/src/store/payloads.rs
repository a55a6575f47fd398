//! Properties, bodies and outputs.

use laneway_engine::Id;
use laneway_store::Db;
use laneway_store::json::{from_json, to_json};

use super::Result;
use crate::Content;

pub fn add(db: &Db, exchange: Id, content: &Content) -> Result<i64> {
    let headers = (!content.headers.is_empty()).then(|| to_json(&content.headers)).transpose()?;
    let sql = "INSERT INTO exchange_payload VALUES (NULL, ?, ?, ?, ?) RETURNING id";
    Ok(db.one(sql, (exchange.key, &content.media_type, headers, &content.bytes), |row| row.get(0))?.unwrap_or_default())
}

/// `None` once it is erased.
pub fn get(db: &Db, exchange: Id, id: i64) -> Result<Option<Content>> {
    up_to(db, exchange, id, i64::MAX)
}

/// Also `None` if it has more bytes than this.
pub fn up_to(db: &Db, exchange: Id, id: i64, bytes: i64) -> Result<Option<Content>> {
    let sql = "SELECT media_type, coalesce(headers, '{}'), content FROM exchange_payload
        WHERE id = ? AND exchange = ? AND length(content) <= ?";
    db.one(sql, (id, exchange.key, bytes), |row| {
        Ok(Content { media_type: row.get(0)?, headers: from_json(row, 1)?, bytes: row.get(2)? })
    })
}

pub fn erase(db: &Db, exchange: Id) -> Result {
    db.shred("DELETE FROM exchange_payload WHERE exchange = ?", [exchange.key])
}
