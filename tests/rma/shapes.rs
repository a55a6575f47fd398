//! The bodies that RMA sends, with its oddities.

use serde_json::{Value, json};

pub const RAW_REQUEST: u32 = 42;
pub const FOI_REQUEST: u32 = 7;
pub const FORESTS: &str = "FOR-2026-000042";
pub const HEALTH: &str = "HTH-2026-000042";

pub const IAO_TEAM: &str = "Flex Team";
pub const ANALYST: &str = "ada.example@idir";
pub const FORESTS_TEAM: &str = "FOR Ministry Team";
pub const COORDINATOR: &str = "milo.sample@idir";

pub const CALL_FOR_RECORDS: &str = "Call For Records";
pub const COMPLETE_MESSAGES: [&str; 3] = ["foi-iao-open-complete", "foi-iao-complete", "foi-ministry-complete"];

pub fn string(value: impl Into<Value>) -> Value {
    json!({"type": "String", "value": value.into()})
}

/// `object` with the keys of `changes` added or replaced.
pub fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

/// The Integer's value is a JSON string.
pub fn start(group: Option<&str>, person: Option<&str>) -> Value {
    json!({"variables": {
        "id": {"type": "Integer", "value": RAW_REQUEST.to_string()},
        "assignedGroup": string(group),
        "assignedTo": string(person),
    }})
}

/// `maxResults` is not a field of the body in Camunda, and must do no harm.
pub fn search(key: &str, variables: &[(&str, Value)]) -> Value {
    let variables: Vec<_> =
        variables.iter().map(|(name, value)| json!({"name": name, "operator": "eq", "value": value})).collect();
    json!({
        "processDefinitionKey": key, "variables": variables,
        "sortBy": "definitionId", "sortOrder": "desc", "maxResults": 1,
    })
}

/// An assignment that names only the instance and the person.
pub fn claim(name: &str, instance: &str, person: Option<&str>) -> Value {
    json!({"messageName": name, "processInstanceId": instance, "processVariables": {"assignedTo": string(person)}})
}

/// An assignment as RMA means to send it for an opened file: by file number, with no instance.
pub fn file_claim(name: &str, file: &str, group: &str, person: Option<&str>) -> Value {
    json!({
        "messageName": name,
        "localCorrelationKeys": {"id": string(file)},
        "processVariables": {"filenumber": string(file), "assignedGroup": string(group), "assignedTo": string(person)},
    })
}

/// A message with no correlation keys. The metadata is JSON text in a variable with no type.
pub fn unkeyed(name: &str, instance: &str, metadata: &Value) -> Value {
    json!({
        "messageName": name, "processInstanceId": instance,
        "processVariables": {"foiRequestMetaData": {"value": metadata.to_string()}},
    })
}

/// A message keyed by the metadata's file number.
pub fn keyed(name: &str, instance: &str, metadata: &Value) -> Value {
    with(unkeyed(name, instance, metadata), json!({"localCorrelationKeys": {"id": string(metadata["id"].clone())}}))
}

pub fn intake_complete(instance: &str, metadata: &Value) -> Value {
    unkeyed("foi-intake-complete", instance, metadata)
}

pub fn intake_state(status: &str) -> Value {
    json!({"id": RAW_REQUEST, "status": status, "assignedGroup": "Intake Team", "assignedTo": ANALYST})
}

pub fn opening(ministries: impl IntoIterator<Item = Value>) -> Value {
    json!({
        "id": FOI_REQUEST, "status": "Open", "ministries": Value::from_iter(ministries),
        "assignedGroup": IAO_TEAM, "assignedTo": ANALYST,
    })
}

pub fn ministry_request_id(file: &str) -> u32 {
    if file == FORESTS { 101 } else { 102 }
}

pub fn ministry(file: &str) -> Value {
    json!({
        "id": ministry_request_id(file), "foirequestid": FOI_REQUEST, "axisrequestid": file, "filenumber": file,
        "status": "Open", "assignedministrygroup": "", "assignedgroup": IAO_TEAM, "version": 1,
    })
}

/// An entry of the Open message that reconciliation sends when it finds no instance.
pub fn replayed_ministry(file: &str) -> Value {
    json!({
        "id": ministry_request_id(file), "foirequestid": FOI_REQUEST, "axisrequestid": file, "filenumber": file,
        "status": "Open", "name": "A ministry", "requestid": FOI_REQUEST, "ministryrequestid": ministry_request_id(file),
        "assignedministrygroup": null, "assignedministryperson": null, "assignedgroup": IAO_TEAM, "assignedto": ANALYST,
    })
}

pub fn transition(file: &str, previous: &str, status: &str) -> Value {
    json!({
        "id": file, "previousstatus": previous, "status": status,
        "assignedGroup": null, "assignedTo": null, "assignedministrygroup": "",
        "ministryRequestID": ministry_request_id(file), "isPaymentActive": false, "paymentExpiryDate": "",
        "axisRequestId": file, "issync": false, "isofflinepayment": false,
    })
}

pub fn replayed(metadata: Value) -> Value {
    with(metadata, json!({"issync": true}))
}

pub fn fee_letter(file: &str, status: &str) -> Value {
    json!({
        "id": file, "status": status, "ministryRequestID": ministry_request_id(file).to_string(),
        "paymentExpiryDate": "2026-11-03", "axisRequestId": file,
        "applicantcorrespondenceid": 9, "templatename": "PAYONLINE",
    })
}
