//! Who watches which request.

use laneway_store::Db;

use super::Result;
use crate::record::Staff;

pub fn is_watching(db: &Db, request: i64, person: &Staff) -> Result<bool> {
    let sql = "SELECT 1 FROM foi_watch WHERE person = ? AND request_id = ?";
    Ok(db.one(sql, (&person.id, request), |_| Ok(()))?.is_some())
}

pub fn names(db: &Db, request: i64) -> Result<Vec<String>> {
    db.all("SELECT name FROM foi_watch WHERE request_id = ? ORDER BY name", [request], |row| row.get(0))
}

pub fn ids(db: &Db, request: i64) -> Result<Vec<String>> {
    db.all("SELECT person FROM foi_watch WHERE request_id = ?", [request], |row| row.get(0))
}

pub fn set(db: &Db, request: i64, person: &Staff, watching: bool) -> Result {
    if watching {
        db.execute("INSERT OR REPLACE INTO foi_watch VALUES (?, ?, ?)", (&person.id, request, &person.name)).map(drop)
    } else {
        db.execute("DELETE FROM foi_watch WHERE person = ? AND request_id = ?", (&person.id, request)).map(drop)
    }
}
