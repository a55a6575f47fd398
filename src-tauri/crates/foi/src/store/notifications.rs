//! Notifications, who they are for, and who has read them.

use std::collections::BTreeMap;

use laneway_store::Db;
use laneway_store::sql::{Value, params, params_from_iter};

use super::filter::Filter;
use super::queue::Window;
use super::{from_json, to_json};
use crate::clock::zone::Millis;
use crate::record::FileId;
use crate::refusal::Result;
use crate::rules::Viewer;
use crate::view::{Chip, Moment, Notification, NotificationKind, NotificationPage, NotificationQuery};

const KEPT: i64 = 100_000;
const MOST_COUNTED: usize = 1_000;
/// Stands for every person in a mark of what has been read.
pub const EVERYONE: &str = "";
const TABLES: [&str; 3] = ["foi_notification", "foi_notification_audience", "foi_notification_read"];

pub struct New<'a> {
    pub file: FileId,
    pub at: Millis,
    pub kind: NotificationKind,
    pub text: &'a str,
}

/// Returns its id.
pub fn add(db: &Db, new: &New<'_>, audiences: &[String]) -> Result<i64> {
    let sql = "INSERT INTO foi_notification VALUES (NULL, ?, ?, ?, ?) RETURNING id";
    let values = params![new.file.key(), new.at, to_json(&new.kind)?, new.text];
    let id: i64 = db.one(sql, values, |row| row.get(0))?.unwrap_or_default();
    for audience in audiences {
        db.execute("INSERT OR IGNORE INTO foi_notification_audience VALUES (?, ?, ?)", (audience, id, new.file.key()))?;
    }
    if id > KEPT {
        for table in TABLES {
            db.execute(&format!("DELETE FROM {table} WHERE id <= ?"), [id - KEPT])?;
        }
    }
    Ok(id)
}

pub fn mark_read(db: &Db, person: &str, id: i64) -> Result {
    db.execute(
        "INSERT OR IGNORE INTO foi_notification_read SELECT id, ? FROM foi_notification WHERE id = ?",
        (person, id),
    )?;
    Ok(())
}

pub fn mark_all_read(db: &Db, person: &str) -> Result {
    db.execute(
        "INSERT OR REPLACE INTO foi_notification_mark SELECT ?, ifnull(max(id), 0) FROM foi_notification",
        [person],
    )?;
    Ok(())
}

pub fn page(db: &Db, viewer: &Viewer, audiences: &[String], query: &NotificationQuery) -> Result<NotificationPage> {
    let window = Window::new(query.offset, query.limit)?;
    let end = window.offset as usize + window.limit as usize;
    let listed = latest(db, viewer, audiences, query.unread == Some(true), end + 1)?;
    let more = listed.len() > end;
    let sql = "SELECT file, at, kind, text, number FROM foi_notification CROSS JOIN foi_queue
        ON slot IN (file, -file) WHERE id = ?";
    let mut rows = Vec::new();
    for (id, read) in window.of(listed) {
        rows.extend(db.one(sql, [id], |row| {
            let file = FileId::from_key(row.get(0)?);
            Ok(Notification {
                id: id.to_string(),
                at: Moment::at(row.get(1)?),
                kind: from_json(row, 2)?,
                request_id: file.request.to_string(),
                file_id: file.to_string(),
                file_number: row.get(4)?,
                text: row.get(3)?,
                read,
            })
        })?);
    }
    Ok(NotificationPage { unread: latest(db, viewer, audiences, true, MOST_COUNTED)?.len() as i64, more, rows })
}

/// The ids, the latest first, each with whether it has been read. Those of files that the person may no longer see
/// are left out.
fn latest(db: &Db, viewer: &Viewer, audiences: &[String], unread: bool, most: usize) -> Result<Vec<(i64, bool)>> {
    let me = &viewer.staff.id;
    let sql = "SELECT id FROM foi_notification_mark WHERE person IN (?, ?) ORDER BY id DESC";
    let mark = db.one(sql, (me, EVERYONE), |row| row.get(0))?.unwrap_or(0);
    let mut found = BTreeMap::new();
    for audience in audiences {
        let mut filter = Filter::visible(viewer, Chip::All, viewer.own_side());
        filter.bind("audience = ?", [audience.clone()]);
        if unread {
            filter.bind("a.id > ? AND r.id IS NULL", [mark]);
        }
        let sql = format!(
            "SELECT a.id, r.id IS NOT NULL FROM foi_notification_audience a
            LEFT JOIN foi_notification_read r ON r.id = a.id AND r.person = ?
            CROSS JOIN foi_queue NOT INDEXED ON slot IN (file, -file) WHERE {} ORDER BY a.id DESC LIMIT ?",
            filter.sql()
        );
        let values = [Value::from(me.clone())].into_iter().chain(filter.values).chain([Value::from(most as i64)]);
        found
            .extend(db.all(&sql, params_from_iter(values), |row| Ok((row.get::<_, i64>(0)?, row.get::<_, bool>(1)?)))?);
    }
    Ok(found.into_iter().rev().take(most).map(|(id, read)| (id, read || id <= mark)).collect())
}
