//! The people whom the desk has seen.

use laneway_store::Db;
use laneway_store::sql::{self, Row};

use super::{Result, from_json, to_json};
use crate::record::{File, Staff};
use crate::rules::lists::MINISTRY_TEAM_SUFFIX;
use crate::view::Side;

/// The most people that a form offers. Anyone else can still be typed.
const MOST_LISTED: i64 = 1_000;

pub struct Member {
    pub staff: Staff,
    /// Empty where they are not known.
    pub groups: Vec<String>,
}

impl Member {
    pub fn may_hold(&self, file: &File, side: Side) -> bool {
        let mut ministries = self.groups.iter().filter_map(|group| group.strip_suffix(MINISTRY_TEAM_SUFFIX));
        match side {
            Side::Iao => ministries.next().is_none(),
            Side::Ministry => self.groups.is_empty() || ministries.any(|code| Some(code) == file.ministry.as_deref()),
        }
    }
}

fn read(row: &Row<'_>) -> sql::Result<Member> {
    Ok(Member { staff: Staff { id: row.get(0)?, name: row.get(1)? }, groups: from_json(row, 2)? })
}

pub fn all(db: &Db) -> Result<Vec<Member>> {
    db.all("SELECT * FROM foi_staff ORDER BY name LIMIT ?", [MOST_LISTED], read)
}

pub fn with_id(db: &Db, id: &str) -> Result<Option<Member>> {
    db.one("SELECT * FROM foi_staff WHERE id = ?", [id], read)
}

/// Case is ignored.
pub fn named(db: &Db, name: &str) -> Result<Option<Member>> {
    db.one("SELECT * FROM foi_staff WHERE name = ?", [name], read)
}

pub fn remember(db: &Db, staff: &Staff, groups: &[String]) -> Result {
    let sql = "INSERT INTO foi_staff VALUES (?1, ?2, ?3)
        ON CONFLICT (id) DO UPDATE SET name = ?2, groups = ?3 WHERE (name, groups) <> (?2, ?3)";
    db.execute(sql, (&staff.id, &staff.name, to_json(&groups)?)).map(drop)
}
