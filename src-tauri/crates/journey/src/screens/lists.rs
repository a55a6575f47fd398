//! Lists of applications, and of what needs an operator.

use laneway_casework::refusal::{Result, invalid, no_such};
use laneway_casework::view::Moment;
use laneway_engine::Id;

use super::Reader;
use crate::application::WaitsFor;
use crate::store::applications::{Filter, MAX_COUNT};
use crate::store::{Page, inbox, outbox};
use crate::view::{
    ApplicationFilter, ApplicationQuery, ApplicationQueue, ApplicationQueueQuery, ApplicationRow, ApplicationView,
    BrokerStatus, JourneyAttention, PageQuery, ReceivedTrigger,
};
use crate::{Journeys, access};

const ATTENTION: Page = Page { limit: 200, offset: 0 };

impl Reader<'_> {
    pub fn applications(&self, query: &ApplicationQuery) -> Result<Vec<ApplicationView>> {
        let mut filter = Filter::default();
        query.number.iter().for_each(|number| filter.number(number));
        if let Some(parent) = &query.parent_application_id {
            filter.parent(
                Id::parse(parent.trim())
                    .ok_or_else(|| invalid("parentApplicationId", "parentApplicationId must be a UUID."))?,
            );
        }
        query.applicant.iter().for_each(|name| filter.applicant(name));
        query.service_code.iter().for_each(|code| filter.service(code));
        let found =
            filter.list(self.db, query.parent_application_id.is_some(), Page::new(query.limit, query.offset))?;
        found.into_iter().map(|application| Ok(self.scene(application)?.view())).collect()
    }

    pub fn queue(&self, query: &ApplicationQueueQuery) -> Result<ApplicationQueue> {
        let (mut filter, show) = (Filter::default(), query.show.unwrap_or_default());
        let search = query.search.as_deref().map(str::trim).filter(|search| !search.is_empty());
        search.iter().filter(|search| is_number(search)).for_each(|number| filter.number(number));
        query.applicant.iter().for_each(|name| filter.applicant(name));
        match show {
            ApplicationFilter::Review => filter.waiting_for(WaitsFor::Officer),
            ApplicationFilter::Mine => filter.held_by(&self.actor.id),
            ApplicationFilter::Applicant => filter.waiting_for(WaitsFor::Applicant),
            ApplicationFilter::Journeys => filter.waiting_for(WaitsFor::Service),
            ApplicationFilter::Stalled => filter.stalled(),
            ApplicationFilter::All => {}
        }
        search.iter().filter(|search| !is_number(search)).for_each(|name| filter.applicant_beginning(name));
        query.service_code.iter().for_each(|code| filter.service(code));
        let (total, page) = (filter.count(self.db)?, Page::new(query.limit, query.offset));
        let rows = self.rows(&filter, show != ApplicationFilter::All, page)?;
        Ok(ApplicationQueue { total, capped: total == MAX_COUNT, offset: page.offset, rows })
    }

    /// Those that a journey has had, oldest first.
    pub fn triggers(&self, id: &str, query: &PageQuery) -> Result<Vec<ReceivedTrigger>> {
        Ok(inbox::of_parent(self.db, Journeys::find(self.db, id)?.id, Page::new(query.limit, query.offset))?)
    }

    pub fn trigger(&self, row: i64) -> Result<ReceivedTrigger> {
        inbox::get(self.db, row)?.ok_or_else(|| no_such("trigger"))
    }

    pub fn attention(&self) -> Result<JourneyAttention> {
        access::only_operators(self.actor)?;
        Ok(JourneyAttention {
            stalled_count: stalled().count(self.db)?,
            stalled: self.rows(&stalled(), true, ATTENTION)?,
            trigger_count: inbox::count_alerts(self.db)?,
            triggers: inbox::alerts(self.db, ATTENTION)?,
            broker: self.broker()?,
        })
    }

    /// Stalled journeys, triggers that need a look, and one more if the broker is away.
    pub fn attention_count(&self) -> Result<i64> {
        let is_away = self.journeys.shared.broker.as_ref().is_some_and(|broker| broker.problem().is_some());
        Ok(stalled().count(self.db)? + inbox::count_alerts(self.db)? + i64::from(is_away))
    }

    fn broker(&self) -> Result<Option<BrokerStatus>> {
        let Some(broker) = &self.journeys.shared.broker else { return Ok(None) };
        let (waiting, since) = outbox::backlog(self.db)?;
        Ok(Some(BrokerStatus { problem: broker.problem(), waiting, waiting_since: since.map(Moment::at) }))
    }

    fn rows(&self, filter: &Filter, is_oldest_first: bool, page: Page) -> Result<Vec<ApplicationRow>> {
        filter.list(self.db, is_oldest_first, page)?.into_iter().map(|found| self.row(&self.scene(found)?)).collect()
    }
}

fn stalled() -> Filter {
    let mut filter = Filter::default();
    filter.stalled();
    filter
}

fn is_number(search: &str) -> bool {
    let search = search.to_ascii_uppercase();
    search.starts_with("APP-") || search.starts_with("BILL-") || search.bytes().all(|byte| byte.is_ascii_digit())
}
