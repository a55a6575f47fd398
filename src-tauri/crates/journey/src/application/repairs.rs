//! What an operator can do for a journey that will not move by itself. Nothing undoes a service that was approved.

use laneway_casework::refusal::{Result, conflict, no_such, required_reason};
use laneway_casework::words::counted;
use laneway_engine::{Id, Variables};
use laneway_runtime::Tx;
use serde_json::json;

use super::{Move, Runs, What, Work};
use crate::mapping::Stage;
use crate::service::Service;
use crate::service::workflow::{REJECT, StateRole};
use crate::store::{applications, versions};
use crate::view::{Repair, RepairKind};
use crate::{Journeys, access};

impl Journeys {
    pub fn repair(&self, tx: &mut Tx<'_>, id: &str, repair: &Repair) -> Result<Id> {
        access::only_operators(tx.actor())?;
        let mut work = self.staff_work(tx, id)?;
        let why = required_reason(&repair.reason)?;
        if work.journey().is_none() {
            return Err(conflict(format!("{} is not a journey.", work.application.number)));
        }
        if repair.action != RepairKind::PullCertificates {
            work.must_be_open()?;
        }
        if repair.state.as_ref().is_some_and(|seen| *seen != work.application.state.code) {
            return Err(conflict(format!(
                "{} has moved to {} in the meantime.",
                work.application.number, work.application.state.name
            )));
        }
        match repair.action {
            RepairKind::NewChild => work.start_new_child(why)?,
            RepairKind::RejectStage => work.reject_stage(why)?,
            RepairKind::Stop => work.stop(why)?,
            RepairKind::PullCertificates => work.pull_certificates(why)?,
            RepairKind::MoveToLatest => work.move_to_latest(why)?,
            RepairKind::SetChildState => {
                work.set_child_state(repair.child_state.as_deref().unwrap_or_default(), why)?
            }
        }
        work.save()
    }
}

impl Work<'_, '_> {
    pub fn current_stage(&self) -> Result<Stage> {
        let stage = self.service()?.stage_in(&self.application.state.code).cloned();
        let advice = "Retry the step that failed, or use NEW_CHILD, REJECT_STAGE or STOP.";
        stage.ok_or_else(|| conflict(format!("{} is between two services. {advice}", self.application.number)))
    }

    /// Also tells whether the journey has entered it, which it has not while creating its application fails.
    fn stage_at_hand(&self) -> Result<(Stage, bool)> {
        let stage = self.service()?.stage_at_hand(&self.application).cloned().ok_or_else(|| no_such("stage"))?;
        let is_entered = self.application.stage_roles.contains_key(&stage.code);
        Ok((stage, is_entered))
    }

    /// Gives up the step under way, and goes on from a state of this stage or of the whole journey.
    fn jump_to(&mut self, stage: Option<&str>, role: StateRole, moving: Option<Move>) -> Result {
        let service = self.service()?;
        self.halt()?;
        self.application.moving = moving;
        self.start(Some(service.plan.state_for(stage, role).ok_or_else(|| no_such("state"))?))
    }

    fn note_repair(&mut self, text: String, why: &str) -> Result {
        self.record(self.entry(What::Repair, text).because(Some(why.to_owned())))
    }

    fn start_new_child(&mut self, why: String) -> Result {
        let (stage, is_entered) = self.stage_at_hand()?;
        self.admit_answers_for(&stage)?;
        self.note_repair(format!("Started {} again", stage.name), &why)?;
        self.set_child_aside("Withdrawn for a new application", Some(why))?;
        self.create_child(&stage.code)?;
        if !is_entered {
            self.jump_to(Some(&stage.code), StateRole::Processing, self.application.moving.clone())?;
        }
        self.start_child()
    }

    fn reject_stage(&mut self, why: String) -> Result {
        let (stage, is_entered) = self.stage_at_hand()?;
        self.note_repair(format!("Rejected {}", stage.name), &why)?;
        self.set_child_aside("Withdrawn, because its stage was rejected", Some(why.clone()))?;
        if is_entered {
            return self.send(REJECT, Some(why), Variables::new());
        }
        let moving = Move { event: REJECT.to_owned(), by: self.tx.actor().name.to_string(), why: Some(why) };
        self.jump_to(Some(&stage.code), StateRole::Rejected, Some(moving))
    }

    fn stop(&mut self, why: String) -> Result {
        self.note_repair("Stopped the journey".to_owned(), &why)?;
        self.set_child_aside("Withdrawn, because its journey was stopped", Some(why))?;
        self.jump_to(None, StateRole::Rejected, None)
    }

    fn pull_certificates(&mut self, why: String) -> Result {
        let late = applications::unmerged_certificates(self.tx.db(), &self.application)?;
        if late.is_empty() {
            return Err(conflict("The journey already has every certificate of the services that have finished."));
        }
        let text = format!("Pulled in {}", counted(late.len() as i64, "certificate"));
        self.record(self.entry(What::Repair, text).because(Some(why)).with(json!({ "certificates": late })))?;
        self.application.parts.certificates.extend(late);
        Ok(())
    }

    /// Its triggers that matched nothing are then tried against the new mapping.
    fn move_to_latest(&mut self, why: String) -> Result {
        let (old, stage, db) = (self.service()?, self.current_stage()?, self.tx.db());
        let latest =
            versions::current(db, &self.application.service_code)?.map(|version| self.journeys.service(db, version));
        let new = latest.transpose()?.flatten().ok_or_else(|| no_such("published version"))?;
        if let Some(obstacle) = old.why_not_move_to(&new, &stage.code) {
            return Err(conflict(obstacle));
        }
        let number = new.version.published.map_or(0, |published| published.number);
        self.note_repair(format!("Moved to version {number} of the journey"), &why)?;
        self.halt()?;
        self.application.runs = Runs::Here { version: new.version.id, definition: new.definition };
        self.application.service_name = new.version.name.clone();
        self.service = Some(new.clone());
        self.admit_answers_after(&stage)?;
        let request = self.application.action_request.take();
        self.jump_to(Some(&stage.code), StateRole::Processing, None)?;
        self.application.action_request = request;
        self.review_stall()?;
        self.replay_unmatched()
    }
}

impl Service {
    /// The stages up to the current one must be the same services in the same order.
    pub fn why_not_move_to(&self, new: &Self, current: &str) -> Option<&'static str> {
        fn up_to<'s>(service: &'s Service, current: &str) -> Option<Vec<&'s String>> {
            let journey = service.plan.journey.as_ref()?;
            Some(journey.stages[..=journey.position(current)?].iter().map(|stage| &stage.code).collect())
        }
        if new.definition == self.definition {
            Some("The journey is already on the latest version.")
        } else {
            (up_to(self, current) != up_to(new, current))
                .then_some("The latest version has other services up to this stage.")
        }
    }
}
