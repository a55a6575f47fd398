//! Triggers that the broker has yet to take.

use laneway_engine::{Id, Millis};
use laneway_store::Db;

use super::Result;

pub fn add(db: &Db, parent: Id, at: Millis, message: &[u8]) -> Result {
    db.execute("INSERT INTO trigger_outbox (parent, at, message) VALUES (?, ?, ?)", (parent.to_string(), at, message))
        .map(drop)
}

/// How many wait, and since when.
pub fn backlog(db: &Db) -> Result<(i64, Option<Millis>)> {
    let sql = "SELECT count(*), (SELECT at FROM trigger_outbox ORDER BY id LIMIT 1) FROM trigger_outbox";
    Ok(db.one(sql, [], |row| row.try_into())?.unwrap_or_default())
}
