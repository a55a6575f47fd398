//! A case's calls, each with its attempts so far and how it stands.

use std::collections::HashMap;

use laneway_engine::{Event, Id, JobAction, SmolStr};
use laneway_store::history::Entry;
use laneway_store::jobs::StoredJob;
use serde_json::Value;

use crate::clock::zone::Millis;
use crate::view::{Moment, Traffic, TrafficAttempt, TrafficExchange, TrafficStatus};
use crate::words::counted;

pub struct Call<'a> {
    pub id: Id,
    pub topic: &'a SmolStr,
    pub at: Millis,
    attempts: Vec<TrafficAttempt>,
    /// Until it has succeeded or been given up.
    job: Option<&'a StoredJob>,
}

/// Those that have been attempted, oldest first, and then those that have not.
pub fn calls<'a>(entries: &'a [Entry], waiting: &'a [StoredJob]) -> Vec<Call<'a>> {
    let (mut calls, mut positions) = (Vec::new(), HashMap::new());
    let mut position_of = |calls: &mut Vec<Call<'a>>, id, topic, at| {
        *positions.entry(id).or_insert_with(|| {
            calls.push(Call { id, topic, at, attempts: Vec::new(), job: None });
            calls.len() - 1
        })
    };
    for entry in entries {
        for (instance, event) in entry.payload.events() {
            let Event::CallAttempted { job, topic, exchanges, failure, .. } = event else { continue };
            let exchanges = exchanges.iter().map(|exchange| TrafficExchange {
                system: exchange.system.clone(),
                request: exchange.request.clone(),
                sent: exchange.sent.as_deref().map(json_or_text),
                status: exchange.status,
                received: exchange.received.as_deref().map(json_or_text),
                millis: exchange.millis,
            });
            let attempt =
                TrafficAttempt { at: Moment::at(entry.at), failure: failure.clone(), exchanges: exchanges.collect() };
            let position = position_of(&mut calls, instance.with_serial(*job), topic, entry.at);
            calls[position].attempts.push(attempt);
        }
    }
    for stored in waiting {
        if let JobAction::Call { topic, .. } = &stored.job.action {
            let position = position_of(&mut calls, stored.id, topic, stored.job.created_at);
            calls[position].job = Some(stored);
        }
    }
    calls
}

fn json_or_text(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

impl Call<'_> {
    /// The last system that it spoke to. A token's issuer is only on the way there.
    pub fn system(&self) -> Option<&str> {
        let exchanges = self.attempts.iter().flat_map(|attempt| &attempt.exchanges);
        exchanges.map(|exchange| exchange.system.as_str()).rfind(|system| *system != "Keycloak")
    }

    pub fn has_succeeded(&self) -> bool {
        self.attempts.last().is_some_and(|attempt| attempt.failure.is_none())
    }

    pub fn traffic(self) -> Traffic {
        let failed = self.attempts.iter().filter(|attempt| attempt.failure.is_some()).count() as i64;
        let failures = counted(failed, "failed attempt");
        let (status, status_text) = match self.job {
            Some(stored) if stored.is_running() => (TrafficStatus::Pending, "Under way".to_owned()),
            Some(stored) if stored.job.retries == 0 => {
                (TrafficStatus::Incident, format!("Stopped after {failures}. A supervisor can retry it in Attention"))
            }
            Some(_) if failed == 0 => (TrafficStatus::Pending, "Waiting for its turn".to_owned()),
            Some(stored) => {
                (TrafficStatus::Retrying, format!("{failures}; the next is at {}", Moment::at(stored.job.due).text))
            }
            None if !self.has_succeeded() => (TrafficStatus::Abandoned, format!("Given up after {failures}")),
            None if failed == 0 => (TrafficStatus::Done, "Done".to_owned()),
            None => (TrafficStatus::Done, format!("Done after {failures}")),
        };
        Traffic { status, status_text, attempts: self.attempts }
    }
}
