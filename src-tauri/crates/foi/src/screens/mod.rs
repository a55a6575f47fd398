//! What each screen reads.

mod case;
mod queue;
mod refused;
mod timeline;

use chrono::{DateTime, Utc};
use laneway_runtime::{Actor, CaseId, Db};

pub use self::refused::{message_in_words, refusal_in_words};
use crate::Foi;
use crate::clock::Calendar;
use crate::clock::zone::{self, Millis};
use crate::present::{self, Scene};
use crate::record::Request;
use crate::refusal::{Result, forbidden};
use crate::rules::Viewer;
use crate::store::{requests, staff};
use crate::view::{Chip, Moment, Reference, Session, Subject};

/// One person's view of one snapshot of the store.
pub struct Reader<'a> {
    pub(crate) db: &'a Db,
    pub(crate) foi: &'a Foi,
    pub(crate) calendar: &'a Calendar,
    pub(crate) viewer: Viewer,
    pub(crate) now: Millis,
}

impl Foi {
    /// Refuses someone who has no part in FOI work.
    pub fn admit(&self, actor: &Actor) -> Result {
        Viewer::of(actor).map(drop)
    }

    pub fn reader<'a>(&'a self, db: &'a Db, actor: &Actor, now: DateTime<Utc>) -> Result<Reader<'a>> {
        Ok(Reader { db, foi: self, calendar: &self.calendar, viewer: Viewer::of(actor)?, now: now.timestamp_millis() })
    }
}

/// Refuses anyone but supervisors and those with every right.
pub fn only_overseers(actor: &Actor) -> Result {
    if Viewer::of(actor)?.oversees() { Ok(()) } else { Err(forbidden("Only supervisors can see and mend these.")) }
}

impl<'a> Reader<'a> {
    pub fn is_connected(&self) -> bool {
        self.foi.settings().is_connected()
    }

    pub fn db(&self) -> &'a Db {
        self.db
    }

    /// The request that a case is, for someone who oversees them all.
    pub fn subject(&self, case: CaseId) -> Result<Option<Subject>> {
        Ok(requests::of_case(self.db, case)?.map(|request| {
            let numbers: Vec<_> = request.live_files().map(|(_, file)| file.number.as_str()).collect();
            Subject { request_id: request.id.to_string(), title: numbers.join(", ") }
        }))
    }

    pub fn session(&self, demo: bool) -> Result<Session> {
        let viewer = &self.viewer;
        let people = if demo { crate::demo::people() } else { Vec::new() };
        let chips = match (viewer.is_ministry(), viewer.oversees()) {
            (true, _) => vec![Chip::Team, Chip::Mine, Chip::Watching],
            (_, true) => vec![Chip::All, Chip::Mine, Chip::Watching, Chip::Unassigned],
            _ => vec![Chip::Team, Chip::Mine, Chip::Watching, Chip::Unassigned, Chip::All],
        };
        Ok(Session {
            me: present::person(viewer),
            demo,
            connected: self.is_connected(),
            now: Moment::at(self.now),
            today: zone::date(self.now).into(),
            layouts: present::layouts(viewer),
            chips,
            can_create: !viewer.is_ministry(),
            demo_people: people.iter().map(|actor| Ok(present::person(&Viewer::of(actor)?))).collect::<Result<_>>()?,
        })
    }

    pub fn reference(&self) -> Result<Reference> {
        Ok(present::reference(&staff::all(self.db)?))
    }

    /// The one place where a screen gets the applicant, and only if this person may know them.
    pub(crate) fn show<T>(&self, request: &Request, draw: impl FnOnce(&Scene<'_>) -> Result<T>) -> Result<T> {
        let applicant =
            if self.viewer.sees_applicant(request) { requests::applicant(self.db, request.id)? } else { None };
        draw(&Scene {
            request,
            applicant: applicant.as_ref(),
            viewer: &self.viewer,
            calendar: self.calendar,
            now: self.now,
        })
    }
}
