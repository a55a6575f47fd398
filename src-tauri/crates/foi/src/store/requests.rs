//! Requests and their applicants.

use laneway_engine::CaseId;
use laneway_store::Db;
use laneway_store::sql::{self, Row, params};

use super::{Result, from_json, index, to_json};
use crate::record::{FileId, Origin, Request};
use crate::view::Applicant;

fn read(row: &Row<'_>) -> sql::Result<Request> {
    from_json(row, 0)
}

pub fn get(db: &Db, id: i64) -> Result<Option<Request>> {
    db.one("SELECT record FROM foi_request WHERE id = ?", [id], read)
}

pub fn of_case(db: &Db, case: CaseId) -> Result<Option<Request>> {
    db.one("SELECT record FROM foi_request WHERE case_id = ?", [case.0], read)
}

/// The latest request that was adopted with this id from RMA.
pub fn adopted_as(db: &Db, raw_id: &str) -> Result<Option<Request>> {
    db.one("SELECT record FROM foi_request WHERE raw_id = ? ORDER BY id DESC LIMIT 1", [raw_id], read)
}

/// The requests that have a file with this number: the desk and RMA number theirs alike.
pub fn with_file_number(db: &Db, number: &str) -> Result<Vec<Request>> {
    let sql = "SELECT record FROM foi_request WHERE id IN (
        SELECT request_id FROM foi_queue WHERE number = ?1 AND slot > 0
        UNION ALL SELECT request_id FROM foi_queue WHERE number = ?1 AND slot < 0)";
    db.all(sql, [number], read)
}

/// The ids of the requests that have an open file.
pub fn open_ids(db: &Db) -> Result<Vec<i64>> {
    let slots = db.all("SELECT slot FROM foi_queue WHERE slot > 0 ORDER BY slot", [], |row| row.get(0))?;
    let mut ids: Vec<i64> = slots.into_iter().map(|slot| FileId::from_key(slot).request).collect();
    ids.dedup();
    Ok(ids)
}

pub fn next_id(db: &Db) -> Result<i64> {
    Ok(db.one("SELECT id + 1 FROM foi_request ORDER BY id DESC LIMIT 1", [], |row| row.get(0))?.unwrap_or(1))
}

pub fn next_serial(db: &Db) -> Result<i64> {
    let sql = "SELECT serial + 1 FROM foi_request WHERE serial IS NOT NULL ORDER BY serial DESC LIMIT 1";
    Ok(db.one(sql, [], |row| row.get(0))?.unwrap_or(1))
}

/// Writes a request, and with it what the queue knows of its files.
pub fn save(db: &Db, request: &Request) -> Result {
    let (serial, raw_id) = match &request.origin {
        Origin::Desk { serial } => (Some(serial), None),
        Origin::Adopted { raw_id, .. } => (None, raw_id.as_ref()),
    };
    db.execute(
        "INSERT INTO foi_request VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record",
        params![request.id, request.case.0, serial, raw_id, to_json(request)?],
    )?;
    index::update(db, request, &applicant(db, request.id)?.unwrap_or_default())
}

pub fn applicant(db: &Db, request: i64) -> Result<Option<Applicant>> {
    db.one("SELECT identity FROM foi_applicant WHERE request_id = ?", [request], |row| from_json(row, 0))
}

/// The queue learns of it when the request is next saved.
pub fn set_applicant(db: &Db, request: i64, applicant: &Applicant) -> Result {
    if *applicant == Applicant::default() {
        db.execute("DELETE FROM foi_applicant WHERE request_id = ?", [request]).map(drop)
    } else {
        db.execute("INSERT OR REPLACE INTO foi_applicant VALUES (?, ?)", (request, to_json(applicant)?)).map(drop)
    }
}

/// The fingerprint of the calendar that open files were last counted with.
pub fn calendar(db: &Db) -> Result<Option<String>> {
    db.one("SELECT fingerprint FROM foi_calendar WHERE id = 1", [], |row| row.get(0))
}

pub fn set_calendar(db: &Db, fingerprint: &str) -> Result {
    db.execute("INSERT OR REPLACE INTO foi_calendar VALUES (1, ?)", [fingerprint]).map(drop)
}
