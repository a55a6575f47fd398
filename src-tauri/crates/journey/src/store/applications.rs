//! Applications, and the lists of them.

use laneway_engine::Id;
use laneway_store::Db;
use laneway_store::json::{from_json, to_json};
use laneway_store::sql::{Value as Sql, params, params_from_iter};
use serde_json::Value;

use super::{Page, Result};
use crate::application::{Application, Outcome, WaitsFor};

/// Counting stops here, so that it costs no more in a large store.
pub const MAX_COUNT: i64 = 10_000;

pub fn save(db: &Db, application: &Application) -> Result {
    let Application { id, serial, parent, service_code, applicant, instance, assignee, stalled, .. } = application;
    let (instance, waits_for) = (instance.map(|instance| instance.key), application.waits_for() as i64);
    let (assignee, record) = (assignee.as_ref().map(|staff| &staff.id), to_json(application)?);
    let sql = "INSERT INTO application VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT (key)
        DO UPDATE SET instance = ?7, waits_for = ?8, assignee = ?9, is_stalled = ?10, record = ?11";
    let (parent, is_hidden) = (parent.as_ref().map(|parent| parent.id.key), application.is_hidden());
    let row = params![
        id.key,
        serial,
        parent,
        service_code,
        applicant.name,
        is_hidden,
        instance,
        waits_for,
        assignee,
        stalled.is_some(),
        record
    ];
    db.execute(sql, row).map(drop)
}

pub fn get(db: &Db, id: Id) -> Result<Option<Application>> {
    let found =
        db.one("SELECT record FROM application WHERE key = ?", [id.key], |row| from_json::<Application>(row, 0))?;
    Ok(found.filter(|application| application.id == id))
}

pub fn of_instance(db: &Db, instance: Id) -> Result<Option<Application>> {
    db.one("SELECT record FROM application WHERE instance = ?", [instance.key], |row| from_json(row, 0))
}

/// A case has the key of the application that it began with.
pub fn of_case(db: &Db, case: laneway_engine::CaseId) -> Result<Option<Application>> {
    db.one("SELECT record FROM application WHERE key = ?", [case.0], |row| from_json(row, 0))
}

pub fn next_serial(db: &Db) -> Result<i64> {
    Ok(db.one("SELECT ifnull(max(serial), 0) + 1 FROM application", [], |row| row.get(0))?.unwrap_or(1))
}

/// Those that the journey's decided services have issued since their triggers were merged.
pub fn unmerged_certificates(db: &Db, journey: &Application) -> Result<Vec<Value>> {
    let mut late = Vec::new();
    for child in
        journey.children.iter().filter(|child| matches!(child.outcome, Some(Outcome::Approved | Outcome::Rejected)))
    {
        let issued = get(db, child.id)?.into_iter().flat_map(|child| child.parts.certificates);
        late.extend(issued.filter(|certificate| !journey.parts.certificates.contains(certificate)));
    }
    Ok(late)
}

/// The most telling condition comes first, and only its index is used.
#[derive(Default)]
pub struct Filter {
    conditions: Vec<&'static str>,
    values: Vec<Sql>,
    index: Option<&'static str>,
    /// Its index does not give rows in the order of their keys, so only as many as are counted are sorted.
    is_range: bool,
}

impl Filter {
    fn and(&mut self, index: &'static str, condition: &'static str, values: impl IntoIterator<Item = Sql>) {
        self.index.get_or_insert(index);
        self.conditions.push(condition);
        self.values.extend(values);
    }

    /// An application's number and its bills' ids end in its serial.
    pub fn number(&mut self, number: &str) {
        let serial = number.trim().rsplit('-').next().and_then(|serial| serial.parse().ok()).unwrap_or(0_i64);
        self.and("sqlite_autoindex_application_1", "serial = ?", [serial.into()]);
    }

    pub fn parent(&mut self, parent: Id) {
        self.and("application_by_parent", "parent = ?", [parent.key.into()]);
    }

    /// As the applicant sees their own list.
    pub fn applicant(&mut self, name: &str) {
        self.and("application_by_applicant", "applicant = ? AND NOT is_hidden", [name.trim().to_owned().into()]);
    }

    pub fn applicant_beginning(&mut self, start: &str) {
        self.is_range = self.index.is_none();
        let bounds = [start.to_owned().into(), format!("{start}{}", char::MAX).into()];
        self.and("application_by_applicant", "applicant >= ? AND applicant < ?", bounds);
    }

    pub fn stalled(&mut self) {
        self.and("application_stalled", "is_stalled AND is_stalled = 1", []);
    }

    pub fn held_by(&mut self, id: &str) {
        self.and("application_by_assignee", "assignee = ? AND waits_for > 0", [id.to_owned().into()]);
    }

    pub fn waiting_for(&mut self, whom: WaitsFor) {
        self.and("application_waiting", "waits_for = ? AND waits_for > 0", [(whom as i64).into()]);
    }

    pub fn service(&mut self, code: &str) {
        self.and("application_by_service", "service = ?", [code.trim().to_uppercase().into()]);
    }

    fn source(&self) -> String {
        let index = self.index.map(|index| format!(" INDEXED BY {index}")).unwrap_or_default();
        format!("application{index} WHERE {}", [&["true"], &self.conditions[..]].concat().join(" AND "))
    }

    fn counted(&self) -> String {
        format!("(SELECT key FROM {} LIMIT {MAX_COUNT})", self.source())
    }

    pub fn list(&self, db: &Db, is_oldest_first: bool, page: Page) -> Result<Vec<Application>> {
        let order = if is_oldest_first { "ASC" } else { "DESC" };
        // Only the keys are sorted, so that no record is read but those on the page.
        let source = if self.is_range { self.counted() } else { self.source() };
        let keys = format!("SELECT key FROM {source} ORDER BY key {order} LIMIT ? OFFSET ?");
        let values = self.values.iter().cloned().chain([page.limit.into(), page.offset.into()]);
        let sql = format!("SELECT record FROM application WHERE key IN ({keys}) ORDER BY key {order}");
        db.all(&sql, params_from_iter(values), |row| from_json(row, 0))
    }

    pub fn count(&self, db: &Db) -> Result<i64> {
        let sql = format!("SELECT count(*) FROM {}", self.counted());
        Ok(db.one(&sql, params_from_iter(&self.values), |row| row.get(0))?.unwrap_or(0))
    }
}
