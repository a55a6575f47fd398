//! Entering a request, editing it, and opening it to ministries.

use laneway_runtime::Tx;

use super::{done, keep_sight, only_iao, sign_in};
use crate::Foi;
use crate::change::Change;
use crate::clock::zone::{self, LOCAL_FORMAT};
use crate::record::{Event, Holder, INTAKE, Origin, Request};
use crate::refusal::{Result, conflict, invalid};
use crate::rules::lists::PROACTIVE;
use crate::rules::{State, form, messages};
use crate::store::requests;
use crate::view::{Done, EditRequest, EventKind, OpenRequest, RequestForm, Side};
use crate::words::listed;

impl Foi {
    /// A person who enters a request holds it, in Intake in Progress. One that a system enters is left Unopened.
    pub fn create(&self, tx: &mut Tx<'_>, mut typed: RequestForm) -> Result<Done> {
        let viewer = sign_in(tx)?;
        only_iao(&viewer, "enter a request")?;
        let (db, now) = (tx.db(), tx.now().timestamp_millis());
        typed.received_at.get_or_insert_with(|| zone::local(now).format(LOCAL_FORMAT).to_string());
        let (form, applicant) = form::request(typed, true, now, &self.calendar)?;
        form::ministries(&form.ministries)?;

        let origin = Origin::Desk { serial: requests::next_serial(db)? };
        let mut request = Request { form, ..Request::new(requests::next_id(db)?, tx.new_case(), origin, now) };
        request.count_dates(INTAKE, &self.calendar);
        requests::set_applicant(db, request.id, &applicant)?;
        let mut change = Change { tx, calendar: &self.calendar, request };
        let intake = change.start_intake()?;
        let mut event = change.event(EventKind::Created, Some(INTAKE), "Request entered");
        if change.tx.actor().is_person() {
            change.move_to(INTAKE, State::IntakeInProgress);
            let group = change.request.files[INTAKE].iao.group.clone();
            change.hand_to(INTAKE, Side::Iao, Holder { group, person: Some(viewer.staff) });
            let claim = messages::for_save(&change.request, INTAKE, &State::Unopened, Side::Iao);
            event.message = Some(change.send(Some(intake), claim)?);
        }
        change.record(event)?;
        change.save()?;
        Ok(done(&change.request, format!("{} is entered.", change.request.files[INTAKE].number)))
    }

    pub fn edit(&self, tx: &mut Tx<'_>, request: &str, edit: EditRequest) -> Result<Done> {
        let (mut change, viewer) = self.change(tx, request)?;
        only_iao(&viewer, "edit a request")?;
        let (db, old) = (change.tx.db(), &change.request);
        if edit.version != old.version {
            return Err(conflict(
                "Someone has changed this request since you began. Load it again, and redo your edit.",
            ));
        }
        let (mut form, applicant) = form::request(edit.form, !old.is_adopted(), change.now(), &self.calendar)?;
        if old.is_opened() {
            keep_what_numbered_the_files(old, &mut form)?;
        } else {
            form::ministries(&form.ministries)?;
        }
        form::dates_fit_history(old, &form)?;
        let changed =
            changed_parts(&old.form, &form, requests::applicant(db, old.id)?.unwrap_or_default() != applicant);
        if changed.is_empty() {
            return Ok(done(old, "Nothing was changed."));
        }
        requests::set_applicant(db, old.id, &applicant)?;
        change.request.form = form;
        change.request.version += 1;
        keep_sight(db, &change.request, &viewer)?;
        change.record(change.event(EventKind::Edited, None, format!("Changed the {}", listed(&changed))))?;
        change.recount(|_| true, "Counted again after the edit")?;
        change.save()?;
        Ok(done(&change.request, "The request is saved."))
    }

    pub fn open(&self, tx: &mut Tx<'_>, file: &str, open: OpenRequest) -> Result<Done> {
        let mut work = self.work(tx, file)?;
        if work.index != INTAKE {
            return Err(conflict("This request has already been opened."));
        }
        work.must_be_open()?;
        work.side_that_moves_to(&State::Open)?;
        let (ministries, why) = (form::ministries(&open.ministries)?, form::reason(open.note)?);
        if ministries.is_empty() {
            return Err(invalid("ministries", "Choose at least one ministry."));
        }
        let holder = work.chosen_holder(Side::Iao, open.group, open.person)?;
        let change = &mut work.change;
        change.resume()?;
        let now = change.now();
        let numbers: Vec<String> =
            ministries.iter().map(|ministry| change.request.file_number(ministry, now)).collect();
        for number in &numbers {
            let index = change.request.add_file(number.clone(), now, change.calendar);
            change.request.files[index].hand_to(Side::Iao, holder.clone());
        }
        let message = change.send(change.request.intake_instance, messages::opening(&change.request))?;
        for index in 1..=numbers.len() {
            change.record(Event { why: why.clone(), ..change.opened(index, &message) })?;
        }
        change.save()?;
        work.keep_sight_unless_taken_over(1, Side::Iao)?;
        Ok(done(&work.change.request, format!("Opened as {}.", listed(&numbers))))
    }
}

fn keep_what_numbered_the_files(old: &Request, form: &mut RequestForm) -> Result {
    let is_fixed = |field, what| Err(invalid(field, format!("{what} cannot change once the request is opened.")));
    let lacks = |some: &[String], others: &[String]| others.iter().any(|code| !some.contains(code));
    if lacks(&form.ministries, &old.form.ministries) || lacks(&old.form.ministries, &form.ministries) {
        return is_fixed("ministries", "The ministries");
    }
    if form.consultation != old.form.consultation {
        return is_fixed("consultation", "Whether it is a consultation");
    }
    if (form.request_type.as_deref() == Some(PROACTIVE)) != old.is_type(PROACTIVE) {
        return is_fixed("requestType", "Whether it is a proactive disclosure");
    }
    form.ministries.clone_from(&old.form.ministries);
    Ok(())
}

/// Names only: the values stay out of the history.
fn changed_parts(old: &RequestForm, new: &RequestForm, applicant_changed: bool) -> Vec<&'static str> {
    let flag = |on: bool, set, cleared| if on { set } else { cleared };
    let parts = [
        (applicant_changed, "applicant's details"),
        (old.request_type != new.request_type, "type"),
        (old.category != new.category, "category"),
        (old.description != new.description, "description"),
        ((old.records_from, old.records_to) != (new.records_from, new.records_to), "date range"),
        (old.received_at != new.received_at, "time of receipt"),
        (old.received_mode != new.received_mode, "mode of receipt"),
        (old.start_date != new.start_date, "start date"),
        (old.ministries != new.ministries, "selected ministries"),
        (old.subject_code != new.subject_code, "subject code"),
        (old.oipc_number != new.oipc_number, "OIPC number"),
        (old.restricted != new.restricted, flag(new.restricted, "Restricted flag (on)", "Restricted flag (off)")),
        (old.oipc != new.oipc, flag(new.oipc, "OIPC flag (on)", "OIPC flag (off)")),
        (old.phased_release != new.phased_release, "Phased Release flag"),
        (old.consultation != new.consultation, "Consultation flag"),
    ];
    parts.into_iter().filter_map(|(is_changed, name)| is_changed.then_some(name)).collect()
}
