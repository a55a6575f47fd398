//! Process definitions, parsed when first needed.

use std::sync::Arc;

use laneway_engine::{Definition, Id, Version};
use quick_cache::sync::Cache;

use crate::db::Result;
use crate::{Db, Error};

/// A key is never used twice, so what is kept here cannot go stale.
pub struct Definitions(Cache<i64, Arc<Definition>>);

impl Default for Definitions {
    fn default() -> Self {
        Self(Cache::new(1024))
    }
}

impl Definitions {
    pub fn get(&self, db: &Db, key: i64) -> Result<Option<Arc<Definition>>> {
        if let Some(definition) = self.0.get(&key) {
            return Ok(Some(definition));
        }
        let sql = "SELECT salt, public_id, deployment, process FROM definition WHERE key = ?";
        let row = db.one(sql, [key], |row| <(u32, String, i64, String)>::try_from(row))?;
        let Some(((salt, public_id, deployment, process), file)) = row.zip(file(db, key)?) else { return Ok(None) };
        let processes =
            laneway_bpmn::read(&file).map_err(|problems| Error::Damaged(format!("{public_id}: {problems:?}")))?;
        let process = processes.into_iter().find(|read| *read.key() == process);
        let process = process.ok_or_else(|| Error::Damaged(format!("{public_id} is not in its file")))?;
        Ok(Some(self.keep(Definition { id: Id { key, salt, serial: 0 }, public_id, deployment, process })))
    }

    pub(crate) fn keep(&self, definition: Definition) -> Arc<Definition> {
        let definition = Arc::new(definition);
        self.0.insert(definition.id.key, Arc::clone(&definition));
        definition
    }
}

/// The BPMN file that holds a definition.
pub fn file(db: &Db, key: i64) -> Result<Option<Vec<u8>>> {
    let sql =
        "SELECT r.content FROM definition d JOIN resource r ON (r.deployment, r.serial) = (d.deployment, d.resource)
        WHERE d.key = ?";
    db.one(sql, [key], |row| row.get(0))
}

pub fn find(db: &Db, process: &str, version: Version) -> Result<Option<i64>> {
    let (sql, bound) = match version {
        Version::Latest => {
            ("SELECT key FROM definition WHERE process = ? AND version < ? ORDER BY version DESC", i64::MAX)
        }
        Version::Number(number) => ("SELECT key FROM definition WHERE process = ? AND version = ?", number),
        Version::InDeployment(key) => ("SELECT key FROM definition WHERE process = ? AND deployment = ?", key),
    };
    db.one(sql, (process, bound), |row| row.get(0))
}

/// The key of the definition, and of its process.
pub fn find_by_public_id(db: &Db, public_id: &str) -> Result<Option<(i64, String)>> {
    db.one("SELECT key, process FROM definition WHERE public_id = ?", [public_id], |row| row.try_into())
}

/// The definition that a message of this name starts.
pub fn started_by(db: &Db, message: &str) -> Result<Option<i64>> {
    db.one("SELECT definition FROM message_start WHERE message = ?", [message], |row| row.get(0))
}
