//! What has happened to each of the demo's applications so far.

use self::Act::*;
use super::catalogue::{NEW_CITIZEN, OPEN_A_BUSINESS, WORK_ABROAD};

/// Each is done to the service that is under way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Act {
    Submit,
    Claim,
    Approve,
    Reject(&'static str),
    Ask(&'static str),
    Resubmit,
    Pay,
    Cancel,
    /// An officer attaches a file under this key.
    Attach(&'static str),
    /// Another system answers the stage's exchange with this state.
    Answer(&'static str),
    /// Another system reports this state in a trigger.
    Report(&'static str),
    /// The same, but for a journey that does not exist.
    Stray(&'static str),
}

/// When the last act was.
#[derive(Clone, Copy)]
pub enum Age {
    /// A bill from then is still open.
    Recent,
    /// A bill from then has expired.
    Old,
}

pub struct Story {
    pub service: &'static str,
    /// Whether the applicant wants the journey's optional service.
    pub wants_all: bool,
    pub age: Age,
    /// After the submission.
    pub acts: &'static [Act],
}

const fn recent(service: &'static str, acts: &'static [Act]) -> Story {
    Story { service, wants_all: true, age: Age::Recent, acts }
}

const fn old(service: &'static str, acts: &'static [Act]) -> Story {
    Story { age: Age::Old, ..recent(service, acts) }
}

const fn skipping(story: Story) -> Story {
    Story { wants_all: false, ..story }
}

const SCAN: Act = Attach("CERTIFICATE_SCAN");
const INSPECT: Act = Attach("INSPECTION_REPORT");
const CLEARED: Act = Answer("POLICE_CLEARANCE_APPROVED");
const NO_RECORD: Act = Reject("The register has no birth under this name.");
const ASK_PLACE: Act = Ask("Please give the place of birth as it is written in the register.");
const ASK_ADDRESS: Act = Ask("Please add the unit number to the address.");

pub const ALL: &[Story] = &[
    old(NEW_CITIZEN, &[Claim, Approve, Claim, Approve]),
    old(NEW_CITIZEN, &[Approve, Claim, Approve]),
    old(NEW_CITIZEN, &[Claim, Approve, Claim, Reject("The applicant already holds a valid passport.")]),
    old(NEW_CITIZEN, &[Claim, NO_RECORD]),
    skipping(old(NEW_CITIZEN, &[Claim, Approve])),
    skipping(recent(NEW_CITIZEN, &[Approve])),
    recent(NEW_CITIZEN, &[]),
    skipping(recent(NEW_CITIZEN, &[])),
    recent(NEW_CITIZEN, &[Claim]),
    recent(NEW_CITIZEN, &[Claim, Approve]),
    recent(NEW_CITIZEN, &[Approve, Claim]),
    old(OPEN_A_BUSINESS, &[Claim, Approve, Pay, Claim, ASK_ADDRESS, Resubmit, INSPECT, Approve, Claim, Approve]),
    old(OPEN_A_BUSINESS, &[Approve, Pay, Claim, INSPECT, Approve, Reject("The kitchen has no cold store.")]),
    skipping(old(OPEN_A_BUSINESS, &[Claim, Approve, Pay, Claim, Approve])),
    old(OPEN_A_BUSINESS, &[Claim, Reject("Another business has this name.")]),
    old(OPEN_A_BUSINESS, &[Approve, Cancel]),
    // The bill expires, which no trigger maps.
    old(OPEN_A_BUSINESS, &[Claim, Approve]),
    skipping(old(OPEN_A_BUSINESS, &[Approve])),
    recent(OPEN_A_BUSINESS, &[]),
    recent(OPEN_A_BUSINESS, &[Claim, Ask("Please choose a name that does not suggest a public body.")]),
    recent(OPEN_A_BUSINESS, &[Claim, Approve]),
    skipping(recent(OPEN_A_BUSINESS, &[Approve, Pay])),
    recent(OPEN_A_BUSINESS, &[Approve, Pay, Claim, ASK_ADDRESS]),
    recent(OPEN_A_BUSINESS, &[Claim, Approve, Pay, Claim, INSPECT, Approve]),
    // Without the inspection report, the food permit cannot be created.
    recent(OPEN_A_BUSINESS, &[Approve, Pay, Claim, Approve]),
    old(WORK_ABROAD, &[Claim, ASK_PLACE, Resubmit, SCAN, Approve, Report("UNDER_REVIEW"), CLEARED, Claim, Approve]),
    skipping(old(WORK_ABROAD, &[Claim, SCAN, Approve, Claim, Approve])),
    old(WORK_ABROAD, &[Approve, Answer("POLICE_CLEARANCE_REJECTED"), Reject("A court has withheld the passport.")]),
    recent(WORK_ABROAD, &[Claim, ASK_PLACE]),
    recent(WORK_ABROAD, &[Claim, SCAN, Approve, Report("UNDER_REVIEW"), Stray("POLICE_CLEARANCE_APPROVED")]),
    recent(WORK_ABROAD, &[SCAN, Approve, CLEARED]),
    old("BIRTH_CERT", &[Claim, Approve]),
    old("BIRTH_CERT", &[NO_RECORD]),
    recent("BIRTH_CERT", &[]),
    recent("PASSPORT", &[Claim]),
    old("TRADE_LICENCE", &[Pay, Claim, INSPECT, Approve]),
    old("TRADE_LICENCE", &[]),
    recent("TRADE_LICENCE", &[]),
];
