//! Staff commands. Each checks the rules, changes the record and tells the workflow, in one transaction.

mod assignment;
mod extensions;
mod fee_form;
mod intake;
mod moves;
mod notes;
mod payments;
mod recount;
mod workflow;

use laneway_runtime::{Db, Tx};

pub use self::notes::MAX_ATTACHMENT_BYTES;
pub(crate) use self::notes::{may_read, may_remove};
use crate::Foi;
use crate::change::Change;
use crate::record::{File, FileId, INTAKE, Request};
use crate::refusal::{Result, conflict, forbidden, no_such};
use crate::rules::Viewer;
use crate::store::{requests, staff, watches};
use crate::view::{Done, Side};

/// A command on one file.
struct Work<'t, 'a> {
    change: Change<'t, 'a>,
    viewer: Viewer,
    index: usize,
}

/// The request with this id, if the person may see it.
pub(crate) fn admitted(db: &Db, viewer: &Viewer, id: &str) -> Result<Request> {
    let request =
        id.parse().ok().map(|id| requests::get(db, id)).transpose()?.flatten().ok_or_else(|| no_such("request"))?;
    viewer.admit(&request, watches::is_watching(db, request.id, &viewer.staff)?)?;
    Ok(request)
}

/// Who is acting. The desk remembers them, so that others can give them work.
fn sign_in(tx: &Tx<'_>) -> Result<Viewer> {
    let viewer = Viewer::of(tx.actor())?;
    if tx.actor().is_person() {
        staff::remember(tx.db(), &viewer.staff, &viewer.groups)?;
    }
    Ok(viewer)
}

/// Makes a watcher of someone whose own action would hide a restricted request from them.
fn keep_sight(db: &Db, request: &Request, viewer: &Viewer) -> Result {
    if viewer.admit(request, false).is_err() {
        watches::set(db, request.id, &viewer.staff, true)?;
    }
    Ok(())
}

fn only_iao(viewer: &Viewer, action: &str) -> Result {
    if viewer.acts_for(Side::Iao) {
        Ok(())
    } else {
        Err(forbidden(format!("Only Information Access Operations can {action}.")))
    }
}

fn done(request: &Request, message: impl Into<String>) -> Done {
    Done { request_id: request.id.to_string(), message: message.into() }
}

impl Foi {
    fn change<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, request: &str) -> Result<(Change<'t, 'a>, Viewer)> {
        let viewer = sign_in(tx)?;
        let request = admitted(tx.db(), &viewer, request)?;
        Ok((Change { tx, calendar: &self.calendar, request }, viewer))
    }

    fn work<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, file: &str) -> Result<Work<'t, 'a>> {
        let FileId { request, index } = file.parse().map_err(|_| no_such("file"))?;
        let (change, viewer) = self.change(tx, &request.to_string())?;
        change.request.files.get(index).filter(|file| viewer.sees_file(file)).ok_or_else(|| no_such("file"))?;
        if index == INTAKE && change.request.is_opened() {
            return Err(conflict("This request has been opened in the meantime."));
        }
        Ok(Work { change, viewer, index })
    }
}

impl Work<'_, '_> {
    fn file(&self) -> &File {
        &self.change.request.files[self.index]
    }

    fn file_mut(&mut self) -> &mut File {
        &mut self.change.request.files[self.index]
    }

    fn must_be_open(&self) -> Result {
        if self.file().is_closed() {
            Err(conflict(format!("{} is closed. Reopen it first.", self.file().number)))
        } else {
            Ok(())
        }
    }

    /// `outcome` completes a sentence that begins with the file's number.
    fn finish(mut self, outcome: &str) -> Result<Done> {
        self.change.save()?;
        Ok(done(&self.change.request, format!("{} {outcome}.", self.file().number)))
    }
}
