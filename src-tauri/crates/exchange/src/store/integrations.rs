//! Integrations' versions, by their process definitions.

use laneway_store::Db;
use laneway_store::json::{from_json, to_json};

use super::Result;
use crate::integration::{Integration, Stored};

pub fn add(db: &Db, definition: i64, integration: &Integration, is_from_file: bool, stored: &Stored) -> Result {
    let code = &integration.code;
    db.execute(
        "INSERT INTO integration VALUES (?, ?, ?, ?, ?)",
        (definition, code, stored.number, is_from_file, to_json(stored)?),
    )?;
    db.execute("DELETE FROM integration_service WHERE integration = ?", [code])?;
    for service in &integration.journey_services {
        db.execute("INSERT OR IGNORE INTO integration_service VALUES (?, ?)", (service, code))?;
    }
    Ok(())
}

pub fn get(db: &Db, definition: i64) -> Result<Option<Stored>> {
    db.one("SELECT version FROM integration WHERE definition = ?", [definition], |row| from_json(row, 0))
}

pub fn latest(db: &Db, code: &str) -> Result<Option<i64>> {
    db.one("SELECT definition FROM integration WHERE code = ? ORDER BY number DESC LIMIT 1", [code], |row| row.get(0))
}

pub fn latest_from_file(db: &Db, code: &str) -> Result<Option<i64>> {
    let sql = "SELECT definition FROM integration WHERE code = ? AND is_from_file ORDER BY number DESC LIMIT 1";
    db.one(sql, [code], |row| row.get(0))
}

/// By code.
pub fn all_latest(db: &Db) -> Result<Vec<i64>> {
    db.all("SELECT definition, max(number) FROM integration GROUP BY code", [], |row| row.get(0))
}

pub fn for_service(db: &Db, service: &str) -> Result<Option<String>> {
    db.one("SELECT integration FROM integration_service WHERE service = ?", [service], |row| row.get(0))
}
