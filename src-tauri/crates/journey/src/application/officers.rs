//! What officers do besides deciding: claiming, attaching files and issuing certificates.

use laneway_casework::refusal::{Result, conflict, invalid};
use laneway_casework::words::spoken;
use laneway_engine::Id;
use laneway_runtime::Tx;
use serde_json::Value;

use super::children::ATTACHMENT_KEY;
use super::{Staff, What, Work, files};
use crate::reading::Findings;
use crate::triggers::merge;
use crate::view::{AttachFile, IssueCertificate};
use crate::{Journeys, access};

impl Journeys {
    pub fn claim(&self, tx: &mut Tx<'_>, id: &str) -> Result<Id> {
        let mut work = self.staff_work(tx, id)?;
        work.must_be_open()?;
        work.must_be_a_service()?;
        work.must_not_be_held()?;
        let actor = work.tx.actor();
        match work.application.assignee.as_ref().filter(|holder| holder.id != actor.id) {
            Some(holder) => Err(work.held_by(holder)),
            None => work
                .hand_to(Some(Staff { id: actor.id.to_string(), name: actor.name.to_string() }))
                .and_then(|()| work.save()),
        }
    }

    pub fn release(&self, tx: &mut Tx<'_>, id: &str) -> Result<Id> {
        let mut work = self.staff_work(tx, id)?;
        work.must_be_open()?;
        work.must_hold()?;
        work.hand_to(None)?;
        work.save()
    }

    /// It replaces any file under the same key. An application that has ended takes it too, since a later stage may need it.
    pub fn attach(&self, tx: &mut Tx<'_>, id: &str, sent: &AttachFile) -> Result<Id> {
        let (mut work, mut found) = (self.staff_work(tx, id)?, Findings::default());
        let key = sent.attachment_key.trim().to_uppercase().replace(' ', "_");
        found.check_code("$.attachmentKey", &key);
        let file = work.officers_file(&sent.file)?;
        merge::overwrite(
            &mut work.application.officer_attachments,
            vec![files::named(ATTACHMENT_KEY, &key, &file)],
            ATTACHMENT_KEY,
        );
        work.check_size(&mut found);
        found.refuse_faults()?;
        work.record(
            work.entry(What::File, format!("Attached {} as {key}", file["fileName"].as_str().unwrap_or_default())),
        )?;
        work.save()
    }

    pub fn issue_certificate(&self, tx: &mut Tx<'_>, id: &str, sent: &IssueCertificate) -> Result<Id> {
        let (mut work, mut found) = (self.staff_work(tx, id)?, Findings::default());
        let (code, file) = (sent.certificate_code.trim(), work.officers_file(&sent.file)?);
        let name = sent.certificate_name.clone().unwrap_or_else(|| work.application.service_name.clone());
        let language = sent.language.clone().unwrap_or_else(|| work.application.applicant.locale.clone());
        found.check_name("$.certificateCode", code);
        found.check_name("$.certificateName", &name);
        found.check_name("$.language", &language);
        work.add_certificate(code, name.trim(), language.trim(), sent.expires_on, &file)?;
        work.check_size(&mut found);
        found.refuse_faults()?;
        work.save()
    }
}

impl Work<'_, '_> {
    /// Anyone may act on what nobody holds, and a supervisor or a system on anything.
    pub(super) fn must_hold(&self) -> Result {
        let actor = self.tx.actor();
        let is_other =
            |holder: &&Staff| holder.id != actor.id && !access::oversees(actor) && self.application.ended_at.is_none();
        self.application.assignee.as_ref().filter(is_other).map_or(Ok(()), |holder| Err(self.held_by(holder)))
    }

    /// While its journey has an open request for it, it is the applicant's turn.
    pub(super) fn must_not_be_held(&self) -> Result {
        let own = &self.application;
        let Some(parent) = own.parent.as_ref().filter(|_| own.is_held_by_parent()) else { return Ok(()) };
        let (number, journey) = (&own.number, &parent.number);
        Err(conflict(format!("{number} waits for the applicant, until RESUBMIT is sent to its journey, {journey}.")))
    }

    fn held_by(&self, holder: &Staff) -> laneway_runtime::Error {
        conflict(format!("{} has claimed {}.", spoken(&holder.name), self.application.number))
    }

    fn must_be_a_service(&self) -> Result {
        let refusal =
            |_| Err(conflict(format!("{} is a journey. Work on one of its services.", self.application.number)));
        self.journey().map_or(Ok(()), refusal)
    }

    fn officers_file(&mut self, sent: &Value) -> Result<Value> {
        self.must_be_a_service()?;
        self.must_hold()?;
        files::keep_answer(self.tx, sent).map_err(|rule| invalid("file", format!("The file: {rule}")))
    }

    fn hand_to(&mut self, to: Option<Staff>) -> Result {
        if self.application.assignee == to {
            return Ok(());
        }
        let what = What::Assigned { to: to.as_ref().map(|staff| staff.name.clone()) };
        self.record(self.entry(what, if to.is_some() { "Claimed" } else { "Released" }))?;
        self.application.assignee = to;
        Ok(())
    }
}
