//! RMA's routes, with the fields and the oddities that matter to the console.

use serde_json::{Value, json};

use super::{Call, File, Records, Shared};
use crate::shapes::with;

type Answer = (u16, Value);

const STATES: [&str; 11] = [
    "Unopened",
    "Intake in Progress",
    "Redirect",
    "Open",
    "Call For Records",
    "Fee Estimate",
    "On Hold",
    "Records Review",
    "Ministry Sign Off",
    "Response",
    "Closed",
];
const REQUIRED: [&str; 7] =
    ["description", "category", "requestType", "dueDate", "receivedMode", "receivedDateUF", "requestProcessStart"];
const IAO_KEYS: [&str; 4] = ["assignedGroup", "assignedTo", "assignedToFirstName", "assignedToLastName"];
const MINISTRY_KEYS: [&str; 4] = [
    "assignedministrygroup",
    "assignedministryperson",
    "assignedministrypersonFirstName",
    "assignedministrypersonLastName",
];
const REASONS: [&str; 2] = ["Public Body - Large Volume and/or Volume of Search", "OIPC - Consultation"];

impl Shared {
    pub(super) fn answer(&self, call: &Call) -> Answer {
        let (method, path) = call.line.split_once(' ').unwrap();
        let parts: Vec<&str> = path.split('/').collect();
        if method == "GET" {
            return self.records().read(&parts, &call.caller);
        }
        let body = &call.body;
        let is_whole = matches!(parts[..], ["foirequests"] | ["foirequests", _, "ministryrequest", _]);
        if let Some(refusal) = is_whole.then(|| check_whole(body)).flatten() {
            return refusal;
        }
        let id = match parts[..] {
            ["foirawrequestbpm", ..] | ["foirequests", _] => 0,
            ["foirawrequests"] => self.submit(body, "Unopened"),
            ["foirawrequest", "-1"] => self.submit(body, "Intake in Progress"),
            ["foirawrequest", id] => self.save_raw(number(id), |raw| *raw = replaced(raw, body)),
            ["foirawrequest", id, "assignee"] => self.save_raw(number(id), |raw| assign(raw, body, IAO_KEYS)),
            ["foirequests"] => self.open(body),
            ["foirequests", _, _, id] => self.save_file(number(id), false, |file| *file = replaced(file, body)),
            ["foirequests", _, _, id, "ministry"] => self.save_file(number(id), true, |file| enter(file, state(body))),
            ["foirequests", _, _, id, "iao", "assignee"] => {
                self.save_file(number(id), false, |file| assign(file, body, IAO_KEYS))
            }
            ["foirequests", _, _, id, "ministry", "assignee"] => self.save_file(number(id), true, |file| {
                // A blank name leaves the assignee as it is.
                if body["assignedministryperson"] != "" {
                    assign(file, body, MINISTRY_KEYS);
                }
            }),
            ["foiextension", _, _, _, id, ..] => self.records().extend(number(id), parts.get(6).copied(), body),
            ["foiworkflow", "rawrequest", id, "sync"] => self.intake_instance(number(id)).map_or(0, |_| 0),
            ["foiworkflow", "ministryrequest", id, "sync"] => self.ministries_instance(number(id)).map_or(0, |_| 0),
            _ => return (404, json!({"message": "The requested URL was not found on the server."})),
        };
        (200, json!({"status": true, "message": "Request added", "id": id}))
    }

    fn submit(&self, body: &Value, state: &str) -> usize {
        let id = {
            let raws = &mut self.records().raws;
            let mut raw = with(json!({"isiaorestricted": false, "linkedRequests": null}), body.clone());
            enter(&mut raw, state);
            raws.push(raw);
            raws.len()
        };
        self.intake_instance(id);
        id
    }

    fn save_raw(&self, id: usize, change: impl FnOnce(&mut Value)) -> usize {
        let was = self.records().raws[id - 1].clone();
        change(&mut self.records().raws[id - 1]);
        self.tell_of_intake(id, &was);
        id
    }

    fn open(&self, body: &Value) -> usize {
        let id = usize::try_from(body["id"].as_u64().unwrap()).unwrap();
        let mut records = self.records();
        enter(&mut records.raws[id - 1], "Archived");
        for ministry in body["selectedMinistries"].as_array().unwrap() {
            let number = format!("{}-2026-{id:06}", ministry["code"].as_str().unwrap());
            let own = json!({
                "id": id + 10, "idNumber": number, "axisRequestId": number, "bcgovcode": ministry["code"],
                "selectedMinistries": [ministry], "stateTransition": [], "iaorestricteddetails": {},
            });
            let mut request = with(body.clone(), own);
            request.as_object_mut().unwrap().remove("isiaorestricted");
            enter(&mut request, "Open");
            let file = File { request, extensions: Vec::new(), fee_form: json!({}), is_restricted_at_ministry: false };
            records.files.push(file);
        }
        let last = records.files.len() + 100;
        drop(records);
        self.ministries_instance(last);
        for file in self.records().files.iter_mut().filter(|file| file.request["id"] == id + 10) {
            file.request["iaorestricteddetails"] = json!({"isrestricted": body["isiaorestricted"]});
        }
        id + 10
    }

    fn save_file(&self, id: usize, by_ministry: bool, change: impl FnOnce(&mut Value)) -> usize {
        let was = self.records().files[id - 101].request.clone();
        change(&mut self.records().files[id - 101].request);
        self.tell_of_file(id, &was, by_ministry);
        id
    }
}

impl Records {
    fn read(&self, parts: &[&str], caller: &Value) -> Answer {
        let file = |id: &str| &self.files[number(id) - 101];
        let me = &caller["preferred_username"];
        let body = match *parts {
            ["foirawrequest", id, "fields"] => match self.opened_ministries(number(id)) {
                entries if entries.is_empty() => json!({}),
                entries => json!({"openedMinistries": entries}),
            },
            ["foirawrequest", id] => match &self.raws[number(id) - 1] {
                raw if raw["isiaorestricted"] == true && raw["assignedTo"] != *me => {
                    return (401, json!({"status": 401, "message": "Restricted Request"}));
                }
                raw => raw.clone(),
            },
            ["foirequests", _, _, id, "payonline"] => file(id).request.clone(),
            ["foirequests", _, _, id, "ministry"] => match file(id) {
                file if file.is_restricted_at_ministry && file.request["assignedministryperson"] != *me => {
                    return (401, json!({}));
                }
                file => json!({"ministryrestricteddetails": {"isrestricted": file.is_restricted_at_ministry}}),
            },
            ["foiextension", _, id] => json!(file(id).extensions),
            ["foicfrfee", _, id] => json!({"current": file(id).fee_form, "history": []}),
            ["foiflow", "closereasons"] => json!([{"closereasonid": 4, "name": "Full Disclosure"}]),
            ["foiflow", "programareas"] => {
                json!([{"bcgovcode": "HTH", "name": "Ministry of Health"}, {"bcgovcode": "FOR", "name": "Forests"}])
            }
            ["foiflow", "extensionreasons"] => {
                REASONS.iter().zip(0..).map(|(name, id)| json!({"extensionreasonid": id, "reason": name})).collect()
            }
            // These look for a claim that a service token lacks.
            _ if caller["groups"].is_null() => return (500, json!({"message": "Internal Server Error"})),
            ["advancedsearch"] | ["dashboardpagination", "ministry"] => self.queue_of_files(parts.len() == 2),
            ["dashboardpagination"] => {
                let unopened = (1..).zip(&self.raws).filter(|(_, raw)| raw["currentState"] == "Unopened");
                page(unopened.map(|(id, _)| json!({"id": id, "idNumber": format!("U-00{id}")})).collect())
            }
            _ => return (404, json!({"message": "The requested URL was not found on the server."})),
        };
        (200, body)
    }

    fn queue_of_files(&self, is_for_ministry: bool) -> Value {
        let row = |(id, file): (usize, &File)| {
            let is_hidden = is_for_ministry && file.is_restricted_at_ministry;
            (!is_hidden && file.request["currentState"] != "Closed").then(
                || json!({"id": file.request["id"], "ministryrequestid": id, "idNumber": file.request["idNumber"]}),
            )
        };
        page((101..).zip(&self.files).filter_map(row).collect())
    }

    /// The files as they were first saved, which is how RMA lists them.
    pub(super) fn opened_ministries(&self, raw_id: usize) -> Vec<Value> {
        let entry = |(id, File { request, .. }): (usize, &File)| {
            json!({
                "id": id, "foirequestid": request["id"], "filenumber": request["idNumber"], "status": "Open",
                "axisrequestid": request["idNumber"], "assignedgroup": request["assignedGroup"],
            })
        };
        (101..).zip(&self.files).filter(|(_, file)| file.request["id"] == raw_id + 10).map(entry).collect()
    }

    fn extend(&mut self, id: usize, edited: Option<&str>, body: &Value) -> usize {
        let file = &mut self.files[id - 101];
        let position = edited.map_or(file.extensions.len(), |id| number(id) - 1);
        let index = |key: &str| usize::try_from(body[key].as_u64().unwrap()).unwrap();
        let status = ["Pending", "Approved", "Denied"][index("extensionstatusid") - 1];
        let entry = json!({
            "foirequestextensionid": position + 1, "extensionreson": REASONS[index("extensionreasonid")],
            "extensionstatus": status, "created_at": "2026-06-10 17:00:00.000000",
        });
        file.extensions.truncate(position);
        file.extensions.push(with(body.clone(), entry));
        if status == "Approved" {
            file.request["dueDate"] = body["extendedduedate"].clone();
        }
        position + 1
    }
}

fn check_whole(body: &Value) -> Option<Answer> {
    let missing =
        REQUIRED.iter().find(|key| !body[key].is_string()).map(|key| (*key, "Missing data for required field."));
    let null =
        body.get("linkedRequests").is_some_and(Value::is_null).then_some(("linkedRequests", "Field may not be null."));
    missing.or(null).map(|(key, why)| (400, json!({"status": false, "message": format!("{{'{key}': ['{why}']}}")})))
}

/// Whatever a save leaves out is lost.
fn replaced(old: &Value, body: &Value) -> Value {
    let mut new = body.clone();
    for key in ["currentState", "stateTransition", "isiaorestricted", "iaorestricteddetails"] {
        old.get(key).into_iter().for_each(|kept| new[key] = kept.clone());
    }
    enter(&mut new, state(body));
    new
}

fn assign(record: &mut Value, body: &Value, keys: [&str; 4]) {
    for key in keys {
        record[key] = json!(body[key].as_str().filter(|text| !text.is_empty()));
    }
}

fn state(body: &Value) -> &'static str {
    STATES.into_iter().find(|name| body["requeststatuslabel"] == name.replace(' ', "").to_lowercase()).unwrap()
}

fn enter(record: &mut Value, state: &str) {
    let mut steps = record["stateTransition"].as_array().cloned().unwrap_or_default();
    if steps.first().is_none_or(|latest| latest["status"] != state) {
        steps.insert(0, json!({"status": state}));
    }
    record["stateTransition"] = steps.into();
    record["currentState"] = state.into();
    record["requeststatuslabel"] = state.replace(' ', "").to_lowercase().into();
}

fn page(rows: Vec<Value>) -> Value {
    json!({"data": rows, "meta": {"has_next": false}})
}

fn number(text: &str) -> usize {
    text.parse().unwrap()
}
