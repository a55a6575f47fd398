//! The correspondence log, and the office's own templates.

use laneway_store::Db;

use super::{Result, from_json, to_json};
use crate::mail::Letter;
use crate::view::LetterText;

/// The latest first.
pub fn of_request(db: &Db, request: i64) -> Result<Vec<Letter>> {
    db.all("SELECT id, letter FROM foi_letter WHERE request_id = ? ORDER BY id DESC", [request], |row| {
        Ok(Letter { id: Some(row.get(0)?), ..from_json(row, 1)? })
    })
}

/// Adds the letter, or replaces it if it has an id.
pub fn save(db: &Db, request: i64, letter: &Letter) -> Result {
    db.execute("INSERT OR REPLACE INTO foi_letter VALUES (?, ?, ?)", (letter.id, request, to_json(letter)?)).map(drop)
}

pub fn template(db: &Db, name: &str) -> Result<Option<LetterText>> {
    db.one("SELECT subject, body FROM foi_letter_template WHERE name = ?", [name], |row| {
        Ok(LetterText { subject: row.get(0)?, body: row.get(1)? })
    })
}

/// `None` restores the bundled one.
pub fn set_template(db: &Db, name: &str, text: Option<&LetterText>) -> Result {
    match text {
        Some(text) => {
            db.execute("INSERT OR REPLACE INTO foi_letter_template VALUES (?, ?, ?)", (name, &text.subject, &text.body))
        }
        None => db.execute("DELETE FROM foi_letter_template WHERE name = ?", [name]),
    }
    .map(drop)
}
