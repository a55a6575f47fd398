//! The event queue: the latest events of all requests.

use laneway_store::Db;
use laneway_store::sql::{params, params_from_iter};

use super::filter::{self, Filter};
use super::queue::Window;
use super::to_json;
use crate::record::{Event, FileId, Request};
use crate::refusal::Result;
use crate::rules::Viewer;
use crate::view::{EventPage, EventQuery, EventRow, Moment};

const KEPT: i64 = 5_000;
const WITH_FILE: &str = "CROSS JOIN foi_queue ON slot IN (e.file, -e.file)";

/// An event of the request as a whole is listed under its first file.
pub fn add(db: &Db, request: &Request, event: &Event) -> Result<()> {
    let index = event.file.unwrap_or(0).max(usize::from(request.is_opened()));
    let file = &request.files[index];
    let key = FileId { request: request.id, index }.key();
    let holder = file.holder(file.turn_in(file.state())).label();
    db.execute(
        "INSERT INTO foi_event VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        params![key, event.shared, event.at, file.number, event.actor, holder, event.text],
    )?;
    db.execute("DELETE FROM foi_event WHERE id <= last_insert_rowid() - ?", [KEPT])?;
    Ok(())
}

pub fn page(db: &Db, viewer: &Viewer, query: &EventQuery) -> Result<EventPage> {
    let window = Window::new(query.offset, query.limit)?;
    let mut filter = Filter::visible(viewer, query.chip.unwrap_or_default(), viewer.own_side());
    if viewer.is_ministry() {
        filter.add("e.shared");
    }
    for word in filter::search_words(&query.search)? {
        filter.bind("instr(lower(concat_ws(' ', e.number, e.actor, e.holder, e.content)), lower(?))", [word]);
    }
    let sql = format!("SELECT e.id FROM foi_event e {WITH_FILE} WHERE {} ORDER BY e.id DESC", filter.sql());
    let ids: Vec<i64> = db.all(&sql, params_from_iter(filter.values), |row| row.get(0))?;

    let assignee = if viewer.is_ministry() { "ministry_holder" } else { "iao_holder" };
    let sql = format!(
        "SELECT e.id, e.file, e.at, e.number, e.actor, e.holder, {assignee}, e.content
        FROM json_each(?) CROSS JOIN foi_event e ON e.id = value {WITH_FILE} ORDER BY e.id DESC"
    );
    let rows = db.all(&sql, [to_json(&window.of(&ids))?], |row| {
        let file = FileId::from_key(row.get(1)?);
        Ok(EventRow {
            id: row.get::<_, i64>(0)?.to_string(),
            request_id: file.request.to_string(),
            file_id: file.to_string(),
            at: Moment::at(row.get(2)?),
            number: row.get(3)?,
            from: row.get(4)?,
            to: row.get(5)?,
            assignee: row.get(6)?,
            content: row.get(7)?,
        })
    })?;
    Ok(EventPage { total: ids.len() as i64, offset: window.offset, rows })
}
