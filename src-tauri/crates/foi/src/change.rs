//! One command's change to one request, whoever makes it.

use laneway_engine::{Event as EngineEvent, Happening};
use laneway_runtime::{Error, Tx};

use crate::clock::Calendar;
use crate::clock::zone::{self, Millis, date_text};
use crate::record::{Event, Holder, Request, Sent};
use crate::refusal::Result;
use crate::rules::State;
use crate::rules::lists::Ministry;
use crate::rules::messages::{INTAKE_PROCESS, MINISTRIES_PROCESS};
use crate::store::{events, requests};
use crate::view::{EventKind, Side};
use crate::words::spoken;

/// The topic that screens listen to, and the kind of the desk's entries in a case's history.
pub const FOI: &str = "foi";

pub struct Change<'t, 'a> {
    pub tx: &'t mut Tx<'a>,
    pub calendar: &'t Calendar,
    pub request: Request,
}

impl Change<'_, '_> {
    pub fn now(&self) -> Millis {
        self.tx.now().timestamp_millis()
    }

    pub fn today(&self) -> chrono::NaiveDate {
        zone::date(self.now())
    }

    pub fn event(&self, kind: EventKind, file: Option<usize>, text: impl Into<String>) -> Event {
        Event {
            kind,
            at: self.now(),
            actor: self.tx.actor().name.to_string(),
            file,
            text: text.into(),
            why: None,
            shared: file.is_some_and(|index| self.request.files[index].has_reached_ministry()),
            by_ministry: false,
            moved: None,
            message: None,
        }
    }

    /// Moves a file and its clock, and words what happened.
    pub fn move_to(&mut self, index: usize, to: State) -> Event {
        let file = &self.request.files[index];
        let (from, was_due) = (file.state().clone(), file.dates.due.date());
        if from == to {
            return self.event(EventKind::Message, Some(index), format!("Confirmed as {to}"));
        }
        self.request.enter(index, to.clone(), self.now(), self.calendar);
        let (kind, text) = match (&from, &to) {
            (_, State::Closed) => (EventKind::Closed, format!("Closed from {from}")),
            (State::Closed, _) => (EventKind::Reopened, format!("Reopened to {to}")),
            _ => (EventKind::State, format!("Moved from {from} to {to}")),
        };
        Event { moved: Some((from, to)), ..self.event(kind, Some(index), text + &self.new_due_date(index, was_due)) }
    }

    /// A clause that gives the file's due date, if that is no longer `was_due`.
    pub fn new_due_date(&self, index: usize, was_due: Option<chrono::NaiveDate>) -> String {
        let due = self.request.files[index].dates.due.date().filter(|due| Some(*due) != was_due);
        due.map(|due| format!("; now due {}", date_text(due))).unwrap_or_default()
    }

    pub fn hand_to(&mut self, index: usize, side: Side, holder: Holder) -> Event {
        let place = if side == Side::Ministry { " at the ministry" } else { "" };
        let text = match (&holder.person, &holder.group) {
            (Some(person), _) if person.id == self.tx.actor().id => format!("Claimed{place}"),
            (Some(person), _) => format!("Assigned to {}{place}", spoken(&person.name)),
            (None, Some(group)) => format!("Released to {group}"),
            (None, None) => "Released".to_owned(),
        };
        self.request.files[index].hand_to(side, holder);
        Event { by_ministry: side == Side::Ministry, ..self.event(EventKind::Assigned, Some(index), text) }
    }

    /// The event of a file that has just been added.
    pub fn opened(&self, index: usize, message: &Sent) -> Event {
        let file = &self.request.files[index];
        let ministry = Ministry::name_of(file.ministry.as_deref().unwrap_or_default());
        Event {
            shared: false,
            message: message.shown_for(index),
            ..self.event(EventKind::Opened, Some(index), format!("Opened to {ministry} as {}", file.number))
        }
    }

    /// Keeps track of which instances are running for the request.
    pub fn follow_instances(&mut self, Happening { instance, event, .. }: &Happening) {
        let (process, is_running) = match event {
            EngineEvent::InstanceStarted { process, .. } => (process, true),
            EngineEvent::InstanceEnded { process, .. } => (process, false),
            _ => return,
        };
        let known = match process.as_str() {
            INTAKE_PROCESS => &mut self.request.intake_instance,
            MINISTRIES_PROCESS => &mut self.request.ministries_instance,
            _ => return,
        };
        if is_running || *known == Some(*instance) {
            *known = is_running.then_some(*instance);
        }
    }

    pub fn record(&mut self, event: Event) -> Result {
        if event.kind != EventKind::Workflow {
            events::add(self.tx.db(), &self.request, &event)?;
        }
        let data = serde_json::to_value(event).map_err(|cause| Error::Internal(cause.to_string()))?;
        self.tx.record(self.request.case, FOI, data);
        self.tx.touch(FOI);
        Ok(())
    }

    pub fn save(&mut self) -> Result {
        self.tx.touch(FOI);
        Ok(requests::save(self.tx.db(), &self.request)?)
    }
}
