//! The messages of RMA, the FOI system's backend: which one a staff action sends, and its exact shape.

use serde_json::{Map, Value, json};

use super::State;
use crate::record::{DESK_IDS, File, INTAKE, Origin, Request};
use crate::view::Side;

pub const INTAKE_PROCESS: &str = "foi-request";
pub const MINISTRIES_PROCESS: &str = "foi-request-processing";
pub const FEE_PROCESS: &str = "foi-fee-processing";
/// Also the name of the message that starts it.
pub const PAYMENT_OUTCOME: &str = "foi-payment-outcome";
/// From a fee process to itself, once it has moved the file.
pub const PAYMENT_MADE: &str = "foi-payment-made";
pub const EMAIL_PROCESS: &str = "foi-email-processing";

pub const INTAKE_ASSIGNMENT: &str = "foi-intake-assignment";
pub const INTAKE_REOPEN: &str = "foi-intake-reopen";
pub const INTAKE_COMPLETE: &str = "foi-intake-complete";
pub const OPEN_ASSIGNMENT: &str = "foi-iao-open-assignment";
pub const IAO_ASSIGNMENT: &str = "foi-iao-assignment";
pub const MINISTRY_ASSIGNMENT: &str = "foi-ministry-assignment";
pub const OPEN_COMPLETE: &str = "foi-iao-open-complete";
pub const IAO_COMPLETE: &str = "foi-iao-complete";
pub const MINISTRY_COMPLETE: &str = "foi-ministry-complete";
pub const IAO_REOPEN: &str = "foi-iao-reopen";
/// RMA's spelling.
pub const CORRESPONDENCE: &str = "foi-iao-correnspodence";
pub const MANAGE_PAYMENT: &str = "foi-manage-payment";

/// The fee process's variable, and its values.
pub const PAYMENT_STATUS: &str = "paymentstatus";
pub const PAID: &str = "PAID";
pub const CANCELLED: &str = "CANCELLED";
pub const EXPIRED: &str = "EXPIRED";

/// RMA's names for the two fee letters.
pub const PAY_ONLINE: &str = "PAYONLINE";
pub const PAY_OUTSTANDING: &str = "PAYOUTSTANDING";

/// The variable that holds a message's details as JSON text.
pub const METADATA: &str = "foiRequestMetaData";

/// What one of RMA's messages is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Intake,
    /// Who holds one side of a ministry's file.
    Assignment(Side),
    /// The state of a ministry's file.
    State,
}

pub fn subject(message: &str) -> Option<Subject> {
    match message {
        INTAKE_ASSIGNMENT | INTAKE_REOPEN | INTAKE_COMPLETE => Some(Subject::Intake),
        OPEN_ASSIGNMENT | IAO_ASSIGNMENT => Some(Subject::Assignment(Side::Iao)),
        MINISTRY_ASSIGNMENT => Some(Subject::Assignment(Side::Ministry)),
        OPEN_COMPLETE | IAO_COMPLETE | MINISTRY_COMPLETE | IAO_REOPEN | CORRESPONDENCE => Some(Subject::State),
        _ => None,
    }
}

#[derive(Debug)]
pub struct Outgoing {
    pub name: &'static str,
    /// The file number, for the local correlation key `id`.
    pub local_key: Option<String>,
    /// For the correlation key `axisRequestId`.
    pub key: Option<String>,
    /// Every value is a string or null.
    pub variables: Map<String, Value>,
}

impl Outgoing {
    fn new<const N: usize>(name: &'static str, local_key: Option<&str>, variables: [(&str, Value); N]) -> Self {
        let variables = variables.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Self { name, local_key: local_key.map(str::to_owned), key: None, variables }
    }

    fn with_metadata(name: &'static str, local_key: Option<&str>, metadata: &Value) -> Self {
        Self::new(name, local_key, [(METADATA, metadata.to_string().into())])
    }
}

/// The message for a file that has just been saved by one side. `previous` is its state before the save.
pub fn for_save(request: &Request, index: usize, previous: &State, side: Side) -> Outgoing {
    let file = &request.files[index];
    match index {
        INTAKE => at_intake(request, file, previous),
        _ if previous == file.state() => assignment(file, side),
        _ => completion(file, index, previous, side),
    }
}

/// Opens the request. The entries also say where each file is and who holds it, so that a new instance can resume.
pub fn opening(request: &Request) -> Outgoing {
    let id = foi_request_id(request);
    let entry = |(index, file): (usize, &File)| {
        json!({
            "id": ministry_request_id(file, index),
            "foirequestid": id,
            "axisrequestid": axis_request_id(file),
            "filenumber": file.number,
            "status": file.state(),
            "assignedministrygroup": file.at_ministry.group,
            "assignedministryperson": file.at_ministry.person_id(),
            "assignedgroup": file.iao.group,
            "assignedto": file.iao.person_id(),
            "version": 1,
        })
    };
    let first = request.live_files().next().map(|(_, file)| &file.iao);
    let metadata = json!({
        "id": id,
        "status": State::Open,
        "assignedGroup": first.and_then(|holder| holder.group.as_deref()),
        "assignedTo": first.and_then(|holder| holder.person_id()),
        "ministries": request.live_files().map(entry).collect::<Vec<_>>(),
    });
    Outgoing::with_metadata(INTAKE_COMPLETE, None, &metadata)
}

/// Says that a fee letter has been issued.
pub fn fee_letter(file: &File, index: usize, outstanding: bool) -> Outgoing {
    let metadata = json!({
        "id": file.number,
        "status": file.state(),
        "ministryRequestID": ministry_request_id(file, index),
        "paymentExpiryDate": file.fee.expiry,
        "axisRequestId": axis_request_id(file),
        "applicantcorrespondenceid": file.payments.last().map_or(0, |last| last.serial) + 1,
        "templatename": if outstanding { PAY_OUTSTANDING } else { PAY_ONLINE },
    });
    Outgoing::with_metadata(CORRESPONDENCE, Some(&file.number), &metadata)
}

/// Says that a payment is [`PAID`] or [`CANCELLED`]. A paid file is already in its next state.
pub fn payment(request: &Request, index: usize, key: Option<String>, status: &str) -> Outgoing {
    let file = &request.files[index];
    let metadata = json!({
        "id": file.number,
        "status": file.state(),
        "assignedGroup": file.iao.group,
        "assignedTo": file.iao.person_id(),
        "assignedministrygroup": file.at_ministry.group,
        "ministryRequestID": ministry_request_id(file, index),
        "foiRequestID": foi_request_id(request),
        "nextStateName": (status == PAID).then(|| file.state()),
    });
    let variables = [(METADATA, metadata.to_string().into()), (PAYMENT_STATUS, status.into())];
    Outgoing { key, ..Outgoing::new(MANAGE_PAYMENT, None, variables) }
}

/// The start variable `id`: RMA's own if it gave a number.
pub fn raw_id(request: &Request) -> Option<i64> {
    match &request.origin {
        Origin::Desk { serial } => Some(DESK_IDS + serial),
        Origin::Adopted { raw_id, .. } => raw_id.as_ref()?.parse().ok(),
    }
}

fn foi_request_id(request: &Request) -> i64 {
    match request.origin {
        Origin::Adopted { foi_request_id: Some(id), .. } => id,
        _ => DESK_IDS + request.id,
    }
}

fn ministry_request_id(file: &File, index: usize) -> i64 {
    file.ministry_request_id.unwrap_or(DESK_IDS + index as i64)
}

pub fn axis_request_id(file: &File) -> &str {
    file.axis_request_id.as_deref().unwrap_or(&file.number)
}

/// Intake in Progress is a claim, and every other state is a completion, even when unchanged.
fn at_intake(request: &Request, file: &File, previous: &State) -> Outgoing {
    if *file.state() == State::IntakeInProgress {
        let name = if *previous == State::Closed { INTAKE_REOPEN } else { INTAKE_ASSIGNMENT };
        return Outgoing::new(name, None, [("assignedTo", json!(file.iao.person_id()))]);
    }
    let metadata = json!({
        "id": raw_id(request),
        "status": file.state(),
        "assignedGroup": file.iao.group,
        "assignedTo": file.iao.person_id(),
    });
    Outgoing::with_metadata(INTAKE_COMPLETE, None, &metadata)
}

fn assignment(file: &File, side: Side) -> Outgoing {
    let name = match side {
        Side::Ministry => MINISTRY_ASSIGNMENT,
        Side::Iao if *file.state() == State::Open && !file.has_been(&State::CallForRecords) => OPEN_ASSIGNMENT,
        Side::Iao => IAO_ASSIGNMENT,
    };
    let holder = file.holder(side);
    let variables = [
        ("filenumber", json!(file.number)),
        ("assignedGroup", json!(holder.group)),
        ("assignedTo", json!(holder.person_id())),
    ];
    Outgoing::new(name, Some(&file.number), variables)
}

fn completion(file: &File, index: usize, previous: &State, side: Side) -> Outgoing {
    let is_past_open = file.has_been(&State::CallForRecords) && *file.state() != State::CallForRecords;
    let name = match (previous, side) {
        (State::Closed, _) => IAO_REOPEN,
        (State::Open, _) if !is_past_open => OPEN_COMPLETE,
        (_, Side::Ministry) => MINISTRY_COMPLETE,
        (_, Side::Iao) => IAO_COMPLETE,
    };
    let holder = file.holder(side);
    let metadata = json!({
        "id": file.number,
        "previousstatus": previous,
        "status": file.state(),
        "assignedGroup": holder.group,
        "assignedTo": holder.person_id(),
        "assignedministrygroup": file.at_ministry.group,
        "ministryRequestID": ministry_request_id(file, index),
        "isPaymentActive": file.live_payment().is_some_and(|payment| payment.instance.is_some()),
        "paymentExpiryDate": file.fee.expiry.map(|day| day.to_string()).unwrap_or_default(),
        "axisRequestId": (side == Side::Iao).then(|| axis_request_id(file)),
        "issync": false,
        "isofflinepayment": file.fee.letter_mailed,
    });
    Outgoing::with_metadata(name, (name != IAO_REOPEN).then_some(&file.number), &metadata)
}
