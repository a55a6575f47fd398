//! Correlation ids, and the first notification that each has brought.

use laneway_engine::Id;
use laneway_store::Db;

use super::Result;
use crate::Notification;

pub struct Known {
    /// The exchange's key.
    pub exchange: i64,
    pub position: usize,
    pub digest: Option<[u8; 32]>,
    pub status: Option<String>,
}

pub fn add(db: &Db, correlation_id: &str, exchange: Id, position: usize) -> Result {
    db.execute(
        "INSERT INTO exchange_wait VALUES (?, ?, ?, NULL, NULL)",
        (correlation_id, exchange.key, position as i64),
    )
    .map(drop)
}

pub fn find(db: &Db, correlation_id: &str) -> Result<Option<Known>> {
    let sql = "SELECT exchange, position, digest, status FROM exchange_wait WHERE correlation_id = ?";
    db.one(sql, [correlation_id], |row| {
        Ok(Known {
            exchange: row.get(0)?,
            position: row.get::<_, u32>(1)? as usize,
            digest: row.get(2)?,
            status: row.get(3)?,
        })
    })
}

pub fn answer(db: &Db, Notification { correlation_id, digest, status, .. }: &Notification) -> Result {
    let sql = "UPDATE exchange_wait SET digest = ?, status = ? WHERE correlation_id = ?";
    db.execute(sql, (digest, status, correlation_id)).map(drop)
}
