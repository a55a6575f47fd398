//! Opening a data folder: its lock, its migrations, and its connections.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use crate::definitions::Definitions;
use crate::{Db, Error};

/// Numbered by position. A released migration is never edited.
const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("../migrations/001_engine.sql")),
    M::up(include_str!("../migrations/002_foi.sql")),
    M::up(include_str!("../migrations/003_fees.sql")),
    M::up(include_str!("../migrations/004_journeys.sql")),
    M::up(include_str!("../migrations/005_exchanges.sql")),
];

/// Earlier versions can corrupt a WAL database when a write races a checkpoint.
const OLDEST_SAFE_SQLITE: i32 = 3_051_003;

/// Marks the file as Laneway's: "LnWy".
const APPLICATION_ID: i32 = 0x4c6e_5779;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "The data folder {0} is in use by another Laneway. Close that one, or choose another folder with --data-dir."
    )]
    Locked(PathBuf),
    #[error("The data folder {0} was written by a newer Laneway, and has been left untouched. Upgrade to open it.")]
    TooNew(PathBuf),
    #[error("The data folder {0} cannot be used: {1}")]
    Unusable(PathBuf, Box<dyn std::error::Error + Send + Sync>),
}

/// An open data folder, locked for as long as this lives.
pub struct Store {
    file: PathBuf,
    idle_readers: Mutex<Vec<Db>>,
    pub definitions: Definitions,
    _lock: File,
}

impl Store {
    /// Opens or creates the store, and returns it with the one connection that may write.
    pub fn open(folder: &Path) -> Result<(Self, Db), OpenError> {
        let unusable = |cause| OpenError::Unusable(folder.into(), cause);
        let lock = create(folder).map_err(|cause| unusable(cause.into()))?;
        lock.try_lock().map_err(|cause| match cause {
            TryLockError::WouldBlock => OpenError::Locked(folder.into()),
            TryLockError::Error(cause) => unusable(cause.into()),
        })?;
        let file = folder.join("laneway.db");
        let writer = open_writer(&file).map_err(unusable)?.ok_or_else(|| OpenError::TooNew(folder.into()))?;
        Ok((Self { file, idle_readers: Mutex::default(), definitions: Definitions::default(), _lock: lock }, writer))
    }

    /// Reads one snapshot of what has been committed. It never waits for the writer.
    pub fn read<T, E: From<Error>>(&self, read: impl FnOnce(&Db) -> Result<T, E>) -> Result<T, E> {
        let idle = || self.idle_readers.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let db =
            reused.map_or_else(|| connect(&self.file, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(Error::from), Ok)?;
        db.execute("BEGIN", [])?;
        let result = read(&db);
        db.execute("COMMIT", [])?;
        idle().push(db);
        result
    }
}

fn create(folder: &Path) -> std::io::Result<File> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true);
    let lock = options.open(folder.join("laneway.lock"))?;
    // SQLite gives its side files the permissions of this one. An existing file is not opened, because
    // closing it again would drop the locks that SQLite holds on it in this process.
    match options.create_new(true).open(folder.join("laneway.db")) {
        Err(cause) if cause.kind() != std::io::ErrorKind::AlreadyExists => Err(cause),
        _ => Ok(lock),
    }
}

fn connect(file: &Path, access: OpenFlags) -> rusqlite::Result<Db> {
    let connection = Connection::open_with_flags(file, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.set_prepared_statement_cache_capacity(256);
    // Without a stable plan, SQLite prepares a statement again whenever certain parameters are bound.
    connection.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    Ok(Db { connection })
}

/// `None` if the store is from a later release.
fn open_writer(file: &Path) -> Result<Option<Db>, Box<dyn std::error::Error + Send + Sync>> {
    if rusqlite::version_number() < OLDEST_SAFE_SQLITE {
        return Err(format!("SQLite {} is too old", rusqlite::version()).into());
    }
    let mut db = connect(file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let pragma = |name| db.connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let is_new = pragma("schema_version")? == 0;
    if !is_new && pragma("application_id")? != APPLICATION_ID {
        return Err("laneway.db is some other program's database".into());
    }
    if usize::try_from(pragma("user_version")?)? > MIGRATIONS.len() {
        return Ok(None);
    }
    if is_new {
        db.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    db.connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 67108864;",
    )?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut db.connection)?;
    Ok(Some(db))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_writer_syncs_every_commit_to_a_write_ahead_log() {
        let folder = tempfile::tempdir().unwrap();
        let (_store, db) = Store::open(folder.path()).unwrap();
        let settings = db.one("SELECT * FROM pragma_journal_mode, pragma_synchronous", [], |row| row.try_into());
        assert_eq!(settings.unwrap(), Some(("wal".to_owned(), 2)));
    }

    #[test]
    fn a_store_from_a_later_release_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        Store::open(folder.path()).unwrap().1.connection.pragma_update(None, "user_version", 9999).unwrap();
        assert!(matches!(Store::open(folder.path()), Err(OpenError::TooNew(_))));
    }
}
