//! Change requests and what they hold.

use laneway_engine::Id;
use laneway_store::Db;
use laneway_store::json::{from_json, to_json};
use serde_json::Value;

use super::{Page, Result};
use crate::service::{Plan, Version};

pub fn save(db: &Db, version: &Version) -> Result {
    let number = version.published.map(|published| published.number);
    let row = (version.id.key, &version.code, number, to_json(version)?);
    db.execute("INSERT OR REPLACE INTO service_version VALUES (?, ?, ?, ?)", row).map(drop)
}

pub fn get(db: &Db, id: Id) -> Result<Option<Version>> {
    let found =
        db.one("SELECT version FROM service_version WHERE key = ?", [id.key], |row| from_json::<Version>(row, 0))?;
    Ok(found.filter(|version| version.id == id))
}

/// The one that was published last.
pub fn current(db: &Db, code: &str) -> Result<Option<Version>> {
    let sql = "SELECT version FROM service_version WHERE code = ? AND number IS NOT NULL ORDER BY number DESC LIMIT 1";
    db.one(sql, [code], |row| from_json(row, 0))
}

/// Each service's current version, by code.
pub fn all_current(db: &Db, page: Page) -> Result<Vec<Version>> {
    let sql =
        "SELECT version, max(number) FROM service_version WHERE number IS NOT NULL GROUP BY code LIMIT ? OFFSET ?";
    db.all(sql, (page.limit, page.offset), |row| from_json(row, 0))
}

/// The newest first.
pub fn list(db: &Db, code: Option<&str>, page: Page) -> Result<Vec<Version>> {
    let filter = if code.is_some() { "code = ?1" } else { "?1 IS NULL" };
    let sql = format!("SELECT version FROM service_version WHERE {filter} ORDER BY key DESC LIMIT ?2 OFFSET ?3");
    db.all(&sql, (code, page.limit, page.offset), |row| from_json(row, 0))
}

pub fn set_content(db: &Db, id: Id, source: &Value, plan: &Plan, bpmn: &str) -> Result {
    db.execute(
        "INSERT OR REPLACE INTO service_content VALUES (?, ?, ?, ?)",
        (id.key, to_json(plan)?, to_json(source)?, bpmn),
    )
    .map(drop)
}

pub fn plan(db: &Db, id: Id) -> Result<Option<Plan>> {
    db.one("SELECT plan FROM service_content WHERE key = ?", [id.key], |row| from_json(row, 0))
}

pub fn source(db: &Db, id: Id) -> Result<Option<Value>> {
    db.one("SELECT source FROM service_content WHERE key = ?", [id.key], |row| from_json(row, 0))
}

pub fn bpmn(db: &Db, id: Id) -> Result<Option<String>> {
    db.one("SELECT bpmn FROM service_content WHERE key = ?", [id.key], |row| row.get(0))
}
