//! RMA's fields in the desk's terms. What is missing or blank is simply not known.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use serde_json::Value as Json;

use super::read::FileRecord;
use crate::clock::zone::{self, LOCAL_FORMAT, Millis};
use crate::clock::{Counted, Dates};
use crate::record::{Extension, Holder, RmaFee, Staff};
use crate::rules::{Cents, State};
use crate::view::{Applicant, ExtensionStatus, RequestForm, Side};

/// The keys of one side's assignee.
pub struct HolderKeys {
    pub group: &'static str,
    pub person: &'static str,
    pub first_name: &'static str,
    pub last_name: &'static str,
}

impl HolderKeys {
    pub fn of(side: Side) -> Self {
        match side {
            Side::Iao => Self {
                group: "assignedGroup",
                person: "assignedTo",
                first_name: "assignedToFirstName",
                last_name: "assignedToLastName",
            },
            Side::Ministry => Self {
                group: "assignedministrygroup",
                person: "assignedministryperson",
                first_name: "assignedministrypersonFirstName",
                last_name: "assignedministrypersonLastName",
            },
        }
    }
}

pub fn text(json: &Json) -> Option<String> {
    json.as_str().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}

/// RMA's dates begin `YYYY-MM-DD`, whatever follows.
pub fn date(json: &Json) -> Option<NaiveDate> {
    NaiveDate::parse_and_remainder(json.as_str()?, "%Y-%m-%d").ok().map(|(date, _)| date)
}

pub fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn date_time(json: &Json) -> Option<NaiveDateTime> {
    NaiveDateTime::parse_and_remainder(json.as_str()?, "%Y-%m-%d %H:%M:%S").ok().map(|(at, _)| at)
}

fn joined(record: &Json, keys: &[&str], separator: &str) -> Option<String> {
    let parts: Vec<String> = keys.iter().filter_map(|key| text(&record[key])).collect();
    (!parts.is_empty()).then(|| parts.join(separator))
}

pub fn state(record: &Json) -> State {
    State::named(record["currentState"].as_str().unwrap_or_default())
}

/// The states so far, the oldest first, each with a time at which the file was in it.
pub fn states(record: &Json) -> Vec<(State, Option<Millis>)> {
    let step = |entry: &Json| {
        let at = date_time(&entry["created_at"]).map(|at| at.and_utc().timestamp_millis());
        Some((State::named(entry["status"].as_str()?), at))
    };
    list(&record["stateTransition"]).iter().rev().filter_map(step).collect()
}

pub fn holder(record: &Json, side: Side) -> Holder {
    let keys = HolderKeys::of(side);
    let assigned = |key: &str| text(&record[key]).filter(|name| name != "Unassigned");
    let person = assigned(keys.person).map(|id| {
        let name = joined(record, &[keys.last_name, keys.first_name], ", ").unwrap_or_else(|| id.clone());
        Staff { id, name }
    });
    Holder { group: assigned(keys.group), person }
}

pub fn applicant(record: &Json) -> Applicant {
    let others = &record["additionalPersonalInfo"];
    let phones = ["phonePrimary", "phoneSecondary", "workPhonePrimary"];
    Applicant {
        first_name: text(&record["firstName"]),
        last_name: text(&record["lastName"]),
        organization: text(&record["businessName"]),
        email: text(&record["email"]),
        phone: phones.iter().find_map(|key| text(&record[key])),
        address: joined(record, &["address", "addressSecondary", "city", "province", "postal", "country"], ", "),
        on_behalf_of: joined(others, &["anotherFirstName", "anotherLastName"], " ")
            .or_else(|| joined(others, &["childFirstName", "childLastName"], " ")),
    }
}

/// `arrived` is when Laneway first heard of the request. RMA dates one that came after hours to the next working day.
pub fn form(record: &Json, arrived: Millis, now: Millis) -> RequestForm {
    let received = date(&record["receivedDateUF"]);
    let received_at = date_time(&record["receivedDateUF"]).or(received.map(|day| day.and_time(NaiveTime::MIN)));
    let received_at = received_at.map(|at| if at > zone::local(now) { zone::local(arrived) } else { at });
    let is_online = record["sourceOfSubmission"] == "onlineform";
    RequestForm {
        request_type: text(&record["requestType"]),
        category: text(&record["category"]),
        description: text(&record["description"]),
        applicant: None,
        records_from: date(&record["fromDate"]),
        records_to: date(&record["toDate"]),
        received_at: received_at.map(|at| at.format(LOCAL_FORMAT).to_string()),
        received_mode: text(&record["receivedMode"]).or_else(|| is_online.then(|| "Online Form".to_owned())),
        start_date: date(&record["requestProcessStart"]).filter(|start| Some(*start) > received),
        ministries: list(&record["selectedMinistries"]).iter().filter_map(|entry| text(&entry["code"])).collect(),
        subject_code: text(&record["subjectCode"]),
        restricted: record["isiaorestricted"] == true,
        oipc: record["isoipcreview"] == true,
        oipc_number: list(&record["oipcdetails"]).iter().find_map(|review| text(&review["oipcno"])),
        phased_release: record["isphasedrelease"] == true,
        consultation: record["isconsultflag"] == true,
    }
}

pub fn dates(record: &Json, arrived: Millis) -> Dates {
    let step = |why: &str, day: NaiveDate| (why.to_owned(), day);
    let stored = |key: &str, earlier: Option<(String, NaiveDate)>| {
        let steps = date(&record[key]).map(|day| {
            earlier.filter(|(_, then)| *then < day).into_iter().chain([step("As RMA has it.", day)]).collect()
        });
        Counted(steps.unwrap_or_default())
    };
    let first_due = date(&record["originalDueDate"]).map(|day| step("The first due date in RMA.", day));
    Dates {
        received: stored("receivedDateUF", Some(step("It arrived.", zone::date(arrived)))),
        start: stored("requestProcessStart", None),
        due: stored("dueDate", first_due),
        records_due: stored("cfrDueDate", None),
    }
}

pub fn pages(record: &Json) -> Option<u32> {
    let count = |key: &str| record[key].as_u64().and_then(|count| u32::try_from(count).ok()).filter(|count| *count > 0);
    count("recordspagecount").or_else(|| count("axispagecount"))
}

/// The desk's name for one of RMA's reasons for an extension.
pub fn extension_reason(json: &Json) -> String {
    json.as_str().unwrap_or_default().replace(" and/or Volume of Search", "")
}

/// RMA's entries with the desk's form of each, the oldest first.
pub fn extensions(record: &FileRecord) -> Vec<(&Json, Extension)> {
    let read = |entry: &Json| {
        let status = match entry["extensionstatus"].as_str()? {
            "Approved" => ExtensionStatus::Approved,
            "Denied" => ExtensionStatus::Denied,
            _ => ExtensionStatus::Pending,
        };
        let approved =
            entry["approvednoofdays"].as_u64().filter(|days| *days > 0 && status == ExtensionStatus::Approved);
        Some(Extension {
            reason: extension_reason(&entry["extensionreson"]),
            days: approved.or(entry["extendedduedays"].as_u64())?.try_into().ok()?,
            status,
            on: date(&entry["decisiondate"]).or_else(|| date(&entry["created_at"]))?,
        })
    };
    let mut found: Vec<_> = list(&record.extensions).iter().filter_map(|entry| Some((entry, read(entry)?))).collect();
    found.sort_by_key(|(entry, _)| entry["foirequestextensionid"].as_i64());
    found
}

pub fn fee(record: &FileRecord) -> RmaFee {
    // RMA keeps its amounts as floating-point numbers, and a few as text.
    let number = |json: &Json| json.as_f64().or_else(|| json.as_str()?.trim().parse().ok()).unwrap_or(0.0);
    let money = |json: &Json| Cents::parse(&format!("{:.2}", number(json))).unwrap_or_default();
    let figures = &record.fee_form["feedata"];
    let is_actual = |name: &str| name.starts_with("actual") && (name.ends_with("hrs") || name.ends_with("pages"));
    RmaFee {
        estimate: money(&figures["estimatedtotaldue"]),
        approved: record.fee_form["status"] == "approved",
        paid: money(&figures["amountpaid"]),
        balance: money(&record.request["cfrfee"]["feedata"]["balanceDue"]),
        has_actuals: figures
            .as_object()
            .into_iter()
            .flatten()
            .any(|(name, value)| is_actual(name) && number(value) > 0.0),
    }
}
