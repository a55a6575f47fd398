//! Triggers that the broker has yet to take.

use laneway_engine::{Id, Millis};
use laneway_store::Db;

use super::Result;

/// The most that [`oldest`] gives at once.
const MOST_ROWS: i64 = 500;
const MOST_BYTES: i64 = 2 << 20;

pub struct Waiting {
    pub id: i64,
    pub parent: String,
    pub message: Vec<u8>,
}

pub fn add(db: &Db, parent: Id, at: Millis, message: &[u8]) -> Result {
    db.execute("INSERT INTO trigger_outbox (parent, at, message) VALUES (?, ?, ?)", (parent.to_string(), at, message))
        .map(drop)
}

/// In order, and at least one if any waits.
pub fn oldest(db: &Db) -> Result<Vec<Waiting>> {
    let sql = "SELECT id, parent, message FROM trigger_outbox WHERE id <= (
            SELECT max(id) FROM (
                SELECT id, sum(size) OVER (ORDER BY id) - size AS ahead
                FROM (SELECT id, length(message) AS size FROM trigger_outbox ORDER BY id LIMIT ?))
            WHERE ahead < ?)
        ORDER BY id";
    db.all(sql, (MOST_ROWS, MOST_BYTES), |row| {
        Ok(Waiting { id: row.get(0)?, parent: row.get(1)?, message: row.get(2)? })
    })
}

pub fn remove(db: &Db, id: i64) -> Result {
    db.execute("DELETE FROM trigger_outbox WHERE id = ?", [id]).map(drop)
}

/// How many wait, and since when.
pub fn backlog(db: &Db) -> Result<(i64, Option<Millis>)> {
    let sql = "SELECT count(*), (SELECT at FROM trigger_outbox ORDER BY id LIMIT 1) FROM trigger_outbox";
    Ok(db.one(sql, [], |row| row.try_into())?.unwrap_or_default())
}
