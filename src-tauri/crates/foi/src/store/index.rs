//! Keeps the queue's table and its search index in step with a request. Only what differs is written, since each
//! column that is set costs a write to its indexes.

use std::hash::{DefaultHasher, Hash, Hasher};

use chrono::{Datelike, NaiveDate};
use laneway_store::Db;
use laneway_store::sql::{Value, params_from_iter};

use super::{Result, payments, reminders};
use crate::notices::may_need_reminder;
use crate::record::{File, FileId, INTAKE, Request};
use crate::rules::lists::{Ministry, PERSONAL};
use crate::view::{Applicant, Flags};

/// Stands for a date that is blank in the queue, so that it sorts last.
pub const NO_DAY: i32 = 8_000_000;

/// The names of the flags in a query. The first is the lowest bit of the column `flags`.
pub const FLAG_NAMES: [&str; 4] = ["consultation", "phasedRelease", "oipc", "restricted"];
/// The highest bit, so that `flags < RESTRICTED` tests it.
pub const RESTRICTED: i64 = 8;

pub fn day_number(date: NaiveDate) -> i32 {
    date.num_days_from_ce()
}

pub fn words_table(is_closed: bool) -> &'static str {
    if is_closed { "foi_closed_words" } else { "foi_open_words" }
}

pub fn update(db: &Db, request: &Request, applicant: &Applicant) -> Result {
    for (index, file) in request.files.iter().enumerate() {
        let key = FileId { request: request.id, index }.key();
        let stored = db.one("SELECT * FROM foi_queue WHERE slot IN (?1, -?1)", [key], |row| {
            (0..row.as_ref().column_count()).map(|column| row.get(column)).collect::<Result<Vec<Value>, _>>()
        })?;
        let was_closed = stored.as_ref().map(|row| row[0] != Value::Integer(key));
        if index == INTAKE && request.is_opened() {
            if let Some(was_closed) = was_closed {
                remove(db, key, was_closed)?;
                db.execute("UPDATE foi_event SET file = ?1 + 1 WHERE file = ?1", [key])?;
            }
            continue;
        }
        let words = words(request, file, applicant);
        let row = row(request, file, applicant, key, &words);
        let words_changed = match stored.filter(|_| was_closed == Some(file.is_closed())) {
            Some(stored) => change(db, &stored, &row)?,
            None => {
                was_closed.map_or(Ok(()), |was_closed| remove(db, key, was_closed))?;
                let sql = format!("INSERT INTO foi_queue VALUES (?{})", ", ?".repeat(row.len() - 1));
                db.execute(&sql, params_from_iter(row.iter().map(|(_, value)| value)))? > 0
            }
        };
        payments::index(db, key, file)?;
        if may_need_reminder(file) {
            reminders::look_again(db, key)?;
        }
        if words_changed {
            let sql = format!(
                "INSERT OR REPLACE INTO {} (rowid, number, description, applicant, shared_applicant, assignee,
                    subject_code, oipc_number, labels) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                words_table(file.is_closed())
            );
            db.execute(&sql, params_from_iter([Value::Integer(key)].into_iter().chain(words.map(Value::Text))))?;
        }
    }
    Ok(())
}

fn remove(db: &Db, key: i64, is_closed: bool) -> Result {
    db.execute("DELETE FROM foi_queue WHERE slot IN (?1, -?1)", [key])?;
    db.execute(&format!("DELETE FROM {} WHERE rowid = ?", words_table(is_closed)), [key]).map(drop)
}

/// Whether the digest of the words was among the changes.
fn change(db: &Db, stored: &[Value], row: &[(&str, Value)]) -> Result<bool> {
    let changed: Vec<_> =
        row.iter().zip(stored).filter(|((_, new), old)| new != *old).map(|(column, _)| column).collect();
    if !changed.is_empty() {
        let columns: Vec<String> = changed.iter().map(|(name, _)| format!("{name} = ?")).collect();
        let values = changed.iter().map(|(_, value)| value).chain(stored.first());
        db.execute(&format!("UPDATE foi_queue SET {} WHERE slot = ?", columns.join(", ")), params_from_iter(values))?;
    }
    Ok(changed.iter().any(|(name, _)| *name == "words_digest"))
}

/// In the order of [`FLAG_NAMES`].
fn flags(request: &Request) -> [bool; 4] {
    let Flags { consultation, phased_release, oipc, restricted } = request.flags();
    [consultation, phased_release, oipc, restricted]
}

/// In the table's order of columns.
fn row(
    request: &Request,
    file: &File,
    applicant: &Applicant,
    key: i64,
    words: &[String],
) -> [(&'static str, Value); 24] {
    let flags = flags(request).into_iter().rev().fold(0, |bits, flag| bits * 2 + i64::from(flag));
    let day = |date: Option<NaiveDate>| Value::from(date.map(day_number));
    let day_or_last = |date: Option<NaiveDate>| Value::from(date.map_or(NO_DAY, day_number));
    // A request that was closed at intake went to no ministry, whichever were selected.
    let ministries = if file.is_closed() {
        file.ministry.clone().unwrap_or_default()
    } else {
        request.ministries_of(file).join(",")
    };
    let mut digest = DefaultHasher::new();
    words.hash(&mut digest);
    [
        ("slot", if file.is_closed() { -key } else { key }.into()),
        ("request_id", request.id.into()),
        ("flags", flags.into()),
        ("shared_with", file.ministry.clone().filter(|_| file.has_reached_ministry()).into()),
        ("iao_group", file.iao.group.clone().into()),
        ("iao_person", file.iao.person_id().map(str::to_owned).into()),
        ("ministry_person", file.at_ministry.person_id().map(str::to_owned).into()),
        ("state", file.state().to_string().into()),
        ("request_type", request.form.request_type.clone().into()),
        ("ministries", ministries.into()),
        ("running_due", day_or_last(file.running_due())),
        ("records_due", day_or_last(file.dates.records_due.date().filter(|_| !file.state().is_on_hold()))),
        ("due", day(file.dates.due.date())),
        ("received", day(file.dates.received.date())),
        ("closed_on", day(file.closed_on)),
        ("extensions", file.approved_extensions().into()),
        ("pages", file.pages.into()),
        ("number", file.number.clone().into()),
        ("category", request.form.category.clone().into()),
        ("applicant", applicant.name().into()),
        ("on_behalf", applicant.on_behalf_of.clone().into()),
        ("iao_holder", file.iao.label().into()),
        ("ministry_holder", file.at_ministry.label().into()),
        ("words_digest", digest.finish().cast_signed().into()),
    ]
}

/// In the search index's order of columns.
fn words(request: &Request, file: &File, applicant: &Applicant) -> [String; 8] {
    let joined = |parts: &[Option<&str>]| parts.iter().flatten().copied().collect::<Vec<_>>().join(" ");
    let form = &request.form;
    let intake_number = request.files[INTAKE].number.as_str();
    let Applicant { first_name, last_name, organization, on_behalf_of, .. } = applicant;
    let names = joined(&[first_name, last_name, organization, on_behalf_of].map(Option::as_deref));
    let at_ministry = file.has_reached_ministry().then(|| file.at_ministry.label());
    let (code, ministry) = file.ministry.as_deref().map(|code| (code, Ministry::name_of(code))).unzip();
    let labels = [form.request_type.as_deref(), Some(file.state().name()), form.category.as_deref(), code, ministry];
    let flags = FLAG_NAMES.into_iter().zip(flags(request)).map(|(name, is_set)| is_set.then_some(name));
    [
        joined(&[Some(&file.number), Some(intake_number), intake_number.strip_prefix("U-00")]),
        request.description_of(file).unwrap_or_default().to_owned(),
        names.clone(),
        if request.is_type(PERSONAL) { names } else { String::new() },
        joined(&[Some(&file.iao.label()), at_ministry.as_deref()]),
        form.subject_code.clone().unwrap_or_default(),
        form.oipc_number.clone().unwrap_or_default(),
        joined(&labels.into_iter().chain(flags).collect::<Vec<_>>()),
    ]
}
