//! The actions that a person may take on a file now.

use serde_json::{Map, Value, json};

use super::fee_actions::cancels;
use super::{Scene, reference};
use crate::record::{File, INTAKE};
use crate::rules::lists::{CLOSE_REASONS, EXTENSION_REASONS, IAO_GROUPS};
use crate::rules::{State, guards, table};
use crate::store::staff::Member;
use crate::view::{Action, ActionKind, Choice, ExtensionStatus, Input, InputKind, Side};
use crate::words::business_days;

impl Scene<'_> {
    pub fn actions(&self, index: usize, staff: &[Member]) -> Vec<Action> {
        let file = &self.request.files[index];
        let is_iao = self.viewer.acts_for(Side::Iao);
        if file.is_closed() {
            return is_iao.then(|| self.reopen(index)).into_iter().collect();
        }
        let mut actions = Vec::new();
        for side in [Side::Iao, Side::Ministry] {
            actions.extend(self.claim_or_release(index, side));
            actions.extend(self.assign(index, side, staff));
        }
        let moves = self.viewer.moves(self.request, file);
        actions.extend(moves.iter().map(|(state, _)| match state {
            State::Open if index == INTAKE => self.open(staff),
            _ => self.change_state(index, state),
        }));
        if is_iao {
            actions.extend(self.extensions(index));
            actions.push(self.close(index));
        }
        let turn = file.turn_in(file.state());
        let next = match moves.first() {
            _ if file.holder(self.viewer.own_side()).person.is_none() && self.viewer.own_side() == turn => {
                ActionKind::Claim
            }
            _ if matches!(file.state(), State::Response | State::Published) && is_iao => ActionKind::Close,
            // A hold ends when the applicant pays, and releasing it by hand would cancel their payment.
            _ if *file.state() == State::OnHold && file.live_payment().is_some() => return actions,
            Some((State::Open, _)) if index == INTAKE => ActionKind::Open,
            Some((_, side)) if *side == turn => ActionKind::ChangeState,
            _ => return actions,
        };
        if let Some(action) = actions.iter_mut().find(|action| action.kind == next) {
            action.primary = action.blocked.is_none();
        }
        actions
    }

    pub fn claim_or_release(&self, index: usize, side: Side) -> Option<Action> {
        let file = self.workable(index, side)?;
        match &file.holder(side).person {
            None if self.viewer.acts_for(side) => Some(self.for_side(index, side, ActionKind::Claim, "Claim", "claim")),
            Some(_) if self.viewer.holds(file, side) => {
                Some(self.for_side(index, side, ActionKind::Release, "Release", "release"))
            }
            _ => None,
        }
    }

    fn assign(&self, index: usize, side: Side, staff: &[Member]) -> Option<Action> {
        let file = self.workable(index, side).filter(|_| self.viewer.assigns_for(side, self.request))?;
        let mut action = self.for_side(index, side, ActionKind::Assign, "Reassign", "assign");
        action.inputs = holder_inputs(file, side, staff);
        Some(action)
    }

    fn open(&self, staff: &[Member]) -> Action {
        let chosen = Input::new("ministries", InputKind::MultiSelect, "Ministries").choices(reference::ministries());
        let mut action = self.action(INTAKE, ActionKind::Open, "Open to ministries", "open");
        action.hint = Some("Each ministry gets a file with a number of its own.".to_owned());
        action.inputs = vec![chosen.value(Some(self.request.form.ministries.clone())).required()];
        action.inputs.extend(holder_inputs(&self.request.files[INTAKE], Side::Iao, staff));
        action.inputs.push(Input::note());
        action
    }

    fn change_state(&self, index: usize, to: &State) -> Action {
        let file = &self.request.files[index];
        let has_email = self.applicant.is_some_and(|applicant| applicant.email.is_some());
        let needs = guards::needs_at_desk(self.request, file, to, has_email);
        let mut action = self.action(index, ActionKind::ChangeState, to.name(), "state");
        action.id = format!("state:{to}");
        let is_iaos = table::choices(self.request, file, Side::Iao).contains(to) && self.viewer.acts_for(Side::Iao);
        let asks = *to == State::OnHold && self.request.has_balance(file);
        let asks = if asks { " The applicant is asked to pay." } else { "" };
        let cancels = if is_iaos { cancels(file) } else { String::new() };
        action.hint = Some(format!("Moves {} from {} to {to}.{asks}{cancels}", file.number, file.state()));
        action.preset = preset([("from", json!(file.state())), ("to", json!(to))]);
        action.inputs = needs.iter().flat_map(|need| need.inputs(file, self.today())).chain([Input::note()]).collect();
        self.with_fee_needs(index, action, &needs)
    }

    fn extensions(&self, index: usize) -> Vec<Action> {
        if index == INTAKE {
            return Vec::new();
        }
        let file = &self.request.files[index];
        let days = || Input::new("days", InputKind::Number, "Business days");
        let answers = || vec![Choice::new("approved", "Approved"), Choice::new("denied", "Denied")];
        let left = business_days(guards::own_extension_days_left(file).into());
        let mut extend = self.action(index, ActionKind::Extend, "Extend", "extensions");
        extend.hint = Some("An OIPC extension stays pending until you record the commissioner's answer.".to_owned());
        extend.blocked =
            file.dates.due.date().is_none().then(|| "Enter when the request was received first.".to_owned());
        extend.inputs = vec![
            Input::new("reason", InputKind::Select, "Reason").choices(Choice::plain(EXTENSION_REASONS)).required(),
            days().hint(format!("The public body may still take {left}. Consent and OIPC have no cap.")).required(),
            Input::note(),
        ];
        let pending =
            file.extensions.iter().enumerate().filter(|(_, extension)| extension.status == ExtensionStatus::Pending);
        let decide = pending.map(|(position, extension)| Action {
            hint: Some(format!("{}: {} asked for.", extension.reason, business_days(extension.days.into()))),
            inputs: vec![
                Input::new("status", InputKind::Select, "Answer").choices(answers()).required(),
                days().value(Some(extension.days)),
                Input::note(),
            ],
            ..self.action(
                index,
                ActionKind::DecideExtension,
                "Record OIPC's answer",
                &format!("extensions/{position}/decision"),
            )
        });
        [extend].into_iter().chain(decide).collect()
    }

    fn close(&self, index: usize) -> Action {
        let file = &self.request.files[index];
        Action {
            hint: Some(format!("Closes {}. It can be reopened later.{}", file.number, cancels(file))),
            preset: preset([("from", json!(file.state()))]),
            inputs: vec![
                Input::new("reason", InputKind::Select, "Reason").choices(Choice::plain(CLOSE_REASONS)).required(),
                Input::new("date", InputKind::Date, "Closed on").value(Some(self.today().to_string())).required(),
                Input::note(),
            ],
            ..self.action(index, ActionKind::Close, "Close", "close")
        }
    }

    fn reopen(&self, index: usize) -> Action {
        let states = table::reopen_choices(&self.request.files[index]);
        let choices = states.iter().map(|state| Choice::new(state.name(), state.name())).collect();
        let to =
            Input::new("to", InputKind::Select, "Reopen to").choices(choices).value(states.first().map(State::name));
        Action {
            inputs: vec![to.required(), Input::note()],
            ..self.action(index, ActionKind::Reopen, "Reopen", "reopen")
        }
    }

    fn workable(&self, index: usize, side: Side) -> Option<&File> {
        Some(&self.request.files[index])
            .filter(|file| !file.is_closed() && (side == Side::Iao || file.has_reached_ministry()))
    }

    fn for_side(&self, index: usize, side: Side, kind: ActionKind, verb: &str, route: &str) -> Action {
        let mut action = self.action(index, kind, verb, route);
        action.preset = preset([("side", json!(side))]);
        if side != self.viewer.own_side() {
            action.id += ":ministry";
            action.label += if kind == ActionKind::Assign { " at ministry" } else { " for ministry" };
        }
        action
    }

    pub(super) fn action(&self, index: usize, kind: ActionKind, label: &str, route: &str) -> Action {
        Action {
            id: route.to_owned(),
            kind,
            label: label.to_owned(),
            hint: None,
            primary: false,
            blocked: None,
            path: format!("/api/files/{}/{route}", self.file_id(index)),
            preset: Map::new(),
            inputs: Vec::new(),
        }
    }
}

fn holder_inputs(file: &File, side: Side, staff: &[Member]) -> Vec<Input> {
    let holder = file.holder(side);
    let people = staff.iter().filter(|member| member.may_hold(file, side));
    let person = Input::new("person", InputKind::Person, "Person")
        .choices(people.map(|member| Choice::new(&member.staff.id, &member.staff.name)).collect())
        .value(holder.person_id())
        .hint("Leave it empty for anyone in the team to claim.");
    let listed_group = holder.group.as_deref().filter(|group| IAO_GROUPS.contains(group));
    let group = Input::new("group", InputKind::Select, "Team").choices(Choice::plain(IAO_GROUPS)).value(listed_group);
    if side == Side::Iao { vec![group, person] } else { vec![person] }
}

pub(super) fn preset<const N: usize>(values: [(&str, Value); N]) -> Map<String, Value> {
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
