//! Tells the workflow what staff have done, as RMA would.

use laneway_engine::{Error as EngineError, Happening, Id, Message, Session, Start, Value, Variables};
use laneway_runtime::Error;

use super::Work;
use crate::change::Change;
use crate::record::{Event, INTAKE, Sent};
use crate::refusal::{Result, conflict};
use crate::rules::State;
use crate::rules::messages::{self, INTAKE_PROCESS, MANAGE_PAYMENT, Outgoing};
use crate::view::{EventKind, Side};

impl Change<'_, '_> {
    pub(super) fn start_intake(&mut self) -> Result<Id> {
        let holder = &self.request.files[INTAKE].iao;
        let variables = Variables::from([
            ("id".into(), messages::raw_id(&self.request).map(Value::whole).into()),
            ("assignedGroup".into(), holder.group.as_deref().into()),
            ("assignedTo".into(), holder.person_id().into()),
        ]);
        let start = Start { variables, business_key: None, case: Some(self.request.case) };
        Ok(self.run(|session| session.start(INTAKE_PROCESS, start))?.0)
    }

    /// If the request's instances have ended, starts new ones in the same case, where each file stands now.
    pub(super) fn resume(&mut self) -> Result {
        let request = &self.request;
        let instance = if request.is_opened() { request.ministries_instance } else { request.intake_instance };
        if instance.is_some() || request.is_mirrored() {
            return Ok(());
        }
        // RMA may have started intake again without opening it yet.
        let intake = request.intake_instance.map_or_else(|| self.start_intake(), Ok)?;
        let message =
            self.request.is_opened().then(|| self.send(Some(intake), messages::opening(&self.request))).transpose()?;
        self.record(Event {
            message,
            ..self.event(EventKind::Workflow, None, "The workflow had ended, and was started again")
        })
    }

    pub(super) fn send(&mut self, to: Option<Id>, outgoing: Outgoing) -> Result<Sent> {
        Ok(self.deliver(to, outgoing)?.0)
    }

    /// Records the event with its message, and then what that did to the file's payments.
    pub(super) fn send_and_record(&mut self, to: Option<Id>, outgoing: Outgoing, event: Event) -> Result {
        let (message, happenings) = self.deliver(to, outgoing)?;
        self.record(Event { message: Some(message), ..event })?;
        self.follow_fees(&happenings)
    }

    fn deliver(&mut self, to: Option<Id>, outgoing: Outgoing) -> Result<(Sent, Vec<Happening>)> {
        let refused =
            |why: &str| conflict(format!("The workflow did not take this step, so nothing was changed. {why}"));
        let key =
            |name: &str, value: Option<String>| value.map(|value| (name.into(), value.into())).into_iter().collect();
        let message = Message {
            name: outgoing.name.into(),
            instance: to.map(|id| id.to_string().into()),
            keys: key("axisRequestId", outgoing.key),
            local_keys: key("id", outgoing.local_key),
            variables: outgoing.variables.iter().map(|(name, value)| (name.into(), value.as_str().into())).collect(),
            ..Message::default()
        };
        let sent = Sent::new(&message.name, &message.contents().0, &message.variables);
        // RMA tells the workflow about its own requests, but it has no route that cancels a payment.
        if self.request.is_mirrored() && outgoing.name != MANAGE_PAYMENT {
            return Ok((sent, Vec::new()));
        }
        to.ok_or_else(|| refused("It is not running."))?;
        let (_, happenings) = self.run(|session| session.correlate(&message)).map_err(|error| match error {
            Error::Engine(EngineError::Mismatch(why)) => refused(&why),
            other => other,
        })?;
        Ok((sent, happenings))
    }

    fn run<T>(
        &mut self,
        work: impl FnOnce(&mut Session<'_>) -> std::result::Result<T, EngineError>,
    ) -> Result<(T, Vec<Happening>)> {
        let (value, happenings) = self.tx.engine_for(Some(self.request.case), work)?;
        happenings.iter().for_each(|happening| self.follow_instances(happening));
        Ok((value, happenings))
    }
}

impl Work<'_, '_> {
    /// Makes a change to the file, sends the message that it calls for, and records both.
    pub(super) fn save_as(
        &mut self,
        side: Side,
        why: Option<String>,
        alter: impl FnOnce(&mut Self) -> Event,
    ) -> Result {
        self.change.resume()?;
        let (previous, previous_group): (State, _) = (self.file().state().clone(), self.file().iao.group.clone());
        let event = alter(self);
        let request = &self.change.request;
        let mut outgoing = messages::for_save(request, self.index, &previous, side);
        // RMA's claim at intake names no group, so one is added only when it has changed.
        if self.file().iao.group != previous_group {
            outgoing.variables.insert("assignedGroup".to_owned(), self.file().iao.group.clone().into());
        }
        let instance = if self.index == INTAKE { request.intake_instance } else { request.ministries_instance };
        self.change.send_and_record(instance, outgoing, Event { why, by_ministry: side == Side::Ministry, ..event })?;
        if side == Side::Iao && *self.file().state() != previous { self.drop_posted_payment() } else { Ok(()) }
    }
}
