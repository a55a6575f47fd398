//! Exchanges, and the lists of them.

use laneway_engine::Id;
use laneway_store::Db;
use laneway_store::json::{from_json, to_json};
use laneway_store::sql::{Value, params_from_iter};

use super::Result;
use crate::run::{Exchange, NUMBER_PREFIX, Status};

/// A count stops here, so that it costs the same in a large store.
const MOST_COUNTED: u32 = 10_000;

pub fn add(db: &Db, exchange: &Exchange, request: Option<&str>) -> Result {
    let row =
        (exchange.id.key, exchange.serial, &exchange.integration, exchange.status.letter(), exchange.since, request);
    db.execute("INSERT INTO exchange VALUES (?, ?, ?, ?, ?, 0, ?, '')", row).map(drop)
}

pub fn save(db: &Db, exchange: &Exchange) -> Result {
    let sql = "UPDATE exchange SET status = ?, since = ?, needs_attention = ?, record = ? WHERE key = ?";
    let row =
        (exchange.status.letter(), exchange.since, exchange.alert().is_some(), to_json(exchange)?, exchange.id.key);
    db.execute(sql, row).map(drop)
}

pub fn next_serial(db: &Db) -> Result<i64> {
    Ok(db.one("SELECT coalesce(max(serial), 0) + 1 FROM exchange", [], |row| row.get(0))?.unwrap_or(1))
}

pub fn with_key(db: &Db, key: i64) -> Result<Option<Exchange>> {
    db.one("SELECT record FROM exchange WHERE key = ?", [key], |row| from_json(row, 0))
}

pub fn of_request(db: &Db, integration: &str, request: &str) -> Result<Option<Exchange>> {
    let sql = "SELECT record FROM exchange WHERE integration = ? AND request = ?";
    db.one(sql, [integration, request], |row| from_json(row, 0))
}

pub fn add_work_id(db: &Db, exchange: Id, work_id: &str) -> Result {
    db.execute("INSERT OR IGNORE INTO exchange_work VALUES (?, ?)", (work_id, exchange.key)).map(drop)
}

#[derive(Default, Clone)]
pub struct Filter<'a> {
    pub status: Option<Status>,
    pub needs_attention: bool,
    pub integration: Option<&'a str>,
    /// The only integrations that the reader knows of, if there are any.
    pub limits: Vec<&'a str>,
    pub work_id: Option<&'a str>,
    pub correlation_id: Option<&'a str>,
    /// An id, a number, a correlation id or a work id.
    pub search: Option<&'a str>,
}

impl Filter<'_> {
    fn sql(&self) -> (String, Vec<Value>) {
        const WORK: &str = "SELECT exchange FROM exchange_work WHERE work_id = ?";
        const WAIT: &str = "SELECT exchange FROM exchange_wait WHERE correlation_id = lower(?)";
        let text = |text: &str| Value::from(text.trim().to_owned());
        let (mut tests, mut values) = (vec!["1".to_owned()], Vec::new());
        let mut add = |test: String, given: Vec<Value>| {
            tests.push(test);
            values.extend(given);
        };
        if let Some(search) = self.search.map(str::trim) {
            let serial = search.to_ascii_uppercase().trim_start_matches(NUMBER_PREFIX).parse::<i64>().ok();
            let test =
                format!("key IN ({WORK} UNION {WAIT} UNION SELECT key FROM exchange WHERE serial = ? OR key = ?)");
            add(test, vec![text(search), text(search), serial.into(), Id::parse(search).map(|id| id.key).into()]);
        }
        self.work_id.iter().for_each(|id| add(format!("key IN ({WORK})"), vec![text(id)]));
        self.correlation_id.iter().for_each(|id| add(format!("key IN ({WAIT})"), vec![text(id)]));
        self.status.iter().for_each(|status| add("status = ?".into(), vec![text(status.letter())]));
        self.integration.iter().for_each(|code| add("integration = ?".into(), vec![text(code)]));
        if !self.limits.is_empty() {
            let marks = vec!["?"; self.limits.len()].join(", ");
            add(format!("integration IN ({marks})"), self.limits.iter().map(|code| text(code)).collect());
        }
        if self.needs_attention {
            add("needs_attention".into(), Vec::new());
        }
        // The planner has no statistics, and would take a status for narrower than a key or an alert.
        let is_by_key = self.search.or(self.work_id).or(self.correlation_id).is_some();
        let index = match (is_by_key, self.needs_attention) {
            (true, _) => "NOT INDEXED",
            (false, true) => "INDEXED BY exchange_alerts",
            (false, false) => "",
        };
        (format!("FROM exchange {index} WHERE {}", tests.join(" AND ")), values)
    }

    /// What is unfinished comes with the longest wait first, and anything else with the newest first.
    fn order(&self, is_reversed: bool) -> String {
        let is_by_wait = self.needs_attention || self.status.is_some();
        let is_rising = is_by_wait && self.status != Some(Status::Completed);
        format!(
            "{} {}",
            if is_by_wait { "since" } else { "key" },
            if is_rising != is_reversed { "ASC" } else { "DESC" }
        )
    }
}

pub fn list(db: &Db, filter: &Filter<'_>, is_reversed: bool, limit: u32, offset: u32) -> Result<Vec<Exchange>> {
    let (from, values) = filter.sql();
    let sql = format!("SELECT record {from} ORDER BY {} LIMIT ? OFFSET ?", filter.order(is_reversed));
    db.all(&sql, params_from_iter(values.into_iter().chain([limit.into(), offset.into()])), |row| from_json(row, 0))
}

pub fn count(db: &Db, filter: &Filter<'_>) -> Result<i64> {
    let (from, values) = filter.sql();
    let sql = format!("SELECT count(*) FROM (SELECT 1 {from} LIMIT {MOST_COUNTED})");
    Ok(db.one(&sql, params_from_iter(values), |row| row.get(0))?.unwrap_or(0))
}
