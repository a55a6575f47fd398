//! The few numbers that describe the store itself.

use crate::Db;
use crate::db::Result;

#[derive(Clone, Copy, Debug)]
pub enum Setting {
    /// No id that has been handed out has a higher key.
    KeyCeiling,
    /// How far the demo's clock is ahead of the machine's, in milliseconds.
    ClockOffset,
    /// Absent in a real store; in a demo, 0 until it has been filled.
    Demo,
}

impl Setting {
    fn name(self) -> &'static str {
        match self {
            Self::KeyCeiling => "key ceiling",
            Self::ClockOffset => "clock offset",
            Self::Demo => "demo",
        }
    }

    pub fn get(self, db: &Db) -> Result<Option<i64>> {
        db.one("SELECT value FROM setting WHERE name = ?", [self.name()], |row| row.get(0))
    }

    pub fn set(self, db: &Db, value: i64) -> Result {
        let sql = "INSERT INTO setting VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value";
        db.execute(sql, (self.name(), value)).map(drop)
    }
}
