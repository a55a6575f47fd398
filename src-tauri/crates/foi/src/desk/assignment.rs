//! Claiming, releasing, reassigning and watching.

use laneway_runtime::Tx;

use super::{Work, done, keep_sight};
use crate::Foi;
use crate::change::FOI;
use crate::record::{Event, Holder, Staff};
use crate::refusal::{Result, conflict, forbidden, invalid};
use crate::rules::State;
use crate::rules::form::{self, NAME_LIMIT};
use crate::rules::lists::{IAO_GROUPS, Ministry};
use crate::store::staff::{self, Member};
use crate::store::watches;
use crate::view::{Assign, Done, Hold, Side, Watch};
use crate::words::spoken;

impl Foi {
    pub fn claim(&self, tx: &mut Tx<'_>, file: &str, hold: Hold) -> Result<Done> {
        let mut work = self.work(tx, file)?;
        let side = work.side(hold.side, work.viewer.acts_for(hold.side.unwrap_or(work.viewer.own_side())))?;
        match &work.file().holder(side).person {
            None => work.hand_to(side, Some(work.viewer.staff.clone()), None)?,
            Some(_) if work.viewer.holds(work.file(), side) => {}
            Some(holder) => {
                return Err(conflict(format!("{} has already claimed {}.", spoken(&holder.name), work.file().number)));
            }
        }
        work.finish("is yours")
    }

    pub fn release(&self, tx: &mut Tx<'_>, file: &str, hold: Hold) -> Result<Done> {
        let mut work = self.work(tx, file)?;
        let side = work.side(hold.side, true)?;
        match &work.file().holder(side).person {
            None => {}
            Some(_) if work.viewer.holds(work.file(), side) || work.viewer.oversees() => {
                work.hand_to(side, None, None)?
            }
            Some(holder) => {
                return Err(conflict(format!("{} holds {} now.", spoken(&holder.name), work.file().number)));
            }
        }
        work.finish("is released")
    }

    pub fn assign(&self, tx: &mut Tx<'_>, file: &str, assign: Assign) -> Result<Done> {
        let mut work = self.work(tx, file)?;
        let allowed = work.viewer.assigns_for(assign.side.unwrap_or(work.viewer.own_side()), &work.change.request);
        let side = work.side(assign.side, allowed)?;
        let holder = work.chosen_holder(side, assign.group, assign.person)?;
        let outcome = format!("is with {}", spoken(&holder.label()));
        if holder != *work.file().holder(side) {
            work.hand_to(side, holder.person, holder.group)?;
        }
        work.finish(&outcome)
    }

    pub fn watch(&self, tx: &mut Tx<'_>, request: &str, Watch { watching }: Watch) -> Result<Done> {
        let (change, viewer) = self.change(tx, request)?;
        watches::set(change.tx.db(), change.request.id, &viewer.staff, watching)?;
        change.tx.touch(FOI);
        Ok(done(&change.request, format!("You are {}watching this request.", if watching { "" } else { "no longer " })))
    }
}

impl Work<'_, '_> {
    /// The side that is asked for, if it can be held now.
    fn side(&self, asked: Option<Side>, allowed: bool) -> Result<Side> {
        let side = asked.unwrap_or(self.viewer.own_side());
        if !allowed {
            return Err(forbidden("That side of the file is not yours to assign."));
        }
        self.must_be_open()?;
        if side == Side::Ministry && !self.file().has_reached_ministry() {
            return Err(conflict(format!("{} has not reached a ministry yet.", self.file().number)));
        }
        Ok(side)
    }

    /// The group stays as it is unless one is named. A name that the desk has not seen becomes a new person.
    pub(super) fn chosen_holder(&self, side: Side, group: Option<String>, person: Option<String>) -> Result<Holder> {
        let (db, file) = (self.change.tx.db(), self.file());
        let ministry_group = Ministry::group_of(file.ministry.as_deref().unwrap_or_default());
        let groups = if side == Side::Iao { IAO_GROUPS } else { &[ministry_group.as_str()] };
        let group =
            form::one_of("group", "a team for this file", group, groups)?.or_else(|| file.holder(side).group.clone());
        let Some(typed) = form::optional("person", person, NAME_LIMIT)? else {
            return Ok(Holder { group, person: None });
        };
        let known = staff::with_id(db, &typed)?.or(staff::named(db, &typed)?);
        let member =
            known.unwrap_or_else(|| Member { staff: Staff { id: typed.clone(), name: typed }, groups: Vec::new() });
        if !member.may_hold(file, side) {
            return Err(invalid(
                "person",
                format!("{} does not work on that side of this file.", spoken(&member.staff.name)),
            ));
        }
        staff::remember(db, &member.staff, &member.groups)?;
        Ok(Holder { group, person: Some(member.staff) })
    }

    fn hand_to(&mut self, side: Side, person: Option<Staff>, group: Option<String>) -> Result {
        let holder = Holder { group: group.or_else(|| self.file().holder(side).group.clone()), person };
        self.save_as(side, None, |work| {
            // Saving an unopened request is what starts its intake.
            let starts_intake = *work.file().state() == State::Unopened && holder.person.is_some();
            let moved = starts_intake.then(|| work.change.move_to(work.index, State::IntakeInProgress).moved).flatten();
            Event { moved, ..work.change.hand_to(work.index, side, holder) }
        })?;
        self.keep_sight_unless_taken_over(self.index, side)
    }

    /// A restricted request must not pass out of everyone's sight by a release, or by a mistyped name.
    pub(super) fn keep_sight_unless_taken_over(&self, index: usize, side: Side) -> Result {
        let (db, request) = (self.change.tx.db(), &self.change.request);
        let holder = request.files[index].holder(side).person_id().map(|id| staff::with_id(db, id)).transpose()?;
        let is_taken_over = holder.flatten().is_some_and(|member| !member.groups.is_empty());
        if is_taken_over { Ok(()) } else { keep_sight(db, request, &self.viewer) }
    }
}
