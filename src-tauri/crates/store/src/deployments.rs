//! Deployments, their files, and the start triggers of their definitions.

use std::sync::Arc;

use laneway_bpmn::Process;
use laneway_engine::{Definition, Id, Millis};
use rusqlite::params;

use crate::Db;
use crate::db::Result;
use crate::definitions::Definitions;

#[derive(Clone, Debug, Default)]
pub struct Label {
    pub name: Option<String>,
    pub source: Option<String>,
    /// Whether these are Laneway's own models.
    pub bundled: bool,
}

pub fn add(db: &Db, id: Id, label: &Label, at: Millis) -> Result {
    let values = params![id.key, id.salt, label.name, label.source, at, label.bundled];
    db.execute("INSERT INTO deployment VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
}

/// A file's id is its deployment's, with a serial from 1.
pub fn add_file(db: &Db, id: Id, name: &str, content: &[u8]) -> Result {
    db.execute("INSERT INTO resource VALUES (?, ?, ?, ?)", (id.key, id.serial, name, content)).map(drop)
}

/// Stores a process as the next version of its key.
pub fn add_definition(db: &Db, kept: &Definitions, id: Id, file: Id, process: Process) -> Result<Arc<Definition>> {
    let key = process.key().as_str();
    let sql = "SELECT version + 1 FROM definition WHERE process = ? ORDER BY version DESC";
    let version: i64 = db.one(sql, [key], |row| row.get(0))?.unwrap_or(1);
    // Camunda's ids hold 64 characters, and clients that store them allow no more.
    let public_id =
        Some(format!("{key}:{version}:{id}")).filter(|full| full.len() <= 64).unwrap_or_else(|| id.to_string());
    let name = process[Process::ROOT].name.as_deref();
    db.execute(
        "INSERT INTO definition VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id.key, id.salt, public_id, key, version, name, process.version_tag, file.key, file.serial],
    )?;
    Ok(kept.keep(Definition { id, public_id, deployment: file.key, process }))
}

/// Takes away the message starts and start timers of every version of a process.
pub fn disarm(db: &Db, process: &str) -> Result {
    db.execute(
        "DELETE FROM message_start WHERE definition IN (SELECT key FROM definition WHERE process = ?)",
        [process],
    )?;
    db.execute("DELETE FROM job WHERE owner IN (SELECT key FROM definition WHERE process = ?)", [process]).map(drop)
}

/// Returns false if another process already starts with this message.
pub fn add_message_start(db: &Db, message: &str, definition: i64) -> Result<bool> {
    Ok(db.execute("INSERT INTO message_start VALUES (?, ?) ON CONFLICT DO NOTHING", (message, definition))? == 1)
}

/// Whether the latest file of this name under the same label has this very content.
pub fn is_unchanged(db: &Db, label: &Label, name: &str, content: &[u8]) -> Result<bool> {
    let sql = "SELECT r.content = ? FROM deployment d JOIN resource r ON r.deployment = d.key
        WHERE d.name IS ? AND d.source IS ? AND r.name = ? ORDER BY d.key DESC";
    Ok(db.one(sql, params![content, label.name, label.source, name], |row| row.get(0))? == Some(true))
}

pub fn latest_named(db: &Db, name: Option<&str>) -> Result<Option<Id>> {
    let read = |row: &rusqlite::Row<'_>| Ok(Id { key: row.get(0)?, salt: row.get(1)?, serial: 0 });
    db.one("SELECT key, salt FROM deployment WHERE name IS ? ORDER BY key DESC", [name], read)
}

/// Whether the latest version of a process is someone else's.
pub fn is_replaced(db: &Db, process: &str) -> Result<bool> {
    let sql = "SELECT NOT p.bundled FROM definition d JOIN deployment p ON p.key = d.deployment
        WHERE d.process = ? ORDER BY d.version DESC";
    Ok(db.one(sql, [process], |row| row.get(0))? == Some(true))
}

/// The serial and name of each file, or `None` if there is no such deployment.
pub fn files(db: &Db, id: Id) -> Result<Option<Vec<(u32, String)>>> {
    let sql = "SELECT r.serial, r.name FROM deployment d JOIN resource r ON r.deployment = d.key
        WHERE d.key = ? AND d.salt = ? AND ? = 0 ORDER BY r.serial";
    Ok(Some(db.all(sql, (id.key, id.salt, id.serial), |row| row.try_into())?).filter(|files| !files.is_empty()))
}

pub fn content(db: &Db, file: Id) -> Result<Option<Vec<u8>>> {
    db.one("SELECT content FROM resource WHERE deployment = ? AND serial = ?", (file.key, file.serial), |row| {
        row.get(0)
    })
}

/// The key of each definition in a deployment, and of its process.
pub fn definitions(db: &Db, deployment: i64) -> Result<Vec<(i64, String)>> {
    db.all("SELECT key, process FROM definition WHERE deployment = ?", [deployment], |row| row.try_into())
}

pub fn remove(db: &Db, deployment: i64) -> Result {
    db.execute("DELETE FROM definition WHERE deployment = ?", [deployment])?;
    db.execute("DELETE FROM resource WHERE deployment = ?", [deployment])?;
    db.execute("DELETE FROM deployment WHERE key = ?", [deployment]).map(drop)
}
