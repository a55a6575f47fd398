//! The case page and its attachments.

use super::Reader;
use crate::clock::zone;
use crate::desk::{admitted, may_read, may_remove};
use crate::present::Scene;
use crate::record::{Origin, Request};
use crate::refusal::{Result, no_such};
use crate::store::{attachments, notes, staff, watches};
use crate::view::{Attachment, Moment, Note, RequestForm, RequestPage};

impl Reader<'_> {
    pub fn request(&self, id: &str) -> Result<RequestPage> {
        self.show(&admitted(self.db, &self.viewer, id)?, |scene| self.page(scene))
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
        // IAO edits the request's description, and a ministry must not read another's.
        let own_file = scene.files().next().filter(|_| viewer.is_ministry());
        let description =
            own_file.map_or(request.form.description.as_deref(), |(_, file)| request.description_of(file));
        let description = description.map(str::to_owned);
        let is_frozen = request.is_mirrored() && !self.is_connected();
        let mut files: Vec<_> = scene.files().map(|(index, _)| scene.file_view(index, &staff)).collect();
        if is_frozen {
            files.iter_mut().for_each(|file| file.actions.clear());
        }
        Ok(RequestPage {
            id: request.id.to_string(),
            title: scene.files().map(|(_, file)| file.number.as_str()).collect::<Vec<_>>().join(", "),
            version: request.version,
            adopted: request.is_adopted(),
            source_id: match &request.origin {
                Origin::Adopted { raw_id, .. } => raw_id.clone(),
                Origin::Desk { .. } => None,
            },
            mirror: self.mirror(request)?,
            form: RequestForm { applicant: scene.applicant.cloned(), ministries, description, ..request.form.clone() },
            applicant_name: scene.applicant.and_then(|applicant| applicant.name()),
            applicant_withheld: !viewer.sees_applicant(request),
            flags: request.flags(),
            records_from: request.form.records_from.map(Into::into),
            records_to: request.form.records_to.map(Into::into),
            received_at: request.received_at().map(|at| Moment::at(zone::instant(at))),
            opened: request.is_opened(),
            waiting_for: scene.waits_for(),
            can_edit: !viewer.is_ministry() && !is_frozen,
            watching: watches::is_watching(db, request.id, &viewer.staff)?,
            watchers: watches::names(db, request.id)?,
            files,
            notes: notes.collect(),
            attachments: attached.collect(),
        })
    }
}

pub(super) fn number_of(request: &Request, file: Option<usize>) -> Option<String> {
    Some(request.files.get(file?)?.number.clone())
}
