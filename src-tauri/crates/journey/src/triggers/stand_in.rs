//! What a trigger does to the stand-in of an application in another system.

use laneway_casework::refusal::{Result, conflict, invalid};
use laneway_engine::Id;
use laneway_runtime::Error;
use serde_json::{Value, json};

use super::merge::{ATTACHMENT_NAME, DETAIL_KEY, overwrite};
use super::{Trigger, message};
use crate::application::{Move, Runs, Standing, WaitsFor, What, Work, adopt_file};
use crate::mapping::{Stage, source_name};
use crate::service::workflow::{Color, in_words};

impl Work<'_, '_> {
    /// A stand-in shows what its system last said, until a mapped state ends it. The trigger's files become references.
    pub(super) fn follow_remote(&mut self, id: Id, stage: &Stage, trigger: &mut Trigger) -> Result {
        let mut child = self.relative(id)?;
        let (record, mapped) = (&mut child.application, stage.trigger(&trigger.child_state));
        let Runs::Elsewhere { id: remote_id, source, .. } = &mut record.runs else { return Ok(()) };
        if record.ended_at.is_some() {
            return Ok(());
        }
        if Id::parse(&trigger.child_application_id) != Some(id) {
            *remote_id = Some(trigger.child_application_id.clone());
        }
        if mapped.is_none() && trigger.sequence < record.sequence {
            return child.save().map(drop);
        }
        record.moving = Some(Move { event: "REPORT".to_owned(), by: source_name(source), why: None });
        child.adopt_files(trigger)?;
        let parts = &mut child.application.parts;
        trigger.form_model.iter().for_each(|form| parts.form_model = form.clone());
        trigger.certificates.iter().for_each(|list| parts.certificates = list.clone());
        overwrite(&mut parts.application_details, trigger.application_details.clone().unwrap_or_default(), DETAIL_KEY);
        overwrite(&mut parts.user_attachments, trigger.user_attachments.clone().unwrap_or_default(), ATTACHMENT_NAME);
        let color =
            mapped.map_or(
                Color::Yellow,
                |mapped| if stage.counts_as_approved(mapped) { Color::Success } else { Color::Danger },
            );
        let (code, since) = (trigger.child_state.clone(), child.now());
        child.stand(Standing { name: in_words(&code), code, color, waits_for: WaitsFor::System, since }, None)?;
        child.application.sequence = trigger.sequence;
        if mapped.is_some() {
            child.end()?;
        }
        child.save().map(drop)
    }

    /// A bad file does not hold up the outcome. It counts as missing, and the history says why.
    fn adopt_files(&mut self, trigger: &mut Trigger) -> Result {
        let lists = [(&mut trigger.certificates, "certificateCode"), (&mut trigger.user_attachments, ATTACHMENT_NAME)];
        let listed = lists.into_iter().flat_map(|(list, key)| {
            list.iter_mut().flatten().map(move |entry| (entry[key].as_str().unwrap_or("file").to_owned(), entry))
        });
        let is_file = |answer: &Value| answer["fileName"].is_string() || answer["fileId"].is_string();
        let answers = trigger.form_model.iter_mut().flatten().filter(|(_, answer)| is_file(answer));
        for (name, entry) in listed.chain(answers.map(|(key, answer)| (key.clone(), answer))) {
            if let Some(Err(why)) = entry.as_object_mut().map(|entry| adopt_file(self.tx, entry, &name)) {
                self.record(
                    self.entry(What::Note, "A file was not kept").because(Some(format!("{name:.200}: {why}"))),
                )?;
            }
        }
        Ok(())
    }

    /// An operator's word for what another system has decided.
    pub fn set_child_state(&mut self, state: &str, why: String) -> Result {
        let stage = self.current_stage()?;
        let child = self.application.active_child().filter(|_| stage.remote.is_some()).map(|child| child.id);
        let child =
            child.ok_or_else(|| conflict(format!("{} runs in Laneway, so its officers decide it.", stage.name)))?;
        if stage.trigger(state).is_none() {
            return Err(invalid("childState", format!("No trigger maps '{state:.100}' of {}.", stage.code)));
        }
        self.record(
            self.entry(What::Repair, format!("Entered {} for {}", in_words(state), stage.name)).because(Some(why)),
        )?;
        let trigger = json!({
            "version": message::VERSION,
            "parentApplicationId": self.application.id.to_string(),
            "childApplicationId": child.to_string(),
            "childServiceCode": stage.code,
            "childState": state,
            // No system's own count comes near this, so its later messages are not taken for duplicates.
            "sequence": u32::MAX,
        });
        self.journeys.receive_afterwards(
            self.tx,
            serde_json::to_vec(&trigger).map_err(|cause| Error::Internal(cause.to_string()))?,
            None,
        );
        Ok(())
    }
}
