//! The events that officers and applicants send.

use laneway_casework::refusal::{Result, comment, conflict, invalid};
use laneway_casework::words::listed;
use laneway_engine::{Id, Variables};
use laneway_runtime::Tx;
use serde_json::{Value, json};

use super::{ActionRequest, Object, What, Work};
use crate::Journeys;
use crate::reading::Findings;
use crate::service::workflow::{Party, REQUEST_FOR_ACTION, RESUBMIT};
use crate::view::SendEvent;

impl Journeys {
    pub fn send_event(&self, tx: &mut Tx<'_>, id: &str, sent: SendEvent) -> Result<Id> {
        let mut work = self.staff_work(tx, id)?;
        let (event, why) = (sent.event.trim().to_uppercase(), comment("comment", sent.comment.as_deref())?);
        if event.is_empty() {
            return Err(invalid("event", "Name the event."));
        }
        work.must_be_open()?;
        // Merges may have taken a journey past the limits, and that must not stop its events.
        if let Some(details) = sent.application_details {
            let mut found = Findings::default();
            work.add_details(details, &mut found);
            work.check_size(&mut found);
            found.refuse_faults()?;
        }
        if work.journey().is_some() {
            work.journey_event(&event, why, sent.form_model)?;
        } else {
            work.service_event(&event, why, sent.form_model)?;
        }
        work.save()
    }
}

impl Work<'_, '_> {
    fn service_event(&mut self, event: &str, why: Option<String>, answers: Option<Object>) -> Result {
        let (service, application) = (self.service()?, &self.application);
        let (number, state) = (&application.number, &application.state);
        let out = service.plan.leaving(&state.code).find(|out| out.event == event);
        let is_parents = event == REQUEST_FOR_ACTION || (event == RESUBMIT && out.is_none());
        if let Some(parent) =
            application.parent.as_ref().filter(|_| is_parents && application.leaves_requests_to_parent())
        {
            return Err(conflict(format!(
                "{number} makes no requests of its own. Send {event} to its journey, {}, at /applications/{}/events.",
                parent.number, parent.id
            )));
        }
        if out.is_none_or(|out| !application.takes(out)) {
            self.must_not_be_held()?;
        }
        let Some(party) = out.map(|out| out.party()) else {
            let taken = service.plan.leaving(&state.code).filter(|out| application.takes(out));
            let events: Vec<_> = taken.map(|out| &out.event).collect();
            return Err(conflict(format!(
                "{number} is in {}, which takes {}, and not {event:.100}.",
                state.code,
                listed(&events)
            )));
        };
        if party == Some(Party::Officer) {
            self.must_hold()?;
        }
        match answers {
            Some(answers) if party == Some(Party::Applicant) => self.resubmit(answers, "$.formModel")?,
            Some(_) => return Err(invalid("formModel", "Only the applicant's events can change the form.")),
            None => {}
        }
        self.send(event, why, Variables::new())
    }

    /// What is left out stays as it was.
    fn resubmit(&mut self, answers: Object, path: &str) -> Result {
        let mut found = Findings::default();
        let before: Object = answers
            .keys()
            .filter_map(|key| Some((key.clone(), self.application.parts.form_model.get(key)?.clone())))
            .collect();
        self.application.parts.form_model.extend(answers);
        if let Some(service) = self.service.clone() {
            self.admit_form(&service.plan.form, path, &mut found);
        }
        self.check_size(&mut found);
        found.refuse_faults()?;
        let change = json!({ "before": before, "formModel": self.application.parts.form_model });
        self.record(self.entry(What::Request, "The form was changed").with(change))
    }

    /// A journey moves only by its triggers. Its own events open and close a request on the current stage.
    fn journey_event(&mut self, event: &str, why: Option<String>, answers: Option<Object>) -> Result {
        let number = self.application.number.clone();
        if ![REQUEST_FOR_ACTION, RESUBMIT].contains(&event) {
            return Err(conflict(format!(
                "{number} is a journey, which moves when its services do. Send {event:.100} to the service."
            )));
        }
        let child = self
            .application
            .active_child()
            .cloned()
            .ok_or_else(|| conflict(format!("{number} has no service under way.")))?;
        let is_open = self.application.action_request.is_some();
        let mut stage = self.relative(child.id)?;
        stage.must_be_open()?;
        let name = stage.application.service_name.clone();
        if stage.application.is_stand_in() {
            return Err(conflict(format!("{name} runs in another system, which deals with the applicant itself.")));
        }
        if !stage.application.leaves_requests_to_parent() {
            return Err(conflict(format!(
                "{name} makes its own requests. Send {event} to {}.",
                stage.application.number
            )));
        }
        let text = match (event, is_open) {
            (REQUEST_FOR_ACTION, false) if answers.is_some() => {
                return Err(invalid("formModel", "Only RESUBMIT changes the form."));
            }
            (REQUEST_FOR_ACTION, false) => {
                stage.must_hold()?;
                let (by, at) = (stage.tx.actor().name.to_string(), stage.now());
                let request = Some(ActionRequest { service_code: child.service_code, comment: why.clone(), by, at });
                // The child waits for the applicant too, and so leaves the officers' queue.
                stage.application.action_request.clone_from(&request);
                stage.save()?;
                self.application.action_request = request;
                format!("Asked the applicant to act on {name}")
            }
            (REQUEST_FOR_ACTION, true) => return Err(conflict(format!("{number} already waits for the applicant."))),
            (_, false) => return Err(conflict(format!("{number} has no open request."))),
            (_, true) => {
                let code = &child.service_code;
                let mut answers = answers.unwrap_or_default();
                let own = match answers.shift_remove(code) {
                    None if answers.is_empty() => Object::new(),
                    Some(Value::Object(own)) if answers.is_empty() => own,
                    _ => {
                        return Err(invalid(
                            "formModel",
                            format!("Give only the answers for this stage, as an object under {code}."),
                        ));
                    }
                };
                stage.resubmit(own, &format!("$.formModel.{code}"))?;
                stage.application.action_request = None;
                let form = stage.application.parts.form_model.clone();
                stage.save()?;
                self.application.parts.form_model.insert(code.clone(), form.into());
                self.application.action_request = None;
                format!("The applicant resubmitted {name}")
            }
        };
        self.record(self.entry(What::Request, text).because(why))
    }
}
