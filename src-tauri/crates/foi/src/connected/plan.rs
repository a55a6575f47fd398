//! Turns a rehearsed change into calls to RMA. Most of RMA's routes replace the whole request, so each body is the
//! record as it was just read, with only the change laid over it.

use chrono::NaiveDate;
use serde_json::{Value as Json, json};

use super::read::{FileRecord, Record, raw_id};
use super::rma::Rma;
use super::{Outcome, bodies, fields, limits};
use crate::clock::{Calendar, DAYS_FOR_RECORDS};
use crate::record::{File, INTAKE, Request};
use crate::refusal::{conflict, invalid};
use crate::rules::State;
use crate::view::{Applicant, ExtensionStatus, Side};
use crate::words::spoken;

/// In business days. RMA stores the expiry that it is sent.
const DAYS_TO_PAY: u32 = 20;

pub struct Version {
    pub request: Request,
    pub applicant: Applicant,
}

/// A path and the body to post to it.
pub type Save = (String, Json);

pub struct Plan {
    pub index: usize,
    pub saves: Vec<Save>,
    /// For the history, unless reading RMA again tells all.
    pub deed: Option<String>,
}

pub struct Planner<'a> {
    pub rma: Rma<'a>,
    pub calendar: &'a Calendar,
    pub today: NaiveDate,
    pub is_ministry: bool,
    pub after: &'a Version,
}

impl Planner<'_> {
    pub async fn creation(&self) -> Outcome<Save> {
        limits::check_creation(self.after)?;
        let Version { request, applicant } = self.after;
        let mut body = json!({ "sourceOfSubmission": "intake", "additionalPersonalInfo": {}, "linkedRequests": [] });
        bodies::put_applicant(&mut body, applicant);
        bodies::put_form(&mut body, None, &request.form);
        bodies::put_first_dates(&mut body, request, self.calendar);
        bodies::put_state(&mut body, &State::IntakeInProgress);
        bodies::put_holder(&mut body, Side::Iao, &request.files[INTAKE].iao)?;
        body["selectedMinistries"] = self.ministries().await?;
        Ok(("foirawrequest/-1".to_owned(), body))
    }

    pub async fn change(&self, before: &Version, index: usize, record: &Record) -> Outcome<Plan> {
        let (old, new) = (&before.request, &self.after.request);
        let is_edit = old.version != new.version && old.is_opened() == new.is_opened();
        if is_edit {
            limits::check_edit(before, self.after)?;
        }
        let (saves, deed) = match record {
            Record::Withheld => (Vec::new(), None),
            Record::Unopened(raw) => self.at_intake(before, raw, is_edit).await?,
            Record::Opened { files, .. } if is_edit => {
                let edit = |file: &FileRecord| {
                    let mut body = bodies::whole_file(&file.request);
                    bodies::put_edit(&mut body, before, self.after);
                    (file.address.path(), body)
                };
                (files.iter().map(edit).collect(), None)
            }
            Record::Opened { files, .. } => {
                let id = old.files[index].ministry_request_id;
                match files.iter().find(|file| Some(file.address.file) == id) {
                    Some(file) => self.on_file(old, index, file).await?,
                    None if index == INTAKE => (Vec::new(), None),
                    None => return Err(conflict("RMA does not have this file.").into()),
                }
            }
        };
        Ok(Plan { index, saves, deed })
    }

    async fn at_intake(&self, before: &Version, raw: &Json, is_edit: bool) -> Outcome<(Vec<Save>, Option<String>)> {
        let (old, new) = (&before.request, &self.after.request);
        let (was, file, id) = (&old.files[INTAKE], &new.files[usize::from(new.is_opened())], raw_id(old)?);
        let (path, is_moved) = (format!("foirawrequest/{id}"), was.state() != file.state());
        if !is_moved && !is_edit && was.iao == file.iao {
            return Ok((Vec::new(), None));
        }
        if !is_moved && !is_edit {
            let mut body = json!({});
            bodies::put_state(&mut body, file.state());
            bodies::put_holder(&mut body, Side::Iao, &file.iao)?;
            return Ok((vec![(path + "/assignee", body)], Some(format!("Gave it to {}", spoken(&file.iao.label())))));
        }
        limits::check_move(old, was, file)?;
        let mut body = bodies::whole_intake(raw, id, &old.form, is_moved);
        bodies::put_edit(&mut body, before, self.after);
        let first_dates = |request: &Request| (request.form.received_at.clone(), request.form.start_date);
        if first_dates(old) != first_dates(new) || was.dates.due.date().is_none() {
            bodies::put_first_dates(&mut body, new, self.calendar);
        }
        if old.form.ministries != new.form.ministries || new.is_opened() {
            body["selectedMinistries"] = self.ministries().await?;
        }
        if was.iao != file.iao {
            bodies::put_holder(&mut body, Side::Iao, &file.iao)?;
        }
        // Saving an unopened request is what starts its intake.
        let starts_intake = is_edit && *file.state() == State::Unopened;
        bodies::put_state(&mut body, if starts_intake { &State::IntakeInProgress } else { file.state() });
        if is_moved {
            self.put_closing(&mut body, was, file).await?;
        }
        let path = if new.is_opened() { "foirequests".to_owned() } else { path };
        Ok((vec![(path, body)], is_moved.then(|| format!("Moved it to {}", file.state()))))
    }

    async fn on_file(&self, old: &Request, index: usize, record: &FileRecord) -> Outcome<(Vec<Save>, Option<String>)> {
        let (was, file, path) = (&old.files[index], &self.after.request.files[index], record.address.path());
        if was.state() != file.state() {
            limits::check_move(old, was, file)?;
            let save = if self.is_ministry {
                (path + "/ministry", bodies::ministry_move(was, file))
            } else {
                (path, self.iao_move(was, file, record).await?)
            };
            return Ok((vec![save], Some(format!("Moved it to {}", file.state()))));
        }
        for (side, route) in [(Side::Iao, "iao"), (Side::Ministry, "ministry")] {
            if was.holder(side) != file.holder(side) {
                limits::check_holder(side, file.holder(side))?;
                let mut body = json!({});
                bodies::put_holder(&mut body, side, file.holder(side))?;
                return Ok((vec![(format!("{path}/{route}/assignee"), body)], None));
            }
        }
        let save = self.extension(was, file, record).await?;
        Ok((save.into_iter().collect(), None))
    }

    async fn iao_move(&self, was: &File, file: &File, record: &FileRecord) -> Outcome<Json> {
        let mut body = bodies::whole_file(&record.request);
        bodies::put_state(&mut body, file.state());
        self.put_closing(&mut body, was, file).await?;
        match file.state() {
            State::CallForRecords if was.dates.records_due.date().is_none() => {
                body["cfrDueDate"] = json!(self.calendar.add(self.today, DAYS_FOR_RECORDS));
            }
            State::OnHold => {
                body["paymentExpiryDate"] = json!(self.calendar.add(self.today, DAYS_TO_PAY));
                body["isofflinepayment"] = file.fee.letter_mailed.into();
            }
            _ => {}
        }
        Ok(body)
    }

    async fn put_closing(&self, body: &mut Json, was: &File, file: &File) -> Outcome {
        body["closedate"] = json!(file.closed_on);
        body["reopen"] = was.is_closed().into();
        if let Some(reason) = &file.close_reason {
            let listed = self.listed("closereasons", "reason", reason, |entry| fields::text(&entry["name"])).await?;
            body["closereasonid"] = listed["closereasonid"].clone();
        } else if let Some(fields) = body.as_object_mut() {
            fields.remove("closereasonid");
        }
        Ok(())
    }

    /// A new extension, or the answer to a pending one.
    async fn extension(&self, was: &File, file: &File, record: &FileRecord) -> Outcome<Option<Save>> {
        let mut extensions = file.extensions.iter().enumerate();
        let changed = extensions.find(|(at, new)| was.extensions.get(*at).is_none_or(|old| old.status != new.status));
        let (Some((position, extension)), Some(due)) = (changed, was.dates.due.date()) else { return Ok(None) };
        let address = record.address;
        let path = format!("foiextension/foirequest/{}/ministryrequest/{}", address.request, address.file);
        let (path, mut body) = match fields::extensions(record).get(position) {
            Some((known, asked)) => {
                let id = known["foirequestextensionid"].as_i64().unwrap_or_default();
                let body = json!({ "extensionreasonid": known["extensionreasonid"], "extendedduedays": asked.days });
                (format!("{path}/extension/{id}/edit"), body)
            }
            None => {
                let name = |entry: &Json| Some(fields::extension_reason(&entry["reason"]));
                let listed = self.listed("extensionreasons", "reason", &extension.reason, name).await?;
                (path, json!({ "extensionreasonid": listed["extensionreasonid"], "extendedduedays": extension.days }))
            }
        };
        body["extendedduedate"] = json!(self.calendar.add(due, extension.days.into()));
        body["extensionstatusid"] = match extension.status {
            ExtensionStatus::Pending => 1,
            ExtensionStatus::Approved => {
                body["approveddate"] = json!(self.today);
                body["approvednoofdays"] = extension.days.into();
                2
            }
            ExtensionStatus::Denied => {
                body["denieddate"] = json!(self.today);
                3
            }
        }
        .into();
        Ok(Some((path, body)))
    }

    /// RMA archives a request before it looks up the ministries to open it to, so an unknown one would strand it.
    async fn ministries(&self) -> Outcome<Json> {
        let known = self.rma.get("foiflow/programareas").await?;
        let selected = |code: &String| match fields::list(&known).iter().find(|area| area["bcgovcode"] == *code) {
            Some(area) => Ok(json!({ "code": code, "name": area["name"], "isSelected": true })),
            None => Err(invalid("ministries", format!("RMA has no ministry with the code {code}.")).into()),
        };
        self.after.request.form.ministries.iter().map(selected).collect()
    }

    /// The entry with this name in one of RMA's lists. `field` is the input that chose it.
    async fn listed(
        &self,
        list: &str,
        field: &str,
        name: &str,
        name_of: impl Fn(&Json) -> Option<String>,
    ) -> Outcome<Json> {
        let entries = self.rma.get(&format!("foiflow/{list}")).await?;
        let found = fields::list(&entries).iter().find(|entry| name_of(entry).as_deref() == Some(name)).cloned();
        Ok(found.ok_or_else(|| invalid(field, format!("RMA does not offer \"{name}\". Choose another.")))?)
    }
}
