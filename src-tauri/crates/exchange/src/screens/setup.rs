//! Integrations, senders and the listener.

use chrono::Utc;
use laneway_casework::refusal::{Result, no_such};
use laneway_casework::view::Moment;
use laneway_store::definitions;

use super::Reader;
use crate::access;
use crate::integration::{Script, Version};
use crate::outside::addresses;
use crate::store::{integrations, senders};
use crate::view::*;

impl Reader<'_> {
    /// The latest version of each, by code.
    pub fn integrations(&self) -> Result<Vec<IntegrationView>> {
        access::only_operators(self.actor)?;
        let view = |definition| self.gateway.version(self.db, definition).map(|version| describe(&version));
        integrations::all_latest(self.db)?.into_iter().map(view).collect()
    }

    pub fn integration(&self, code: &str) -> Result<IntegrationView> {
        self.latest(code).map(|version| describe(&version))
    }

    /// As BPMN.
    pub fn model(&self, code: &str) -> Result<String> {
        let file = definitions::file(self.db, self.latest(code)?.definition)?;
        file.map(|file| laneway_bpmn::text_of(&file)).ok_or_else(|| no_such("model"))
    }

    pub fn senders(&self) -> Result<Vec<Sender>> {
        access::only_operators(self.actor)?;
        Ok(senders::all(self.db)?)
    }

    pub fn listener(&self) -> Result<Listener> {
        access::only_operators(self.actor)?;
        Ok(Listener {
            notifications_url: self.gateway.address_of("/notifications"),
            custom_notifications_url: self.gateway.address_of("/notifications/custom"),
            up_since: Moment::at((Utc::now() - self.gateway.shared.started.elapsed()).timestamp_millis()),
        })
    }

    fn latest(&self, code: &str) -> Result<std::sync::Arc<Version>> {
        access::only_operators(self.actor)?;
        self.gateway.latest(self.db, code)?.ok_or_else(|| no_such("integration"))
    }
}

fn describe(Version { integration, stored, .. }: &Version) -> IntegrationView {
    let destinations = integration.destinations.iter().map(|(code, destination)| DestinationView {
        code: code.clone(),
        name: destination.name.as_ref().unwrap_or(code).clone(),
        url: destination.url.clone(),
        origin: addresses::origin(&destination.url).unwrap_or_default(),
        secret: destination.credential.as_ref().map(|credential| credential.secret().to_owned()),
    });
    let steps = integration.order().into_iter().map(|index| &integration.steps[index]).map(|step| IntegrationStep {
        code: step.code.clone(),
        name: step.title().to_owned(),
        subtype: step.subtype,
        system: integration.system_of(step).map(str::to_owned),
        waits: step.waits(),
        condition: step.condition.as_ref().map(Script::text),
        extractor: step.extractor.as_ref().map(Script::text),
    });
    IntegrationView {
        code: integration.code.clone(),
        description: integration.title().to_owned(),
        version: stored.number,
        enabled: integration.is_enabled(),
        schedule: integration.schedule.clone(),
        journey_services: integration.journey_services.clone(),
        parameters: integration.parameters.clone(),
        destinations: destinations.collect(),
        steps: steps.collect(),
        author: stored.author.clone(),
        imported: Moment::at(stored.at),
        source: stored.source.clone(),
    }
}
