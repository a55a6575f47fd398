//! The tables that queries read, kept in step with each execution that changes.

use laneway_engine::{Candidate, Execution, Id, Instance, SmolStr, Value};
use rusqlite::params;

use crate::Db;
use crate::db::Result;
use crate::jobs::{self, Progress, StoredJob};
use crate::variable_index::{self, IndexedNames};

type Side<'a> = Option<&'a Execution>;

pub fn update(db: &Db, instance: &Instance, indexed: &IndexedNames, before: Side<'_>, after: Side<'_>) -> Result {
    let Some(execution) = after.or(before) else { return Ok(()) };
    let id = instance.id.with_serial(execution.serial);
    update_task(db, instance, id, before, after)?;

    for gone in only_in(before, after, |side| &side.subscriptions) {
        // Two events of one execution may wait for the same message, and they share a row.
        if !after.is_some_and(|after| after.subscriptions.iter().any(|kept| kept.message == gone.message)) {
            let sql = "DELETE FROM subscription WHERE message = ? AND instance = ? AND serial = ?";
            db.execute(sql, (gone.message.as_str(), id.key, id.serial))?;
        }
    }
    for new in only_in(after, before, |side| &side.subscriptions) {
        db.execute(
            "INSERT INTO subscription VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            (new.message.as_str(), id.key, id.serial),
        )?;
    }

    for gone in only_in(before, after, |side| &side.jobs) {
        jobs::remove(db, id.with_serial(gone.serial))?;
        gone.service().map_or(Ok(()), |service| jobs::wake_calls(db, instance.case, service))?;
    }
    for job in only_in(after, before, |side| &side.jobs) {
        let (job_id, definition) = (id.with_serial(job.serial), instance.definition);
        jobs::add(
            db,
            &StoredJob {
                id: job_id,
                definition,
                owner: Some((id, instance.case)),
                job: job.clone(),
                progress: Progress::Ready,
            },
        )?;
    }

    let is_indexed = |name: &SmolStr, _: &Value| indexed.contains(name);
    variables_only_in(before, after, is_indexed)
        .try_for_each(|(_, name, value)| variable_index::remove(db, id, name, value))?;
    variables_only_in(after, before, is_indexed)
        .try_for_each(|(_, name, value)| variable_index::add(db, id, name, value))
}

/// The items that `side` has and `other` lacks.
fn only_in<'a, T: PartialEq + 'a>(
    side: Side<'a>,
    other: Side<'a>,
    items: fn(&Execution) -> &[T],
) -> impl Iterator<Item = &'a T> {
    side.into_iter().flat_map(items).filter(move |item| !other.is_some_and(|other| items(other).contains(item)))
}

/// The wanted variables that `side` has and `other` lacks or has with another value.
pub fn variables_only_in<'a>(
    side: Side<'a>,
    other: Side<'a>,
    wanted: impl Fn(&SmolStr, &Value) -> bool,
) -> impl Iterator<Item = (u32, &'a str, &'a Value)> {
    let held = side.into_iter().flat_map(|side| side.variables.iter().map(|(name, value)| (side.serial, name, value)));
    held.filter(move |(_, name, value)| {
        wanted(name, value) && other.and_then(|other| other.variables.get(*name)) != Some(value)
    })
    .map(|(serial, name, value)| (serial, name.as_str(), value))
}

fn candidates(execution: &Execution) -> &[Candidate] {
    execution.task.as_ref().map_or(&[], |task| &task.candidates)
}

fn update_task(db: &Db, instance: &Instance, id: Id, before: Side<'_>, after: Side<'_>) -> Result {
    let Id { key, salt, serial } = id;
    match (
        before.and_then(|side| side.task.as_ref()),
        after.and_then(|side| Some((&side.activity, side.task.as_ref()?))),
    ) {
        (None, None) => return Ok(()),
        (Some(old), Some((_, new))) if old == new => return Ok(()),
        (Some(_), None) => db.execute("DELETE FROM task WHERE instance = ? AND serial = ?", (key, serial))?,
        (Some(_), Some((_, task))) => db.execute(
            "UPDATE task SET name = ?, assignee = ?, updated_at = ? WHERE instance = ? AND serial = ?",
            params![task.name.as_deref(), task.assignee.as_deref(), task.updated_at, key, serial],
        )?,
        (None, Some((activity, task))) => db.execute(
            "INSERT INTO task VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                key,
                serial,
                salt,
                instance.definition,
                instance.reported_execution(serial).serial,
                activity.as_str(),
                task.name.as_deref(),
                task.description.as_deref(),
                task.assignee.as_deref(),
                task.priority,
                task.form_key.as_deref(),
                task.created_at,
                task.updated_at,
                task.due,
                task.follow_up
            ],
        )?,
    };
    let write = |sql, candidate: &Candidate| {
        let (Candidate::Group(name) | Candidate::User(name)) = candidate;
        db.execute(sql, (matches!(candidate, Candidate::Group(_)), name.as_str(), key, serial)).map(drop)
    };
    let delete = "DELETE FROM task_candidate WHERE is_group = ? AND name = ? AND instance = ? AND serial = ?";
    only_in(before, after, candidates).try_for_each(|gone| write(delete, gone))?;
    only_in(after, before, candidates).try_for_each(|new| write("INSERT INTO task_candidate VALUES (?, ?, ?, ?)", new))
}
