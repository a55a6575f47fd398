//! Checks what staff type, and tidies it.

use chrono::{Datelike, NaiveDate, NaiveDateTime};

use super::Cents;
use super::lists::{CATEGORIES, Ministry, PROACTIVE, RECEIVED_MODES, REQUEST_TYPES};
use crate::clock::zone::{self, LOCAL_FORMAT, Millis, date_text};
use crate::clock::{self, Calendar, ClockEvent, YEARS};
use crate::record::{File, Request};
use crate::refusal::{Result, invalid};
use crate::view::{Applicant, RequestForm};

// Limits, in characters.
pub const NAME_LIMIT: usize = 200;
const ADDRESS_LIMIT: usize = 500;
pub const REASON_LIMIT: usize = 2_000;
pub const TEXT_LIMIT: usize = 10_000;

/// Trims the text. Blank text is no text.
pub fn optional(field: &'static str, text: Option<String>, limit: usize) -> Result<Option<String>> {
    let Some(text) = text.as_deref().map(str::trim).filter(|text| !text.is_empty()) else { return Ok(None) };
    if text.chars().count() > limit {
        return Err(invalid(field, format!("This text is too long: {limit} characters is the most.")));
    }
    if text.contains('\0') {
        return Err(invalid(field, "This text holds a null character."));
    }
    Ok(Some(text.to_owned()))
}

pub fn required(field: &'static str, what: &str, text: Option<String>, limit: usize) -> Result<String> {
    optional(field, text, limit)?.ok_or_else(|| invalid(field, format!("Enter {what}.")))
}

/// Why a move was made.
pub fn reason(note: Option<String>) -> Result<Option<String>> {
    optional("note", note, REASON_LIMIT)
}

pub fn money(field: &'static str, text: Option<String>) -> Result<Option<Cents>> {
    let refuse = || invalid(field, "Enter an amount in dollars and cents, such as 235.00, below $10,000,000.");
    text.map(|text| Cents::parse(&text).ok_or_else(refuse)).transpose()
}

pub fn one_of(field: &'static str, what: &str, text: Option<String>, list: &[&str]) -> Result<Option<String>> {
    let Some(text) = optional(field, text, NAME_LIMIT)? else { return Ok(None) };
    let found = list.iter().find(|entry| entry.eq_ignore_ascii_case(&text)).map(|entry| Some((*entry).to_owned()));
    found.ok_or_else(|| invalid(field, format!("\"{text}\" is not {what}. Choose from: {}.", list.join("; "))))
}

/// A required date between the request's arrival and today.
pub fn past_date(
    field: &'static str,
    what: &str,
    date: Option<NaiveDate>,
    file: &File,
    today: NaiveDate,
) -> Result<NaiveDate> {
    let date = date.ok_or_else(|| invalid(field, format!("Enter {what}.")))?;
    within_calendar(field, date)?;
    match file.dates.received.0.first() {
        _ if date > today => Err(invalid(field, format!("{} is in the future.", date_text(date)))),
        Some((_, arrived)) if date < *arrived => {
            Err(invalid(field, format!("The request only arrived on {}.", date_text(*arrived))))
        }
        _ => Ok(date),
    }
}

/// The ministries with these government codes, each once.
pub fn ministries(codes: &[String]) -> Result<Vec<&'static Ministry>> {
    let mut found: Vec<&Ministry> = Vec::new();
    for code in codes {
        let ministry = Ministry::with_code(code)
            .ok_or_else(|| invalid("ministries", format!("No ministry has the code \"{code}\".")))?;
        if found.iter().any(|listed| listed.code == code) {
            return Err(invalid("ministries", format!("{} is chosen twice.", ministry.name)));
        }
        found.push(ministry);
    }
    Ok(found)
}

/// Tidies a form and takes its applicant out. With `complete`, what a new request needs must be there.
/// The ministries are left for the caller to check, since an opened request may have retired ones.
pub fn request(
    form: RequestForm,
    complete: bool,
    now: Millis,
    calendar: &Calendar,
) -> Result<(RequestForm, Applicant)> {
    let applicant = applicant(form.applicant.unwrap_or_default())?;
    let received_at =
        optional("receivedAt", form.received_at, NAME_LIMIT)?.map(|text| received_at(&text, now)).transpose()?;
    let form = RequestForm {
        request_type: one_of("requestType", "a type of request", form.request_type, REQUEST_TYPES)?,
        category: one_of("category", "a category", form.category, CATEGORIES)?,
        description: optional("description", form.description, TEXT_LIMIT)?,
        applicant: None,
        received_at: received_at.map(|at| at.format(LOCAL_FORMAT).to_string()),
        received_mode: one_of("receivedMode", "a way of receiving a request", form.received_mode, RECEIVED_MODES)?,
        subject_code: optional("subjectCode", form.subject_code, NAME_LIMIT)?,
        oipc_number: optional("oipcNumber", form.oipc_number, NAME_LIMIT)?,
        ..form
    };
    if form.records_from.zip(form.records_to).is_some_and(|(from, to)| to < from) {
        return Err(invalid("recordsTo", "The range of dates ends before it begins."));
    }
    if let Some(start) = form.start_date {
        within_calendar("startDate", start)?;
        let received = received_at.and_then(|at| clock::received(calendar, at).date());
        if let Some(received) = received.filter(|received| start < *received) {
            let message = format!("The clock cannot start before the received date, {}.", date_text(received));
            return Err(invalid("startDate", message));
        }
        if start > zone::date(now) && Some(start) != received {
            return Err(invalid("startDate", "The clock cannot start in the future."));
        }
    }
    let has_applicant = form.request_type.as_deref() != Some(PROACTIVE);
    let missing = [
        (form.request_type.is_none(), "requestType", "Choose the type of request."),
        (has_applicant && form.category.is_none(), "category", "Choose the applicant's category."),
        (
            has_applicant && applicant.name().is_none(),
            "applicant.lastName",
            "Enter the applicant's last name or organization.",
        ),
        (form.description.is_none(), "description", "Describe the records that are asked for."),
        (form.received_at.is_none(), "receivedAt", "Enter when the request was received."),
    ];
    let missing = missing.into_iter().filter(|(is_missing, ..)| complete && *is_missing);
    let (fields, messages): (Vec<_>, Vec<_>) = missing.map(|(_, field, message)| (field, message)).unzip();
    if fields.is_empty() { Ok((form, applicant)) } else { Err(invalid(&fields.join(","), messages.join("\n"))) }
}

/// Refuses an edit of the first dates that contradicts what has happened since.
pub fn dates_fit_history(old: &Request, form: &RequestForm) -> Result<()> {
    let arrived = form.received_at.as_deref().and_then(|at| NaiveDateTime::parse_from_str(at, LOCAL_FORMAT).ok());
    let opened = old.files.get(1).and_then(|file| file.trail.get(file.opened_at_step)).map(|step| zone::date(step.at));
    let first_end = old.files.iter().filter_map(|file| file.closed_on).chain(opened).min();
    if let Some(day) =
        first_end.filter(|day| form.received_at != old.form.received_at && arrived.is_some_and(|at| at.date() > *day))
    {
        return Err(invalid("receivedAt", format!("The request was already opened or closed on {}.", date_text(day))));
    }
    let is_restarted =
        |file: &File| file.clock.iter().any(|event| matches!(event, ClockEvent::Section5Released { .. }));
    if form.start_date != old.form.start_date && old.live_files().all(|(_, file)| is_restarted(file)) {
        return Err(invalid(
            "startDate",
            "The clock started again on release from Section 5 Pending, so this date no longer counts.",
        ));
    }
    Ok(())
}

fn applicant(typed: Applicant) -> Result<Applicant> {
    let email = optional("applicant.email", typed.email, NAME_LIMIT)?;
    let is_address = |text: &str| {
        let parts = text.split_once('@').filter(|(user, domain)| !user.is_empty() && domain.contains('.'));
        parts.is_some() && !text.contains(char::is_whitespace)
    };
    if email.as_deref().is_some_and(|text| !is_address(text)) {
        return Err(invalid("applicant.email", "Enter an email address such as name@example.org."));
    }
    Ok(Applicant {
        first_name: optional("applicant.firstName", typed.first_name, NAME_LIMIT)?,
        last_name: optional("applicant.lastName", typed.last_name, NAME_LIMIT)?,
        organization: optional("applicant.organization", typed.organization, NAME_LIMIT)?,
        email,
        phone: optional("applicant.phone", typed.phone, NAME_LIMIT)?,
        address: optional("applicant.address", typed.address, ADDRESS_LIMIT)?,
        on_behalf_of: optional("applicant.onBehalfOf", typed.on_behalf_of, NAME_LIMIT)?,
    })
}

fn received_at(text: &str, now: Millis) -> Result<NaiveDateTime> {
    let at = NaiveDateTime::parse_from_str(text, LOCAL_FORMAT)
        .map_err(|_| invalid("receivedAt", "Enter a local date and time as YYYY-MM-DDTHH:MM."))?;
    within_calendar("receivedAt", at.date())?;
    if at > zone::local(now) {
        return Err(invalid("receivedAt", "A request cannot be received in the future."));
    }
    Ok(at)
}

fn within_calendar(field: &'static str, date: NaiveDate) -> Result<()> {
    if YEARS.contains(&date.year()) {
        return Ok(());
    }
    Err(invalid(field, format!("The year must be between {} and {}.", YEARS.start(), YEARS.end())))
}

impl Applicant {
    /// `Last, First`, else the organization.
    pub fn name(&self) -> Option<String> {
        match (&self.last_name, &self.first_name) {
            (Some(last), Some(first)) => Some(format!("{last}, {first}")),
            (last, _) => last.as_ref().or(self.organization.as_ref()).cloned(),
        }
    }
}
