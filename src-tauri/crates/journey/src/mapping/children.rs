//! Checks a mapping against the services that it names, and pins their versions.

use laneway_casework::refusal::Result;
use laneway_runtime::Db;

use super::{HandedFile, Journey, Stage};
use crate::Journeys;
use crate::reading::Findings;
use crate::service::form::{Field, FieldKind};
use crate::service::workflow::{ActionType, NEW, Transition, is_same_language};
use crate::service::{ChangeStatus, Plan, ServiceKind, Version};
use crate::store::versions;

/// Gives the fields that the applicant fills in for each stage.
pub fn check(
    journeys: &Journeys,
    db: &Db,
    own: &Version,
    journey: &mut Journey,
    found: &mut Findings,
) -> Result<Vec<Vec<Field>>> {
    let mut plans = Vec::new();
    for stage in &mut journey.stages {
        if stage.remote.is_some() && !journeys.is_bound(db, &stage.code)? {
            let message = format!("No enabled integration has {} among its journeyServices.", stage.code);
            found.block(format!("{}.serviceSource", stage.path), message);
        }
        let version = pin(db, own, stage, found)?;
        plans.push(
            match version
                .map(|version| Ok::<_, laneway_runtime::Error>((version.id, journeys.service(db, version)?)))
                .transpose()?
            {
                Some((_, Some(service))) => Some(service.plan.clone()),
                Some((draft, None)) => versions::plan(db, draft)?,
                None => None,
            },
        );
    }
    let mut forms = Vec::new();
    for (stage, plan) in journey.stages.iter().zip(&plans) {
        let fields = plan.iter().flat_map(|plan| &plan.form);
        let is_handed = |field: &&Field| stage.handovers.iter().any(|handover| handover.target_field == field.key);
        forms.push(fields.filter(|field| !is_handed(field)).cloned().collect());
        plan.iter().for_each(|plan| check_states(stage, plan, found));
        check_handovers(journey, &plans, stage, plan.as_ref(), found);
    }
    Ok(forms)
}

/// Without an id in the mapping, the stage takes the version that is current.
fn pin(db: &Db, own: &Version, stage: &mut Stage, found: &mut Findings) -> Result<Option<Version>> {
    let (code, path) = (&stage.code, format!("{}.changeRequestId", stage.path));
    if *code == own.code {
        found.fault(format!("{}.serviceCode", stage.path), "A journey cannot be one of its own services.");
        return Ok(None);
    }
    if stage.remote.is_some() || code.is_empty() {
        return Ok(None);
    }
    let version = match stage.version {
        Some(id) => versions::get(db, id)?,
        None => versions::current(db, code)?,
    };
    match &version {
        None if stage.version.is_some() => found.fault(path, "There is no such change request."),
        None => found.block(path, format!("No version of {code} is published.")),
        Some(other) if other.code != *code => {
            found.fault(path, format!("This change request is for {}, and not {code}.", other.code))
        }
        Some(Version { kind: Some(ServiceKind::Journey), .. }) => {
            found.fault(
                format!("{}.serviceCode", stage.path),
                format!("{code} is a journey, and a journey cannot run another."),
            );
        }
        Some(usable) => {
            if usable.status != ChangeStatus::Published {
                found.block(path, format!("This version of {code} is not published."));
            }
            stage.version = Some(usable.id);
            return Ok(version);
        }
    }
    Ok(None)
}

fn check_states(stage: &Stage, child: &Plan, found: &mut Findings) {
    let meanings = [("approve", &stage.approve_state), ("reject", &stage.reject_state)];
    let meanings = meanings
        .into_iter()
        .filter_map(|(key, state)| Some((format!("{}.stateMapping.{key}", stage.path), state.as_ref()?)));
    let triggers = stage.triggers.iter().map(|trigger| (format!("{}.childState", trigger.path), &trigger.child_state));
    for (path, state) in meanings.chain(triggers) {
        if child.state(state).is_none() {
            found.block(path, format!("{} has no state {state}.", stage.code));
        } else if state == NEW {
            found.block(path, "No transition leads to NEW, so no trigger tells of it.");
        }
    }
    let ends = child.transitions.iter().flat_map(Transition::ends);
    if ends
        .flat_map(|end| &end.non_breaking_actions)
        .any(|action| action.action_type == ActionType::GenerateCertificate)
    {
        let advice = "so the journey will not have it until someone pulls it in";
        found.warn(&stage.path, format!("{} issues a certificate in a non-breaking action, {advice}.", stage.code));
    }
}

fn check_handovers(
    journey: &Journey,
    plans: &[Option<Plan>],
    stage: &Stage,
    child: Option<&Plan>,
    found: &mut Findings,
) {
    for handover in &stage.handovers {
        let (target, source) = (&handover.target_field, &handover.source_service);
        let field = child.map(|child| child.form.iter().find(|field| field.key == *target));
        if field.is_some_and(|field| field.is_some_and(|field| field.kind != FieldKind::File)) {
            found.fault(
                format!("{}.targetField", handover.path),
                format!("{target} is not a file field of {}.", stage.code),
            );
        } else if field == Some(None) && !target.is_empty() {
            let message =
                format!("The form of {} has no field {target}. The file is attached under that name.", stage.code);
            found.warn(format!("{}.targetField", handover.path), message);
        }
        let Some(position) = journey.position(source) else { continue };
        if !journey.stages[position].required && field.flatten().is_some_and(|field| field.props.required) {
            let message = format!("{source} is optional, and without its file {} cannot start.", stage.code);
            found.warn(format!("{}.sourceService", handover.path), message);
        }
        if let (HandedFile::Certificate { code, language }, Some(plan)) = (&handover.file, &plans[position]) {
            let fits = |made: &str| language.as_ref().is_none_or(|language| is_same_language(language, made));
            if !plan.certificates().any(|(made, language)| made == code && fits(language)) {
                let message = format!("The workflow of {source} does not issue this certificate, so an officer must.");
                found.warn(format!("{}.certificateCode", handover.path), message);
            }
        }
    }
}
