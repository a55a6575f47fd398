//! The SQLite store: its schema, the engine's state, history, and the queries over them.

mod db;
pub mod definitions;
pub mod deployments;
pub mod history;
pub mod instances;
pub mod jobs;
pub mod json;
mod open;
mod projections;
pub mod query;
pub mod settings;
pub mod unmatched;
pub mod variable_index;

pub use db::{Db, Error};
pub use open::{OpenError, Store};
/// What the callers of [`Db`] need in order to bind parameters and read rows.
pub mod sql {
    pub use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, Value, ValueRef};
    pub use rusqlite::{Error, Params, Result, Row, ToSql, named_params, params, params_from_iter};
}
