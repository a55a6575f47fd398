//! When a file can be charged a fee, and where a payment leads.

use super::State;
use super::lists::GENERAL;
use crate::record::{File, Request};

impl Request {
    /// Why the desk keeps no fee form for this file, if it does not.
    pub fn why_no_fee(&self, file: &File) -> Option<&'static str> {
        if self.is_mirrored() {
            Some("The fee form is kept in RMA. Change it there.")
        } else if self.form.request_type.is_some() && !self.is_type(GENERAL) && file.fee.is_blank() {
            Some("Only a general request is charged a fee.")
        } else if !file.has_reached_ministry() {
            Some("The ministry can estimate a fee once records are called for.")
        } else {
            None
        }
    }

    pub fn has_balance(&self, file: &File) -> bool {
        self.rma_fee(file).map_or_else(|| file.fee.owing().is_some(), |fee| fee.has_balance())
    }
}

impl File {
    /// A fee letter now would be for what is left after the work, rather than for the estimate.
    pub fn owes_outstanding(&self) -> bool {
        match self.state() {
            State::OnHold => self.came_from() == Some(&State::Response),
            State::FeeEstimate | State::CallForRecords => false,
            state => *state == State::Response || !self.fee.takes_estimate(),
        }
    }

    /// Where a payment moves the file. A file that does not wait for the fee stays where it is.
    pub fn state_after_payment(&self, was_outstanding: bool) -> Option<State> {
        let is_settled = was_outstanding && self.fee.owing().is_none();
        match self.state() {
            State::OnHold if is_settled || self.owes_outstanding() => Some(State::Response),
            State::OnHold | State::FeeEstimate => Some(State::CallForRecords),
            _ => None,
        }
    }
}
