//! The engine's lists, searched by the criteria that Camunda's REST API defines.

mod criteria;
mod instances;
mod jobs;
mod repository;
mod tasks;

use std::marker::PhantomData;

use rusqlite::types::Value as Sql;
use rusqlite::{Row, params_from_iter};

pub use criteria::{BadQuery, Criteria, Filter};
pub use instances::{HistoricInstanceRow, InstanceRow};
pub use jobs::{IncidentRow, JobRow};
pub use repository::{DefinitionRow, DeploymentRow};
pub use tasks::TaskRow;

use crate::Db;
use crate::db::Result;

/// One kind of list.
pub trait Listed: Sized {
    const COLUMNS: &str;
    const FROM: &str;
    /// The order that breaks ties, and so makes paging stable.
    const ORDER: &str;
    const FILTERS: &[(&str, Filter)];
    const SORTS: &[(&str, &str)];
    /// Criteria that Camunda honours and Laneway does not, separated by spaces. Ignoring one would give a wrong list.
    const REFUSED: &str;

    fn read(row: &Row<'_>) -> rusqlite::Result<Self>;

    /// Adds what follows from the criteria together.
    fn complete(_criteria: &mut Criteria) {}
}

pub struct Query<T> {
    conditions: String,
    parameters: Vec<Sql>,
    order: String,
    /// The variable names that must be indexed before this runs.
    pub variables: Vec<String>,
    /// Whether it names one row or one instance, and so takes microseconds whatever the store's size.
    pub is_pinpoint: bool,
    listed: PhantomData<fn() -> T>,
}

impl<T: Listed> Query<T> {
    pub fn list(&self, db: &Db, first: u32, limit: u32) -> Result<Vec<T>> {
        let Self { conditions, order, .. } = self;
        let sql = format!(
            "SELECT {} FROM {} WHERE TRUE{conditions} ORDER BY {order}{} LIMIT ? OFFSET ?",
            T::COLUMNS,
            T::FROM,
            T::ORDER
        );
        db.all(&sql, params_from_iter(self.parameters.iter().chain(&[limit.into(), first.into()])), T::read)
    }

    pub fn count(&self, db: &Db) -> Result<i64> {
        let sql = format!("SELECT count(*) FROM {} WHERE TRUE{}", T::FROM, self.conditions);
        Ok(db.one(&sql, params_from_iter(&self.parameters), |row| row.get(0))?.unwrap_or(0))
    }
}

/// Reads an id from its `key` and `salt` columns, which stand side by side.
fn id_at(row: &Row<'_>, column: usize) -> rusqlite::Result<laneway_engine::Id> {
    Ok(laneway_engine::Id { key: row.get(column)?, salt: row.get(column + 1)?, serial: 0 })
}
