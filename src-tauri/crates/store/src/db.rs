//! The narrow port through which all SQL runs.

use rusqlite::{Connection, OptionalExtension, Params, Row};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("The store failed: {0}")]
    Sql(#[from] rusqlite::Error),
    #[error("The store holds a record that cannot be used: {0}")]
    Damaged(String),
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

impl From<Error> for laneway_engine::Error {
    fn from(error: Error) -> Self {
        Self::Storage(error.to_string())
    }
}

/// One connection. Statements are prepared once and kept.
pub struct Db {
    pub(crate) connection: Connection,
}

impl Db {
    /// Runs a statement, and returns how many rows it changed.
    pub fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(parameters)?)
    }

    /// The first row, if there is one.
    pub fn one<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(parameters, read).optional()?)
    }

    pub fn all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(parameters, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Runs a DELETE that also overwrites the pages that it frees. That is too dear to do always.
    pub fn shred(&self, sql: &str, parameters: impl Params) -> Result {
        self.connection.pragma_update(None, "secure_delete", true)?;
        let deleted = self.execute(sql, parameters);
        self.connection.pragma_update(None, "secure_delete", false)?;
        deleted.map(drop)
    }

    /// Whether a transaction is open. SQLite ends one by itself on some errors, such as a full disk.
    pub fn in_transaction(&self) -> bool {
        !self.connection.is_autocommit()
    }

    /// Empties every table but `setting`.
    pub fn erase(&self) -> Result {
        let tables = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'virtual')
            AND name NOT LIKE 'sqlite_%' AND name <> 'setting' ORDER BY type";
        self.connection.pragma_update(None, "defer_foreign_keys", true)?;
        for table in self.all(tables, [], |row| row.get::<_, String>(0))? {
            self.connection.execute(&format!("DELETE FROM \"{table}\""), [])?;
        }
        Ok(())
    }
}

pub(crate) fn encode(value: &impl serde::Serialize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(512);
    rmp_serde::encode::write(&mut bytes, value).map_err(|cause| Error::Damaged(cause.to_string()))?;
    Ok(bytes)
}

pub(crate) fn decode<T: serde::de::DeserializeOwned>(row: &Row<'_>, column: usize) -> rusqlite::Result<T> {
    rmp_serde::from_slice(row.get_ref(column)?.as_blob()?)
        .map_err(|cause| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Blob, cause.into()))
}
