//! Notes and attachments. Each is for Information Access Operations alone unless it is shared with one file's ministry.

use laneway_runtime::Tx;

use super::done;
use crate::Foi;
use crate::record::{FileId, Request};
use crate::refusal::{Result, conflict, forbidden, invalid, no_such};
use crate::rules::Viewer;
use crate::rules::form::{self, NAME_LIMIT, TEXT_LIMIT};
use crate::store::attachments::{self, Attachment};
use crate::store::notes::{self, Note};
use crate::view::{Done, EventKind, NewNote};

pub const MAX_ATTACHMENT_BYTES: usize = 16 << 20;
const MAX_ATTACHMENTS: usize = 200;
const MAX_NOTES: usize = 1_000;

impl Foi {
    pub fn add_note(&self, tx: &mut Tx<'_>, request: &str, note: NewNote) -> Result<Done> {
        let (mut change, viewer) = self.change(tx, request)?;
        let (db, id) = (change.tx.db(), change.request.id);
        let text = form::required("text", "the text of the note", Some(note.text), TEXT_LIMIT)?;
        let shared_with = shared_with(&change.request, &viewer, note.file_id.as_deref())?;
        if notes::of_request(db, id)?.len() >= MAX_NOTES {
            return Err(conflict(format!("A request takes {MAX_NOTES} notes at most.")));
        }
        notes::add(db, id, &Note { shared_with, at: change.now(), author: viewer.staff.name, text })?;
        change.record(change.event(EventKind::Note, shared_with, "Added a note"))?;
        Ok(done(&change.request, "The note is added."))
    }

    pub fn attach(
        &self,
        tx: &mut Tx<'_>,
        request: &str,
        name: &str,
        file: Option<&str>,
        content: &[u8],
    ) -> Result<Done> {
        let (mut change, viewer) = self.change(tx, request)?;
        let (db, id) = (change.tx.db(), change.request.id);
        let name = form::required("name", "the file's name", Some(plain_name(name)), NAME_LIMIT)?;
        let shared_with = shared_with(&change.request, &viewer, file)?;
        if !(1..=MAX_ATTACHMENT_BYTES).contains(&content.len()) {
            return Err(invalid("content", format!("{name} must hold something, and 16 MiB at most.")));
        }
        if attachments::of_request(db, id)?.len() >= MAX_ATTACHMENTS {
            return Err(conflict(format!("A request takes {MAX_ATTACHMENTS} attachments at most.")));
        }
        attachments::add(db, id, shared_with, change.now(), &viewer.staff, &name, content)?;
        // The name stays out of the history, since it often holds the applicant's.
        change.record(change.event(EventKind::Attachment, shared_with, "Attached a file"))?;
        Ok(done(&change.request, format!("{name} is attached.")))
    }

    pub fn remove_attachment(&self, tx: &mut Tx<'_>, id: &str) -> Result<Done> {
        let attachment = attachments::get(tx.db(), id)?.ok_or_else(|| no_such("attachment"))?;
        let (mut change, viewer) = self.change(tx, &attachment.request.to_string())?;
        if !may_read(&change.request, &viewer, attachment.shared_with) {
            return Err(no_such("attachment"));
        }
        if !may_remove(&viewer, &attachment) {
            return Err(forbidden("At a ministry, only the person who attached a file can remove it."));
        }
        attachments::remove(change.tx.db(), attachment.id)?;
        change.record(change.event(EventKind::Attachment, attachment.shared_with, "Removed an attachment"))?;
        Ok(done(&change.request, format!("{} is removed.", attachment.name)))
    }
}

pub fn may_read(request: &Request, viewer: &Viewer, shared_with: Option<usize>) -> bool {
    !viewer.is_ministry()
        || shared_with.and_then(|index| request.files.get(index)).is_some_and(|file| viewer.sees_file(file))
}

pub fn may_remove(viewer: &Viewer, attachment: &Attachment) -> bool {
    !viewer.is_ministry() || attachment.author.id == viewer.staff.id
}

/// What a ministry adds always goes on its own file.
fn shared_with(request: &Request, viewer: &Viewer, file: Option<&str>) -> Result<Option<usize>> {
    let files = request.live_files().filter(|(_, file)| file.ministry.is_some() && viewer.sees_file(file));
    let mut indexes = files.map(|(index, _)| index);
    let Some(file) = file else { return Ok(indexes.next().filter(|_| viewer.is_ministry())) };
    let found = indexes.find(|index| file.parse() == Ok(FileId { request: request.id, index: *index }));
    found.map(Some).ok_or_else(|| invalid("fileId", "That is not a ministry's file of this request."))
}

/// Drops any folders, control characters, and marks that reverse the direction of text.
fn plain_name(name: &str) -> String {
    let is_shown =
        |letter: &char| !letter.is_control() && !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let name: String = name.rsplit(['/', '\\']).next().unwrap_or_default().chars().filter(is_shown).collect();
    name.trim_end_matches(['.', ' ']).to_owned()
}
