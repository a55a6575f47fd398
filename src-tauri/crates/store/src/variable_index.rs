//! Finding instances by the value of a variable.
//!
//! A name is indexed from the first time that anything searches by it. Indexing every variable would
//! multiply the rows that each command writes, for searches that nobody makes.

use std::collections::BTreeSet;

use laneway_engine::{Id, SmolStr, Value};
use rusqlite::types::Value as Sql;

use crate::db::Result;
use crate::{Db, instances};

pub type IndexedNames = BTreeSet<SmolStr>;

pub fn names(db: &Db) -> Result<IndexedNames> {
    let read = |row: &rusqlite::Row<'_>| Ok(row.get_ref(0)?.as_str()?.into());
    Ok(db.all("SELECT name FROM indexed_variable", [], read)?.into_iter().collect())
}

/// Starts to index a name, beginning with the instances that run now.
pub fn index(db: &Db, name: &str) -> Result {
    if db.execute("INSERT INTO indexed_variable VALUES (?) ON CONFLICT DO NOTHING", [name])? == 0 {
        return Ok(());
    }
    for key in db.all("SELECT key FROM instance", [], |row| row.get(0))? {
        let Some(instance) = instances::load(db, key)? else { continue };
        for execution in instance.tree.iter() {
            execution
                .variables
                .get(name)
                .map_or(Ok(()), |value| add(db, instance.id.with_serial(execution.serial), name, value))?;
        }
    }
    Ok(())
}

/// The instances in which any execution has this value under an indexed name.
pub fn find(db: &Db, name: &str, value: &Value) -> Result<Vec<i64>> {
    let Some((kind, value)) = entry(value) else { return Ok(Vec::new()) };
    db.all(
        "SELECT instance FROM variable_index WHERE name = ? AND kind = ? AND value = ?",
        (name, kind, value),
        |row| row.get(0),
    )
}

/// A value's `kind` and `value` columns, if it is of a type that can be searched.
pub(crate) fn entry(value: &Value) -> Option<(i64, Sql)> {
    Some(match value {
        Value::Null(_) => (0, Sql::Integer(0)),
        Value::Boolean(flag) => (1, Sql::Integer((*flag).into())),
        Value::Double(number) if !number.is_nan() => (2, Sql::Real(*number)),
        Value::String(text) => (3, Sql::Text(text.to_string())),
        Value::Date(at) => (4, Sql::Integer(*at)),
        other => (2, Sql::Integer(other.as_whole()?)),
    })
}

pub(crate) fn add(db: &Db, holder: Id, name: &str, value: &Value) -> Result {
    write(db, "INSERT INTO variable_index VALUES (?, ?, ?, ?, ?)", holder, name, value)
}

pub(crate) fn remove(db: &Db, holder: Id, name: &str, value: &Value) -> Result {
    let sql = "DELETE FROM variable_index WHERE name = ? AND kind = ? AND value = ? AND instance = ? AND serial = ?";
    write(db, sql, holder, name, value)
}

fn write(db: &Db, sql: &str, holder: Id, name: &str, value: &Value) -> Result {
    entry(value)
        .map_or(Ok(()), |(kind, value)| db.execute(sql, (name, kind, value, holder.key, holder.serial)).map(drop))
}
