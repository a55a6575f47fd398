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
use crate::view::{Chip, Moment, Person, Reference, Session, Subject};

/// One person's view of one snapshot of the store.
pub struct Reader<'a> {
    pub(crate) db: &'a Db,
    pub(crate) foi: &'a Foi,
    pub(crate) calendar: &'a Calendar,
    pub(crate) viewer: Viewer,
    pub(crate) now: Millis,
}

impl Foi {
    /// Says nothing of the demo or of other kinds of work.
    pub fn session(&self, actor: &Actor, me: Person, now: DateTime<Utc>) -> Session {
        let (viewer, now) = (Viewer::of(actor).ok(), now.timestamp_millis());
        let chips = viewer.as_ref().map(|viewer| match (viewer.is_ministry(), viewer.oversees()) {
            (true, _) => vec![Chip::Team, Chip::Mine, Chip::Watching],
            (_, true) => vec![Chip::All, Chip::Mine, Chip::Watching, Chip::Unassigned],
            _ => vec![Chip::Team, Chip::Mine, Chip::Watching, Chip::Unassigned, Chip::All],
        });
        Session {
            me,
            demo: false,
            connected: self.settings().is_connected(),
            now: Moment::at(now),
            today: zone::date(now).into(),
            layouts: viewer.as_ref().map(present::layouts).unwrap_or_default(),
            chips: chips.unwrap_or_default(),
            can_create: viewer.as_ref().is_some_and(|viewer| !viewer.is_ministry()),
            sees_requests: viewer.is_some(),
            sees_applications: false,
            sees_exchanges: false,
            demo_people: Vec::new(),
        }
    }

    pub fn reader<'a>(&'a self, db: &'a Db, actor: &Actor, now: DateTime<Utc>) -> Result<Reader<'a>> {
        Ok(Reader { db, foi: self, calendar: &self.calendar, viewer: Viewer::of(actor)?, now: now.timestamp_millis() })
    }
}

/// Refuses someone who has no part in FOI work.
pub fn person(actor: &Actor) -> Result<Person> {
    Ok(present::person(&Viewer::of(actor)?))
}

/// Refuses anyone but supervisors and those with every right.
pub fn only_overseers(actor: &Actor) -> Result {
    if Viewer::of(actor)?.oversees() { Ok(()) } else { Err(forbidden("Only supervisors can see and mend these.")) }
}

impl<'a> Reader<'a> {
    pub fn is_connected(&self) -> bool {
        self.foi.settings().is_connected()
    }

    /// The request that a case is, for someone who oversees them all.
    pub fn subject(&self, case: CaseId) -> Result<Option<Subject>> {
        Ok(requests::of_case(self.db, case)?.map(|request| {
            let numbers: Vec<_> = request.live_files().map(|(_, file)| file.number.as_str()).collect();
            Subject { request_id: Some(request.id.to_string()), title: numbers.join(", "), ..Subject::default() }
        }))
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
