//! Messages that arrive while their instance is in the middle of its calls.
//!
//! Camunda makes calls inside its transaction, so no message can find an instance between two of them. Here one can,
//! and it waits in the instance until a step listens for it or the calls end.

use laneway_bpmn::Trigger;

use super::agenda::Step;
use super::messages::{fits, holds};
use super::{Delivery, Message, Session};
use crate::error::Result;
use crate::{Error, Event, Id, Instance, Undelivered};

const MAX_STORED: usize = 1000;

fn is_calling(instance: &Instance) -> bool {
    instance.ended.is_none() && instance.tree.iter().flat_map(|execution| &execution.jobs).any(|job| job.is_call())
}

impl Session<'_> {
    /// Whether the message is addressed to this instance, which may listen for it once its calls allow.
    pub(super) fn may_want_later(&self, key: i64, message: &Message) -> Option<Id> {
        let loaded = self.loaded.get(&key)?;
        let instance = &loaded.instance;
        let is_addressed = message.instance.is_some()
            || message.business_key.is_some()
            || !message.keys.is_empty()
            || message.local_keys.iter().any(|key| instance.tree.iter().any(|execution| holds(execution, key)));
        let process = &loaded.definition.process;
        let mut catchers = process.nodes().iter().flat_map(|node| &node.catchers).map(|event| &process[*event]);
        let wants = is_addressed
            && is_calling(instance)
            && fits(instance, message)
            && catchers.any(|event| {
                matches!(&event.trigger, Some(Trigger::Message { name, .. }) if name.literal() == Some(&message.name))
            });
        wants.then_some(instance.id)
    }

    pub(super) fn store_message(&mut self, id: Id, message: &Message) -> Result {
        let inbox = self.inbox_mut(id)?;
        if inbox.len() >= MAX_STORED {
            return Err(Error::Invalid(format!("{MAX_STORED} messages already wait for the calls of instance {id}")));
        }
        inbox.push(message.clone());
        self.with_inbox.insert(id);
        let (keys, variables) = message.contents();
        self.record(id, Event::MessageStored { name: message.name.clone(), keys, variables });
        Ok(())
    }

    /// Delivers the oldest stored message that a step now listens for.
    pub(super) fn deliver_stored(&mut self, id: Id) -> Result {
        for (position, message) in self.instance(id)?.inbox.clone().into_iter().enumerate() {
            // One that is malformed or ambiguous stays, and is reported when the calls end.
            if let Ok([(owner, event)]) = self.matches_in(id.key, &message).as_deref() {
                self.inbox_mut(id)?.remove(position);
                self.plan(id, Step::DeliverStored);
                return self.deliver(*owner, event, &message);
            }
        }
        Ok(())
    }

    /// Sends on, as if they had just arrived, the messages of instances whose calls have ended.
    pub(super) fn release_inboxes(&mut self) -> Result {
        while let Some(id) = self.with_inbox.pop_first() {
            let Some(instance) = self.loaded.get_mut(&id.key).map(|loaded| &mut loaded.instance) else { continue };
            if instance.inbox.is_empty() || is_calling(instance) {
                continue;
            }
            instance.tree.get_mut(0);
            let case = instance.case;
            let mut started: Vec<Id> = Vec::new();
            for message in std::mem::take(&mut instance.inbox) {
                self.count_step()?;
                if message.all {
                    // The broadcast has been everywhere, but for the instances that earlier messages have just started.
                    for id in &started {
                        self.reach(&Message { instance: Some(id.to_string().into()), ..message.clone() }, false)?;
                    }
                    continue;
                }
                match self.correlate(&message) {
                    Err(refusal @ (Error::Mismatch(_) | Error::Invalid(_))) => {
                        self.undelivered.push(Undelivered { case, message, reason: refusal.to_string() });
                    }
                    other => started.extend(other?.into_iter().filter_map(|delivery| match delivery {
                        Delivery::Started(id) => Some(id),
                        Delivery::Received(_) | Delivery::Stored(_) => None,
                    })),
                }
            }
        }
        Ok(())
    }

    /// The inbox is stored with the root, which therefore counts as changed.
    fn inbox_mut(&mut self, id: Id) -> Result<&mut Vec<Message>> {
        self.execution_mut(id.instance())?;
        Ok(&mut self.instance_mut(id)?.inbox)
    }
}
