//! The jobs that wait to be run.

use laneway_engine::{Id, Job, JobAction, Millis};
use rusqlite::{Row, params};

use crate::Db;
use crate::db::Result;

#[derive(Clone, Debug)]
pub struct StoredJob {
    pub id: Id,
    pub definition: i64,
    /// `None` for the timer of a start event.
    pub execution: Option<Id>,
    /// An instance keeps the details of a continuation itself, so here every one reads as [`JobAction::Begin`].
    pub job: Job,
}

pub fn add(db: &Db, StoredJob { id, definition, execution, job }: &StoredJob) -> Result {
    let (is_timer, repeat) = match &job.action {
        JobAction::Timer { repeat } => (true, repeat.as_deref()),
        _ => (false, None),
    };
    let (execution, activity) = (execution.map(|execution| execution.serial), job.activity.as_str());
    let Job { created_at, due, retries, failure, .. } = job;
    db.execute(
        "INSERT INTO job VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            id.key, id.serial, id.salt, definition, execution, activity, is_timer, repeat, created_at, due, retries,
            failure
        ],
    )
    .map(drop)
}

pub fn remove(db: &Db, id: Id) -> Result {
    db.execute("DELETE FROM job WHERE owner = ? AND serial = ?", (id.key, id.serial)).map(drop)
}

pub fn find(db: &Db, id: Id) -> Result<Option<StoredJob>> {
    db.one("SELECT * FROM job WHERE owner = ? AND serial = ? AND salt = ?", (id.key, id.serial, id.salt), read)
}

/// The job that falls due first, unless it has no retries left.
pub fn earliest(db: &Db) -> Result<Option<StoredJob>> {
    db.one("SELECT * FROM job WHERE retries > 0 ORDER BY due, owner, serial LIMIT 1", [], read)
}

/// The earliest time at which one of these executions' jobs can run.
pub fn earliest_due<'a>(executions: impl Iterator<Item = &'a laneway_engine::Execution>) -> Option<Millis> {
    executions.flat_map(|execution| &execution.jobs).filter(|job| job.retries > 0).map(|job| job.due).min()
}

pub(crate) fn read(row: &Row<'_>) -> rusqlite::Result<StoredJob> {
    let id = Id { key: row.get(0)?, serial: row.get(1)?, salt: row.get(2)? };
    let job = Job {
        serial: id.serial,
        activity: row.get_ref(5)?.as_str()?.into(),
        action: if row.get(6)? { JobAction::Timer { repeat: row.get(7)? } } else { JobAction::Begin },
        created_at: row.get(8)?,
        due: row.get(9)?,
        retries: row.get(10)?,
        failure: row.get(11)?,
    };
    let execution = row.get::<_, Option<u32>>(4)?.map(|serial| id.with_serial(serial));
    Ok(StoredJob { id, definition: row.get(3)?, execution, job })
}
