//! Reads RMA's variables leniently: what is missing is simply not known.

use chrono::{Datelike, NaiveDate};
use laneway_engine::Variables;
use serde_json::Value as Json;

use crate::record::unwrapped;
use crate::rules::form::NAME_LIMIT;
use crate::rules::messages::{INTAKE_PROCESS, METADATA};

/// The details that a message holds as JSON text; null if it has none.
pub fn of(variables: &Variables) -> Json {
    variables.get(METADATA).map_or(Json::Null, unwrapped)
}

pub fn text(json: &Json) -> Option<String> {
    json.as_str().and_then(name)
}

pub fn variable(variables: &Variables, key: &str) -> Option<String> {
    name(&variables.get(key)?.text())
}

/// RMA sends some ids as numbers and some as text.
pub fn number(json: &Json) -> Option<i64> {
    json.as_i64().or_else(|| json.as_str()?.parse().ok())
}

pub fn ministries(metadata: &Json) -> &[Json] {
    metadata["ministries"].as_array().map_or(&[], Vec::as_slice)
}

const IDS: [&str; 2] = ["ministryRequestID", "foiRequestID"];
const NAMES: [&str; 8] = [
    "assignedGroup",
    "assignedTo",
    "assignedgroup",
    "assignedto",
    "assignedministrygroup",
    "assignedministryperson",
    "axisRequestId",
    "axisrequestid",
];

/// Names the first field that is there but of no use to a workflow. In a message that `opens`, each `id` is a number too.
pub fn check_types(details: &Json, opens: bool) -> Result<(), String> {
    let entries = ministries(details).iter().enumerate().map(|(at, entry)| (format!("ministries[{at}]."), entry));
    for (place, fields) in [(String::new(), details)].into_iter().chain(entries) {
        let is_bad_id =
            |name: &&str| !fields[name].is_null() && number(&fields[name]).is_none_or(|id| i32::try_from(id).is_err());
        if let Some(name) = IDS.into_iter().chain(opens.then_some("id")).find(is_bad_id) {
            let found = fields[name].to_string();
            return Err(format!("its {place}{name}, {found:.50}, is not a whole number of up to 32 bits"));
        }
        if let Some(name) = NAMES.into_iter().find(|name| fields[name].is_array() || fields[name].is_object()) {
            return Err(format!("its {place}{name} is not text"));
        }
    }
    let expiry = &details["paymentExpiryDate"];
    if !expiry.is_null() && !expiry.as_str().is_some_and(|text| text.is_empty() || starts_with_date(text)) {
        return Err(format!("its paymentExpiryDate, {:.50}, is not a date such as 2027-03-01", expiry.to_string()));
    }
    Ok(())
}

fn starts_with_date(text: &str) -> bool {
    let is_date = |day: &str| day.parse::<NaiveDate>().is_ok_and(|date| date.year() < 9999 && date.to_string() == day);
    text.get(..10).is_some_and(is_date)
}

/// The request's id in RMA, from the variables that one of the two processes starts with.
pub fn raw_id(process: &str, variables: &Variables) -> Option<String> {
    variable(variables, if process == INTAKE_PROCESS { "id" } else { "rawRequestID" })
}

/// The file that a message is about, by any of the ways in which one can name it.
pub fn file_number(keys: &Variables, variables: &Variables, metadata: &Json) -> Option<String> {
    variable(keys, "id").or_else(|| variable(variables, "filenumber")).or_else(|| text(&metadata["id"]))
}

/// The desk keeps the beginning of an overlong name; the history keeps the whole message.
fn name(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.chars().take(NAME_LIMIT).collect())
}
