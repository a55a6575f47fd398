//! A journey's children: creating them, handing them files, and noticing one that ends without a word.

use laneway_casework::refusal::{Result, conflict, no_such};
use laneway_runtime::Db;
use serde_json::{Value, json};

use super::submit::file_keys;
use super::{Application, Child, Object, Outcome, Parent, Runs, What, Work, files};
use crate::mapping::{HandedFile, Handover};
use crate::service::workflow::is_same_language;
use crate::store::applications;

pub const ATTACHMENT_KEY: &str = "attachmentKey";
const MAX_CHILDREN: usize = 2000;

impl Work<'_, '_> {
    /// Inserts the child in NEW. It starts once the journey has entered the stage, so that no trigger can come early.
    pub(super) fn create_child(&mut self, code: &str) -> Result {
        // An earlier attempt made it, and then the journey failed to enter the stage.
        if self.application.active_child().is_some_and(|child| child.service_code == code) {
            return Ok(());
        }
        let own = self.service()?;
        let (journey, db) = (own.plan.journey.as_ref().ok_or_else(|| no_such("journey"))?, self.tx.db());
        let stage = journey.stage(code).ok_or_else(|| no_such("stage"))?;
        if self.application.children.len() >= MAX_CHILDREN {
            return Err(conflict(format!("A journey may have {MAX_CHILDREN} applications at most.")));
        }
        let service = self.journeys.pinned(db, stage)?;
        let runs = match (&stage.remote, &service) {
            (Some(source), _) => Runs::Elsewhere { source: source.clone(), id: None, exchange: None, silence: None },
            (None, Some(service)) => Runs::Here { version: service.version.id, definition: service.definition },
            (None, None) => return Err(no_such("published version of the service")),
        };
        let parent = &self.application;
        let mut child = Application::new(self.tx, (code, &stage.name), runs, parent.applicant.clone())?;
        let lineage =
            [("PARENT_APPLICATION_ID", parent.id.to_string()), ("PARENT_APPLICATION_NUMBER", parent.number.clone())];
        let lineage = lineage.into_iter().map(|(key, value)| (key.to_owned(), Value::from(value)));
        child.form_state = lineage.chain(std::mem::take(&mut child.form_state)).collect();
        child.inherit_form_state(parent.form_state.clone());
        (child.case, child.settings) = (parent.case, journey.settings.clone());
        child.parent = Some(Parent { id: parent.id, number: parent.number.clone() });
        child.parts.form_model =
            parent.parts.form_model.get(code).and_then(Value::as_object).cloned().unwrap_or_default();

        let (fields, mut missing) = (service.as_ref().map_or(&[][..], |service| &service.plan.form), Vec::new());
        for handover in &stage.handovers {
            let target = &handover.target_field;
            let is_required = fields.iter().any(|field| field.key == *target && field.props.required);
            // The applicant's own value would pass for an officer's file.
            child.parts.form_model.shift_remove(target);
            match handed_file(db, parent, handover)? {
                Some(file) => _ = child.parts.form_model.insert(target.clone(), file.into()),
                None if is_required => {
                    return Err(conflict(format!("{} cannot start: {}", stage.name, lack(handover))));
                }
                None => missing.push(lack(handover)),
            }
        }
        child.attach_answers(
            file_keys(fields).chain(stage.handovers.iter().map(|handover| handover.target_field.as_str())),
        );

        self.application.children.push(Child { service_code: code.to_owned(), id: child.id, outcome: None });
        let mut work = Work { tx: &mut *self.tx, journeys: self.journeys, application: child, service };
        let data = json!({ "formModel": work.application.parts.form_model, "applicationFormState": work.application.form_state });
        work.record(work.entry(What::Created, format!("Created {}", work.application.number)).with(data))?;
        for lack in missing {
            work.record(work.entry(What::Note, "A file was not handed on").because(Some(lack)))?;
        }
        work.save().map(drop)
    }

    pub(super) fn start_child(&mut self) -> Result {
        let Some(child) = self.application.active_child().map(|child| child.id) else {
            self.application.stalled = Some("The creation of this stage's application was skipped.".to_owned());
            return Ok(());
        };
        let (journey, mut child) = (self.application.id, self.relative(child)?);
        match child.service {
            Some(_) => child.start(None)?,
            None => child.journeys.send_away(child.tx, journey, child.application.id),
        }
        child.save().map(drop)
    }

    /// Closes the current stage without its child, which is withdrawn if it is still open.
    pub(super) fn set_child_aside(&mut self, text: &str, why: Option<String>) -> Result {
        let active = self.application.active_child().map(|child| child.id);
        self.application.close_stage(Outcome::SetAside);
        let Some(child) = active else { return Ok(()) };
        let mut child = self.relative(child)?;
        if child.application.ended_at.is_none() {
            child.halt()?;
            child.withdraw(text, why)?;
        }
        child.save().map(drop)
    }

    /// A journey's open request ends with its stage, or with the child that it was about.
    pub fn drop_request(&mut self) -> Result {
        let child = self.application.active_child().map(|child| child.id);
        let Some((_, child)) = self.application.action_request.take().zip(child) else { return Ok(()) };
        self.record(self.entry(What::Request, "The open request lapsed, since its service is over"))?;
        let mut child = self.relative(child)?;
        child.application.action_request = None;
        child.save().map(drop)
    }

    /// The journey may be in the middle of its own change, so it is looked at afterwards.
    pub(super) fn stall_parent_if_unheard(&mut self) {
        let Some(parent) = self.application.parent.as_ref().map(|parent| parent.id) else { return };
        let journeys = self.journeys.clone();
        self.tx.afterwards(move |tx| {
            let Some(parent) = applications::get(tx.db(), parent)? else { return Ok(()) };
            let mut work = journeys.work(tx, parent)?;
            if work.review_stall()? { work.save().map(drop) } else { Ok(()) }
        });
    }

    /// A journey is stalled when its child has ended without passing through any state that a trigger maps, or when no
    /// word of a stand-in is to be expected. That does not depend on which triggers have arrived. Tells whether the
    /// verdict has changed.
    pub(super) fn review_stall(&mut self) -> Result<bool> {
        let (service, journey) = (self.service()?, &self.application);
        let Some((stage, child)) = service.stage_in(&journey.state.code).zip(journey.active_child()) else {
            return Ok(false);
        };
        let child = applications::get(self.tx.db(), child.id)?.ok_or_else(|| no_such("application"))?;
        let is_unheard = child.ended_at.is_some() && child.visited.iter().all(|state| stage.trigger(state).is_none());
        let reason = match child.runs {
            _ if is_unheard && child.is_withdrawn => Some(format!("The application for {} was withdrawn.", stage.name)),
            _ if is_unheard => Some(format!("{} ended as {}, which no trigger maps.", stage.name, child.state.name)),
            Runs::Elsewhere { silence, .. } => silence,
            Runs::Here { .. } => None,
        };
        if reason == journey.stalled {
            return Ok(false);
        }
        if reason.is_some() {
            self.drop_request()?;
            self.record(self.entry(What::Note, "Stalled").because(reason.clone()))?;
        }
        self.application.stalled = reason;
        Ok(true)
    }
}

/// Read from the source's own record, since officer attachments are never merged into the journey.
fn handed_file(db: &Db, parent: &Application, handover: &Handover) -> Result<Option<Object>> {
    let source = parent.child_for(&handover.source_service).map(|child| applications::get(db, child.id)).transpose()?;
    let Some(source) = source.flatten() else { return Ok(None) };
    let found = match &handover.file {
        HandedFile::OfficerAttachment { key } => {
            source.officer_attachments.iter().rfind(|file| file[ATTACHMENT_KEY] == *key)
        }
        HandedFile::Certificate { code, language } => source.parts.certificates.iter().rfind(|file| {
            let made_in = file["language"].as_str().unwrap_or_default();
            file["certificateCode"] == *code
                && files::is_reference(file)
                && language.as_ref().is_none_or(|language| is_same_language(language, made_in))
        }),
    };
    Ok(found.map(files::reference))
}

fn lack(Handover { target_field, source_service, file, .. }: &Handover) -> String {
    let file = match file {
        HandedFile::OfficerAttachment { key } => format!("officer attachment {key}"),
        HandedFile::Certificate { code, language: None } => format!("certificate {code}"),
        HandedFile::Certificate { code, language: Some(language) } => format!("certificate {code} in '{language}'"),
    };
    format!("{source_service} has no {file} for {target_field}.")
}
