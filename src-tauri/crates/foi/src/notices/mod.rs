//! Notifications: what staff are told without having to look.

mod reminders;

use laneway_runtime::Tx;

pub use self::reminders::{Reminder, may_need_reminder};
use crate::change::{Change, FOI};
use crate::record::FileId;
use crate::refusal::{Result, invalid};
use crate::rules::Viewer;
use crate::rules::lists::SUPERVISORS;
use crate::store::{notifications, watches};
use crate::view::{MarkRead, NotificationKind, NotificationPage, NotificationQuery, Role, Side};
use crate::{Foi, Reader};

/// Those with every right may be the only ones who ever sign in, so they hear of everything.
const ADMINISTRATORS: &str = "*";
const MOST_MARKED: usize = 1_000;

/// An audience holds its side, so that a watcher at a ministry never gets what is meant for IAO.
fn audience(side: Side, kind: &str, name: &str) -> String {
    format!("{} {kind} {name}", if side == Side::Iao { "iao" } else { "ministry" })
}

fn audiences_of(viewer: &Viewer) -> Vec<String> {
    if viewer.role == Role::Administrator {
        return vec![ADMINISTRATORS.to_owned()];
    }
    let teams = viewer.groups.iter().map(|group| audience(viewer.own_side(), "team", group));
    teams.chain([audience(viewer.own_side(), "person", &viewer.staff.id)]).collect()
}

impl Change<'_, '_> {
    /// Tells whoever holds one side of a file, or else their team, and that side's watchers.
    pub fn notify(&mut self, index: usize, side: Side, kind: NotificationKind, text: &str) -> Result {
        let (db, file) = (self.tx.db(), &self.request.files[index]);
        let holder = file.holder(side);
        let people = watches::ids(db, self.request.id)?.into_iter().chain(holder.person_id().map(str::to_owned));
        let mut audiences: Vec<String> = people.map(|person| audience(side, "person", &person)).collect();
        if holder.person.is_none() {
            let teams = holder.group.as_deref().into_iter().chain((side == Side::Iao).then_some(SUPERVISORS));
            audiences.extend(teams.map(|team| audience(side, "team", team)));
        }
        // Both sides hear of a payment, and once is enough for someone who is on both.
        if side == Side::Iao || kind != NotificationKind::Paid {
            audiences.push(ADMINISTRATORS.to_owned());
        }
        let file = FileId { request: self.request.id, index };
        let id = notifications::add(
            db,
            &notifications::New { file, at: self.now(), kind, text: &format!("{text}.") },
            &audiences,
        )?;
        self.tx.touch(FOI);
        // What someone did themselves is no news to them.
        if self.tx.actor().is_person() { notifications::mark_read(db, &self.tx.actor().id, id) } else { Ok(()) }
    }
}

impl Reader<'_> {
    pub fn notifications(&self, query: &NotificationQuery) -> Result<NotificationPage> {
        notifications::page(self.db, &self.viewer, &audiences_of(&self.viewer), query)
    }
}

impl Foi {
    pub fn mark_read(&self, tx: &mut Tx<'_>, MarkRead { ids }: MarkRead) -> Result {
        let person = Viewer::of(tx.actor())?.staff.id;
        tx.touch(FOI);
        let Some(ids) = ids else { return notifications::mark_all_read(tx.db(), &person) };
        if ids.len() > MOST_MARKED {
            return Err(invalid("ids", format!("Name {MOST_MARKED} notifications at most, or none to mark them all.")));
        }
        ids.iter().try_for_each(|id| {
            let id = id.parse().map_err(|_| invalid("ids", format!("\"{id:.50}\" is not a notification's id.")))?;
            notifications::mark_read(tx.db(), &person, id)
        })
    }
}
