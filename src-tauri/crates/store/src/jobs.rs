//! The jobs that wait to be run: timers, continuations and outgoing calls.

use laneway_engine::{CaseId, Execution, Id, Job, JobAction, Millis};
use rusqlite::{Row, params};

use crate::Db;
use crate::db::Result;

#[derive(Clone, Debug)]
pub struct StoredJob {
    pub id: Id,
    pub definition: i64,
    /// The execution and its case; `None` for the timer of a start event.
    pub owner: Option<(Id, CaseId)>,
    /// An instance keeps the details of a continuation itself, so here every one reads as [`JobAction::Begin`].
    pub job: Job,
    pub progress: Progress,
}

/// Only the row knows this, and any change to the job makes it `Ready` again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Ready = 0,
    /// An earlier call of the same case to the same service has yet to succeed or become an incident.
    Behind = 1,
    /// A call that may safely be repeated is under way.
    Running = 2,
    /// A call that must not be repeated is under way.
    RunningOnce = 3,
}

impl StoredJob {
    pub fn execution(&self) -> Option<Id> {
        self.owner.map(|(execution, _)| execution)
    }

    pub fn is_running(&self) -> bool {
        matches!(self.progress, Progress::Running | Progress::RunningOnce)
    }
}

pub fn add(db: &Db, StoredJob { id, definition, owner, job, .. }: &StoredJob) -> Result {
    let (is_timer, repeat, topic, attempts) = match &job.action {
        JobAction::Timer { repeat } => (true, repeat.as_deref(), None, 0),
        JobAction::Call { topic, attempts } => (false, None, Some(topic.as_str()), *attempts),
        _ => (false, None, None, 0),
    };
    let (execution, case) = owner.map(|(execution, case)| (execution.serial, case.0)).unzip();
    let Job { activity, created_at, due, retries, failure, .. } = job;
    let place = params![id.key, id.serial, id.salt, definition, execution, activity.as_str(), is_timer, repeat];
    let rest = params![created_at, due, retries, failure, case, topic, job.service(), attempts];
    let values = rusqlite::params_from_iter(place.iter().chain(rest));
    db.execute("INSERT INTO job VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", values).map(drop)
}

pub fn remove(db: &Db, id: Id) -> Result {
    db.execute("DELETE FROM job WHERE owner = ? AND serial = ?", (id.key, id.serial)).map(drop)
}

pub fn find(db: &Db, id: Id) -> Result<Option<StoredJob>> {
    db.one("SELECT * FROM job WHERE owner = ? AND serial = ? AND salt = ?", (id.key, id.serial, id.salt), read)
}

/// The job that falls due first, of those that can run.
pub fn earliest(db: &Db) -> Result<Option<StoredJob>> {
    db.one("SELECT * FROM job WHERE retries > 0 AND progress = 0 ORDER BY due, owner, serial LIMIT 1", [], read)
}

/// The earliest time at which one of these executions' jobs can run.
pub fn earliest_due<'a>(executions: impl Iterator<Item = &'a Execution>) -> Option<Millis> {
    executions.flat_map(|execution| &execution.jobs).filter(|job| job.retries > 0).map(|job| job.due).min()
}

pub fn set_progress(db: &Db, id: Id, progress: Progress) -> Result {
    db.execute("UPDATE job SET progress = ? WHERE owner = ? AND serial = ?", (progress as i64, id.key, id.serial))
        .map(drop)
}

/// The calls that were under way when Laneway last stopped, or are now.
pub fn running(db: &Db) -> Result<Vec<StoredJob>> {
    db.all("SELECT * FROM job WHERE progress > 1", [], read)
}

/// The call whose turn it is, of a case's calls to one service. An incident has given up its place.
/// For a call on the topic `overtaking`, so have the calls on other topics that wait for a retry, or behind one.
pub fn first_call(db: &Db, case: CaseId, service: &str, overtaking: Option<&str>) -> Result<Option<StoredJob>> {
    let sql = "SELECT * FROM job WHERE case_id = ?1 AND service = ?2 AND retries > 0
        AND (?3 IS NULL OR topic = ?3 OR progress > 1 OR (progress = 0 AND failure IS NULL))
        ORDER BY progress < 2, created_at, owner, serial LIMIT 1";
    db.one(sql, (case.0, service, overtaking), read)
}

/// Lets the calls that stood behind another look again at whose turn it is.
pub(crate) fn wake_calls(db: &Db, case: CaseId, service: &str) -> Result {
    db.execute("UPDATE job SET progress = 0 WHERE case_id = ? AND service = ? AND progress = 1", (case.0, service))
        .map(drop)
}

/// A case's calls that have not yet succeeded, oldest first.
pub fn calls_of_case(db: &Db, case: CaseId) -> Result<Vec<StoredJob>> {
    db.all(
        "SELECT * FROM job WHERE case_id = ? AND service IS NOT NULL ORDER BY created_at, owner, serial",
        [case.0],
        read,
    )
}

/// The jobs that have failed: incidents first, then those that are still being retried.
pub fn failed(db: &Db, limit: u32, offset: u32) -> Result<Vec<StoredJob>> {
    let sql =
        "SELECT * FROM job WHERE failure IS NOT NULL OR retries = 0 ORDER BY retries, owner, serial LIMIT ? OFFSET ?";
    db.all(sql, (limit, offset), read)
}

/// How many jobs are incidents, and how many have failed but are still being retried.
pub fn count_failed(db: &Db) -> Result<(i64, i64)> {
    let sql = "SELECT count(*) FILTER (WHERE retries = 0), count(*) FILTER (WHERE retries > 0) FROM job
        WHERE failure IS NOT NULL OR retries = 0";
    Ok(db.one(sql, [], |row| row.try_into())?.unwrap_or_default())
}

pub(crate) const COLUMN_COUNT: usize = 17;

pub(crate) fn read(row: &Row<'_>) -> rusqlite::Result<StoredJob> {
    let id = Id { key: row.get(0)?, serial: row.get(1)?, salt: row.get(2)? };
    let action = match row.get_ref(13)?.as_str_or_null()? {
        Some(topic) => JobAction::Call { topic: topic.into(), attempts: row.get(15)? },
        None if row.get(6)? => JobAction::Timer { repeat: row.get(7)? },
        None => JobAction::Begin,
    };
    let job = Job {
        serial: id.serial,
        activity: row.get_ref(5)?.as_str()?.into(),
        action,
        created_at: row.get(8)?,
        due: row.get(9)?,
        retries: row.get(10)?,
        failure: row.get(11)?,
    };
    let owner =
        row.get::<_, Option<u32>>(4)?.zip(row.get(12)?).map(|(serial, case)| (id.with_serial(serial), CaseId(case)));
    let progress = match row.get(16)? {
        0 => Progress::Ready,
        1 => Progress::Behind,
        2 => Progress::Running,
        _ => Progress::RunningOnce,
    };
    Ok(StoredJob { id, definition: row.get(3)?, owner, job, progress })
}
