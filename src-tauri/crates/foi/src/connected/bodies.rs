//! The desk's values in RMA's fields.

use serde_json::{Value as Json, json};

use super::fields::HolderKeys;
use super::plan::Version;
use crate::clock::{Calendar, Dates};
use crate::record::{File, Holder, Request};
use crate::refusal::{Result, invalid};
use crate::rules::State;
use crate::view::{Applicant, RequestForm, Side};

/// RMA gives these as null, and refuses them as null.
const NEVER_NULL: [&str; 6] = [
    "linkedRequests",
    "isconsultflag",
    "isoipcreview",
    "isphasedrelease",
    "isofflinepayment",
    "additionalPersonalInfo",
];
/// RMA gives these beside the other fields of an opened request, and looks for them in `additionalPersonalInfo`.
const ADOPTIVE_PARENTS: [&str; 4] =
    ["adoptiveMotherFirstName", "adoptiveMotherLastName", "adoptiveFatherFirstName", "adoptiveFatherLastName"];

/// A record as RMA gave it, in a form that RMA takes back. With `currentState`, RMA moves the dates as on leaving it.
fn sendable(record: &Json, keeps_state: bool) -> Json {
    let is_dropped = |key: &str, value: &Json| match key {
        "currentState" => !keeps_state,
        "cfrDueDate" | "originalDueDate" | "closedate" => value == "",
        "paymentExpiryDate" | "documents" | "reopen" => true,
        _ => value.is_null() && NEVER_NULL.contains(&key),
    };
    let kept = record.as_object().into_iter().flatten().filter(|(key, value)| !is_dropped(key, value));
    kept.map(|(key, value)| (key.clone(), value.clone())).collect()
}

pub fn whole_intake(raw: &Json, id: i64, form: &RequestForm, is_moved: bool) -> Json {
    let mut body = sendable(raw, is_moved);
    body["id"] = id.into();
    body["receivedMode"] = json!(form.received_mode);
    body
}

/// RMA looks up an opened file's state by itself, and would move the dates twice if it were told too.
pub fn whole_file(record: &Json) -> Json {
    let mut body = sendable(record, false);
    if let Some(others) = body["additionalPersonalInfo"].as_object_mut() {
        others.extend(ADOPTIVE_PARENTS.iter().filter_map(|key| Some(((*key).to_owned(), record.get(key)?.clone()))));
    }
    body
}

pub fn ministry_move(was: &File, file: &File) -> Json {
    let mut body = json!({ "assignedministrygroup": file.at_ministry.group });
    put_state(&mut body, file.state());
    if let Some(by) = file.sign_off.as_ref().filter(|_| *was.state() == State::MinistrySignOff) {
        body["ministrysignoffapproval"] =
            json!({ "approverName": by.name, "approverTitle": by.title, "approvedDate": by.on });
    }
    body
}

pub fn put_state(body: &mut Json, state: &State) {
    body["requeststatuslabel"] = state.name().replace([' ', '-'], "").to_lowercase().into();
}

/// RMA stores the names that it is sent as that person's own, so someone known only by an id cannot be sent.
pub fn put_holder(body: &mut Json, side: Side, holder: &Holder) -> Result {
    let (id, (last, first)) = match &holder.person {
        None => ("", ("", "")),
        Some(person) => {
            let names = person.name.split_once(", ").filter(|_| person.name != person.id);
            let unknown = "RMA needs someone who has signed in here or holds a file there. Choose from the list.";
            (person.id.as_str(), names.ok_or_else(|| invalid("person", unknown))?)
        }
    };
    let keys = HolderKeys::of(side);
    body[keys.group] = holder.group.as_deref().unwrap_or_default().into();
    body[keys.person] = id.into();
    body[keys.first_name] = first.into();
    body[keys.last_name] = last.into();
    Ok(())
}

pub fn put_edit(body: &mut Json, before: &Version, after: &Version) {
    put_form(body, Some(&before.request.form), &after.request.form);
    put_changed(body, Some(contact(&before.applicant)), contact(&after.applicant));
}

/// Only what differs from `old`, since each of RMA's files may have values of its own.
pub fn put_form(body: &mut Json, old: Option<&RequestForm>, new: &RequestForm) {
    let values = |form: &RequestForm| {
        json!({
            "requestType": form.request_type,
            "category": form.category,
            "description": form.description,
            "fromDate": form.records_from,
            "toDate": form.records_to,
            "receivedMode": form.received_mode,
            "isphasedrelease": form.phased_release,
            "isconsultflag": form.consultation,
        })
    };
    put_changed(body, old.map(values), values(new));
}

pub fn put_applicant(body: &mut Json, applicant: &Applicant) {
    put_changed(body, None, contact(applicant));
    body["firstName"] = applicant.first_name.as_deref().unwrap_or_default().into();
    body["lastName"] = applicant.last_name.as_deref().unwrap_or_default().into();
    body["businessName"] = json!(applicant.organization);
    body["address"] = json!(applicant.address);
    if let Some(name) = &applicant.on_behalf_of {
        let (first, last) = name.rsplit_once(' ').unwrap_or((name, ""));
        body["additionalPersonalInfo"] = json!({ "anotherFirstName": first, "anotherLastName": last });
    }
}

/// RMA leaves these to whoever enters a request.
pub fn put_first_dates(body: &mut Json, request: &Request, calendar: &Calendar) {
    let dates = Dates::count(calendar, request.received_at(), request.form.start_date, &[]);
    let Some((arrived, day)) = request.received_at().zip(dates.received.date()) else { return };
    let at = if arrived.date() == day { arrived } else { day.into() };
    body["receivedDate"] = at.format("%Y %b, %d").to_string().into();
    body["receivedDateUF"] = at.format("%Y-%m-%d %H:%M:%S").to_string().into();
    body["requestProcessStart"] = json!(dates.start.date());
    body["dueDate"] = json!(dates.due.date());
}

fn contact(applicant: &Applicant) -> Json {
    json!({ "email": applicant.email, "phonePrimary": applicant.phone })
}

fn put_changed(body: &mut Json, old: Option<Json>, new: Json) {
    let Json::Object(new) = new else { return };
    for (key, value) in new {
        if old.as_ref().is_none_or(|old| old[&key] != value) {
            body[key] = value;
        }
    }
}
