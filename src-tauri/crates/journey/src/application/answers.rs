//! Whether a journey's answers let the services that lie ahead start.

use laneway_casework::refusal::{Result, conflict, no_such};

use super::Work;
use crate::mapping::{Stage, question};
use crate::reading::Findings;
use crate::service::form::NO;
use crate::service::workflow::StateRole;

/// The most that one refusal names.
const MAX_NAMED: usize = 20;

impl Work<'_, '_> {
    /// A service that is skipped gives no file to one that requires it.
    pub(super) fn check_skips(&self, found: &mut Findings) -> Result {
        let Some(journey) = self.journey() else { return Ok(()) };
        let own = &self.application;
        let is_skipped = |stage: &Stage| match own.stage_roles.get(&stage.code) {
            Some(role) => *role == StateRole::NotApplicable,
            None => !stage.required && own.parts.form_model.get(&question(stage)).is_some_and(|answer| answer == NO),
        };
        for stage in journey.stages.iter().filter(|it| !own.stage_roles.contains_key(&it.code) && !is_skipped(it)) {
            for handover in &stage.handovers {
                let Some(source) = journey.stage(&handover.source_service).filter(|it| is_skipped(it)) else {
                    continue;
                };
                let service = self.journeys.pinned(self.tx.db(), stage)?;
                let mut fields = service.iter().flat_map(|service| &service.plan.form);
                if let Some(field) = fields.find(|field| field.key == handover.target_field && field.props.required) {
                    let (from, to, label) = (&source.name, &stage.name, &field.props.label);
                    let message = format!("{from} cannot be skipped, since {to} requires its file for {label}.");
                    found.fault(format!("$.formModel.{}", question(source)), message);
                }
            }
        }
        Ok(())
    }

    /// The answers were checked against the version that they were submitted to, which may not be this one.
    pub(super) fn admit_answers_after(&mut self, stage: &Stage) -> Result {
        let (service, mut found) = (self.service()?, Findings::default());
        let later = service.plan.form.splitn(2, |field| field.key == stage.code).nth(1).unwrap_or_default();
        self.admit_form(later, "$.formModel", &mut found);
        self.check_skips(&mut found)?;
        refuse("The journey's answers do not fit the latest version.", &found)
    }

    pub(super) fn admit_answers_for(&mut self, stage: &Stage) -> Result {
        let (service, mut found) = (self.service()?, Findings::default());
        let own = service.plan.form.iter().find(|field| field.key == stage.code).ok_or_else(|| no_such("stage"))?;
        self.admit_form(std::slice::from_ref(own), "$.formModel", &mut found);
        refuse(&format!("The journey's answers do not fit this version of {}.", stage.name), &found)
    }
}

/// The operator has sent no answers, so their faults are a conflict and not bad input.
fn refuse(opening: &str, found: &Findings) -> Result {
    if found.faults.is_empty() {
        return Ok(());
    }
    let named = found.faults.iter().take(MAX_NAMED);
    let named = named.map(|fault| format!("{}: {}", fault.path.trim_start_matches("$.formModel."), fault.message));
    Err(conflict(format!("{opening} {}", Vec::from_iter(named).join(" "))))
}
