//! Message correlation, by Camunda's rules.

use std::collections::BTreeSet;

use laneway_bpmn::Trigger;
use smol_str::SmolStr;

use super::{Session, Start};
use crate::error::Result;
use crate::{CaseId, Error, Event, Execution, Happening, Id, Instance, Kind, Lookup, Value, Variables};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    pub name: SmolStr,
    /// `processInstanceId`, as it was sent.
    pub instance: Option<SmolStr>,
    pub business_key: Option<SmolStr>,
    /// Each must equal a variable anywhere in the instance.
    pub keys: Variables,
    /// Each must equal a variable of the very execution that owns the subscription.
    pub local_keys: Variables,
    pub variables: Variables,
    pub local_variables: Variables,
    /// Reach every match, and succeed with none.
    pub all: bool,
    /// The case of the instance that the message starts, if it starts one.
    pub case: Option<CaseId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// To the execution that waited for it.
    Received(Id),
    Started(Id),
}

/// An execution that waits for the message, and the event that it would trigger.
type Match = (Id, SmolStr);

impl Session<'_> {
    pub fn correlate(&mut self, message: &Message) -> Result<Vec<Delivery>> {
        let matches = self.matches(message)?;
        let cannot = |why: &str| Error::Mismatch(format!("Cannot correlate message '{}': {why}", message.name));
        if matches.len() > 1 && !message.all {
            return Err(cannot("more than one execution matches the correlation keys"));
        }
        let may_start = message.all || matches.is_empty();
        let mut deliveries = Vec::new();
        for (owner, event) in matches {
            // An earlier delivery of the same message may have ended this wait.
            if self
                .execution(owner)
                .is_ok_and(|owner| owner.subscriptions.iter().any(|waiting| waiting.activity == event))
            {
                self.run(|session| session.deliver(owner, &event, message))?;
                deliveries.push(Delivery::Received(owner));
            }
        }
        if may_start {
            deliveries.extend(self.start_by_message(message)?);
        }
        if deliveries.is_empty() && !message.all {
            return Err(cannot("No process definition or execution matches the parameters"));
        }
        Ok(deliveries)
    }

    fn deliver(&mut self, owner: Id, event: &str, message: &Message) -> Result {
        self.record(owner, delivered(owner, message));
        self.set_all(owner, message.variables.clone())?;
        for (name, value) in &message.local_variables {
            self.set_here(owner, name.clone(), value.clone())?;
        }
        self.trigger(owner, &self.place_named(owner, event)?)
    }

    fn start_by_message(&mut self, message: &Message) -> Result<Option<Delivery>> {
        let Some(definition) = self.port.started_by(&message.name)? else { return Ok(None) };
        let is_named = |trigger: &Trigger| matches!(trigger, Trigger::Message { name, .. } if name.literal() == Some(&message.name));
        let event =
            definition.process.start_triggers().find(|(_, trigger)| is_named(trigger)).map(|(event, _)| event.index);
        let variables = message.variables.clone().into_iter().chain(message.local_variables.clone()).collect();
        let started_at = self.happenings.len();
        let id = self.start_at(
            definition,
            event,
            Start { variables, business_key: message.business_key.clone(), case: message.case },
        )?;
        if let Some(&Happening { case, .. }) = self.happenings.get(started_at) {
            self.happenings.insert(started_at + 1, Happening { case, instance: id, event: delivered(id, message) });
        }
        Ok(Some(Delivery::Started(id)))
    }

    fn matches(&mut self, message: &Message) -> Result<Vec<Match>> {
        let mut matches = Vec::new();
        for key in self.candidate_instances(message)? {
            let Some(instance) = self.load(key)?.filter(|instance| fits(instance, message)) else { continue };
            let waiting = instance.tree.iter().filter(|owner| message.local_keys.iter().all(|key| holds(owner, key)));
            let waiting =
                waiting.flat_map(|owner| owner.subscriptions.iter().map(move |subscription| (owner, subscription)));
            let waiting: Vec<Match> = waiting
                .filter(|(_, subscription)| subscription.message == message.name)
                .map(|(owner, subscription)| (instance.id.with_serial(owner.serial), subscription.activity.clone()))
                .collect();
            for (owner, event) in waiting {
                if self.accepts(owner, &event, message)? {
                    matches.push((owner, event));
                }
            }
            if matches.len() > 1 && !message.all {
                break;
            }
        }
        Ok(matches)
    }

    fn candidate_instances(&mut self, message: &Message) -> Result<BTreeSet<i64>> {
        let keys = || message.keys.iter().chain(&message.local_keys);
        let is_opaque =
            |value: &Value| matches!(value.kind(), Kind::Json | Kind::Xml | Kind::Bytes | Kind::File | Kind::Object);
        if let Some((name, value)) = keys().find(|(_, value)| is_opaque(value)) {
            return Err(Error::Invalid(format!(
                "'{name}' is of type {}, which cannot be a correlation key",
                value.kind()
            )));
        }
        let lookup = match (&message.instance, &message.business_key, keys().next()) {
            (Some(instance), ..) => return Ok(Id::parse(instance).map(|id| id.key).into_iter().collect()),
            (_, Some(business_key), _) => Lookup::BusinessKey(business_key),
            (.., Some((name, value))) => Lookup::Variable(name, value),
            _ => Lookup::Subscription(&message.name),
        };
        // The store does not know yet what this command has changed.
        Ok(self.port.find_instances(lookup)?.into_iter().chain(self.loaded.keys().copied()).collect())
    }

    fn accepts(&mut self, owner: Id, event: &str, message: &Message) -> Result<bool> {
        let event = self.place_named(owner, event)?;
        let Some(Trigger::Message { accept_if: Some(condition), .. }) = &event.trigger else { return Ok(true) };
        self.holds_for(owner, condition, Some(message)).map_err(|error| match error {
            Error::Model(cause) => super::incoming::malformed(message, &cause),
            other => other,
        })
    }
}

fn delivered(owner: Id, message: &Message) -> Event {
    let merged = |first: &Variables, second: &Variables| first.clone().into_iter().chain(second.clone()).collect();
    Event::MessageDelivered {
        serial: owner.serial,
        name: message.name.clone(),
        keys: merged(&message.keys, &message.local_keys),
        variables: merged(&message.variables, &message.local_variables),
    }
}

fn fits(instance: &Instance, message: &Message) -> bool {
    message.instance.as_ref().is_none_or(|id| Id::parse(id) == Some(instance.id))
        && (message.business_key.is_none() || message.business_key == instance.business_key)
        && message.keys.iter().all(|key| instance.tree.iter().any(|execution| holds(execution, key)))
}

fn holds(execution: &Execution, (name, wanted): (&SmolStr, &Value)) -> bool {
    execution.variables.get(name).is_some_and(|value| value == wanted || value.is_null() && wanted.is_null())
}
