//! The life of one ministry's file in the demo, from Open onwards.

use super::fee_story::{Plot, USUAL};
use super::people::{Portfolio, id_of};
use super::story::{Story, pick};
use super::subjects::{ANALYST_NOTES, HOLD_REASONS, MINISTRY_NOTES, REOPEN_REASONS};
use crate::rules::State::*;
use crate::rules::lists::{EXTENSION_REASONS, GENERAL, PERSONAL, PROACTIVE};
use crate::view::{Assign, ChangeState, DecideExtension, Extend, ExtensionStatus, Reopen, Side};

const OUTCOMES: &[&str] =
    &["Partial Disclosure", "Partial Disclosure", "Partial Disclosure", "Full Disclosure", "Access Denied"];

impl Story<'_> {
    pub fn work_file(&mut self, portfolio: &Portfolio) {
        let ((team, analyst), coordinator) = (self.analyst(portfolio), portfolio.coordinator);
        if self.index == 1 {
            self.wait(0, 2).claim(analyst);
        } else {
            self.wait(0, 2)
                .assign(analyst, Assign { side: None, group: Some(team.to_owned()), person: Some(id_of(analyst)) });
        }
        self.wait(0, 1).move_to(analyst, CallForRecords);
        if self.form.restricted {
            self.wait(0, 0)
                .assign(analyst, Assign { side: Some(Side::Ministry), group: None, person: Some(id_of(coordinator)) });
        } else {
            self.wait(0, 2).claim(coordinator);
        }
        if self.chance(30) {
            self.wait(0, 1).note(coordinator, MINISTRY_NOTES);
        }
        let staged = self.staged.take();
        self.slowness = self.slowness.max(1);
        if staged.is_none() && self.chance(7) && !self.is(PROACTIVE) {
            self.wait(2, 6).close(analyst, "Withdrawn");
            return;
        }
        let plot = staged.or_else(|| (self.is(GENERAL) && self.chance(16)).then(|| pick(&mut self.random, USUAL)));
        match plot {
            Some(plot) if !self.charge_fee(plot, analyst, coordinator) => return,
            Some(_) => {}
            None => self.perhaps_hold(analyst),
        }
        self.gather(portfolio, analyst);
        self.review(analyst, coordinator, plot == Some(Plot::Deposit));
    }

    fn perhaps_hold(&mut self, analyst: &str) {
        if self.chance(8) && !self.is(PROACTIVE) {
            let note = Some(pick(&mut self.random, HOLD_REASONS).to_owned());
            self.wait(1, 3).move_with(analyst, OnHoldOther, ChangeState { note, ..ChangeState::default() });
            self.wait(3, 12).move_to(analyst, CallForRecords);
        }
    }

    /// Ends in Records Review.
    fn gather(&mut self, portfolio: &Portfolio, analyst: &str) {
        let coordinator = portfolio.coordinator;
        let counted = ChangeState { pages: Some(self.random.u32(3..40).pow(2)), ..ChangeState::default() };
        if self.is(PERSONAL) && portfolio.code == "MCF" {
            self.wait(2, 6).move_to(coordinator, RecordsInTransit).wait(1, 4).move_to(analyst, ReadyToScan);
            self.wait(1, 3).move_to(analyst, Tagging).wait(1, 3).move_with(analyst, RecordsReadyForReview, counted);
            self.wait(1, 3).move_to(analyst, RecordsReview);
        } else if self.chance(15) {
            self.wait(3, 9).move_to(coordinator, HarmsAssessment).wait(2, 5).move_with(
                coordinator,
                RecordsReview,
                counted,
            );
        } else if self.chance(15) {
            self.wait(3, 9)
                .move_with(coordinator, Deduplication, counted)
                .wait(1, 3)
                .move_to(analyst, RecordsReadyForReview);
            self.wait(1, 3).move_to(analyst, RecordsReview);
        } else {
            let longest = if self.chance(15) { 26 } else { 10 };
            self.wait(3, longest).move_with(coordinator, RecordsReview, counted);
        }
    }

    fn review(&mut self, analyst: &str, coordinator: &str, has_balance: bool) {
        if self.chance(45) && !self.is(PROACTIVE) {
            self.wait(0, 1).note(analyst, ANALYST_NOTES);
        }
        if self.chance(22) && !self.is(PROACTIVE) {
            self.extend(analyst);
        }
        if self.chance(25) {
            let detour = pick(&mut self.random, &[&Consult, &PeerReview]).clone();
            self.wait(1, 3).move_to(analyst, detour).wait(2, 9).move_to(analyst, RecordsReview);
        }
        let longest = if self.chance(15) { 24 } else { 7 };
        self.wait(2, longest).move_to(analyst, MinistrySignOff).wait(1, 5);
        let approval = ChangeState {
            approver_name: Some("Dana Deputy-Example".to_owned()),
            approver_title: Some("Assistant Deputy Minister".to_owned()),
            approved_on: Some(self.today()),
            ..ChangeState::default()
        };
        self.move_with(coordinator, Response, approval);
        if self.is(PROACTIVE) {
            self.wait(0, 1).move_to(analyst, ReadyToPublish).wait(1, 4).move_to(analyst, Published);
            self.wait(1, 5).close(analyst, "Full Disclosure");
            return;
        }
        if has_balance {
            self.collect_the_rest(analyst);
        }
        let outcome = pick(&mut self.random, OUTCOMES);
        self.wait(0, 3).close(analyst, outcome);
        if self.form.oipc || self.chance(10) {
            let note = Some(pick(&mut self.random, REOPEN_REASONS).to_owned());
            let reopen = Reopen { to: Some(RecordsReview.into()), note };
            self.wait(1, 10).on_file(analyst, |foi, tx, id| foi.reopen(tx, id, reopen));
        }
    }

    fn extend(&mut self, analyst: &str) {
        let reason = pick(&mut self.random, &EXTENSION_REASONS[..8]).to_owned();
        let needs_answer = crate::rules::guards::is_oipc_extension(&reason);
        let extend = Extend { reason, days: pick(&mut self.random, &[10, 15, 20, 30]), ..Extend::default() };
        self.wait(0, 2).on_file(analyst, |foi, tx, id| foi.extend(tx, id, extend));
        if needs_answer {
            let status = if self.chance(80) { ExtensionStatus::Approved } else { ExtensionStatus::Denied };
            let answer = DecideExtension { status: Some(status), ..DecideExtension::default() };
            self.wait(2, 6).on_file(analyst, |foi, tx, id| foi.decide_extension(tx, id, "0", answer));
        }
    }
}
