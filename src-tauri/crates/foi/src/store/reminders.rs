//! Which files the reminders must look at, so that a day's run reads only those.

use chrono::NaiveDate;
use laneway_store::Db;

use super::index::day_number;
use super::{Result, from_json, to_json};
use crate::notices::Reminder;
use crate::record::FileId;

/// The file has changed, so the next run looks at it again.
pub(super) fn look_again(db: &Db, key: i64) -> Result {
    let sql = "INSERT INTO foi_reminder (file, day) VALUES (?, 0) ON CONFLICT (file) DO UPDATE SET day = 0 WHERE day IS NOT 0";
    db.execute(sql, [key]).map(drop)
}

/// Each with the reminders that it was last given.
pub fn waiting(db: &Db, today: NaiveDate, most: usize) -> Result<Vec<(FileId, Vec<Reminder>)>> {
    let sql = "SELECT file, given FROM foi_reminder WHERE day <= ? ORDER BY day LIMIT ?";
    db.all(sql, (day_number(today), most as i64), |row| Ok((FileId::from_key(row.get(0)?), from_json(row, 1)?)))
}

pub fn set(db: &Db, file: FileId, next: Option<NaiveDate>, given: &[Reminder]) -> Result {
    let values = (next.map(day_number), to_json(&given)?, file.key());
    db.execute("UPDATE foi_reminder SET day = ?, given = ? WHERE file = ?", values).map(drop)
}
