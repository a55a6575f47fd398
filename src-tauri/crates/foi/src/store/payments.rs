//! The list of payments. The payments themselves are in their requests' records.

use chrono::NaiveDate;
use laneway_store::Db;
use laneway_store::sql::{params, params_from_iter};

use super::filter::{self, Filter};
use super::index::{NO_DAY, day_number, words_table};
use super::queue::{MOST_FOUND, Window};
use super::to_json;
use crate::record::{File, FileId};
use crate::refusal::Result;
use crate::rules::Viewer;
use crate::view::{PaymentFilter, PaymentQuery, PaymentState, QueueQuery};

const FROM_QUEUE: &str = "slot, request_id, flags, shared_with, iao_group, iao_person, ministry_person";

pub struct Found {
    /// Each as its file and its serial.
    pub page: Vec<(FileId, u32)>,
    pub total: usize,
    pub capped: bool,
}

fn name(state: PaymentState) -> &'static str {
    match state {
        PaymentState::Preparing => "preparing",
        PaymentState::Awaiting => "awaiting",
        PaymentState::Expired => "expired",
        PaymentState::Paid => "paid",
        PaymentState::Cancelled => "cancelled",
        PaymentState::NoLink => "no link",
    }
}

/// Call it once the file's row of the queue is written. Only rows that differ are written.
pub(super) fn index(db: &Db, key: i64, file: &File) -> super::Result {
    let Some(oldest) = file.payments.first() else { return Ok(()) };
    db.execute("DELETE FROM foi_payment WHERE file = ? AND serial < ?", (key, oldest.serial))?;
    let (old, new) = (format!("state, expires, {FROM_QUEUE}"), FROM_QUEUE.replace(", ", ", excluded."));
    let sql = format!(
        "INSERT INTO foi_payment SELECT NULL, ?1, ?2, ?3, ?4, {FROM_QUEUE} FROM foi_queue WHERE slot IN (?1, -?1)
        ON CONFLICT (file, serial) DO UPDATE SET ({old}) = (?3, ?4, excluded.{new})
        WHERE ({old}) IS NOT (?3, ?4, excluded.{new})"
    );
    for payment in &file.payments {
        let expires = payment.state.is_live().then(|| payment.expires.map_or(NO_DAY, day_number));
        db.execute(&sql, params![key, payment.serial, name(payment.state), expires])?;
    }
    Ok(())
}

pub fn find(db: &Db, viewer: &Viewer, query: &PaymentQuery, expiring_before: NaiveDate) -> Result<Found> {
    let window = Window::new(query.offset, query.limit)?;
    let mut filter = Filter::visible(viewer, query.chip.unwrap_or_default(), viewer.own_side());
    let mut only = |state| filter.bind("state = ?", [name(state).to_owned()]);
    let show = query.show.unwrap_or_default();
    match show {
        PaymentFilter::Unpaid => filter.add("expires IS NOT NULL"),
        PaymentFilter::Expiring => {
            only(PaymentState::Awaiting);
            filter.bind("expires < ?", [day_number(expiring_before)]);
        }
        PaymentFilter::Expired => only(PaymentState::Expired),
        PaymentFilter::Paid => only(PaymentState::Paid),
        PaymentFilter::Cancelled => only(PaymentState::Cancelled),
        PaymentFilter::NoLink => only(PaymentState::NoLink),
        PaymentFilter::All => {}
    }
    let is_search_cut = search(db, viewer, query, &mut filter)?;
    let order = if matches!(show, PaymentFilter::Unpaid | PaymentFilter::Expiring) { "expires, id" } else { "id DESC" };
    let sql =
        format!("SELECT file, serial FROM foi_payment WHERE {} ORDER BY {order} LIMIT {MOST_FOUND} + 1", filter.sql());
    let mut all =
        db.all(&sql, params_from_iter(filter.values), |row| Ok((FileId::from_key(row.get(0)?), row.get(1)?)))?;
    let capped = is_search_cut || all.len() > MOST_FOUND;
    all.truncate(MOST_FOUND);
    Ok(Found { total: all.len(), capped, page: window.of(all) })
}

/// Narrows the filter to the files that have the words. Returns whether older closed files were left out.
fn search(db: &Db, viewer: &Viewer, query: &PaymentQuery, filter: &mut Filter) -> Result<bool> {
    let words = QueueQuery { search: query.search.clone(), ..QueueQuery::default() };
    let Some((in_open, in_closed)) = filter::search(&words, viewer, false)?.zip(filter::search(&words, viewer, true)?)
    else {
        return Ok(false);
    };
    let (open, closed) = (words_table(false), words_table(true));
    let sql = format!("SELECT rowid FROM {closed} WHERE {closed} MATCH ? ORDER BY rowid DESC LIMIT {MOST_FOUND}");
    let closed: Vec<i64> = db.all(&sql, [in_closed], |row| row.get(0))?;
    let files = format!("SELECT rowid FROM {open} WHERE {open} MATCH ? UNION ALL SELECT value FROM json_each(?)");
    filter.bind(format!("file IN ({files})"), [in_open, to_json(&closed)?]);
    Ok(closed.len() == MOST_FOUND)
}
