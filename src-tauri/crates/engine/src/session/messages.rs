//! Message correlation, by Camunda's rules.

use std::collections::BTreeSet;

use laneway_bpmn::Trigger;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Session, Start};
use crate::error::Result;
use crate::{CaseId, Error, Event, Execution, Happening, Id, Instance, Kind, Lookup, Value, Variables};

/// It is stored as a MessagePack array, so fields are added only at the end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// Kept by an instance that is in the middle of its calls.
    Stored(Id),
}

impl Message {
    /// Its correlation keys and its variables, the local ones included.
    pub fn contents(&self) -> (Variables, Variables) {
        let merged = |first: &Variables, second: &Variables| first.clone().into_iter().chain(second.clone()).collect();
        (merged(&self.keys, &self.local_keys), merged(&self.variables, &self.local_variables))
    }
}

/// An execution that waits for the message, and the event that it would trigger.
type Match = (Id, SmolStr);

impl Session<'_> {
    pub fn correlate(&mut self, message: &Message) -> Result<Vec<Delivery>> {
        self.reach(message, true)
    }

    pub(super) fn reach(&mut self, message: &Message, may_start: bool) -> Result<Vec<Delivery>> {
        let (matches, mut busy) = self.matches(message)?;
        if !matches.is_empty() && !message.all {
            busy.clear();
        }
        let cannot = |why: &str| Error::Mismatch(format!("Cannot correlate message '{}': {why}", message.name));
        if matches.len() + busy.len() > 1 && !message.all {
            return Err(cannot("more than one execution matches the correlation keys"));
        }
        let may_start = may_start && (message.all || matches.is_empty() && busy.is_empty());
        let mut deliveries = Vec::new();
        for instance in busy {
            // The copy of a broadcast is for this instance alone, since the others get theirs now.
            let only = Some(instance.to_string().into()).filter(|_| message.all).or(message.instance.clone());
            self.store_message(instance, &Message { instance: only, ..message.clone() })?;
            deliveries.push(Delivery::Stored(instance));
        }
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

    pub(super) fn deliver(&mut self, owner: Id, event: &str, message: &Message) -> Result {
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
        let (_, variables) = message.contents();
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

    /// The executions that wait for the message, and the instances that may once their calls have ended.
    fn matches(&mut self, message: &Message) -> Result<(Vec<Match>, Vec<Id>)> {
        let (mut matches, mut busy) = (Vec::new(), Vec::new());
        for key in self.candidate_instances(message)? {
            match self.matches_in(key, message)? {
                none if none.is_empty() => busy.extend(self.may_want_later(key, message)),
                some => matches.extend(some),
            }
            if matches.len() > 1 && !message.all {
                break;
            }
        }
        Ok((matches, busy))
    }

    pub(super) fn matches_in(&mut self, key: i64, message: &Message) -> Result<Vec<Match>> {
        let Some(instance) = self.load(key)?.filter(|instance| fits(instance, message)) else { return Ok(Vec::new()) };
        let waiting = instance.tree.iter().filter(|owner| message.local_keys.iter().all(|key| holds(owner, key)));
        let waiting =
            waiting.flat_map(|owner| owner.subscriptions.iter().map(move |subscription| (owner, subscription)));
        let waiting: Vec<Match> = waiting
            .filter(|(_, subscription)| subscription.message == message.name)
            .map(|(owner, subscription)| (instance.id.with_serial(owner.serial), subscription.activity.clone()))
            .collect();
        let mut matches = Vec::new();
        for (owner, event) in waiting {
            if self.accepts(owner, &event, message)? {
                matches.push((owner, event));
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
    let (keys, variables) = message.contents();
    Event::MessageDelivered { serial: owner.serial, name: message.name.clone(), keys, variables }
}

pub(super) fn fits(instance: &Instance, message: &Message) -> bool {
    message.instance.as_ref().is_none_or(|id| Id::parse(id) == Some(instance.id))
        && (message.business_key.is_none() || message.business_key == instance.business_key)
        && message.keys.iter().all(|key| instance.tree.iter().any(|execution| holds(execution, key)))
}

pub(super) fn holds(execution: &Execution, (name, wanted): (&SmolStr, &Value)) -> bool {
    execution.variables.get(name).is_some_and(|value| value == wanted || value.is_null() && wanted.is_null())
}
