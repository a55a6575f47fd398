//! When each of RMA's requests was last read, and when it is to be read next.

use laneway_runtime::Db;
use laneway_store::sql::params;

use crate::clock::zone::Millis;
use crate::refusal::Result;

#[derive(Default)]
pub struct Standing {
    /// Rises with each message. A read that began before one is out of date.
    pub messages: i64,
    pub failures: u32,
    pub read_at: Option<Millis>,
    pub tried_at: Option<Millis>,
    pub problem: Option<String>,
}

pub fn standing(db: &Db, request: i64) -> Result<Standing> {
    let sql = "SELECT messages, failures, read_at, tried_at, problem FROM foi_mirror WHERE request_id = ?";
    let found = db.one(sql, [request], |row| {
        Ok(Standing {
            messages: row.get(0)?,
            failures: row.get(1)?,
            read_at: row.get(2)?,
            tried_at: row.get(3)?,
            problem: row.get(4)?,
        })
    })?;
    Ok(found.unwrap_or_default())
}

/// Puts a request ahead of the periodic reads.
pub fn hurry(db: &Db, request: i64, due: Millis, is_message: bool) -> Result {
    let sql = "INSERT INTO foi_mirror (request_id, urgent, due) VALUES (?1, 1, ?2)
        ON CONFLICT (request_id) DO UPDATE SET urgent = 1, due = ?2, messages = messages + ?3";
    Ok(db.execute(sql, params![request, due, is_message]).map(drop)?)
}
