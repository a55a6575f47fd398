//! The case page, with its swimlane, history, diagrams and attachments.

use laneway_runtime::{Error, Runtime};
use laneway_store::history;

use super::Reader;
use crate::change::FOI;
use crate::clock::zone;
use crate::desk::{admitted, may_read, may_remove};
use crate::present::Scene;
use crate::record::{Event, Origin, Request};
use crate::refusal::{Result, no_such};
use crate::store::{attachments, notes, staff, watches};
use crate::view::{
    Attachment, Diagram, DiagramIncident, DiagramToken, HistoryEntry, Moment, Note, RequestForm, RequestPage, Swimlane,
};

impl Reader<'_> {
    pub fn request(&self, id: &str) -> Result<RequestPage> {
        self.show(&admitted(self.db, &self.viewer, id)?, |scene| self.page(scene))
    }

    pub fn swimlane(&self, id: &str) -> Result<Swimlane> {
        let request = admitted(self.db, &self.viewer, id)?;
        self.show(&request, |scene| Ok(scene.swimlane(&self.events_of(&request)?)))
    }

    /// The latest first.
    pub fn history(&self, id: &str) -> Result<Vec<HistoryEntry>> {
        let request = admitted(self.db, &self.viewer, id)?;
        let entries = self.events_of(&request)?.into_iter().enumerate().rev().map(|(position, event)| {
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
        Ok(runtime.diagrams(self.db, request.case)?.into_iter().map(diagram).collect())
    }

    /// The name and the content.
    pub fn attachment(&self, id: &str) -> Result<(String, Vec<u8>)> {
        let attachment = attachments::get(self.db, id)?.ok_or_else(|| no_such("attachment"))?;
        let request = admitted(self.db, &self.viewer, &attachment.request.to_string())?;
        if !may_read(&request, &self.viewer, attachment.shared_with) {
            return Err(no_such("attachment"));
        }
        Ok((attachment.name, attachments::content(self.db, attachment.id)?))
    }

    fn page(&self, scene: &Scene<'_>) -> Result<RequestPage> {
        let (db, viewer, request) = (self.db, &self.viewer, scene.request);
        let staff = staff::all(db)?;
        let notes = notes::of_request(db, request.id)?
            .into_iter()
            .filter(|(_, note)| may_read(request, viewer, note.shared_with));
        let notes = notes.map(|(id, note)| Note {
            id: id.to_string(),
            at: Moment::at(note.at),
            author: note.author,
            text: note.text,
            shared_with: number_of(request, note.shared_with),
        });
        let attached = attachments::of_request(db, request.id)?.into_iter();
        let attached =
            attached.filter(|attachment| may_read(request, viewer, attachment.shared_with)).map(|attachment| {
                Attachment {
                    id: attachment.id.to_string(),
                    bytes: attachment.bytes,
                    at: Moment::at(attachment.at),
                    shared_with: number_of(request, attachment.shared_with),
                    can_remove: may_remove(viewer, &attachment),
                    author: attachment.author.name,
                    name: attachment.name,
                }
            });
        let ministries = scene.files().flat_map(|(_, file)| request.ministries_of(file)).collect();
        Ok(RequestPage {
            id: request.id.to_string(),
            title: scene.files().map(|(_, file)| file.number.as_str()).collect::<Vec<_>>().join(", "),
            version: request.version,
            adopted: request.is_adopted(),
            source_id: match &request.origin {
                Origin::Adopted { raw_id, .. } => raw_id.clone(),
                Origin::Desk { .. } => None,
            },
            form: RequestForm { applicant: scene.applicant.cloned(), ministries, ..request.form.clone() },
            applicant_name: scene.applicant.and_then(|applicant| applicant.name()),
            applicant_withheld: !viewer.sees_applicant(request),
            flags: request.flags(),
            records_from: request.form.records_from.map(Into::into),
            records_to: request.form.records_to.map(Into::into),
            received_at: request.received_at().map(|at| Moment::at(zone::instant(at))),
            opened: request.is_opened(),
            waiting_for: scene.waits_for(),
            can_edit: !viewer.is_ministry(),
            watching: watches::is_watching(db, request.id, &viewer.staff)?,
            watchers: watches::names(db, request.id)?,
            files: scene.files().map(|(index, _)| scene.file_view(index, &staff)).collect(),
            notes: notes.collect(),
            attachments: attached.collect(),
        })
    }

    /// The events that this person may read, oldest first.
    fn events_of(&self, request: &Request) -> Result<Vec<Event>> {
        let records = history::of_case(self.db, request.case)?.into_iter().flat_map(|entry| entry.payload.records);
        let mut events = Vec::new();
        for record in records.filter(|record| record.kind == FOI) {
            let mut event: Event =
                serde_json::from_value(record.data).map_err(|cause| Error::Internal(cause.to_string()))?;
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

fn number_of(request: &Request, file: Option<usize>) -> Option<String> {
    Some(request.files.get(file?)?.number.clone())
}

fn diagram(drawn: laneway_runtime::diagram::Diagram) -> Diagram {
    let tokens = drawn.tokens.iter().flat_map(|(element, count)| {
        let label = drawn.definition.process.find(element).and_then(|node| node.name.as_deref()).map(str::to_owned);
        std::iter::repeat_n(DiagramToken { element_id: element.to_string(), label }, *count as usize)
    });
    let incident = |(element, message)| DiagramIncident { element_id: String::from(element), message };
    Diagram {
        instance_id: drawn.instance.to_string(),
        name: drawn.name.as_ref().unwrap_or(&drawn.process).to_string(),
        process_key: drawn.process.into(),
        started: Moment::at(drawn.started_at),
        ended: drawn.ended_at.map(Moment::at),
        tokens: tokens.collect(),
        xml: drawn.xml,
        path: drawn.visited.into_iter().map(Into::into).collect(),
        incidents: drawn.incidents.into_iter().map(incident).collect(),
    }
}
