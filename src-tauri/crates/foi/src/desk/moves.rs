//! Changing a file's state, closing it and reopening it.

use laneway_runtime::Tx;

use super::{Work, only_iao};
use crate::Foi;
use crate::record::{Event, INTAKE};
use crate::refusal::{Result, conflict, forbidden, invalid};
use crate::rules::lists::CLOSE_REASONS;
use crate::rules::{State, form, guards, table};
use crate::store::requests;
use crate::view::{ChangeState, Close, Done, Reopen, Side};
use crate::words::listed;

impl Foi {
    pub fn change_state(&self, tx: &mut Tx<'_>, file: &str, mut given: ChangeState) -> Result<Done> {
        let mut work = self.work(tx, file)?;
        let (to, why) = (State::named(&given.to), form::reason(given.note.take())?);
        work.must_still_be(given.from.as_deref())?;
        match to {
            State::Closed => return Err(invalid("to", "Use Close, which takes a date and a reason.")),
            State::Open if work.index == INTAKE => {
                return Err(invalid("to", "Use Open to ministries, which takes the ministries."));
            }
            _ => {}
        }
        let side = work.side_that_moves_to(&to)?;
        let applicant = requests::applicant(work.change.tx.db(), work.change.request.id)?;
        let has_email = applicant.is_some_and(|applicant| applicant.email.is_some());
        let needs = guards::needs_at_desk(&work.change.request, work.file(), &to, has_email);
        let (today, was_known) = (work.change.today(), work.file().facts());
        guards::satisfy(&needs, work.file_mut(), given, today)?;
        let entered = work.file().facts().into_iter().filter(|fact| !was_known.contains(fact));
        let entered: String = entered.map(|(label, value)| format!("; {}: {value}", label.to_lowercase())).collect();
        let asks_to_pay = to == State::OnHold && !work.change.request.is_mirrored();
        if asks_to_pay {
            work.set_expiry();
        }
        work.save_as(side, why, |work| {
            let event = work.change.move_to(work.index, to.clone());
            Event { text: event.text + &entered, ..event }
        })?;
        if asks_to_pay && work.file().fee.letter_mailed {
            work.ask_by_post(work.file().owes_outstanding(), None, &self.settings())?;
        }
        work.finish(&format!("moved to {to}"))
    }

    pub fn close(&self, tx: &mut Tx<'_>, file: &str, close: Close) -> Result<Done> {
        let mut work = self.work(tx, file)?;
        only_iao(&work.viewer, "close a file")?;
        work.must_still_be(close.from.as_deref())?;
        let reason = form::one_of("reason", "a reason for closing", close.reason, CLOSE_REASONS)?;
        let reason = reason.ok_or_else(|| invalid("reason", "Choose a reason for closing."))?;
        let date = form::past_date("date", "the date of closing", close.date, work.file(), work.change.today())?;
        work.save_as(Side::Iao, form::reason(close.note)?, |work| {
            let event = work.change.move_to(work.index, State::Closed);
            let text = format!("{}; reason: {reason}", event.text);
            work.file_mut().closed_on = Some(date);
            work.file_mut().close_reason = Some(reason);
            Event { text, ..event }
        })?;
        work.finish("is closed")
    }

    pub fn reopen(&self, tx: &mut Tx<'_>, file: &str, reopen: Reopen) -> Result<Done> {
        let mut work = self.work(tx, file)?;
        only_iao(&work.viewer, "reopen a file")?;
        if !work.file().is_closed() {
            return Err(conflict(format!("{} is not closed.", work.file().number)));
        }
        let choices = table::reopen_choices(work.file());
        let to = reopen.to.map(State::from).or_else(|| choices.first().cloned()).filter(|to| choices.contains(to));
        let to = to.ok_or_else(|| {
            invalid("to", format!("It can be reopened only to a state that it has been in: {}.", names(&choices)))
        })?;
        work.save_as(Side::Iao, form::reason(reopen.note)?, |work| work.change.move_to(work.index, to.clone()))?;
        work.finish(&format!("is reopened to {to}"))
    }
}

impl Work<'_, '_> {
    /// Refuses a move that was chosen on a screen that has since gone stale.
    fn must_still_be(&self, seen: Option<&str>) -> Result {
        let file = self.file();
        if seen.is_some_and(|seen| State::named(seen) != *file.state()) {
            return Err(conflict(format!("{} has moved to {} in the meantime.", file.number, file.state())));
        }
        self.must_be_open()
    }

    pub(super) fn side_that_moves_to(&self, to: &State) -> Result<Side> {
        let (request, file) = (&self.change.request, self.file());
        let moves = self.viewer.moves(request, file);
        if let Some((_, side)) = moves.iter().find(|(state, _)| state == to) {
            return Ok(*side);
        }
        let from = file.state();
        if [Side::Iao, Side::Ministry].iter().any(|side| table::choices(request, file, *side).contains(to)) {
            return Err(forbidden(format!("The move from {from} to {to} is not yours to make.")));
        }
        let open: Vec<State> = moves.into_iter().map(|(state, _)| state).collect();
        let instead = if open.is_empty() { String::new() } else { format!(" Your choices are {}.", names(&open)) };
        Err(conflict(format!("{} cannot move from {from} to {to:.200}.{instead}", file.number)))
    }
}

fn names(states: &[State]) -> String {
    listed(&states.iter().map(State::name).collect::<Vec<_>>())
}
