//! Who did what, and when: one row per command and case, each chained to the case's row before it.

use laneway_engine::{Actor, CaseId, Event, Id, Millis};
use rusqlite::params;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Db;
use crate::db::{Result, decode, encode};

/// What one command did to one case.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Payload {
    /// Runs of events, each with the instance that they happened in.
    runs: Vec<(Id, Vec<Event>)>,
    pub records: Vec<Record>,
}

/// An entry in the words of one kind of work.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub kind: String,
    pub data: serde_json::Value,
}

impl Payload {
    pub fn push(&mut self, instance: Id, event: Event) {
        match self.runs.last_mut() {
            Some((last, events)) if *last == instance => events.push(event),
            _ => self.runs.push((instance, vec![event])),
        }
    }

    /// Each event in order, with its instance.
    pub fn events(&self) -> impl Iterator<Item = (Id, &Event)> {
        self.runs.iter().flat_map(|(instance, events)| events.iter().map(|event| (*instance, event)))
    }
}

#[derive(Debug)]
pub struct Entry {
    pub sequence: i64,
    pub at: Millis,
    pub actor: String,
    pub actor_name: String,
    /// Empty once erased.
    pub payload: Payload,
    pub erased: bool,
}

pub fn append(db: &Db, case: CaseId, at: Millis, actor: &Actor, payload: &Payload) -> Result {
    let sql = "SELECT hash FROM history WHERE case_id = ? ORDER BY sequence DESC LIMIT 1";
    let previous: [u8; 32] = db.one(sql, [case.0], |row| row.get(0))?.unwrap_or_default();
    let payload = encode(payload)?;
    let hash = Sha256::new()
        .chain_update(previous)
        .chain_update(encode(&(case, at, &actor.id, &actor.name))?)
        .chain_update(Sha256::digest(&payload))
        .finalize();
    db.execute(
        "INSERT INTO history (case_id, at, actor, actor_name, hash, payload) VALUES (?, ?, ?, ?, ?, ?)",
        params![case.0, at, actor.id.as_str(), actor.name.as_str(), &hash[..], payload],
    )
    .map(drop)
}

/// A case's whole history, oldest first.
pub fn of_case(db: &Db, case: CaseId) -> Result<Vec<Entry>> {
    let sql =
        "SELECT sequence, at, actor, actor_name, erased, payload FROM history WHERE case_id = ? ORDER BY sequence";
    db.all(sql, [case.0], |row| {
        let erased = row.get(4)?;
        let payload = if erased { Payload::default() } else { decode(row, 5)? };
        Ok(Entry {
            sequence: row.get(0)?,
            at: row.get(1)?,
            actor: row.get(2)?,
            actor_name: row.get(3)?,
            payload,
            erased,
        })
    })
}

/// Erases a case's payloads, and leaves their digests as a tombstone.
pub fn erase(db: &Db, case: CaseId) -> Result {
    let digest = |row: &rusqlite::Row<'_>| Ok((row.get::<_, i64>(0)?, Sha256::digest(row.get_ref(1)?.as_blob()?)));
    for (sequence, digest) in
        db.all("SELECT sequence, payload FROM history WHERE case_id = ? AND NOT erased", [case.0], digest)?
    {
        db.execute("UPDATE history SET erased = 1, payload = ? WHERE sequence = ?", (&digest[..], sequence))?;
    }
    Ok(())
}
