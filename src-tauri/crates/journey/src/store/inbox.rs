//! Every trigger that has arrived, with what became of it.

use laneway_casework::view::Moment;
use laneway_engine::{Id, Millis};
use laneway_store::Db;
use laneway_store::json::{from_json, to_json};
use laneway_store::sql::{self, Row, params};

use super::{Page, Result};
use crate::triggers::Trigger;
use crate::view::{ReceivedTrigger, TriggerResult};

/// How much of a message the console shows.
const SHOWN_BYTES: i64 = 20_000;

/// The fields that come from the message are `None` if it could not be read.
pub struct Receipt {
    pub parent: Option<i64>,
    pub child: Option<String>,
    pub sequence: Option<u32>,
    pub service: Option<String>,
    pub state: Option<String>,
    pub result: TriggerResult,
    pub reason: String,
    pub alert: bool,
}

impl Receipt {
    pub fn of(trigger: Option<&Trigger>, result: TriggerResult, reason: String) -> Self {
        // A UUID is the same in either letter case.
        let spelling = |id: &String| Id::parse(id).map_or_else(|| id.clone(), |id| id.to_string());
        Self {
            parent: trigger.and_then(|trigger| Id::parse(&trigger.parent_application_id)).map(|id| id.key),
            child: trigger.map(|trigger| spelling(&trigger.child_application_id)),
            sequence: trigger.map(|trigger| trigger.sequence),
            service: trigger.map(|trigger| trigger.child_service_code.clone()),
            state: trigger.map(|trigger| trigger.child_state.clone()),
            result,
            reason,
            alert: result == TriggerResult::Parked,
        }
    }
}

pub fn put(db: &Db, replacing: Option<i64>, at: Millis, receipt: &Receipt, message: Option<&[u8]>) -> Result {
    let Receipt { parent, child, sequence, service, state, result, reason, alert } = receipt;
    let row = params![replacing, at, parent, child, sequence, service, state, to_json(result)?, reason, alert, message];
    db.execute("INSERT OR REPLACE INTO trigger_inbox VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
}

/// A row for `put` to replace before the commit.
pub fn reserve(db: &Db) -> Result<i64> {
    let sql = "INSERT INTO trigger_inbox (at, result, reason, alert) VALUES (0, ?, '', 0) RETURNING id";
    Ok(db.one(sql, [to_json(&TriggerResult::Parked)?], |row| row.get(0))?.unwrap_or_default())
}

/// The states that have been dealt with under the same child and sequence, in rows other than `own`.
pub fn states_before(db: &Db, receipt: &Receipt, own: Option<i64>) -> Result<Vec<String>> {
    let sql =
        "SELECT state FROM trigger_inbox WHERE parent = ? AND child = ? AND sequence = ? AND service = ? AND id IS NOT ?
        AND result NOT IN (?, ?)";
    let (parked, duplicate) = (to_json(&TriggerResult::Parked)?, to_json(&TriggerResult::Duplicate)?);
    let same = (receipt.parent, &receipt.child, receipt.sequence, &receipt.service, own, parked, duplicate);
    db.all(sql, same, |row| row.get(0))
}

pub fn message(db: &Db, id: i64) -> Result<Option<Vec<u8>>> {
    db.one("SELECT message FROM trigger_inbox WHERE id = ? AND message IS NOT NULL", [id], |row| row.get(0))
}

pub fn unmatched(db: &Db, parent: Id, service: &str) -> Result<Vec<(i64, Vec<u8>)>> {
    let sql = "SELECT id, message FROM trigger_inbox WHERE parent = ? AND service = ? AND result = ? ORDER BY sequence";
    db.all(sql, (parent.key, service, to_json(&TriggerResult::NoMatch)?), |row| row.try_into())
}

/// Whether it still needed attention.
pub fn dismiss(db: &Db, id: i64, note: &str) -> Result<bool> {
    Ok(db.execute(
        "UPDATE trigger_inbox SET alert = 0, reason = reason || ' ' || ? WHERE id = ? AND alert",
        (note, id),
    )? > 0)
}

const SHOWN: &str = "SELECT inbox.id, at, child, sequence, inbox.service, state, result, reason, alert,
    substr(message, 1, ?1), record ->> 'number', record -> 'id' FROM trigger_inbox AS inbox LEFT JOIN application ON key = inbox.parent";

pub fn get(db: &Db, id: i64) -> Result<Option<ReceivedTrigger>> {
    db.one(&format!("{SHOWN} WHERE inbox.id = ?2"), (SHOWN_BYTES, id), shown)
}

/// Oldest first.
pub fn of_parent(db: &Db, parent: Id, page: Page) -> Result<Vec<ReceivedTrigger>> {
    let sql = format!("{SHOWN} WHERE inbox.parent = ?2 ORDER BY inbox.id LIMIT ?3 OFFSET ?4");
    db.all(&sql, (SHOWN_BYTES, parent.key, page.limit, page.offset), shown)
}

/// The newest first.
pub fn alerts(db: &Db, page: Page) -> Result<Vec<ReceivedTrigger>> {
    let sql = format!("{SHOWN} WHERE alert = 1 AND alert ORDER BY inbox.id DESC LIMIT ?2 OFFSET ?3");
    db.all(&sql, (SHOWN_BYTES, page.limit, page.offset), shown)
}

pub fn count_alerts(db: &Db) -> Result<i64> {
    Ok(db.one("SELECT count(*) FROM trigger_inbox WHERE alert", [], |row| row.get(0))?.unwrap_or(0))
}

fn shown(row: &Row<'_>) -> sql::Result<ReceivedTrigger> {
    let number: Option<String> = row.get(10)?;
    Ok(ReceivedTrigger {
        id: row.get::<_, i64>(0)?.to_string(),
        at: Moment::at(row.get(1)?),
        child_application_id: row.get(2)?,
        sequence: row.get(3)?,
        child_service_code: row.get(4)?,
        child_state: row.get(5)?,
        result: from_json(row, 6)?,
        reason: row.get(7)?,
        needs_attention: row.get(8)?,
        message: row.get_ref(9)?.as_bytes_or_null()?.map(|bytes| String::from_utf8_lossy(bytes).into_owned()),
        parent_application_id: number.as_ref().map(|_| from_json::<Id>(row, 11)).transpose()?.map(|id| id.to_string()),
        parent_application_number: number,
    })
}
