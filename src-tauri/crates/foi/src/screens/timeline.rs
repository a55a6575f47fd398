//! A case over time: its swimlane, history and diagrams.

use laneway_runtime::{Error, Runtime};
use laneway_store::{history, jobs};
use serde::Deserialize;

use super::Reader;
use super::case::number_of;
use crate::change::FOI;
use crate::desk::{admitted, may_read};
use crate::present::Workings;
use crate::record::{Event, Request};
use crate::refusal::Result;
use crate::rules::messages::{FEE_PROCESS, INTAKE_PROCESS, MINISTRIES_PROCESS};
use crate::view::{Diagram, HistoryEntry, Moment, Swimlane};

impl Reader<'_> {
    pub fn swimlane(&self, id: &str) -> Result<Swimlane> {
        let request = admitted(self.db, &self.viewer, id)?;
        let history = history::of_case(self.db, request.case)?;
        let events = self.events_in(&history, &request)?;
        let workings = Workings { history, waiting_calls: jobs::calls_of_case(self.db, request.case)? };
        self.show(&request, |scene| Ok(scene.swimlane(&events, &workings)))
    }

    /// The latest first.
    pub fn history(&self, id: &str) -> Result<Vec<HistoryEntry>> {
        let request = admitted(self.db, &self.viewer, id)?;
        let events = self.events_in(&history::of_case(self.db, request.case)?, &request)?;
        let entries = events.into_iter().enumerate().rev().map(|(position, event)| {
            let (message_name, payload) = event.message.map(|sent| (sent.name, sent.payload)).unzip();
            HistoryEntry {
                id: position.to_string(),
                at: Moment::at(event.at),
                kind: event.kind,
                actor: event.actor,
                file_number: number_of(&request, event.file),
                text: event.text,
                why: event.why,
                message_name,
                payload,
            }
        });
        Ok(entries.collect())
    }

    /// Tokens and paths belong to all of a request's files at once, so a ministry gets them only if it sees every file.
    pub fn diagrams(&self, id: &str, runtime: &Runtime) -> Result<Vec<Diagram>> {
        let request = admitted(self.db, &self.viewer, id)?;
        if !request.live_files().all(|(_, file)| self.viewer.sees_file(file)) {
            return Ok(Vec::new());
        }
        let is_main = |process: &str| [INTAKE_PROCESS, MINISTRIES_PROCESS, FEE_PROCESS].contains(&process);
        // A mail or a callback that has ended would only crowd the list.
        let drawn = runtime.diagrams(self.db, request.case)?.into_iter();
        Ok(drawn.filter(|drawn| drawn.ended_at.is_none() || is_main(&drawn.process)).map(Diagram::from).collect())
    }

    /// The events that this person may read, oldest first.
    fn events_in(&self, history: &[history::Entry], request: &Request) -> Result<Vec<Event>> {
        let records = history.iter().flat_map(|entry| &entry.payload.records);
        let mut events = Vec::new();
        for record in records.filter(|record| record.kind == FOI) {
            let mut event = Event::deserialize(&record.data).map_err(|cause| Error::Internal(cause.to_string()))?;
            if self.viewer.is_ministry() && !(event.shared && may_read(request, &self.viewer, event.file)) {
                continue;
            }
            // An analyst's reason may name the applicant, and the message that opens a request names every file.
            event.why.take_if(|_| !self.viewer.sees_applicant(request) && !event.by_ministry);
            event.message.take_if(|sent| self.viewer.is_ministry() && sent.names_every_file());
            events.push(event);
        }
        Ok(events)
    }
}
