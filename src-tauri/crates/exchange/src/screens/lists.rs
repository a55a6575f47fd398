//! Lists of exchanges: for clients, for the queue and for Attention.

use laneway_casework::refusal::Result;
use laneway_casework::view::Moment;

use super::Reader;
use super::files::preview;
use crate::access;
use crate::run::{Exchange, Status};
use crate::store::exchanges::{self, Filter};
use crate::store::unmatched;
use crate::view::*;

const USUAL_PAGE: u32 = 100;
const LONGEST_PAGE: u32 = 1000;
const ATTENTION_PAGE: u32 = 200;
const UNMATCHED_PREVIEW: usize = 4096;

impl Reader<'_> {
    pub fn exchanges(&self, query: &ExchangeQuery) -> Result<Vec<ExchangeSummary>> {
        access::operators_or(self.actor, Grant::Exchanges)?;
        self.list(query)?.iter().map(|exchange| self.summary(exchange)).collect()
    }

    pub fn queue(&self, query: &ExchangeQuery) -> Result<ExchangeQueue> {
        let (rows, filter) = (self.rows(query)?, self.filter(query));
        let count = |status| {
            Ok(StatusCount {
                status,
                count: exchanges::count(self.db, &Filter { status: Some(status), ..filter.clone() })?,
            })
        };
        let statuses = Status::SHOWN.into_iter().map(count).collect::<Result<_>>()?;
        Ok(ExchangeQueue { rows, total: exchanges::count(self.db, &filter)?, statuses })
    }

    pub fn attention(&self) -> Result<ExchangeAttention> {
        let query = ExchangeQuery { attention: Some(true), limit: Some(ATTENTION_PAGE), ..ExchangeQuery::default() };
        let exchanges = self.rows(&query)?;
        let unmatched = unmatched::newest(self.db, ATTENTION_PAGE)?.into_iter().map(|kept| UnmatchedNotification {
            id: kept.id.to_string(),
            at: Moment::at(kept.at),
            payload: preview(&kept.content, kept.size, UNMATCHED_PREVIEW),
            sender: kept.sender,
            correlation_id: kept.correlation_id,
        });
        Ok(ExchangeAttention {
            exchanges,
            exchange_count: exchanges::count(self.db, &self.filter(&query))?,
            unmatched: unmatched.collect(),
            unmatched_count: unmatched::count(self.db)?,
        })
    }

    pub fn attention_count(&self) -> Result<i64> {
        Ok(exchanges::count(self.db, &Filter { needs_attention: true, ..Filter::default() })?
            + unmatched::count(self.db)?)
    }

    fn rows(&self, query: &ExchangeQuery) -> Result<Vec<ExchangeRow>> {
        access::only_operators(self.actor)?;
        let row = |exchange: &Exchange| {
            Ok(ExchangeRow { exchange: self.summary(exchange)?, standing: self.standing(exchange)? })
        };
        self.list(query)?.iter().map(row).collect()
    }

    fn list(&self, query: &ExchangeQuery) -> Result<Vec<Exchange>> {
        let (limit, offset) = (query.limit.unwrap_or(USUAL_PAGE).min(LONGEST_PAGE), query.offset.unwrap_or(0));
        Ok(exchanges::list(self.db, &self.filter(query), query.reverse == Some(true), limit, offset)?)
    }

    fn filter<'q>(&'q self, query: &'q ExchangeQuery) -> Filter<'q> {
        Filter {
            status: query.status,
            needs_attention: query.attention == Some(true),
            integration: query.integration.as_deref(),
            limits: access::limits(self.actor),
            work_id: query.work_id.as_deref(),
            correlation_id: query.correlation_id.as_deref(),
            search: query.search.as_deref().filter(|text| !text.trim().is_empty()),
        }
    }
}
