//! Messages that were refused. Their senders may ignore that, so staff must be able to see and replay them.

use laneway_engine::{CaseId, Message, Millis, Variables};
use rusqlite::{Row, params};

use crate::Db;
use crate::db::{Result, decode, encode};

/// Only the newest are kept.
pub const MAX_KEPT: i64 = 10_000;
/// A larger message is listed without its variables, and cannot be replayed.
const MAX_BYTES: usize = 256 << 10;

#[derive(Debug)]
pub struct Unmatched {
    pub sequence: i64,
    pub at: Millis,
    pub sender: String,
    pub case: Option<CaseId>,
    pub reason: String,
    pub is_whole: bool,
    pub message: Message,
}

pub fn add(db: &Db, at: Millis, sender: &str, case: Option<CaseId>, reason: &str, message: &Message) -> Result {
    let mut stored = encode(message)?;
    let is_whole = stored.len() <= MAX_BYTES;
    if !is_whole {
        let name = message.name.chars().take(200).collect();
        stored = encode(&Message { name, variables: Variables::new(), ..Message::default() })?;
    }
    let reason: String = reason.chars().take(2000).collect();
    db.execute(
        "INSERT INTO unmatched_message (at, sender, case_id, reason, is_whole, message) VALUES (?, ?, ?, ?, ?, ?)",
        params![at, sender, case.map(|case| case.0), reason, is_whole, stored],
    )?;
    let trim = "DELETE FROM unmatched_message WHERE sequence <= (SELECT max(sequence) FROM unmatched_message) - ?";
    db.execute(trim, [MAX_KEPT]).map(drop)
}

pub fn newest(db: &Db, limit: u32, offset: u32) -> Result<Vec<Unmatched>> {
    db.all("SELECT * FROM unmatched_message ORDER BY sequence DESC LIMIT ? OFFSET ?", (limit, offset), read)
}

pub fn count(db: &Db) -> Result<i64> {
    Ok(db.one("SELECT count(*) FROM unmatched_message", [], |row| row.get(0))?.unwrap_or(0))
}

pub fn take(db: &Db, sequence: i64) -> Result<Option<Unmatched>> {
    let found = db.one("SELECT * FROM unmatched_message WHERE sequence = ?", [sequence], read)?;
    db.execute("DELETE FROM unmatched_message WHERE sequence = ?", [sequence])?;
    Ok(found)
}

fn read(row: &Row<'_>) -> rusqlite::Result<Unmatched> {
    Ok(Unmatched {
        sequence: row.get(0)?,
        at: row.get(1)?,
        sender: row.get(2)?,
        case: row.get::<_, Option<i64>>(3)?.map(CaseId),
        reason: row.get(4)?,
        is_whole: row.get(5)?,
        message: decode(row, 6)?,
    })
}
