//! A child that runs in another system: the exchange that creates it there, and what that exchange hears back.

use laneway_casework::refusal::{Result, conflict, no_such};
use laneway_casework::remote::{RemoteServices, Report, StandIn, StandIns};
use laneway_engine::Id;
use laneway_runtime::{Db, Tx};
use serde_json::{Value, json};

use super::{Object, Runs, Work};
use crate::Journeys;
use crate::store::applications;
use crate::triggers::{Trigger, VERSION};

/// Far above the other system's own count, so that what it sends as triggers is never taken for a duplicate.
const FIRST_SEQUENCE: u32 = 1 << 31;
const MERGED: [&str; 4] = ["formModel", "applicationDetails", "userAttachments", "certificates"];

impl Journeys {
    /// The gateway needs the journeys in turn, so it is joined to them after both are made.
    pub fn connect(&self, gateway: std::sync::Arc<dyn RemoteServices>) {
        self.shared.gateway.get_or_init(|| gateway);
    }

    pub(crate) fn is_bound(&self, db: &Db, service_code: &str) -> Result<bool> {
        self.shared.gateway.get().map_or(Ok(false), |gateway| gateway.is_bound(db, service_code))
    }

    /// The stand-in is kept even if its exchange cannot start, as when the integration has been disabled.
    pub(super) fn send_away(&self, tx: &mut Tx<'_>, journey: Id, child: Id) {
        let (journeys, stalling) = (self.clone(), self.clone());
        tx.afterwards_or(
            move |tx| journeys.start_exchange(tx, journey, child),
            move |tx, error| stalling.note_silence(tx, child, Some(format!("The other system was not asked. {error}"))),
        );
    }

    fn start_exchange(&self, tx: &mut Tx<'_>, journey: Id, child: Id) -> Result {
        let mut child = applications::get(tx.db(), child)?.ok_or_else(|| no_such("application"))?;
        let Runs::Elsewhere { source, exchange, .. } = &mut child.runs else { return Ok(()) };
        let properties = [
            ("applicationId", json!(child.id.to_string())),
            ("applicationNumber", json!(child.number)),
            ("parentApplicationId", json!(journey.to_string())),
            ("serviceCode", json!(child.service_code)),
            ("serviceSource", json!(source)),
            ("creatorType", json!("SYSTEM")),
            ("applicationChannel", json!("WEB")),
            ("applicant", json!(child.applicant.name)),
            ("formModel", json!(child.parts.form_model)),
            ("applicationFormState", json!(child.form_state)),
            ("userAttachments", json!(child.parts.user_attachments)),
            ("additionalApplicationSettings", json!(child.settings)),
        ];
        let properties: Object = properties.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        let stand_in =
            StandIn { id: child.id, number: child.number.clone(), service_code: child.service_code.clone(), journey };
        let gateway = self.shared.gateway.get().ok_or_else(|| conflict("There is no gateway."))?;
        *exchange = Some(gateway.create(tx, stand_in, properties)?);
        self.work(tx, child)?.save().map(drop)
    }

    fn note_silence(&self, tx: &mut Tx<'_>, stand_in: Id, why: Option<String>) -> Result {
        let Some(open) = applications::get(tx.db(), stand_in)?.filter(|it| it.ended_at.is_none()) else {
            return Ok(());
        };
        let mut work = self.work(tx, open)?;
        if let Runs::Elsewhere { silence, .. } = &mut work.application.runs {
            *silence = why;
        }
        work.stall_parent_if_unheard();
        work.save().map(drop)
    }
}

impl Work<'_, '_> {
    /// A stand-in that has ended has no more use for its exchange.
    pub(super) fn call_off_exchange(&mut self) {
        let own = &self.application;
        let Runs::Elsewhere { exchange: Some(exchange), .. } = own.runs else { return };
        let Some(gateway) = self.journeys.shared.gateway.get().cloned() else { return };
        let outcome = (!own.is_withdrawn).then(|| own.state.code.clone());
        self.tx.afterwards(move |tx| gateway.call_off(tx, exchange, outcome.as_deref()));
    }
}

impl StandIns for Journeys {
    fn report(&self, tx: &mut Tx<'_>, stand_in: &StandIn, report: &Report<'_>) -> std::result::Result<(), String> {
        let mut trigger = json!({
            "version": VERSION,
            "parentApplicationId": stand_in.journey.to_string(),
            "childApplicationId": stand_in.id.to_string(),
            "childServiceCode": stand_in.service_code,
            "childState": report.state,
            "sequence": FIRST_SEQUENCE + report.sequence,
        });
        MERGED.into_iter().for_each(|part| trigger[part] = report.fields.get(part).cloned().unwrap_or(Value::Null));
        let message = trigger.to_string().into_bytes();
        Trigger::read(&message).map_err(|why| format!("The journey cannot use the notification. {why}"))?;
        self.receive_afterwards(tx, message, None);
        Ok(())
    }

    /// It comes after any report of the same command, which may have ended the stand-in.
    fn set_silence(&self, tx: &mut Tx<'_>, stand_in: Id, why: Option<String>) {
        let journeys = self.clone();
        tx.afterwards(move |tx| journeys.note_silence(tx, stand_in, why));
    }
}
