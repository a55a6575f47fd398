//! An application over time: its history and its diagrams.

use std::collections::HashMap;

use laneway_casework::refusal::Result;
use laneway_casework::view::{Diagram, EventKind, HistoryEntry, Moment};
use laneway_engine::{CaseId, Millis};
use laneway_runtime::{Error, Runtime};
use laneway_store::history;
use serde::Deserialize;

use super::Reader;
use crate::application::{Entry, What};
use crate::service::PROCESS_PREFIX;
use crate::store::applications;
use crate::{Journeys, TOPIC};

impl Reader<'_> {
    /// The latest first. A journey's includes its children's, each under its service's name.
    pub fn history(&self, id: &str) -> Result<Vec<HistoryEntry>> {
        let own = Journeys::find(self.db, id)?;
        let children = own.children.iter().filter_map(|child| applications::get(self.db, child.id).transpose());
        let names: HashMap<_, _> = children
            .map(|child| child.map(|child| (child.id, child.service_name)))
            .collect::<std::result::Result<_, _>>()?;
        let entries = self.entries(own.case)?.into_iter().enumerate().rev();
        let shown =
            entries.filter(|(_, (_, entry))| entry.application == own.id || names.contains_key(&entry.application));
        let listed = shown.filter_map(|(position, (at, entry))| {
            Some(HistoryEntry {
                id: position.to_string(),
                at: Moment::at(at),
                kind: kind(&entry.what)?,
                actor: entry.by,
                file_number: names.get(&entry.application).cloned(),
                text: entry.text,
                why: entry.why,
                message_name: None,
                payload: entry.payload,
            })
        });
        Ok(listed.collect())
    }

    /// A journey's come with its children's.
    pub fn diagrams(&self, id: &str, runtime: &Runtime) -> Result<Vec<Diagram>> {
        let own = Journeys::find(self.db, id)?;
        let is_wanted =
            |process: &str| own.parent.is_none() || process.strip_prefix(PROCESS_PREFIX) == Some(&own.service_code);
        Ok(runtime
            .diagrams(self.db, own.case)?
            .into_iter()
            .filter(|drawn| is_wanted(&drawn.process))
            .map(Diagram::from)
            .collect())
    }

    /// Oldest first.
    pub(super) fn entries(&self, case: CaseId) -> Result<Vec<(Millis, Entry)>> {
        let mut entries = Vec::new();
        for row in history::of_case(self.db, case)? {
            for record in row.payload.records.into_iter().filter(|record| record.kind == TOPIC) {
                entries.push((
                    row.at,
                    Entry::deserialize(record.data).map_err(|cause| Error::Internal(cause.to_string()))?,
                ));
            }
        }
        Ok(entries)
    }
}

fn kind(what: &What) -> Option<EventKind> {
    Some(match what {
        What::Created => EventKind::Created,
        What::Entered { .. } => EventKind::State,
        What::Ended => return None,
        What::Assigned { .. } => EventKind::Assigned,
        What::Bill => EventKind::Payment,
        What::File => EventKind::Attachment,
        What::Notified => EventKind::Letter,
        What::Reported | What::Heard { .. } => EventKind::Message,
        What::Request => EventKind::Edited,
        What::Repair | What::Note => EventKind::Workflow,
    })
}
