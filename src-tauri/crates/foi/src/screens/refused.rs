//! A refused message, in words that staff can act on.

use laneway_engine::Message;

use crate::record::unwrapped;
use crate::rules::messages::{
    self, CORRESPONDENCE, MANAGE_PAYMENT, METADATA, PAID, PAYMENT_MADE, PAYMENT_STATUS, Subject,
};

/// What it asked for.
pub fn message_in_words(message: &Message) -> String {
    let (keys, variables) = message.contents();
    let details = variables.get(METADATA).map(unwrapped).unwrap_or_default();
    let key = ["id", "axisRequestId"].iter().find_map(|name| keys.get(*name)?.as_str());
    let file = format!("{:.60}", details["id"].as_str().or(key).unwrap_or("a file"));
    let state = format!("{:.60}", details["status"].as_str().unwrap_or("another state"));
    let is_paid = variables.get(PAYMENT_STATUS).is_some_and(|status| status.as_str() == Some(PAID));
    match (message.name.as_str(), messages::subject(&message.name)) {
        (MANAGE_PAYMENT | PAYMENT_MADE, _) if is_paid => format!("Payment received for {file}"),
        (MANAGE_PAYMENT, _) => format!("Cancel the payment for {file}"),
        (CORRESPONDENCE, _) => format!("Fee letter sent for {file}"),
        (_, Some(Subject::State)) => format!("Move {file} to {state}"),
        (_, Some(Subject::Assignment(_))) => format!("Assign {file}"),
        (_, Some(Subject::Intake)) if details.is_null() => "Assign a request at intake".to_owned(),
        (_, Some(Subject::Intake)) => format!("Move a request at intake to {state}"),
        (name, None) => format!("The message {name:.100}"),
    }
}

/// The engine gives Camunda's own words for a message that matches nothing, since clients read them.
pub fn refusal_in_words(reason: &str, is_case_known: bool) -> &str {
    match reason.strip_prefix("Cannot correlate message") {
        Some(rest) if rest.contains("more than one") => "More than one case was waiting for it.",
        Some(_) if is_case_known => "Nothing was waiting for it: no case was in a state to take it.",
        Some(_) => "Nothing was waiting for it: it names no case that Laneway knows.",
        None => reason,
    }
}
