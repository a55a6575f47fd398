//! Follows what the engine did on someone else's word. It goes by the names of messages and tasks, never by element
//! ids, so that an office's own models are followed as well as ours. The transition table does not bind it.

use std::collections::BTreeMap;

use laneway_engine::{CaseId, Ending, Event as EngineEvent, Happening, SmolStr, TaskChange, Variables};
use laneway_runtime::Tx;
use serde_json::Value as Json;

use super::metadata;
use crate::change::Change;
use crate::clock::Calendar;
use crate::fees;
use crate::record::{Event, FILES_PER_REQUEST, Holder, INTAKE, Origin, Request, Sent, Staff};
use crate::refusal::{Result, conflict};
use crate::rules::State;
use crate::rules::lists::PROACTIVE;
use crate::rules::messages::{
    self, CORRESPONDENCE, INTAKE_COMPLETE, INTAKE_PROCESS, MINISTRIES_PROCESS, MINISTRY_COMPLETE, Subject,
};
use crate::store::{requests, staff};
use crate::view::{EventKind, Side};

const INTAKE_TASK: &str = "Intake Analyst";

pub fn observe(tx: &mut Tx<'_>, calendar: &Calendar, case: CaseId, happenings: &[Happening]) -> Result {
    if !happenings.iter().any(|happening| is_news(&happening.event) || fees::is_news(&happening.event)) {
        return Ok(());
    }
    let known = requests::of_case(tx.db(), case)?;
    let mut is_new = known.is_none();
    let Some(request) = known.map_or_else(|| adopt(tx, case, happenings), |request| Ok(Some(request)))? else {
        return Ok(());
    };
    let mut change = Change { tx, calendar, request };
    // Each task as it stands at the end, since a model may change one several times on the way.
    let mut tasks = BTreeMap::new();
    let mut is_explained = false;
    for happening in happenings {
        change.follow_instances(happening);
        match &happening.event {
            EngineEvent::InstanceStarted { process, variables, caller, .. } => {
                is_explained = true;
                change.started(process, variables, caller.is_some(), std::mem::take(&mut is_new))?;
            }
            EngineEvent::MessageDelivered { name, .. } if fees::MESSAGES.contains(&name.as_str()) => {
                is_explained = true
            }
            EngineEvent::MessageDelivered { name, keys, variables, .. } => {
                is_explained = true;
                change.delivered(name, keys, variables)?;
            }
            EngineEvent::Task { change: TaskChange::Completed | TaskChange::Deleted, .. } => {}
            EngineEvent::Task { name: Some(name), assignee, groups, .. } => _ = tasks.insert(name, (assignee, groups)),
            EngineEvent::InstanceEnded { process, ending } if process == INTAKE_PROCESS => {
                let text =
                    if *ending == Ending::Completed { "The workflow ended" } else { "The workflow was cancelled" };
                change.record(change.event(EventKind::Workflow, None, text))?;
            }
            EngineEvent::JobFailed { message, retries: 0, .. } => {
                let event = change.event(EventKind::Workflow, None, "A step of the workflow failed");
                change.record(Event { why: Some(message.clone()), ..event })?;
            }
            _ => {}
        }
    }
    change.follow_fees(happenings)?;
    // RMA's assignments never reach the tasks, so their assignees are stale.
    tasks.retain(|_, _| !change.request.is_mirrored());
    for (name, (assignee, groups)) in tasks {
        if let Some(event) = change.follow_task(name, assignee.as_deref(), groups)?.filter(|_| !is_explained) {
            change.record(event)?;
        }
    }
    change.save()
}

fn is_news(event: &EngineEvent) -> bool {
    use EngineEvent::{InstanceEnded, InstanceStarted, JobFailed, MessageDelivered, Task};
    matches!(
        event,
        InstanceStarted { .. } | InstanceEnded { .. } | MessageDelivered { .. } | Task { .. } | JobFailed { .. }
    )
}

fn adopt(tx: &Tx<'_>, case: CaseId, happenings: &[Happening]) -> Result<Option<Request>> {
    let raw_id = happenings.iter().find_map(|happening| match &happening.event {
        EngineEvent::InstanceStarted { process, variables, .. }
            if [INTAKE_PROCESS, MINISTRIES_PROCESS].contains(&process.as_str()) =>
        {
            Some(metadata::raw_id(process, variables))
        }
        _ => None,
    });
    let Some(raw_id) = raw_id else { return Ok(None) };
    let origin = Origin::Adopted { raw_id, foi_request_id: None };
    Ok(Some(Request::new(requests::next_id(tx.db())?, case, origin, tx.now().timestamp_millis())))
}

impl Change<'_, '_> {
    fn started(&mut self, process: &str, variables: &Variables, is_called: bool, is_new: bool) -> Result {
        let message = Sent::new(process, &Variables::new(), variables);
        if is_new {
            self.record(Event {
                message: Some(message.clone()),
                ..self.event(EventKind::Created, Some(INTAKE), "Arrived from another system")
            })?;
        } else if process == INTAKE_PROCESS {
            self.record(Event {
                message: Some(message.clone()),
                ..self.event(EventKind::Workflow, None, "The workflow was started again")
            })?;
        }
        // When intake calls it, the Open message has already named the files.
        if process == MINISTRIES_PROCESS && !is_called {
            self.open_files(&metadata::of(variables), &message)
        } else {
            Ok(())
        }
    }

    fn delivered(&mut self, name: &str, keys: &Variables, variables: &Variables) -> Result {
        let (details, message) = (metadata::of(variables), Sent::new(name, keys, variables));
        let status = metadata::text(&details["status"]).map(State::from);
        if name == INTAKE_COMPLETE && status == Some(State::Open) {
            return self.open_files(&details, &message);
        }
        let subject = messages::subject(name);
        let index = match (subject, metadata::file_number(keys, variables, &details)) {
            (Some(Subject::Intake), _) => (!self.request.is_opened()).then_some(INTAKE),
            (_, Some(number)) => self.request.file_numbered(&number),
            (_, None) => self.only_open_file(),
        };
        // Staff cannot cancel a payment without this id, and the message that opened the file may have lacked it.
        if let Some(file) = index.filter(|_| self.request.is_adopted()).map(|index| &mut self.request.files[index]) {
            file.ministry_request_id = file.ministry_request_id.or(metadata::number(&details["ministryRequestID"]));
        }
        let mut event = match (subject, index, status) {
            // The fee process repeats the move that was made before it heard of the payment.
            (_, Some(index), Some(status))
                if details["nextStateName"].is_string() && status == *self.request.files[index].state() =>
            {
                return Ok(());
            }
            (Some(Subject::Intake), Some(INTAKE), _) if name != INTAKE_COMPLETE => {
                let moved = self.move_to(INTAKE, State::IntakeInProgress);
                let assigned = self.assign_from(INTAKE, Side::Iao, variables)?;
                if moved.kind == EventKind::Reopened { moved } else { Event { moved: moved.moved, ..assigned } }
            }
            (Some(Subject::Assignment(side)), Some(index), _) => self.assign_from(index, side, variables)?,
            (Some(Subject::Intake | Subject::State), Some(index), Some(status)) => self.move_to(index, status),
            _ => self.event(EventKind::Message, index, format!("Received the message {name}")),
        };
        if name == CORRESPONDENCE {
            event.text = format!("A fee letter was sent. {}", event.text);
        }
        event.by_ministry |= name == MINISTRY_COMPLETE;
        let why = (details["issync"] == true)
            .then(|| "The other system replayed this step to catch the workflow up.".to_owned());
        self.record(Event { why, message: Some(message), ..event })
    }

    fn only_open_file(&self) -> Option<usize> {
        let open: Vec<usize> =
            self.request.live_files().filter(|(_, file)| !file.is_closed()).map(|(index, _)| index).collect();
        if self.request.files.len() == 2 { Some(1) } else { open.first().copied().filter(|_| open.len() == 1) }
    }

    fn open_files(&mut self, details: &Json, message: &Sent) -> Result {
        if let Origin::Adopted { foi_request_id, .. } = &mut self.request.origin {
            *foi_request_id = metadata::number(&details["id"]).or(*foi_request_id);
        }
        for entry in metadata::ministries(details) {
            let Some(number) = metadata::text(&entry["filenumber"]) else { continue };
            let index = match self.request.file_numbered(&number) {
                Some(index) => index,
                None => self.add_file(number, entry, details, message)?,
            };
            let status = metadata::text(&entry["status"]).map_or(State::Open, State::from);
            if status != *self.request.files[index].state() {
                let event = self.move_to(index, status);
                self.record(Event { message: message.shown_for(index), ..event })?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, number: String, entry: &Json, details: &Json, message: &Sent) -> Result<usize> {
        if self.request.files.len() == FILES_PER_REQUEST {
            return Err(conflict(format!("A request has {} files at most.", FILES_PER_REQUEST - 1)));
        }
        let form = &mut self.request.form;
        form.consultation |= number.ends_with("-CON");
        form.request_type =
            form.request_type.take().or_else(|| number.starts_with("PD-").then(|| PROACTIVE.to_owned()));
        let index = self.request.add_file(number, self.now(), self.calendar);
        let group = metadata::text(&entry["assignedgroup"]).or_else(|| metadata::text(&details["assignedGroup"]));
        let person =
            self.staff(metadata::text(entry.get("assignedto").unwrap_or(&details["assignedTo"])).as_deref())?;
        let file = &mut self.request.files[index];
        file.hand_to(Side::Iao, Holder { group, person });
        file.ministry_request_id = metadata::number(&entry["id"]);
        file.axis_request_id = metadata::text(&entry["axisrequestid"]);
        self.record(self.opened(index, message))?;
        Ok(index)
    }

    fn assign_from(&mut self, index: usize, side: Side, variables: &Variables) -> Result<Event> {
        let group = metadata::variable(variables, "assignedGroup")
            .or_else(|| self.request.files[index].holder(side).group.clone());
        let person = self.staff(metadata::variable(variables, "assignedTo").as_deref())?;
        Ok(self.hand_to(index, side, Holder { group, person }))
    }

    /// The event, if the task has changed hands.
    fn follow_task(&mut self, name: &str, assignee: Option<&str>, groups: &[SmolStr]) -> Result<Option<Event>> {
        let (index, side) = match name.strip_suffix(" Ministry Coordinator") {
            _ if name == INTAKE_TASK => ((!self.request.is_opened()).then_some(INTAKE), Side::Iao),
            Some(number) => (self.request.file_numbered(number), Side::Ministry),
            None => (self.request.file_numbered(name.strip_suffix(" IAO").unwrap_or(name)), Side::Iao),
        };
        let Some(index) = index else { return Ok(None) };
        let old = self.request.files[index].holder(side);
        let is_still_in_group =
            groups.is_empty() || groups.iter().any(|group| Some(group.as_str()) == old.group.as_deref());
        let group = if is_still_in_group { old.group.clone() } else { groups.first().map(ToString::to_string) };
        let new = Holder { group, person: self.staff(assignee)? };
        Ok((new != *old).then(|| self.hand_to(index, side, new)))
    }

    /// Someone whom the desk has not seen goes by their id.
    fn staff(&self, id: Option<&str>) -> Result<Option<Staff>> {
        let Some(id) = id else { return Ok(None) };
        let known = staff::with_id(self.tx.db(), id)?.map(|member| member.staff);
        Ok(Some(known.unwrap_or_else(|| Staff { id: id.to_owned(), name: id.to_owned() })))
    }
}
