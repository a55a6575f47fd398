//! One file: its states so far, who holds it, and its clock.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::clock::zone::{self, Millis, date_text};
use crate::clock::{Calendar, ClockEvent, Dates};
use crate::fees::Payment;
use crate::rules::{Fee, State};
use crate::view::{Assignee, ExtensionStatus, Side, Stage, Urgency};

const DUE_SOON_DAYS: i64 = 5;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Staff {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holder {
    pub group: Option<String>,
    pub person: Option<Staff>,
}

impl Holder {
    pub fn person_id(&self) -> Option<&str> {
        self.person.as_ref().map(|person| person.id.as_str())
    }

    pub fn label(&self) -> String {
        self.person
            .as_ref()
            .map(|person| &person.name)
            .or(self.group.as_ref())
            .map_or("Unassigned", String::as_str)
            .to_owned()
    }

    pub fn view(&self) -> Assignee {
        Assignee { group: self.group.clone(), person_id: self.person_id().map(str::to_owned), label: self.label() }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Step {
    pub state: State,
    pub at: Millis,
    /// The last to hold the file in this state, on the side whose turn it was.
    pub holder: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Extension {
    pub reason: String,
    pub days: u16,
    pub status: ExtensionStatus,
    pub on: NaiveDate,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SignOff {
    pub name: String,
    pub title: String,
    pub on: NaiveDate,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct File {
    pub number: String,
    /// The government code; `None` for the intake file.
    pub ministry: Option<String>,
    /// The ids that RMA gave the file.
    pub ministry_request_id: Option<i64>,
    pub axis_request_id: Option<String>,
    /// Every state so far, those at intake included.
    pub trail: Vec<Step>,
    pub opened_at_step: usize,
    pub iao: Holder,
    pub at_ministry: Holder,
    pub clock: Vec<ClockEvent>,
    pub dates: Dates,
    pub extensions: Vec<Extension>,
    #[serde(skip_serializing_if = "Fee::is_blank")]
    pub fee: Fee,
    /// Oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub payments: Vec<Payment>,
    pub pages: Option<u32>,
    pub sign_off: Option<SignOff>,
    pub closed_on: Option<NaiveDate>,
    pub close_reason: Option<String>,
}

impl File {
    pub fn state(&self) -> &State {
        static NEW: State = State::Unopened;
        self.trail.last().map_or(&NEW, |step| &step.state)
    }

    pub fn state_since(&self) -> Millis {
        self.trail.last().map_or(0, |step| step.at)
    }

    pub fn is_closed(&self) -> bool {
        *self.state() == State::Closed
    }

    pub fn has_been(&self, state: &State) -> bool {
        self.trail.iter().any(|step| step.state == *state)
    }

    /// From Call For Records on, the ministry sees the file and holds its own side of it.
    pub fn has_reached_ministry(&self) -> bool {
        self.ministry.is_some()
            && self.trail.iter().skip(self.opened_at_step).any(|step| step.state.involves_ministry())
    }

    /// The state that the present one was entered from. A return from Closed or On Hold - Other is not an entry.
    pub fn came_from(&self) -> Option<&State> {
        let entries = self.trail.windows(2).rev().filter(|pair| pair[1].state == *self.state());
        entries.map(|pair| &pair[0].state).find(|from| !matches!(from, State::Closed | State::OnHoldOther))
    }

    pub fn holder(&self, side: Side) -> &Holder {
        match side {
            Side::Iao => &self.iao,
            Side::Ministry => &self.at_ministry,
        }
    }

    /// The side that has the work while the file is in this state.
    pub fn turn_in(&self, state: &State) -> Side {
        if self.ministry.is_some() && state.stage() == Stage::Ministry { Side::Ministry } else { Side::Iao }
    }

    pub fn hand_to(&mut self, side: Side, holder: Holder) {
        match side {
            Side::Iao => self.iao = holder,
            Side::Ministry => self.at_ministry = holder,
        }
        let label = self.holder(self.turn_in(self.state())).label();
        if let Some(step) = self.trail.last_mut() {
            step.holder = label;
        }
    }

    /// Whether the state changed.
    pub(super) fn enter(&mut self, state: State, now: Millis, under_oipc_review: bool) -> bool {
        if *self.state() == state {
            return false;
        }
        let (from, to) = (zone::date(self.state_since()), zone::date(now));
        match self.state() {
            State::OnHold | State::OnHoldOther => {
                let no_credit = self.why_no_credit(&state, to, under_oipc_review).map(str::to_owned);
                self.clock.push(ClockEvent::Held { from, to, no_credit });
            }
            State::AppFeeOwing => self.clock.push(ClockEvent::FeeOwed { from, to }),
            State::Section5Pending => self.clock.push(ClockEvent::Section5Released { on: to }),
            _ => {}
        }
        if state == State::CallForRecords {
            self.clock.push(ClockEvent::RecordsCalled { on: to });
        }
        self.closed_on = (state == State::Closed).then_some(to);
        self.close_reason = None;
        let holder = self.holder(self.turn_in(&state)).label();
        self.trail.push(Step { state, at: now, holder });
        true
    }

    fn why_no_credit(&self, next: &State, today: NaiveDate, under_oipc_review: bool) -> Option<&'static str> {
        if *self.state() == State::OnHold && *next == State::Response {
            Some("the file went on to Response")
        } else if self.clock.iter().any(|event| matches!(event, ClockEvent::Held { to, .. } if *to == today)) {
            Some("it was already released that day")
        } else if under_oipc_review && self.has_been(&State::Closed) {
            Some("it is a reopened request under OIPC review")
        } else {
            None
        }
    }

    pub fn approved_extensions(&self) -> i64 {
        self.extensions.iter().filter(|extension| extension.status == ExtensionStatus::Approved).count() as i64
    }

    /// The legislated due date, while the clock runs.
    pub fn running_due(&self) -> Option<NaiveDate> {
        self.dates.due.date().filter(|_| !self.is_closed() && !self.state().is_on_hold())
    }

    pub fn days_left(&self, calendar: &Calendar, today: NaiveDate) -> Option<i64> {
        self.running_due().map(|due| calendar.days_left(today, due))
    }

    pub fn urgency(&self, calendar: &Calendar, today: NaiveDate) -> Urgency {
        match self.days_left(calendar, today) {
            Some(..0) => Urgency::Overdue,
            Some(0..=DUE_SOON_DAYS) => Urgency::DueSoon,
            Some(_) => Urgency::OnTime,
            None if self.is_closed() => Urgency::Closed,
            None if self.state().is_on_hold() => Urgency::OnHold,
            None => Urgency::Unknown,
        }
    }

    /// What the guards and closing have recorded, each with its label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let facts = [
            ("Fee letter", self.fee.letter_mailed.then(|| "By post".to_owned())),
            ("Pages", self.pages.map(|pages| pages.to_string())),
            (
                "Signed off",
                self.sign_off.as_ref().map(|by| format!("{}, {}, on {}", by.name, by.title, date_text(by.on))),
            ),
            ("Reason for closing", self.close_reason.clone()),
        ];
        facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }

    pub fn state_label(&self, today: NaiveDate) -> String {
        let late =
            *self.state() == State::CallForRecords && self.dates.records_due.date().is_some_and(|due| due < today);
        format!("{}{}", self.state(), if late { " Overdue" } else { "" })
    }
}
