//! How a child's moves reach its journey: straight to the inbox, or by the outbox and a broker.

mod broker;
pub mod merge;
mod message;
mod receive;
mod sender;
mod stand_in;

use laneway_casework::refusal::Result;
use laneway_runtime::Error;

pub use self::broker::Broker;
pub use self::message::{Trigger, VERSION};
use crate::application::{Parts, What, Work};
use crate::store::outbox;

impl Work<'_, '_> {
    /// Tells the journey, if there is one, of the state just entered. The journey deals with it in the same commit,
    /// unless it goes by a broker.
    pub fn report_to_parent(&mut self) -> Result {
        let Some(parent) = self.application.parent.as_ref().map(|parent| parent.id) else { return Ok(()) };
        let (db, event_id, child) = (self.tx.db(), self.tx.new_id(), &self.application);
        let Parts { form_model, application_details, user_attachments, certificates } = child.parts.clone();
        let trigger = Trigger {
            version: VERSION,
            event_id: Some(event_id.to_string()),
            parent_application_id: parent.to_string(),
            child_application_id: child.id.to_string(),
            child_service_code: child.service_code.clone(),
            child_state: child.state.code.clone(),
            sequence: child.sequence,
            occurred_at: Some(self.tx.now()),
            form_model: Some(form_model),
            application_details: Some(application_details),
            user_attachments: Some(user_attachments),
            certificates: Some(certificates),
        };
        let message = serde_json::to_vec(&trigger).map_err(|cause| Error::Internal(cause.to_string()))?;
        self.record(self.entry(What::Reported, "Told the journey"))?;
        match &self.journeys.shared.broker {
            Some(broker) => {
                outbox::add(db, parent, self.now(), &message)?;
                broker.wake();
            }
            None => self.journeys.receive_afterwards(self.tx, message, None),
        }
        Ok(())
    }
}
