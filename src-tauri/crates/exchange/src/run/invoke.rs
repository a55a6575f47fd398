//! Starting an exchange.

use std::sync::Arc;

use laneway_casework::nesting::{TOO_DEEP, is_too_deep};
use laneway_casework::refusal::{Result, conflict, invalid, no_such};
use laneway_casework::remote::{RemoteServices, StandIn};
use laneway_casework::words::listed;
use laneway_engine::Id;
use laneway_runtime::{Db, Tx};
use serde_json::{Map, Value};

use super::{Exchange, Status, StepState, What, Work, after};
use crate::integration::{Parameter, START, Version};
use crate::notification::text_of;
use crate::store::{exchanges, integrations};
use crate::view::Grant;
use crate::{Content, Gateway, access};

const MAX_PROPERTIES_BYTES: usize = 2 << 20;
const MAX_KEY: usize = 255;

impl Gateway {
    /// Gives the exchange, and whether it is new. One that the same caller started with the same key is not.
    pub fn invoke(
        &self,
        tx: &mut Tx<'_>,
        code: &str,
        given: Map<String, Value>,
        key: Option<&str>,
    ) -> Result<(Id, bool)> {
        let (db, actor) = (tx.db(), tx.actor());
        access::operators_or(actor, Grant::Exchanges)?;
        let version =
            self.latest(db, code)?.filter(|_| access::knows(actor, code)).ok_or_else(|| no_such("integration"))?;
        if key.is_some_and(|key| key.len() > MAX_KEY) {
            return Err(invalid("Idempotency-Key", "An Idempotency-Key may have 255 characters."));
        }
        let request = key.map(|key| format!("{}\n{key}", actor.id));
        if let Some(first) =
            request.as_ref().map(|request| exchanges::of_request(db, code, request)).transpose()?.flatten()
        {
            return Ok((first.id, false));
        }
        Ok((self.launch(tx, version, given, request.as_deref())?.save()?, true))
    }

    fn launch<'t, 'a>(
        &'t self,
        tx: &'t mut Tx<'a>,
        version: Arc<Version>,
        given: Map<String, Value>,
        request: Option<&str>,
    ) -> Result<Work<'t, 'a>> {
        if !version.integration.is_enabled() {
            return Err(conflict(format!("The integration {} is disabled.", version.integration.code)));
        }
        let (id, by) = (tx.new_id(), &tx.actor().name);
        let mut work = self.create(tx, version, id, by, given, request)?;
        work.start_at(START)?;
        Ok(work)
    }

    /// Makes the record alone.
    pub(super) fn create<'t, 'a>(
        &'t self,
        tx: &'t mut Tx<'a>,
        version: Arc<Version>,
        id: Id,
        by: &'t str,
        given: Map<String, Value>,
        request: Option<&str>,
    ) -> Result<Work<'t, 'a>> {
        let (integration, now) = (&version.integration, tx.now().timestamp_millis());
        let properties = properties(&integration.parameters, given)?;
        let exchange = Exchange {
            id,
            serial: exchanges::next_serial(tx.db())?,
            integration: integration.code.clone(),
            definition: version.definition,
            instance: None,
            status: Status::New,
            since: now,
            created_at: now,
            started_by: by.to_owned(),
            deadline: after(now, integration.time_allowed),
            properties: None,
            stand_in: None,
            steps: vec![StepState::default(); version.stored.tasks.len()],
            wait: None,
            failure: None,
            concern: None,
            contradiction: None,
            surplus: 0,
            reports: 0,
            reported: None,
            silence: None,
            called_off: None,
            is_erased: false,
        };
        exchanges::add(tx.db(), &exchange, request)?;
        let mut work = Work { tx, gateway: self, exchange, version, by };
        work.exchange.properties = properties.map(|properties| work.keep(&properties)).transpose()?;
        work.log(work.line(What::Started, None, "Started").with(work.exchange.properties))?;
        Ok(work)
    }

    fn bound_to(&self, db: &Db, service_code: &str) -> Result<Option<Arc<Version>>> {
        integrations::for_service(db, service_code)?.map_or(Ok(None), |code| self.latest(db, &code))
    }
}

impl RemoteServices for Gateway {
    fn is_bound(&self, db: &Db, service_code: &str) -> Result<bool> {
        Ok(self.bound_to(db, service_code)?.is_some_and(|version| version.integration.is_enabled()))
    }

    fn create(&self, tx: &mut Tx<'_>, stand_in: StandIn, properties: Map<String, Value>) -> Result<Id> {
        let version = self.bound_to(tx.db(), &stand_in.service_code)?;
        let version =
            version.ok_or_else(|| conflict(format!("No integration carries out {}.", stand_in.service_code)))?;
        let mut work = self.launch(tx, version, properties, None)?;
        work.exchange.stand_in = Some(stand_in);
        work.save()
    }

    fn call_off(&self, tx: &mut Tx<'_>, exchange: Id, outcome: Option<&str>) -> Result {
        let mut work = self.work_on(tx, exchange.key)?;
        work.call_off(outcome)?;
        work.save().map(drop)
    }
}

/// `None` if there are none.
fn properties(parameters: &[Parameter], mut given: Map<String, Value>) -> Result<Option<Content>> {
    let mut missing = Vec::new();
    for parameter in parameters {
        let name = &parameter.name;
        match given.get(name).filter(|value| text_of(value).is_some()).or(parameter.default.as_ref()) {
            Some(value) => _ = given.insert(name.clone(), parameter.choose(value).map_err(|why| invalid(name, why))?),
            None if parameter.mandatory => missing.push(name.as_str()),
            None => {}
        }
    }
    if !missing.is_empty() {
        let lines: Vec<_> = missing.iter().map(|name| format!("The parameter {name} is missing.")).collect();
        return Err(invalid(&missing.join(","), lines.join("\n")));
    }
    let (is_empty, properties) = (given.is_empty(), Value::from(given));
    if is_too_deep(&properties) {
        return Err(invalid("properties", TOO_DEEP));
    }
    match Content::of_json(&properties) {
        large if large.bytes.len() > MAX_PROPERTIES_BYTES => {
            Err(invalid("properties", "The parameters may hold 2 MiB."))
        }
        content => Ok((!is_empty).then_some(content)),
    }
}

impl Parameter {
    /// A choice in any letter case is given its own spelling.
    pub(crate) fn choose(&self, value: &Value) -> std::result::Result<Value, String> {
        let text = text_of(value).unwrap_or_default();
        match self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(&text)) {
            None if self.choices.is_empty() => Ok(value.clone()),
            None => Err(format!("The choices for {} are {}.", self.name, listed(&self.choices))),
            Some(choice) => Ok(choice.as_str().into()),
        }
    }
}
