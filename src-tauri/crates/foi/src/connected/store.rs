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

/// Adds the open requests that were adopted while Laneway was not connected.
pub fn enrol(db: &Db, due: Millis) -> Result {
    let sql = "INSERT OR IGNORE INTO foi_mirror (request_id, urgent, due)
        SELECT request_id, 0, ? FROM foi_queue CROSS JOIN foi_request ON id = request_id
        WHERE slot > 0 AND raw_id IS NOT NULL";
    Ok(db.execute(sql, [due]).map(drop)?)
}

/// The first requests in one of the two lines, each with the time at which it is due.
pub fn first_in_line(db: &Db, is_urgent: bool, limit: u8) -> Result<Vec<(i64, Millis)>> {
    let sql = "SELECT request_id, due FROM foi_mirror WHERE urgent = ? AND due IS NOT NULL ORDER BY due LIMIT ?";
    Ok(db.all(sql, params![is_urgent, limit], |row| Ok((row.get(0)?, row.get(1)?)))?)
}

/// Stores how a read went. If another was asked for after it `began`, that one stands in place of `next`.
pub fn settle(db: &Db, request: i64, standing: &Standing, began: Millis, next: Option<(bool, Millis)>) -> Result {
    let Standing { failures, read_at, problem, .. } = standing;
    let (is_urgent, due) = next.unzip();
    let sql = "INSERT INTO foi_mirror VALUES (?1, ?2, ?3, 0, ?4, ?5, ?6, ?7)
        ON CONFLICT (request_id) DO UPDATE SET failures = ?4, read_at = ?5, tried_at = ?6, problem = ?7,
            urgent = iif(urgent AND due > ?6, 1, ?2), due = iif(urgent AND due > ?6, due, ?3)";
    Ok(db.execute(sql, params![request, is_urgent == Some(true), due, failures, read_at, began, problem]).map(drop)?)
}

/// RMA does not know Laneway's watchers, so they must not see what it restricts. Returns whether there were any.
pub fn drop_watches(db: &Db, request: i64) -> Result<bool> {
    Ok(db.execute("DELETE FROM foi_watch WHERE request_id = ?", [request])? > 0)
}

/// The ids of the requests with an open file that this ministry may see.
pub fn open_at_ministry(db: &Db, code: &str) -> Result<Vec<i64>> {
    let sql = "SELECT DISTINCT request_id FROM foi_queue WHERE slot > 0 AND shared_with = ?";
    Ok(db.all(sql, [code], |row| row.get(0))?)
}
