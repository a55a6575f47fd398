//! The lists that forms choose from, and a person's place in the console.

use crate::desk::MAX_ATTACHMENT_BYTES;
use crate::rules::lists::{self, FLEX_TEAM, MINISTRIES, Ministry};
use crate::rules::{State, Viewer};
use crate::store::staff::Member;
use crate::view::{Choice, Layout, Person, Reference, Role, StateInfo};
use crate::words::capitalised;

pub fn reference(staff: &[Member]) -> Reference {
    let ministry_groups = MINISTRIES.iter().map(|ministry| Ministry::group_of(ministry.code));
    let groups = lists::IAO_GROUPS.iter().map(ToString::to_string).chain(ministry_groups);
    Reference {
        states: State::ALL.iter().map(|state| StateInfo { name: state.to_string(), stage: state.stage() }).collect(),
        ministries: ministries(),
        categories: Choice::plain(lists::CATEGORIES),
        request_types: lists::REQUEST_TYPES.iter().map(|name| Choice::new(name, &capitalised(name))).collect(),
        received_modes: Choice::plain(lists::RECEIVED_MODES),
        close_reasons: Choice::plain(lists::CLOSE_REASONS),
        extension_reasons: Choice::plain(lists::EXTENSION_REASONS),
        groups: groups.map(|group| Choice::new(&group, &group)).collect(),
        staff: staff.iter().map(|member| Choice::new(&member.staff.id, &member.staff.name)).collect(),
        max_attachment_bytes: MAX_ATTACHMENT_BYTES,
    }
}

pub(super) fn ministries() -> Vec<Choice> {
    MINISTRIES.iter().map(|ministry| Choice::new(ministry.code, ministry.name)).collect()
}

pub fn person(viewer: &Viewer) -> Person {
    let first = |list: &[String]| list.first().cloned().unwrap_or_default();
    let title = match viewer.role {
        Role::Administrator => "Every right".to_owned(),
        Role::Supervisor => "Supervisor".to_owned(),
        Role::Intake => "Intake analyst".to_owned(),
        Role::Analyst | Role::Officer => format!("Analyst, {}", first(&viewer.groups)),
        Role::Ministry => format!("{} coordinator", Ministry::name_of(&first(&viewer.ministries))),
    };
    let (id, name) = (viewer.staff.id.clone(), viewer.staff.name.clone());
    Person { id, name, role: viewer.role, title, groups: viewer.groups.clone() }
}

/// The column sets that a person may choose, their own first.
pub fn layouts(viewer: &Viewer) -> Vec<Layout> {
    use Layout::{Flex, Intake, Ministry, Processing};
    match viewer.role {
        Role::Ministry => vec![Ministry],
        Role::Administrator | Role::Supervisor => vec![Processing, Intake, Flex, Ministry],
        Role::Intake => vec![Intake, Processing, Flex],
        Role::Analyst if viewer.groups.iter().any(|group| group == FLEX_TEAM) => vec![Flex, Processing, Intake],
        Role::Analyst | Role::Officer => vec![Processing, Intake, Flex],
    }
}
