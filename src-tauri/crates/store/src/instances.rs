//! Loading and saving process instances.
//!
//! An instance is one record, so that a command writes little. Two things would make that record large, and are
//! stored apart and written only when they change: big values, and the executions of an instance that has many.

use std::borrow::Cow;

use laneway_engine::{CaseId, Changed, Ending, Execution, Id, Instance, Millis, SmolStr, Value};
use rusqlite::params;

use crate::db::{Result, decode, encode};
use crate::variable_index::IndexedNames;
use crate::{Db, Error, projections};

const MAX_INLINE_EXECUTIONS: usize = 32;
const MAX_INLINE_VALUE_BYTES: usize = 1024;

pub fn load(db: &Db, key: i64) -> Result<Option<Instance>> {
    let record =
        db.one("SELECT state FROM instance WHERE key = ?", [key], |row| decode::<(Instance, Vec<Execution>)>(row, 0))?;
    let Some((mut instance, mut executions)) = record else { return Ok(None) };
    if executions.is_empty() {
        executions =
            db.all("SELECT state FROM execution WHERE instance = ? ORDER BY serial", [key], |row| decode(row, 0))?;
    }
    let read = |row: &rusqlite::Row<'_>| Ok((row.get(0)?, row.get_ref(1)?.as_str()?.into(), decode(row, 2)?));
    for (serial, name, value) in
        db.all("SELECT serial, name, value FROM large_value WHERE instance = ?", [key], read)?
    {
        if let Ok(position) = executions.binary_search_by_key(&serial, |execution| execution.serial) {
            executions[position].variables.insert(name, value);
        }
    }
    instance.tree = executions.into_iter().collect();
    Ok(Some(instance))
}

/// The running instance that an id is, or belongs to.
pub fn find(db: &Db, id: Id) -> Result<Option<Instance>> {
    Ok(load(db, id.key)?.filter(|instance| instance.id.salt == id.salt))
}

/// The case of a running or ended instance.
pub fn case_of(db: &Db, id: Id) -> Result<Option<CaseId>> {
    let sql = "SELECT case_id FROM instance WHERE key = ?1 AND salt = ?2
        UNION ALL SELECT case_id FROM ended_instance WHERE key = ?1 AND salt = ?2";
    db.one(sql, (id.key, id.salt), |row| row.get(0).map(CaseId))
}

pub fn with_business_key(db: &Db, business_key: &str) -> Result<Vec<i64>> {
    db.all("SELECT key FROM instance WHERE business_key = ?", [business_key], |row| row.get(0))
}

pub fn waiting_for(db: &Db, message: &str) -> Result<Vec<i64>> {
    db.all("SELECT instance FROM subscription WHERE message = ?", [message], |row| row.get(0))
}

pub fn of_definition(db: &Db, definition: i64) -> Result<Vec<Id>> {
    let read = |row: &rusqlite::Row<'_>| Ok(Id { key: row.get(0)?, salt: row.get(1)?, serial: 0 });
    db.all("SELECT key, salt FROM instance WHERE definition = ?", [definition], read)
}

/// Forgets a definition's ended instances, and returns those that were cases by themselves.
pub fn forget_ended(db: &Db, definition: i64) -> Result<Vec<CaseId>> {
    let sql = "SELECT key FROM ended_instance WHERE definition = ? AND case_id = key";
    let cases = db.all(sql, [definition], |row| row.get(0).map(CaseId))?;
    db.execute("DELETE FROM ended_instance WHERE definition = ?", [definition])?;
    Ok(cases)
}

/// Writes what changed, with every table that is derived from it, and counts the instance's version up.
pub fn save(db: &Db, changed: &mut Changed, indexed: &IndexedNames, now: Millis) -> Result {
    if changed.before.is_empty() {
        return Ok(());
    }
    let read_version = changed.instance.version;
    changed.instance.version = read_version.checked_add(1).unwrap_or(1);
    let instance = &changed.instance;
    let Id { key, salt, .. } = instance.id;
    let is_spread = save_executions(db, changed)?;
    for (before, after) in changed.executions() {
        save_large_values(db, key, before, after)?;
        projections::update(db, instance, indexed, before, after)?;
    }
    let business_key = instance.business_key.as_deref();
    let rows = if let Some(ending) = &instance.ended {
        let ending = match ending {
            Ending::Completed => 0,
            Ending::Interrupted => 1,
            Ending::Deleted { .. } => 2,
        };
        let values =
            params![key, salt, instance.case.0, instance.definition, business_key, instance.started_at, now, ending];
        let added = db.execute("INSERT INTO ended_instance VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)?;
        match read_version {
            0 => added,
            _ => db.execute("DELETE FROM instance WHERE key = ? AND version = ?", (key, read_version))?,
        }
    } else {
        let inline = if is_spread { Vec::new() } else { instance.tree.iter().map(without_large_values).collect() };
        let state = encode(&(instance, inline))?;
        let caller = instance.caller.map(|caller| caller.key);
        match read_version {
            0 => db.execute(
                "INSERT INTO instance VALUES (?, ?, ?, ?, ?, ?, ?, 1, ?)",
                params![
                    key,
                    salt,
                    instance.case.0,
                    instance.definition,
                    business_key,
                    caller,
                    instance.started_at,
                    state
                ],
            )?,
            _ => db.execute(
                "UPDATE instance SET version = ?, state = ? WHERE key = ? AND version = ?",
                params![instance.version, state, key, read_version],
            )?,
        }
    };
    if rows == 1 { Ok(()) } else { Err(Error::Damaged(format!("instance {} changed under its writer", instance.id))) }
}

/// Keeps the `execution` table in step, and returns whether the instance now uses it.
fn save_executions(db: &Db, changed: &Changed) -> Result<bool> {
    let Changed { instance, before, .. } = changed;
    let (key, count) = (instance.id.key, instance.tree.iter().len());
    let kept = before.keys().filter(|serial| instance.tree.get(**serial).is_some()).count();
    let was_spread = count - kept + before.values().flatten().count() > MAX_INLINE_EXECUTIONS;
    let is_spread = count > MAX_INLINE_EXECUTIONS;
    let put = |execution: &Execution| {
        let sql = "INSERT INTO execution VALUES (?, ?, ?) ON CONFLICT (instance, serial) DO UPDATE SET state = excluded.state";
        db.execute(sql, (key, execution.serial, encode(&without_large_values(execution))?)).map(drop)
    };
    match (was_spread, is_spread) {
        (false, false) => {}
        (false, true) => instance.tree.iter().try_for_each(put)?,
        (true, false) => drop(db.execute("DELETE FROM execution WHERE instance = ?", [key])?),
        (true, true) => before.keys().try_for_each(|serial| match instance.tree.get(*serial) {
            Some(execution) => put(execution),
            None => db.execute("DELETE FROM execution WHERE instance = ? AND serial = ?", (key, serial)).map(drop),
        })?,
    }
    Ok(is_spread)
}

fn is_large(value: &Value) -> bool {
    value.weight(MAX_INLINE_VALUE_BYTES).is_none()
}

fn without_large_values(execution: &Execution) -> Cow<'_, Execution> {
    let mut stored = Cow::Borrowed(execution);
    if execution.variables.values().any(is_large) {
        stored.to_mut().variables.retain(|_, value| !is_large(value));
    }
    stored
}

fn save_large_values(db: &Db, key: i64, before: Option<&Execution>, after: Option<&Execution>) -> Result {
    let wanted = |_: &SmolStr, value: &Value| is_large(value);
    for (serial, name, _) in projections::variables_only_in(before, after, wanted) {
        db.execute("DELETE FROM large_value WHERE instance = ? AND serial = ? AND name = ?", (key, serial, name))?;
    }
    for (serial, name, value) in projections::variables_only_in(after, before, wanted) {
        db.execute("INSERT INTO large_value VALUES (?, ?, ?, ?)", (key, serial, name, encode(value)?))?;
    }
    Ok(())
}
