//! The latest notifications whose correlation id matched nothing.

use laneway_engine::Millis;
use laneway_store::Db;

use super::Result;
use crate::{Content, Notification};

const MOST_KEPT: i64 = 1000;
const MOST_BYTES: usize = 64 << 10;

pub struct Unmatched {
    pub id: i64,
    pub at: Millis,
    pub sender: String,
    pub correlation_id: String,
    /// Of the whole body.
    pub size: i64,
    pub content: Content,
}

pub fn add(db: &Db, at: Millis, sender: &str, Notification { correlation_id, content, .. }: &Notification) -> Result {
    let (bytes, size) = (content.bytes.get(..MOST_BYTES).unwrap_or(&content.bytes), content.bytes.len() as i64);
    let row = (at, sender, correlation_id, &content.media_type, size, bytes);
    db.execute("INSERT INTO unmatched_notification VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)?;
    db.execute("DELETE FROM unmatched_notification WHERE id <= last_insert_rowid() - ?", [MOST_KEPT]).map(drop)
}

pub fn newest(db: &Db, limit: u32) -> Result<Vec<Unmatched>> {
    db.all("SELECT * FROM unmatched_notification ORDER BY id DESC LIMIT ?", [limit], |row| {
        let content = Content::new(row.get_ref(4)?.as_str()?, row.get_ref(6)?.as_blob()?);
        Ok(Unmatched {
            id: row.get(0)?,
            at: row.get(1)?,
            sender: row.get(2)?,
            correlation_id: row.get(3)?,
            size: row.get(5)?,
            content,
        })
    })
}

pub fn count(db: &Db) -> Result<i64> {
    Ok(db.one("SELECT count(*) FROM unmatched_notification", [], |row| row.get(0))?.unwrap_or(0))
}

pub fn remove(db: &Db, id: i64) -> Result<bool> {
    Ok(db.execute("DELETE FROM unmatched_notification WHERE id = ?", [id])? > 0)
}
