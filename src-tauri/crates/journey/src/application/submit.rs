//! Making an application.

use chrono::Datelike;
use laneway_casework::refusal::Result;
use laneway_engine::{CaseId, Id};
use laneway_runtime::Tx;
use serde_json::{Value, json};

use super::{Applicant, Application, Object, Parts, Runs, Standing, WaitsFor, What, Work, files};
use crate::reading::{Findings, TOO_DEEP, is_name, is_too_deep};
use crate::service::form::{self, Field, FieldKind};
use crate::service::workflow::{Color, NEW, in_words};
use crate::store::{applications, versions};
use crate::triggers::merge::{self, ATTACHMENT_NAME, DETAIL_KEY, MAX_LIST};
use crate::view::Submission;
use crate::{Journeys, access};

const DEFAULT_LOCALE: &str = "en-US";
const DEFAULT_APPLICANT_TYPE: &str = "INDIVIDUAL";
/// Files do not count, since they are stored apart.
const MAX_DATA_BYTES: usize = 1 << 20;

impl Application {
    pub(super) fn new(tx: &mut Tx<'_>, (code, name): (&str, &str), runs: Runs, applicant: Applicant) -> Result<Self> {
        let (id, serial, now) = (tx.new_id(), applications::next_serial(tx.db())?, tx.now());
        let since = now.timestamp_millis();
        let form_state = [
            ("SERVICE_CODE", code),
            ("APPLICANT_TYPE", &applicant.kind),
            ("APPLICATION_STATE", NEW),
            ("LOCALE", &applicant.locale),
        ];
        Ok(Self {
            id,
            serial,
            number: format!("APP-{}-{serial:06}", now.year()),
            case: CaseId(id.key),
            service_code: code.to_owned(),
            service_name: name.to_owned(),
            runs,
            instance: None,
            parent: None,
            form_state: form_state.into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect(),
            applicant,
            settings: Object::new(),
            parts: Parts::default(),
            officer_attachments: Vec::new(),
            state: Standing {
                code: NEW.into(),
                name: in_words(NEW),
                color: Color::Primary,
                waits_for: WaitsFor::System,
                since,
            },
            sequence: 0,
            created_at: since,
            ended_at: None,
            is_withdrawn: false,
            moving: None,
            assignee: None,
            bill: None,
            action_request: None,
            children: Vec::new(),
            stage_roles: Default::default(),
            origins: Object::new(),
            stalled: None,
            visited: Vec::new(),
        })
    }

    /// Laneway's own values win over those that were sent.
    pub(super) fn inherit_form_state(&mut self, sent: Object) {
        sent.into_iter().for_each(|(key, value)| _ = self.form_state.entry(key).or_insert(value));
    }

    /// Lists the files in the form's own fields among the applicant's attachments.
    pub(super) fn attach_answers<'k>(&mut self, keys: impl Iterator<Item = &'k str>) {
        let file_at = |key| {
            Some(files::named(ATTACHMENT_NAME, key, self.parts.form_model.get(key).filter(|file| file.is_object())?))
        };
        let attached: Vec<_> = keys.filter_map(file_at).collect();
        merge::overwrite(&mut self.parts.user_attachments, attached, ATTACHMENT_NAME);
    }
}

pub(super) fn file_keys(fields: &[Field]) -> impl Iterator<Item = &str> {
    fields.iter().filter(|field| field.kind == FieldKind::File).map(|field| field.key.as_str())
}

impl Journeys {
    /// Gives the new application's id.
    pub fn submit(&self, tx: &mut Tx<'_>, sent: Submission) -> Result<Id> {
        access::only_staff(tx.actor())?;
        let (mut found, code) = (Findings::default(), sent.service_code.trim().to_uppercase());
        let current = versions::current(tx.db(), &code)?;
        let Some(service) = current.map(|version| self.service(tx.db(), version)).transpose()?.flatten() else {
            found.fault("$.serviceCode", format!("No service '{code:.100}' is published."));
            return Err(laneway_runtime::Error::Faults(found.faults));
        };
        let mut text = |path: &str, sent: Option<String>| {
            let text = sent.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
            text.inspect(|text| found.check_name(path, text))
        };
        let applicant = Applicant {
            name: text("$.applicant", sent.applicant),
            kind: text("$.applicantType", sent.applicant_type).unwrap_or_else(|| DEFAULT_APPLICANT_TYPE.to_owned()),
            locale: text("$.locale", sent.locale).unwrap_or_else(|| DEFAULT_LOCALE.to_owned()),
        };
        let runs = Runs::Here { version: service.version.id, definition: service.definition };
        let mut application = Application::new(tx, (&code, &service.version.name), runs, applicant)?;
        application.inherit_form_state(sent.application_form_state.unwrap_or_default());
        application.parts.form_model = sent.form_model.unwrap_or_default();

        let mut work = Work { tx, journeys: self, application, service: Some(service.clone()) };
        work.add_attachments(sent.user_attachments.unwrap_or_default(), &mut found);
        work.add_details(sent.application_details.unwrap_or_default(), &mut found);
        work.admit_form(&service.plan.form, "$.formModel", &mut found);
        work.check_skips(&mut found)?;
        work.check_size(&mut found);
        found.refuse_faults()?;
        work.record(work.entry(What::Created, "Submitted").with(json!(work.application.parts)))?;
        work.start(None)?;
        work.save()
    }
}

impl Work<'_, '_> {
    pub(super) fn admit_form(&mut self, fields: &[Field], path: &str, found: &mut Findings) {
        let (tx, application) = (&mut *self.tx, &mut self.application);
        form::admit(
            fields,
            &mut application.parts.form_model,
            path,
            &mut |answer| files::keep_answer(tx, answer),
            found,
        );
        application.attach_answers(file_keys(fields));
    }

    pub(super) fn add_details(&mut self, details: Vec<Value>, found: &mut Findings) {
        if details.len() > MAX_LIST {
            return found.fault("$.applicationDetails", format!("Give {MAX_LIST} details at most."));
        }
        for (index, _) in
            details.iter().enumerate().filter(|(_, detail)| !detail[DETAIL_KEY].as_str().is_some_and(is_name))
        {
            found.fault(format!("$.applicationDetails[{index}].{DETAIL_KEY}"), "Each detail is an object with a key.");
        }
        merge::overwrite(&mut self.application.parts.application_details, details, DETAIL_KEY);
    }

    fn add_attachments(&mut self, sent: Vec<Value>, found: &mut Findings) {
        if sent.len() > MAX_LIST {
            return found.fault("$.userAttachments", format!("Attach {MAX_LIST} files at most."));
        }
        let mut attached = Vec::new();
        for (index, attachment) in sent.iter().enumerate() {
            let name = attachment[ATTACHMENT_NAME].as_str().filter(|name| is_name(name));
            let name = name.ok_or_else(|| format!("give it an {ATTACHMENT_NAME}."));
            match name
                .and_then(|name| Ok(files::named(ATTACHMENT_NAME, name, &files::keep_answer(self.tx, attachment)?)))
            {
                Ok(attachment) => attached.push(attachment),
                Err(rule) => found.fault(format!("$.userAttachments[{index}]"), format!("This attachment: {rule}")),
            }
        }
        merge::overwrite(&mut self.application.parts.user_attachments, attached, ATTACHMENT_NAME);
    }

    /// What passes here fits in a trigger.
    pub(super) fn check_size(&self, found: &mut Findings) {
        let Parts { form_model, application_details, certificates, .. } = &self.application.parts;
        if application_details.len().max(certificates.len()) > MAX_LIST {
            found.fault("$", format!("An application may hold {MAX_LIST} details, and as many certificates."));
        }
        if form_model.values().chain(self.application.form_state.values()).chain(application_details).any(is_too_deep) {
            found.fault("$", TOO_DEEP);
        }
        let data = (&self.application.parts, &self.application.form_state, &self.application.officer_attachments);
        if !serde_json::to_vec(&data).is_ok_and(|bytes| bytes.len() <= MAX_DATA_BYTES) {
            found.fault("$", "An application may hold 1 MiB of data, not counting its files.");
        }
    }
}
