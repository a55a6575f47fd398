//! Every list, by GET or POST, with its `/count` twin.

use axum::extract::{FromRequest, Request, State};
use axum::http::Method;
use axum::routing::{MethodRouter, get};
use laneway_engine::date;
use laneway_runtime::{Db, Error, Runtime};
use laneway_store::query::{self, Criteria, Listed};
use serde::Serialize;
use serde_json::json;

use super::Reply;
use super::error::INVALID;
use crate::body::Json;
use crate::state::{App, AppState};

/// The most rows in one reply. A longer list is refused, never cut short.
const MAX_ROWS: u32 = 100_000;

/// A row that can be written as Camunda writes it.
pub trait Shown: Listed + 'static {
    type Wire: Serialize + Send + 'static;

    fn show(self, runtime: &Runtime, db: &Db) -> Result<Self::Wire, Error>;
}

pub fn list<T: Shown>() -> MethodRouter<AppState> {
    get(serve_list::<T>).post(serve_list::<T>)
}

pub fn count<T: Shown>() -> MethodRouter<AppState> {
    get(serve_count::<T>).post(serve_count::<T>)
}

/// The rows that meet criteria of the host's own.
pub async fn find<T: Shown>(app: &App, criteria: &[(&str, &str)]) -> Reply<Vec<T::Wire>> {
    rows::<T>(app, criteria.iter().map(|(name, value)| ((*name).into(), (*value).into())).collect(), 0, MAX_ROWS).await
}

pub async fn find_one<T: Shown>(app: &App, criteria: &[(&str, &str)]) -> Reply<Option<T::Wire>> {
    Ok(find::<T>(app, criteria).await?.pop())
}

async fn serve_list<T: Shown>(State(app): State<AppState>, request: Request) -> Reply<Json<Vec<T::Wire>>> {
    let (criteria, first, limit) = read_request(&app, request).await?;
    let rows = rows::<T>(&app, criteria, first, limit.min(MAX_ROWS + 1)).await?;
    if rows.len() > MAX_ROWS as usize {
        return Err(
            INVALID.error(format!("The list has more than {MAX_ROWS} rows. Page it with firstResult and maxResults."))
        );
    }
    Ok(Json(rows))
}

async fn serve_count<T: Shown>(State(app): State<AppState>, request: Request) -> Reply<Json<serde_json::Value>> {
    let (criteria, ..) = read_request(&app, request).await?;
    Ok(Json(json!({ "count": run::<T, _>(&app, criteria, |query, db| Ok(query.count(db)?)).await? })))
}

async fn rows<T: Shown>(app: &App, criteria: Criteria, first: u32, limit: u32) -> Reply<Vec<T::Wire>> {
    let runtime = app.runtime.clone();
    run::<T, _>(app, criteria, move |query, db| {
        query.list(db, first, limit)?.into_iter().map(|row| row.show(&runtime, db)).collect()
    })
    .await
}

async fn run<T: Shown, R: Send + 'static>(
    app: &App,
    criteria: Criteria,
    read: impl FnOnce(&query::Query<T>, &Db) -> Result<R, Error> + Send + 'static,
) -> Reply<R> {
    let query = query::Query::<T>::new(criteria)?;
    if !query.variables.is_empty() {
        app.runtime.index_variables(&query.variables).await?;
    }
    Ok(match query.is_pinpoint {
        true => app.runtime.read_briefly(|db| read(&query, db))?,
        false => app.runtime.read(move |db| read(&query, db)).await?,
    })
}

/// The criteria, the first row and the most rows. Paging is read from the query string alone, as in Camunda.
async fn read_request(app: &App, request: Request) -> Reply<(Criteria, u32, u32)> {
    let parameters = axum::extract::Query::<Criteria>::try_from_uri(request.uri());
    let parameters = parameters.map_err(|rejection| INVALID.error(rejection.body_text()))?.0;
    let number = |name: &str, absent| match parameters.get(name).and_then(|value| value.as_str()) {
        None => Ok(absent),
        Some(text) => {
            text.parse().map_err(|_| INVALID.error(format!("'{name}' must be a whole number of zero or more")))
        }
    };
    let (first, limit) = (number("firstResult", 0)?, number("maxResults", u32::MAX)?);
    let mut criteria =
        if request.method() == Method::POST { Json::from_request(request, &()).await?.0 } else { parameters };
    if criteria.get("executable").is_some_and(|flag| *flag == true || *flag == "true") {
        criteria.insert("executableAt".into(), date::format(app.runtime.now().timestamp_millis()).into());
    }
    Ok((criteria, first, limit))
}
