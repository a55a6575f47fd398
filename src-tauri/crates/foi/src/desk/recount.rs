//! Counting dates again after what they were counted from has changed.

use laneway_runtime::{Actor, Runtime, Tx};

use crate::Foi;
use crate::change::Change;
use crate::clock::zone::date_text;
use crate::record::File;
use crate::refusal::Result;
use crate::store::requests;
use crate::view::EventKind;

const REQUESTS_PER_COMMAND: usize = 200;

impl Foi {
    /// For start-up: if the calendar is not the one last used, moves the open files' dates and says so in their history.
    pub async fn apply_calendar(&self, runtime: &Runtime) -> Result {
        let fingerprint = self.calendar.fingerprint();
        if runtime.read(|db| Ok(requests::calendar(db)?)).await?.as_ref() == Some(&fingerprint) {
            return Ok(());
        }
        for ids in runtime.read(|db| Ok(requests::open_ids(db)?)).await?.chunks(REQUESTS_PER_COMMAND) {
            let (foi, ids) = (self.clone(), ids.to_vec());
            runtime.execute(Actor::SYSTEM, move |tx| ids.into_iter().try_for_each(|id| foi.recount(tx, id))).await?;
        }
        runtime.execute(Actor::SYSTEM, move |tx| Ok(requests::set_calendar(tx.db(), &fingerprint)?)).await
    }

    fn recount(&self, tx: &mut Tx<'_>, id: i64) -> Result {
        let Some(request) = requests::get(tx.db(), id)? else { return Ok(()) };
        let mut change = Change { tx, calendar: &self.calendar, request };
        if change.recount(|file| !file.is_closed(), "The holiday calendar was changed")? {
            change.save()
        } else {
            Ok(())
        }
    }
}

impl Change<'_, '_> {
    /// Records each due date that moves, and returns whether anything was counted differently.
    pub(super) fn recount(&mut self, include: impl Fn(&File) -> bool, why: &str) -> Result<bool> {
        let indexes: Vec<usize> =
            self.request.live_files().filter(|(_, file)| include(file)).map(|(index, _)| index).collect();
        let mut differs = false;
        for index in indexes {
            let old = self.request.files[index].dates.clone();
            self.request.count_dates(index, self.calendar);
            let new = &self.request.files[index].dates;
            differs |= *new != old;
            let records_due = new.records_due.date().filter(|date| Some(*date) != old.records_due.date());
            let records_due = records_due.map(|date| format!("; records now due {}", date_text(date)));
            let moved = self.new_due_date(index, old.due.date()) + &records_due.unwrap_or_default();
            if !moved.is_empty() {
                self.record(self.event(EventKind::Edited, Some(index), format!("{why}{moved}")))?;
            }
        }
        Ok(differs)
    }
}
