//! What one person may see and do.

use laneway_engine::Actor;

use super::State;
use super::lists::{IAO_GROUPS, INTAKE_TEAM, MINISTRY_TEAM_SUFFIX, OI_TEAM, PERSONAL, SUPERVISORS};
use super::table;
use crate::record::{File, Request, Staff};
use crate::refusal::{Result, forbidden, no_such};
use crate::view::{RESTRICTED_FILES_ROLE, Role, Side};

#[derive(Debug, Clone)]
pub struct Viewer {
    pub staff: Staff,
    pub role: Role,
    pub groups: Vec<String>,
    /// A ministry user's government codes.
    pub ministries: Vec<String>,
}

impl Viewer {
    pub fn of(actor: &Actor) -> Result<Self> {
        let mut groups: Vec<String> = actor.groups.iter().map(ToString::to_string).collect();
        // A token lists other groups too, and the first one names the person's team.
        groups.sort_by_key(|group| !IAO_GROUPS.contains(&group.as_str()));
        let codes = groups.iter().filter_map(|group| group.strip_suffix(MINISTRY_TEAM_SUFFIX));
        let ministries: Vec<String> = codes.filter(|_| !actor.all_rights).map(str::to_owned).collect();
        let is_in = |names: &[&str]| groups.iter().any(|group| names.contains(&group.as_str()));
        let role = if actor.all_rights {
            Role::Administrator
        } else if !ministries.is_empty() {
            Role::Ministry
        } else if is_in(&[SUPERVISORS]) {
            Role::Supervisor
        } else if is_in(&[INTAKE_TEAM]) {
            Role::Intake
        } else if is_in(IAO_GROUPS) {
            Role::Analyst
        } else {
            return Err(forbidden("You are in no team that works on FOI requests. Ask to be added to one."));
        };
        Ok(Self { staff: Staff { id: actor.id.to_string(), name: actor.name.to_string() }, role, groups, ministries })
    }

    pub fn is_ministry(&self) -> bool {
        self.role == Role::Ministry
    }

    /// Sees restricted requests, and may release what others hold.
    pub fn oversees(&self) -> bool {
        matches!(self.role, Role::Administrator | Role::Supervisor)
    }

    /// RMA shows its restricted requests to those with this role, and not to other supervisors.
    pub fn sees_all_restricted(&self) -> bool {
        let is_cleared = self.groups.iter().any(|group| group == RESTRICTED_FILES_ROLE);
        self.role == Role::Administrator || (is_cleared && !self.is_ministry())
    }

    pub fn own_side(&self) -> Side {
        if self.is_ministry() { Side::Ministry } else { Side::Iao }
    }

    pub fn acts_for(&self, side: Side) -> bool {
        self.role == Role::Administrator || side == self.own_side()
    }

    /// Nobody at a ministry sees a restricted request until IAO names someone there.
    pub fn assigns_for(&self, side: Side, request: &Request) -> bool {
        self.acts_for(side) || self.oversees() || (!self.is_ministry() && request.form.restricted)
    }

    pub fn holds(&self, file: &File, side: Side) -> bool {
        file.holder(side).person_id() == Some(&self.staff.id)
    }

    pub fn sees_file(&self, file: &File) -> bool {
        let is_ours = file.ministry.as_ref().is_some_and(|code| self.ministries.contains(code));
        !self.is_ministry() || (is_ours && file.has_reached_ministry())
    }

    pub fn sees_applicant(&self, request: &Request) -> bool {
        !self.is_ministry() || request.is_type(PERSONAL)
    }

    /// Refuses a request that this person may not see. The queue's conditions say the same in SQL.
    pub fn admit(&self, request: &Request, watching: bool) -> Result<()> {
        let files: Vec<&File> =
            request.live_files().map(|(_, file)| file).filter(|file| self.sees_file(file)).collect();
        if files.is_empty() {
            return Err(no_such("request"));
        }
        let involved = watching || files.iter().any(|file| self.holds(file, self.own_side()));
        let is_cleared = self.sees_all_restricted() || (self.oversees() && !request.is_mirrored());
        if request.form.restricted && !involved && !is_cleared {
            return Err(forbidden(if request.is_mirrored() {
                "This request is restricted to its assignees and RMA's restricted files managers."
            } else {
                "This request is restricted to its assignees, its watchers and supervisors."
            }));
        }
        Ok(())
    }

    /// The moves open to this person, each with the side that makes it. The side whose turn it is comes first.
    pub fn moves(&self, request: &Request, file: &File) -> Vec<(State, Side)> {
        let publishes = self.oversees() || self.groups.iter().any(|group| group == OI_TEAM);
        let sides = match file.turn_in(file.state()) {
            Side::Iao => [Side::Iao, Side::Ministry],
            Side::Ministry => [Side::Ministry, Side::Iao],
        };
        let mut moves: Vec<(State, Side)> = Vec::new();
        for side in sides.into_iter().filter(|side| self.acts_for(*side)) {
            for state in table::choices(request, file, side) {
                let allowed = publishes || !(table::is_publishing(&state) || table::is_publishing(file.state()));
                if allowed && moves.iter().all(|(listed, _)| *listed != state) {
                    moves.push((state, side));
                }
            }
        }
        moves
    }
}
