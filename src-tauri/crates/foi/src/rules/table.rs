//! The transition table. It binds staff, never another system's messages.

use super::State::{self, *};
use super::lists::{GENERAL, PERSONAL, PROACTIVE};
use crate::record::{File, Request};
use crate::view::Side;

/// The states that one side may move a file to, the usual next step first. Closing and reopening are apart from this.
pub fn choices(request: &Request, file: &File, side: Side) -> Vec<State> {
    let table = Table { request, file };
    let listed = match side {
        Side::Iao => table.for_iao(file.state()),
        Side::Ministry if file.has_reached_ministry() => table.for_ministry(),
        Side::Ministry => Vec::new(),
    };
    let allowed = |state: &State| {
        let dropped = request.form.consultation && state.is_on_hold() && !file.state().is_on_hold();
        state != file.state() && !dropped && (file.ministry.is_some() || !state.involves_ministry())
    };
    distinct(listed.into_iter().filter(allowed))
}

/// The states that a closed file may be reopened to, the latest first.
pub fn reopen_choices(file: &File) -> Vec<State> {
    let allowed = |state: &&State| match state {
        Closed => false,
        Open => !file.has_been(&CallForRecords),
        Unopened => file.ministry.is_none(),
        _ => true,
    };
    distinct(file.trail.iter().rev().map(|step| &step.state).filter(allowed).cloned())
}

/// Only the Open Information team moves a file into or out of these states.
pub fn is_publishing(state: &State) -> bool {
    matches!(state, ReadyToPublish | Published | Unpublished)
}

fn distinct(states: impl Iterator<Item = State>) -> Vec<State> {
    states.fold(Vec::new(), |mut kept, state| {
        if !kept.contains(&state) {
            kept.push(state);
        }
        kept
    })
}

fn only_if(condition: bool, states: &[State]) -> &[State] {
    if condition { states } else { &[] }
}

struct Table<'a> {
    request: &'a Request,
    file: &'a File,
}

impl Table<'_> {
    fn personal_at(&self, codes: &[&str]) -> bool {
        self.request.is_type(PERSONAL) && self.file.ministry.as_deref().is_some_and(|code| codes.contains(&code))
    }

    fn for_iao(&self, state: &State) -> Vec<State> {
        let general = self.request.is_type(GENERAL);
        let scanned = self.personal_at(&["MCF", "MSD"]);
        let came_from = self.file.came_from();
        let waits =
            [only_if(general, &[AppFeeOwing]), only_if(self.request.is_type(PERSONAL), &[Section5Pending])].concat();
        match state {
            Unopened | Redirect => vec![IntakeInProgress],
            IntakeInProgress => [&[Open, PeerReview, Redirect], &waits[..]].concat(),
            AppFeeOwing | Section5Pending => vec![Open, PeerReview, Redirect],
            Open if self.request.form.consultation => vec![HarmsAssessment, PeerReview],
            Open => [&[CallForRecords, PeerReview, OnHoldOther], &waits[..]].concat(),
            CallForRecords => [
                &[Open, OnHoldOther],
                only_if(scanned, &[Tagging, ReadyToScan, RecordsReadyForReview]),
                only_if(self.personal_at(&["MCF"]), &[RecordsInTransit]),
            ]
            .concat(),
            FeeEstimate => [only_if(general, &[OnHold]), &[CallForRecords, OnHoldOther]].concat(),
            OnHold => [
                only_if(came_from != Some(&Response), &[CallForRecords]),
                only_if(came_from != Some(&FeeEstimate), &[Response]),
            ]
            .concat(),
            OnHoldOther => came_from.cloned().into_iter().collect(),
            HarmsAssessment | MinistrySignOff => vec![OnHoldOther],
            Deduplication => vec![RecordsReadyForReview, HarmsAssessment, CallForRecords, RecordsReview, OnHoldOther],
            RecordsInTransit => vec![ReadyToScan, CallForRecords, Tagging, RecordsReadyForReview, OnHoldOther],
            Tagging | ReadyToScan => {
                vec![RecordsReadyForReview, Tagging, ReadyToScan, CallForRecords, RecordsReview, OnHoldOther]
            }
            RecordsReadyForReview => vec![RecordsReview, CallForRecords, Tagging, Consult, Deduplication, OnHoldOther],
            RecordsReview => [
                &[MinistrySignOff, RecordsReadyForReview, CallForRecords, Consult, PeerReview, Response][..],
                &[Deduplication, OnHoldOther],
                only_if(scanned, &[Tagging]),
            ]
            .concat(),
            Consult => vec![RecordsReview, RecordsReadyForReview, MinistrySignOff, PeerReview, OnHoldOther],
            Response => [
                only_if(self.request.is_type(PROACTIVE), &[ReadyToPublish]),
                &[RecordsReview, PeerReview, OnHoldOther],
                only_if(general && self.request.has_balance(self.file), &[OnHold]),
            ]
            .concat(),
            PeerReview => {
                let back = came_from.into_iter().flat_map(|from| [vec![from.clone()], self.for_iao(from)].concat());
                back.chain([RecordsReadyForReview]).collect()
            }
            ReadyToPublish => vec![Published, Response],
            Published => vec![Unpublished],
            Unpublished => vec![ReadyToPublish],
            // A state without a row of its own can be left the way that it was entered.
            Unknown(_) => came_from.filter(|from| **from != Unopened).cloned().into_iter().collect(),
            Closed => Vec::new(),
        }
    }

    fn for_ministry(&self) -> Vec<State> {
        match self.file.state() {
            CallForRecords if self.personal_at(&["MCF"]) => {
                vec![RecordsReadyForReview, RecordsInTransit, HarmsAssessment, Deduplication, MinistrySignOff, Response]
            }
            CallForRecords => [
                &[RecordsReview],
                only_if(self.request.is_type(GENERAL), &[FeeEstimate]),
                &[HarmsAssessment, Deduplication, MinistrySignOff],
            ]
            .concat(),
            HarmsAssessment => vec![RecordsReview, CallForRecords],
            Deduplication => vec![RecordsReadyForReview],
            RecordsInTransit => vec![CallForRecords],
            MinistrySignOff => vec![Response, RecordsReview],
            _ => Vec::new(),
        }
    }
}
