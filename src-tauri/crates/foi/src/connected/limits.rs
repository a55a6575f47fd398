//! What cannot go through RMA. It is not offered, and is refused if it is asked for.

use super::plan::Version;
use crate::record::{File, Holder, Request, RmaFee};
use crate::refusal::{Result, conflict, invalid};
use crate::rules::lists::{PERSONAL, PROACTIVE};
use crate::rules::{Cents, State, table};
use crate::view::{Action, ActionKind, RequestForm, Side};

const NO_PUBLISHING: &str = "Publishing is done in RMA.";

/// Narrows the desk's actions on one of RMA's files.
pub fn narrow(actions: &mut Vec<Action>, request: &Request, file: &File) {
    actions.retain_mut(|action| {
        let is_for_ministry = action.preset.get("side") == Some(&serde_json::json!(Side::Ministry));
        action.inputs.retain(|input| input.name != "pages");
        let to = match action.kind {
            ActionKind::Release => return !is_for_ministry,
            ActionKind::Assign if is_for_ministry => {
                action.inputs.iter_mut().for_each(|input| (input.required, input.hint) = (true, None));
                return true;
            }
            ActionKind::Open => State::Open,
            ActionKind::ChangeState => State::named(action.preset.get("to").and_then(|to| to.as_str()).unwrap_or("")),
            _ => return true,
        };
        let obstacle = obstacle(request, file, &to);
        action.blocked = action.blocked.take().or(obstacle.map(str::to_owned));
        obstacle != Some(NO_PUBLISHING)
    });
}

/// The desk's guards on fees read the desk's own fee form, so RMA's is looked at here.
fn obstacle(request: &Request, file: &File, to: &State) -> Option<&'static str> {
    let (form, no_fee) = (&request.form, RmaFee::default());
    let fee = request.rma_fee(file).unwrap_or(&no_fee);
    let is_incomplete = form.description.is_none()
        || (!request.is_type(PROACTIVE)
            && (form.category.is_none() || form.received_mode.is_none() || form.received_at.is_none()));
    Some(match (file.state(), to) {
        _ if table::is_publishing(to) => NO_PUBLISHING,
        (State::Closed, _) => return None,
        (_, State::Open) if !request.is_opened() && is_incomplete => {
            "RMA needs the description, the category, and how and when it was received. Edit the request first."
        }
        (_, State::FeeEstimate) if fee.estimate == Cents(0) => "Enter an estimate above $0 in RMA's fee form first.",
        (State::FeeEstimate, State::OnHold) if !fee.approved => "Approve the fee form in RMA first.",
        (_, State::RecordsReview | State::RecordsReadyForReview | State::Deduplication)
            if fee.paid > Cents(0) && !fee.has_actuals =>
        {
            "A fee has been paid, so enter the actual hours or pages in RMA's fee form first."
        }
        _ => return None,
    })
}

pub fn check_move(request: &Request, was: &File, file: &File) -> Result {
    if was.pages != file.pages {
        return Err(invalid("pages", "RMA counts the pages from its records."));
    }
    obstacle(request, was, file.state()).map_or(Ok(()), |why| Err(conflict(why)))
}

pub fn check_holder(side: Side, holder: &Holder) -> Result {
    if side == Side::Ministry && holder.person.is_none() {
        return Err(conflict("RMA cannot give a file back to a ministry's team. Reassign it to a person instead."));
    }
    Ok(())
}

pub fn check_creation(new: &Version) -> Result {
    let form = &new.request.form;
    let is_for_another = new.applicant.on_behalf_of.is_some() && !new.request.is_type(PERSONAL);
    if is_for_another {
        return Err(invalid("applicant.onBehalfOf", "RMA keeps this only for a personal request."));
    }
    only_in_rma(&beyond_reach(&RequestForm::default(), form))
}

pub fn check_edit(before: &Version, after: &Version) -> Result {
    let (old, new, was, is) = (&before.request.form, &after.request.form, &before.applicant, &after.applicant);
    let is_opened = before.request.is_opened();
    only_in_rma(&beyond_reach(old, new))?;
    only_in_rma(&[
        // RMA keeps these in a profile that all of an applicant's requests share.
        (was.first_name != is.first_name, "applicant.firstName", "The applicant's name"),
        (was.last_name != is.last_name, "applicant.lastName", "The applicant's name"),
        (was.organization != is.organization, "applicant.organization", "The applicant's organization"),
        (was.address != is.address, "applicant.address", "The applicant's address"),
        (was.on_behalf_of != is.on_behalf_of, "applicant.onBehalfOf", "Whom the applicant acts for"),
        (is_opened && old.received_at != new.received_at, "receivedAt", "An opened request's time of receipt"),
        (is_opened && old.start_date != new.start_date, "startDate", "An opened request's start date"),
    ])
}

fn beyond_reach(old: &RequestForm, new: &RequestForm) -> [(bool, &'static str, &'static str); 5] {
    let is_proactive = |form: &RequestForm| form.request_type.as_deref() == Some(PROACTIVE);
    [
        (is_proactive(old) != is_proactive(new), "requestType", "Whether it is a proactive disclosure"),
        (old.restricted != new.restricted, "restricted", "The Restricted flag"),
        (old.oipc != new.oipc, "oipc", "An OIPC review"),
        (old.oipc_number != new.oipc_number, "oipcNumber", "An OIPC review"),
        (old.subject_code != new.subject_code, "subjectCode", "The subject code"),
    ]
}

/// Each part is whether it was changed, its input, and its name.
fn only_in_rma(parts: &[(bool, &str, &str)]) -> Result {
    match parts.iter().find(|(is_changed, ..)| *is_changed) {
        Some((_, field, what)) => Err(invalid(field, format!("{what} can be set only in RMA."))),
        None => Ok(()),
    }
}
