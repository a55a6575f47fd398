//! Turns records into what the screens show. Nothing here reads the store.

mod actions;
mod fee;
mod fee_actions;
mod file;
mod reference;
mod swimlane;

use chrono::NaiveDate;

pub use self::fee::fee_lines;
pub use self::fee_actions::pay_options;
pub use self::reference::{layouts, person, reference};
pub use self::swimlane::Workings;
use crate::clock::Calendar;
use crate::clock::zone::{self, Millis};
use crate::record::{File, FileId, Request};
use crate::rules::Viewer;
use crate::view::Applicant;

/// One request, as one person sees it at one moment.
pub struct Scene<'a> {
    pub request: &'a Request,
    /// `None` if it is unknown or withheld from this person.
    pub applicant: Option<&'a Applicant>,
    pub viewer: &'a Viewer,
    pub calendar: &'a Calendar,
    pub now: Millis,
}

impl Scene<'_> {
    pub fn today(&self) -> NaiveDate {
        zone::date(self.now)
    }

    pub fn files(&self) -> impl Iterator<Item = (usize, &File)> {
        self.request.live_files().filter(|(_, file)| self.viewer.sees_file(file))
    }

    pub fn file_id(&self, index: usize) -> FileId {
        FileId { request: self.request.id, index }
    }
}
