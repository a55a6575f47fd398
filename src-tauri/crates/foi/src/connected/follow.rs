//! Brings our copy of a request in line with RMA's record, and tells its history what differed.

use serde_json::Value as Json;

use super::read::{FileRecord, Record};
use super::{fields, store};
use crate::change::{Change, FOI};
use crate::clock::ClockEvent;
use crate::clock::zone::{Millis, date_text};
use crate::record::{Event, File, Holder, INTAKE, Origin, Step};
use crate::refusal::{Result, conflict};
use crate::rules::State;
use crate::store::{requests, staff};
use crate::view::{EventKind, ExtensionStatus, RequestForm, Side};
use crate::words::business_days;

/// The first read fills in much that is not news, and so is kept out of the history.
pub struct Follower<'t, 'a> {
    pub change: Change<'t, 'a>,
    pub is_first_read: bool,
}

impl Follower<'_, '_> {
    /// Writes nothing, and stirs no screen, if nothing differs.
    pub fn follow(&mut self, record: &Record) -> Result {
        let (before, version) = (serde_json::to_value(&self.change.request).ok(), self.change.request.version);
        self.change.request.mirrored.get_or_insert_default();
        match record {
            Record::Withheld => self.change.request.form.restricted = true,
            Record::Unopened(raw) => {
                self.follow_form(raw, self.form_in(raw))?;
                self.follow_file(INTAKE, raw)?;
            }
            Record::Opened { files, is_restricted } => self.follow_opened(files, *is_restricted)?,
        }
        let request = &self.change.request;
        if request.form.restricted && store::drop_watches(self.change.tx.db(), request.id)? {
            self.change.tx.touch(FOI);
        }
        let is_same = version == request.version && before == serde_json::to_value(request).ok();
        if is_same { Ok(()) } else { self.change.save() }
    }

    fn follow_opened(&mut self, records: &[FileRecord], is_restricted: bool) -> Result {
        let Some(first) = records.first() else { return Ok(()) };
        let mut form = self.form_in(&first.request);
        form.ministries.clear();
        for record in records {
            let index = self.file_for(record)?;
            self.follow_file(index, &record.request)?;
            self.follow_extensions(index, record)?;
            let (own, request) = (self.form_in(&record.request), &mut self.change.request);
            let file = &mut request.files[index];
            file.pages = fields::pages(&record.request);
            file.fee.letter_mailed = record.request["isofflinepayment"] == true;
            let known = request.mirrored.get_or_insert_default().files.entry(file.number.clone()).or_default();
            known.fee = fields::fee(record);
            known.description = Some(own.description.unwrap_or_default())
                .filter(|description| Some(description) != form.description.as_ref());
            form.restricted |= is_restricted || known.restricted_at_ministry;
            form.oipc |= own.oipc;
            form.oipc_number = form.oipc_number.or(own.oipc_number);
            form.phased_release |= own.phased_release;
            form.ministries.extend(file.ministry.clone());
        }
        let files = &mut self.change.request.files;
        let opened = files.iter().skip(1).filter_map(|file| file.trail.get(file.opened_at_step)).map(|step| step.at);
        let opened = opened.min().unwrap_or(Millis::MAX);
        files[INTAKE].trail.iter_mut().for_each(|step| step.at = step.at.min(opened));
        self.follow_form(&first.request, form)
    }

    /// The file's index. It is added if RMA's message about it never came.
    fn file_for(&mut self, record: &FileRecord) -> Result<usize> {
        let number = fields::text(&record.request["idNumber"]).ok_or_else(|| conflict("RMA gave a file no number."))?;
        let (now, change) = (self.change.now(), &mut self.change);
        let known = change.request.files.iter().position(|file| file.ministry_request_id == Some(record.address.file));
        let index = match known.or_else(|| change.request.file_numbered(&number)) {
            Some(index) => index,
            None => {
                let index = change.request.add_file(number.clone(), now, change.calendar);
                let event = change.event(EventKind::Opened, Some(index), format!("Opened in RMA as {number}"));
                change.record(event)?;
                index
            }
        };
        if let Origin::Adopted { foi_request_id, .. } = &mut change.request.origin {
            *foi_request_id = Some(record.address.request);
        }
        let file = &mut change.request.files[index];
        file.ministry_request_id = Some(record.address.file);
        file.axis_request_id = fields::text(&record.request["axisRequestId"]);
        file.ministry = fields::text(&record.request["bcgovcode"]).or(file.ministry.take());
        Ok(index)
    }

    fn form_in(&self, record: &Json) -> RequestForm {
        fields::form(record, self.arrived(), self.change.now())
    }

    fn arrived(&self) -> Millis {
        self.change.request.files[INTAKE].trail.first().map_or(self.change.now(), |step| step.at)
    }

    fn follow_form(&mut self, record: &Json, form: RequestForm) -> Result {
        let (db, request, applicant) = (self.change.tx.db(), &mut self.change.request, fields::applicant(record));
        let is_same_applicant = requests::applicant(db, request.id)?.unwrap_or_default() == applicant;
        if is_same_applicant && form == request.form {
            return Ok(());
        }
        requests::set_applicant(db, request.id, &applicant)?;
        let old = std::mem::replace(&mut request.form, form);
        request.version += 1;
        let new = &request.form;
        // The time of receipt changes by itself when a request's first working day comes.
        let is_edited = !is_same_applicant
            || *new != RequestForm { restricted: new.restricted, received_at: new.received_at.clone(), ..old };
        let text = match (old.restricted, new.restricted) {
            (false, true) => "Restricted in RMA",
            (true, false) => "No longer restricted in RMA",
            _ if is_edited => "The request's details changed in RMA",
            _ => return Ok(()),
        };
        self.tell(self.change.event(EventKind::Edited, None, text))
    }

    fn follow_file(&mut self, index: usize, record: &Json) -> Result {
        let state = fields::state(record);
        if state != *self.change.request.files[index].state() {
            let event = self.change.move_to(index, state);
            self.change.record(event)?;
        }
        let now = self.change.now();
        retrace(&mut self.change.request.files[index], fields::states(record), now);
        self.follow_holder(index, Side::Iao, fields::holder(record, Side::Iao))?;
        if index != INTAKE {
            let Holder { group, person } = fields::holder(record, Side::Ministry);
            let group = group.or_else(|| self.change.request.files[index].at_ministry.group.clone());
            self.follow_holder(index, Side::Ministry, Holder { group, person })?;
        }
        let dates = fields::dates(record, self.arrived());
        let file = &mut self.change.request.files[index];
        file.closed_on = file.closed_on.map(|today| fields::date(&record["closedate"]).unwrap_or(today));
        let was_due = std::mem::replace(&mut file.dates, dates).due.date();
        match file.dates.due.date().filter(|due| was_due.is_some_and(|was_due| was_due != *due)) {
            Some(due) => {
                self.tell(self.change.event(EventKind::Edited, Some(index), format!("Now due {}", date_text(due))))
            }
            None => Ok(()),
        }
    }

    fn follow_holder(&mut self, index: usize, side: Side, holder: Holder) -> Result {
        let (db, file) = (self.change.tx.db(), &mut self.change.request.files[index]);
        if let Some(person) = &holder.person
            && staff::with_id(db, &person.id)?.is_none()
        {
            staff::remember(db, person, &[])?;
        }
        let old = file.holder(side);
        if (&old.group, old.person_id()) == (&holder.group, holder.person_id()) {
            file.hand_to(side, holder);
            return Ok(());
        }
        let event = self.change.hand_to(index, side, holder);
        self.tell(event)
    }

    fn follow_extensions(&mut self, index: usize, record: &FileRecord) -> Result {
        let file = &mut self.change.request.files[index];
        let extensions: Vec<_> = fields::extensions(record).into_iter().map(|(_, extension)| extension).collect();
        let old = std::mem::replace(&mut file.extensions, extensions.clone());
        // No date is counted from the clock here, but the cap on extensions is.
        let approved = extensions.iter().filter(|extension| extension.status == ExtensionStatus::Approved);
        file.clock = approved.map(|new| ClockEvent::Extended { days: new.days, reason: new.reason.clone() }).collect();
        for (position, new) in extensions.iter().enumerate() {
            if old.get(position).is_none_or(|old| old.status != new.status) {
                let status = match new.status {
                    ExtensionStatus::Pending => "pending",
                    ExtensionStatus::Approved => "approved",
                    ExtensionStatus::Denied => "denied",
                };
                let text = format!("An extension of {} is {status} ({})", business_days(new.days.into()), new.reason);
                self.tell(self.change.event(EventKind::Extension, Some(index), text))?;
            }
        }
        Ok(())
    }

    fn tell(&mut self, event: Event) -> Result {
        if self.is_first_read { Ok(()) } else { self.change.record(event) }
    }
}

/// The transition table looks at where a file has been, and messages may have skipped or invented steps. Those that
/// RMA confirms keep their times and holders.
fn retrace(file: &mut File, states: Vec<(State, Option<Millis>)>, now: Millis) {
    let is_whole = states.last().is_some_and(|(state, _)| state == file.state());
    let ours = file.trail.iter().skip(file.opened_at_step).map(|step| &step.state);
    if !is_whole || ours.eq(states.iter().map(|(state, _)| state)) {
        return;
    }
    let mut ours = file.trail.split_off(file.opened_at_step);
    for (state, at) in states {
        let known = ours.iter().position(|step| step.state == state).and_then(|last| ours.drain(..=last).next_back());
        let step = known.unwrap_or_else(|| Step { holder: file.holder(file.turn_in(&state)).label(), state, at: now });
        file.trail.push(Step { at: step.at.min(at.unwrap_or(now)), ..step });
    }
    let mut next = now;
    for step in file.trail.iter_mut().rev() {
        next = next.min(step.at);
        step.at = next;
    }
}
