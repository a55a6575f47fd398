//! What the desk knows about a request. Staff actions and another system's messages change it through the same methods.

mod event;
mod file;
mod mirrored;

use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDateTime};
use laneway_engine::{CaseId, Id};
use serde::{Deserialize, Serialize};

pub use self::event::{Event, Sent, unwrapped};
pub use self::file::{Extension, File, Holder, SignOff, Staff, Step};
pub use self::mirrored::{Mirrored, RmaFee};
use crate::clock::zone::{self, Millis};
use crate::clock::{Calendar, Dates};
use crate::rules::State;
use crate::rules::lists::{INTAKE_TEAM, Ministry, PROACTIVE};
use crate::view::{Flags, RequestForm};

/// The index of the file that stands for a request until it is opened.
pub const INTAKE: usize = 0;
/// Indexes of files stay below this.
pub const FILES_PER_REQUEST: usize = 256;
/// The desk's ids in process variables start here, far above any that RMA searches for.
pub const DESK_IDS: i64 = 2_000_000_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Origin {
    /// Entered here, as the desk's request number `serial`.
    Desk { serial: i64 },
    /// Arrived over `/engine-rest`, with the ids that it has in RMA.
    Adopted { raw_id: Option<String>, foi_request_id: Option<i64> },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub id: i64,
    pub case: CaseId,
    pub origin: Origin,
    /// Rises with each change to the form.
    pub version: i64,
    /// Always without the applicant, who is stored apart.
    pub form: RequestForm,
    /// The running instance of each model, if any.
    pub intake_instance: Option<Id>,
    pub ministries_instance: Option<Id>,
    /// The intake file, then one for each ministry.
    pub files: Vec<File>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mirrored: Option<Mirrored>,
}

impl Request {
    pub fn new(id: i64, case: CaseId, origin: Origin, now: Millis) -> Self {
        let raw_id = match &origin {
            Origin::Desk { serial } => serial.to_string(),
            Origin::Adopted { raw_id, .. } => raw_id.clone().unwrap_or_else(|| "?".to_owned()),
        };
        let mut intake = File { number: format!("U-00{raw_id}"), ..File::default() };
        intake.iao.group = Some(INTAKE_TEAM.to_owned());
        intake.trail.push(Step { state: State::Unopened, at: now, holder: intake.iao.label() });
        let form = RequestForm::default();
        Self {
            id,
            case,
            origin,
            version: 1,
            form,
            intake_instance: None,
            ministries_instance: None,
            files: vec![intake],
            mirrored: None,
        }
    }

    pub fn is_adopted(&self) -> bool {
        matches!(self.origin, Origin::Adopted { .. })
    }

    pub fn is_opened(&self) -> bool {
        self.files.len() > 1
    }

    pub fn is_type(&self, request_type: &str) -> bool {
        self.form.request_type.as_deref() == Some(request_type)
    }

    /// The files that staff work on, with their indexes: the intake file until the request is opened, then the others.
    pub fn live_files(&self) -> impl Iterator<Item = (usize, &File)> {
        self.files.iter().enumerate().skip(usize::from(self.is_opened()))
    }

    pub fn file_numbered(&self, number: &str) -> Option<usize> {
        self.files.iter().rposition(|file| file.number == number).filter(|index| *index != INTAKE)
    }

    /// The government codes of a file's own ministry, or of those selected at intake.
    pub fn ministries_of(&self, file: &File) -> Vec<String> {
        file.ministry.clone().map_or_else(|| self.form.ministries.clone(), |code| vec![code])
    }

    pub fn flags(&self) -> Flags {
        let RequestForm { restricted, oipc, phased_release, consultation, .. } = self.form;
        Flags { restricted, oipc, phased_release, consultation }
    }

    pub fn received_at(&self) -> Option<NaiveDateTime> {
        NaiveDateTime::parse_from_str(self.form.received_at.as_deref()?, zone::LOCAL_FORMAT).ok()
    }

    /// The number of the file that this ministry gets if the request is opened now.
    pub fn file_number(&self, ministry: &Ministry, now: Millis) -> String {
        let raw_id = match &self.origin {
            Origin::Desk { serial } => serial.to_string(),
            Origin::Adopted { raw_id, .. } => raw_id.clone().unwrap_or_else(|| self.id.to_string()),
        };
        let prefix = if self.is_type(PROACTIVE) { "PD-" } else { "" };
        let suffix = if self.form.consultation { "-CON" } else { "" };
        format!("{prefix}{}-{}-{raw_id:0>6}{suffix}", ministry.file_code, zone::date(now).year())
    }

    /// Moves a file to a state, and its clock with it. Moving to the state that it is in changes nothing.
    pub fn enter(&mut self, index: usize, state: State, now: Millis, calendar: &Calendar) {
        if self.files[index].enter(state, now, self.form.oipc) {
            self.count_dates(index, calendar);
        }
    }

    /// Adds a ministry's file in the state Open, with the history and the clock that the request had at intake.
    pub fn add_file(&mut self, number: String, now: Millis, calendar: &Calendar) -> usize {
        self.enter(INTAKE, State::Open, now, calendar);
        let code = Ministry::code_in(&number).to_owned();
        let mut file = self.files[INTAKE].clone();
        file.opened_at_step = file.trail.len() - 1;
        file.trail[file.opened_at_step].at = now;
        file.number = number;
        file.at_ministry.group = Some(Ministry::group_of(&code));
        file.ministry = Some(code);
        self.files.push(file);
        self.version += 1;
        self.form.ministries = self.files.iter().filter_map(|file| file.ministry.clone()).collect();
        self.files.len() - 1
    }

    /// RMA's dates are shown as it stores them, and never counted here.
    pub fn count_dates(&mut self, index: usize, calendar: &Calendar) {
        if self.is_mirrored() {
            return;
        }
        self.files[index].dates =
            Dates::count(calendar, self.received_at(), self.form.start_date, &self.files[index].clock);
    }
}

/// Written as `12-1`: the request's id and the file's index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileId {
    pub request: i64,
    pub index: usize,
}

impl fmt::Display for FileId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.request, self.index)
    }
}

impl FromStr for FileId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (request, index) = text.split_once('-').unwrap_or_default();
        Ok(Self { request: request.parse()?, index: index.parse()? })
    }
}
