//! Finds the instance that a message is for, so that one of RMA's never reaches a request of the desk's own.

use laneway_engine::{CaseId, Error as EngineError, Id, Message, Millis, Value};
use laneway_runtime::{Db, Error};
use laneway_store::instances;
use serde_json::Value as Json;

use super::metadata;
use crate::record::{DESK_IDS, FILES_PER_REQUEST, Request};
use crate::refusal::{Result, conflict};
use crate::rules::State;
use crate::rules::form::NAME_LIMIT;
use crate::rules::messages::{self, INTAKE_COMPLETE, MANAGE_PAYMENT, METADATA, PAID, PAYMENT_STATUS, Subject};
use crate::store::requests;

pub fn address(db: &Db, message: &mut Message) -> Result {
    let subject = messages::subject(&message.name);
    if subject.is_none() && message.name != MANAGE_PAYMENT {
        return Ok(());
    }
    let mut details = metadata::of(&message.variables);
    let instance = message.instance.as_deref().and_then(Id::parse);
    let opens = message.name == INTAKE_COMPLETE && details["status"] == State::Open.name();
    metadata::check_types(&details, opens)
        .map_err(|cause| EngineError::Invalid(format!("The message '{}' is malformed: {cause}", message.name)))?;
    if opens {
        check_file_numbers(&details)?;
        let case = instance.map(|id| instances::case_of(db, id)).transpose()?.flatten();
        let request = case.map(|case| requests::of_case(db, case)).transpose()?.flatten();
        if request.is_some_and(|request| resume_known_files(&request, &mut details)) {
            message.variables.insert(METADATA.into(), details.to_string().into());
        }
    }
    // A payment finds its file by the model's own keys.
    if instance.is_some() || subject.is_none() {
        return Ok(());
    }
    // The specification lets a file number stand in `processInstanceId`.
    let number = message.instance.as_ref().map(ToString::to_string);
    match number.or_else(|| metadata::file_number(&message.local_keys, &message.variables, &details)) {
        Some(number) if subject != Some(Subject::Intake) => to_file(db, message, &number, &details),
        _ => keep_from_desk(db, message),
    }
}

fn named_file(message: &Message, details: &Json) -> Option<String> {
    let number = metadata::file_number(&message.local_keys, &message.variables, details);
    number.or_else(|| metadata::variable(&message.keys, "axisRequestId"))
}

/// The case of the file that a message names.
pub fn case_of(db: &Db, message: &Message) -> Result<Option<CaseId>> {
    let details = metadata::of(&message.variables);
    let Some(number) = named_file(message, &details) else { return Ok(None) };
    let known = requests::with_file_number(db, &number)?;
    Ok(meant(&known, &details).map(|request| request.case).max())
}

/// PAID and CANCELLED name a file and no payment, so an old one would settle whichever payment is live now.
/// Only a PAID that came before the file's first payment, as for a link from the previous engine, may settle that one.
pub fn refuse_stale_payment(db: &Db, message: &Message, arrived: Millis) -> Result {
    let details = metadata::of(&message.variables);
    let Some(number) = named_file(message, &details).filter(|_| message.name == MANAGE_PAYMENT) else { return Ok(()) };
    let known = requests::with_file_number(db, &number)?;
    let mut files = meant(&known, &details).filter_map(|request| request.files.get(request.file_numbered(&number)?));
    let is_paid = metadata::variable(&message.variables, PAYMENT_STATUS).as_deref() == Some(PAID);
    if files
        .any(|file| file.live_payment().is_some_and(|live| live.started > arrived && !(is_paid && live.serial == 1)))
    {
        return Err(conflict(format!(
            "The payment that {number} now awaits began after this message came, so it is not the one meant."
        )));
    }
    Ok(())
}

/// The desk and RMA number their files alike. RMA's file comes first, and the desk's own is reached only by a message
/// that does not carry one of RMA's ids.
fn meant<'a>(known: &'a [Request], details: &Json) -> impl Iterator<Item = &'a Request> + use<'a> {
    let is_from_rma = metadata::number(&details["ministryRequestID"]).is_some_and(|id| id < DESK_IDS);
    let wants_adopted = is_from_rma || known.iter().any(Request::is_adopted);
    known.iter().filter(move |request| request.is_adopted() == wants_adopted)
}

fn to_file(db: &Db, message: &mut Message, number: &str, details: &Json) -> Result {
    let known = requests::with_file_number(db, number)?;
    match meant(&known, details).filter_map(|request| request.ministries_instance).collect::<Vec<_>>()[..] {
        [instance] => {
            if message.instance.replace(instance.to_string().into()).is_some() {
                message.local_keys.entry("id".into()).or_insert_with(|| Value::from(number));
            }
            Ok(())
        }
        [] if !known.iter().all(Request::is_adopted) => Err(no_match(message)),
        _ => Ok(()),
    }
}

/// A message with no address goes to the one instance that waits for it, unless that is the desk's own.
fn keep_from_desk(db: &Db, message: &Message) -> Result {
    if message.instance.is_some()
        || message.business_key.is_some()
        || !message.keys.is_empty()
        || !message.local_keys.is_empty()
    {
        return Ok(());
    }
    let [only] = instances::waiting_for(db, &message.name)?[..] else { return Ok(()) };
    let request =
        instances::load(db, only)?.map(|instance| requests::of_case(db, instance.case)).transpose()?.flatten();
    if request.is_some_and(|request| !request.is_adopted()) { Err(no_match(message)) } else { Ok(()) }
}

fn no_match(message: &Message) -> Error {
    let name = &message.name;
    EngineError::Mismatch(format!(
        "Cannot correlate message '{name}': No process definition or execution matches the parameters"
    ))
    .into()
}

/// The model cannot check these itself, since its expressions have no loops.
fn check_file_numbers(details: &Json) -> Result {
    let malformed = |cause: String| {
        Err(EngineError::Invalid(format!("The message '{INTAKE_COMPLETE}' is malformed: {cause}")).into())
    };
    let entries = metadata::ministries(details);
    if entries.len() >= FILES_PER_REQUEST {
        return malformed(format!("a request has {} ministries at most", FILES_PER_REQUEST - 1));
    }
    for (position, entry) in entries.iter().enumerate() {
        match entry["filenumber"].as_str() {
            Some(number) if entries[..position].iter().any(|earlier| earlier["filenumber"] == number) => {
                return malformed(format!("the filenumber '{number}' is given twice"));
            }
            Some(number) if (1..=NAME_LIMIT).contains(&number.chars().count()) => {}
            _ => {
                return malformed(format!("ministries[{position}] needs a filenumber of 1 to {NAME_LIMIT} characters"));
            }
        }
    }
    Ok(())
}

/// When RMA opens a request again, it lists every file as Open and then replays only the one being worked on.
/// The others must resume where they were. Returns whether anything was rewritten.
fn resume_known_files(request: &Request, details: &mut Json) -> bool {
    let mut is_rewritten = false;
    for entry in details.get_mut("ministries").and_then(Json::as_array_mut).into_iter().flatten() {
        let known = entry["filenumber"].as_str().and_then(|number| request.file_numbered(number));
        if let Some(index) =
            known.filter(|_| metadata::text(&entry["status"]).is_none_or(|status| status == State::Open.name()))
        {
            entry["status"] = request.files[index].state().name().into();
            is_rewritten = true;
        }
    }
    is_rewritten
}
