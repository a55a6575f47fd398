//! Finds one page of the queue, in two steps whose cost does not depend on how filter, order and offset combine:
//! first the slots that match, then their order.

use chrono::NaiveDate;
use laneway_store::Db;
use laneway_store::sql::params_from_iter;

use super::filter::{self, Filter};
use super::index::words_table;
use super::to_json;
use crate::record::FileId;
use crate::refusal::{Result, invalid};
use crate::rules::{State, Viewer};
use crate::view::{Column, Direction, Layout, QueueQuery, Side, Status};

/// A search by words, or one that reaches closed files, lists this many of its newest matches.
pub(super) const MOST_FOUND: usize = 5_000;
const DEFAULT_PAGE: u32 = 100;
const LARGEST_PAGE: u32 = 500;

pub struct Found {
    pub files: Vec<FileId>,
    pub total: usize,
    /// More files match than are listed.
    pub capped: bool,
}

/// The part of a list that is asked for.
#[derive(Clone, Copy)]
pub struct Window {
    pub offset: u32,
    pub limit: u32,
}

impl Window {
    pub fn new(offset: Option<u32>, limit: Option<u32>) -> Result<Self> {
        match limit.unwrap_or(DEFAULT_PAGE) {
            limit @ ..=LARGEST_PAGE => Ok(Self { offset: offset.unwrap_or(0), limit }),
            _ => Err(invalid("limit", format!("A page holds {LARGEST_PAGE} rows at most."))),
        }
    }

    pub(super) fn of<T>(self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items.into_iter().skip(self.offset as usize).take(self.limit as usize).collect()
    }
}

impl Layout {
    /// Whose assignee this layout shows.
    pub(crate) fn side(self) -> Side {
        if self == Self::Ministry { Side::Ministry } else { Side::Iao }
    }
}

pub fn find(db: &Db, viewer: &Viewer, query: &QueueQuery, layout: Layout, today: NaiveDate) -> Result<Found> {
    let window = Window::new(query.offset, query.limit)?;
    let states = filter::states(query)?;
    let by_closing_date = filter::date_column(query) == Some("closed_on");
    let status = query.status.unwrap_or(if states.is_empty() && !by_closing_date { Status::Open } else { Status::Any });
    let with_closed = status != Status::Open && (states.is_empty() || states.contains(&State::Closed));
    let order = order(viewer, query, layout, with_closed)?;
    let is_search = with_closed || !filter::search_words(&query.search)?.is_empty();

    let mut slots = Vec::new();
    for (is_closed, is_wanted) in [(false, status != Status::Closed && !by_closing_date), (true, with_closed)] {
        if is_wanted && slots.len() <= MOST_FOUND {
            let mut filter = Filter::visible(viewer, query.chip.unwrap_or_default(), layout.side());
            filter.narrow(query, is_closed, today)?;
            let limit = is_search.then(|| MOST_FOUND + 1 - slots.len());
            slots.extend(matching(db, filter, viewer, query, is_closed, limit)?);
        }
    }
    let capped = is_search && slots.len() > MOST_FOUND;
    slots.truncate(slots.len() - usize::from(capped));
    slots.sort_unstable();

    let page: Vec<i64> = if slots.len() <= MOST_FOUND {
        let sql = format!(
            "SELECT slot FROM json_each(?) CROSS JOIN foi_queue ON slot = value ORDER BY {order} LIMIT ? OFFSET ?"
        );
        db.all(&sql, (to_json(&slots)?, window.limit, window.offset), |row| row.get(0))?
    } else {
        page_of_many(db, &slots, &order, window)?
    };
    Ok(Found { files: page.into_iter().map(FileId::from_key).collect(), total: slots.len(), capped })
}

/// So many matches can only be open files, which an index already has in order. It is read as far as the page needs.
fn page_of_many(db: &Db, slots: &[i64], order: &str, window: Window) -> Result<Vec<i64>> {
    let sql = format!("SELECT slot FROM foi_queue WHERE slot > 0 ORDER BY {order} LIMIT ?");
    let mut reach = i64::from(window.offset) + MOST_FOUND as i64;
    loop {
        let ordered: Vec<i64> = db.all(&sql, [reach], |row| row.get(0))?;
        let page = window.of(ordered.iter().copied().filter(|slot| slots.binary_search(slot).is_ok()));
        if page.len() == window.limit as usize || (ordered.len() as i64) < reach {
            return Ok(page);
        }
        reach *= 8;
    }
}

/// With a limit, the newest matches.
fn matching(
    db: &Db,
    mut filter: Filter,
    viewer: &Viewer,
    query: &QueueQuery,
    is_closed: bool,
    limit: Option<usize>,
) -> Result<Vec<i64>> {
    let (from, newest_first) = match filter::search(query, viewer, is_closed)? {
        Some(search) => {
            let (words, sign) = (words_table(is_closed), if is_closed { "-" } else { "" });
            filter.bind(format!("{words} MATCH ?"), [search]);
            (format!("{words} CROSS JOIN foi_queue ON slot = {sign}{words}.rowid"), format!("{words}.rowid DESC"))
        }
        None if !is_closed => ("foi_queue".to_owned(), "slot DESC".to_owned()),
        None => (
            "foi_queue".to_owned(),
            filter::date_column(query).map_or("slot".to_owned(), |column| format!("{column} DESC")),
        ),
    };
    let mut sql = format!("SELECT slot FROM {from} WHERE {}", filter.sql());
    if let Some(limit) = limit {
        sql += &format!(" ORDER BY {newest_first} LIMIT ?");
        filter.values.push((limit as i64).into());
    }
    Ok(db.all(&sql, params_from_iter(filter.values), |row| row.get(0))?)
}

/// Each order has an index over the open files.
fn order(viewer: &Viewer, query: &QueueQuery, layout: Layout, with_closed: bool) -> Result<String> {
    let terms: &[&str] = match (query.sort, layout) {
        (None, Layout::Intake) => &["iao_person IS NOT NULL", "received"],
        (None, Layout::Processing | Layout::Flex) => &["iao_person IS NOT NULL", "running_due"],
        (None, Layout::Ministry) => &["ministry_person IS NOT NULL", "running_due", "records_due"],
        (Some(Column::Flags), _) => &["flags"],
        (Some(Column::Number), _) => &["number"],
        (Some(Column::Ministries), _) => &["ministries"],
        (Some(Column::RequestType), _) => &["request_type"],
        (Some(Column::Applicant), _) => filter::allow_applicant_order(viewer).map(|()| &["applicant"])?,
        (Some(Column::OnBehalf), _) => filter::allow_applicant_order(viewer).map(|()| &["on_behalf"])?,
        (Some(Column::Category), _) => &["category"],
        (Some(Column::State), _) => &["state"],
        (Some(Column::Assignee), Layout::Ministry) => &["ministry_holder"],
        (Some(Column::Assignee), _) => &["iao_holder"],
        (Some(Column::Due), _) if with_closed => &["iif(slot < 0, due, running_due)"],
        (Some(Column::DaysLeft | Column::Due), _) => &["running_due"],
        (Some(Column::Extensions), _) => &["extensions"],
        (Some(Column::Received), _) => &["received"],
        (Some(Column::RecordsDue), _) => &["records_due"],
        (Some(Column::Pages), _) => &["pages"],
    };
    let direction = if query.direction == Some(Direction::Desc) { "DESC" } else { "ASC" };
    Ok(terms.iter().chain(&["slot"]).map(|term| format!("{term} {direction}")).collect::<Vec<_>>().join(", "))
}
