//! What a person may do to an application now.

use laneway_casework::refusal::Result;
use laneway_casework::view::{Action, ActionKind, Choice, Input, InputKind};
use laneway_casework::words::spoken;
use serde_json::{Value, json};

use super::Reader;
use super::application::Scene;
use crate::access;
use crate::application::{Application, WaitsFor};
use crate::service::workflow::{PAY, Party, REJECT, REQUEST_FOR_ACTION, RESUBMIT, in_words};
use crate::store::{applications, versions};
use crate::view::RepairKind;

impl Reader<'_> {
    /// The first that is not blocked is the usual next step, unless the application waits for someone else.
    pub(super) fn actions(&self, scene: &Scene) -> Result<Vec<Action>> {
        let own = &scene.own;
        let mut actions = match scene.stages() {
            [] => self.officers_actions(scene),
            _ => scene.events().into_iter().map(|name| event(own, name)).chain(self.repairs(scene)?).collect(),
        };
        let is_ours = own.waits_for() == WaitsFor::Officer || own.stalled.is_some();
        if let Some(first) = actions.first_mut().filter(|first| is_ours && first.blocked.is_none()) {
            first.primary = true;
        }
        Ok(actions)
    }

    fn officers_actions(&self, scene: &Scene) -> Vec<Action> {
        let (own, is_open) = (&scene.own, scene.own.ended_at.is_none());
        let other = own
            .assignee
            .as_ref()
            .filter(|holder| is_open && holder.id != self.actor.id && !access::oversees(self.actor));
        let blocked = other.map(|holder| format!("{} has claimed it.", spoken(&holder.name)));
        let mut actions = Vec::new();
        if own.waits_for() == WaitsFor::Officer && own.assignee.is_none() {
            actions.push(action(own, ActionKind::Claim, "claim", "Claim"));
        }
        let events = scene.events();
        let transitions = scene.service.iter().flat_map(|service| service.plan.leaving(&own.state.code));
        for (transition, party) in transitions.filter_map(|out| Some((out, out.party()?))) {
            if events.contains(&transition.event.as_str()) {
                let blocked = blocked.clone().filter(|_| party == Party::Officer);
                actions.push(Action { blocked, ..event(own, &transition.event) });
            }
        }
        if let Some(parent) =
            own.parent.as_ref().filter(|_| own.leaves_requests_to_parent() && own.waits_for() == WaitsFor::Officer)
        {
            let path = format!("/applications/{}/events", parent.id);
            actions.push(Action { path, blocked: blocked.clone(), ..event(own, REQUEST_FOR_ACTION) });
        }
        let text = |name, label| Input::new(name, InputKind::Text, label);
        let key = text("attachmentKey", "Key")
            .required()
            .hint("The name that a later service asks for it by, such as CERTIFICATE_SCAN.");
        let certificate = vec![
            text("certificateCode", "Code").required(),
            text("certificateName", "Name").value(Some(own.service_name.as_str())),
            text("language", "Language").value(Some(own.applicant.locale.as_str())),
            Input::new("expiresOn", InputKind::Date, "Expires"),
        ];
        let others = [
            Some(Action { inputs: vec![key], ..action(own, ActionKind::Upload, "attachments", "Attach a file") }),
            Some(Action {
                inputs: certificate,
                ..action(own, ActionKind::Upload, "certificates", "Issue a certificate")
            }),
            (is_open && own.assignee.is_some()).then(|| action(own, ActionKind::Release, "release", "Release")),
        ];
        actions.extend(others.into_iter().flatten().map(|other| Action { blocked: blocked.clone(), ..other }));
        actions
    }

    fn repairs(&self, scene: &Scene) -> Result<Vec<Action>> {
        let (own, mut repairs) = (&scene.own, Vec::new());
        let Some(service) = scene.service.as_ref().filter(|_| access::oversees(self.actor)) else { return Ok(repairs) };
        let repair = |kind: RepairKind, label: &str, hint: &str| Action {
            id: format!("repair:{}", json!(kind).as_str().unwrap_or_default()),
            hint: Some(hint.to_owned()),
            preset: [("action".to_owned(), json!(kind)), ("state".to_owned(), json!(own.state.code))]
                .into_iter()
                .collect(),
            inputs: vec![Input::new("reason", InputKind::LongText, "Reason").required()],
            ..action(own, ActionKind::Repair, "repairs", label)
        };
        if let Some(stage) = service.stage_at_hand(own) {
            let (name, is_entered) = (&stage.name, own.stage_roles.contains_key(&stage.code));
            if is_entered && stage.remote.is_some() {
                let states = stage
                    .triggers
                    .iter()
                    .map(|trigger| Choice::new(&trigger.child_state, &in_words(&trigger.child_state)));
                let mut enter = repair(
                    RepairKind::SetChildState,
                    &format!("Enter the outcome of {name}"),
                    "For when the other system has decided, but has not said so.",
                );
                enter.inputs.insert(
                    0,
                    Input::new("childState", InputKind::Select, "Outcome").required().choices(states.collect()),
                );
                repairs.push(enter);
            }
            repairs.push(repair(
                RepairKind::NewChild,
                &format!("Start {name} again"),
                "Makes a new application from the journey's form. The present one is withdrawn if it is still open.",
            ));
            let effect = if stage.required {
                "The service is required, so the journey ends as rejected."
            } else {
                "The service is optional, so the journey goes on."
            };
            repairs.push(repair(RepairKind::RejectStage, &format!("Reject {name}"), effect));
            let latest =
                versions::current(self.db, &own.service_code)?.map(|version| self.journeys.service(self.db, version));
            if latest
                .transpose()?
                .flatten()
                .is_some_and(|latest| is_entered && service.why_not_move_to(&latest, &stage.code).is_none())
            {
                repairs.push(repair(
                    RepairKind::MoveToLatest,
                    "Move to the latest version",
                    "Its triggers that matched nothing are then tried again.",
                ));
            }
        }
        if own.ended_at.is_none() {
            repairs.push(repair(
                RepairKind::Stop,
                "Stop the journey",
                "It ends as rejected. Services that were approved stay approved.",
            ));
        }
        if !applications::unmerged_certificates(self.db, own)?.is_empty() {
            repairs.push(repair(
                RepairKind::PullCertificates,
                "Pull in certificates",
                "A service issued them after it had told the journey.",
            ));
        }
        Ok(repairs)
    }
}

fn action(application: &Application, kind: ActionKind, route: &str, label: &str) -> Action {
    Action {
        id: route.to_owned(),
        kind,
        label: label.to_owned(),
        hint: None,
        primary: false,
        blocked: None,
        path: format!("/applications/{}/{route}", application.id),
        preset: serde_json::Map::new(),
        inputs: Vec::new(),
    }
}

fn event(application: &Application, name: &str) -> Action {
    let comment = Input::new("comment", InputKind::LongText, "Comment");
    let (kind, label, comment) = match name {
        RESUBMIT => (ActionKind::Resubmit, "Resubmit for the applicant".to_owned(), comment),
        PAY => (ActionKind::Event, "Record the payment".to_owned(), comment),
        REQUEST_FOR_ACTION => {
            (ActionKind::Event, "Request action".to_owned(), comment.required().hint("What the applicant must do."))
        }
        REJECT => (ActionKind::Event, in_words(name), comment.required().hint("Why.")),
        _ => (ActionKind::Event, in_words(name), comment),
    };
    let preset = [("event".to_owned(), Value::from(name))].into_iter().collect();
    Action { id: format!("event:{name}"), preset, inputs: vec![comment], ..action(application, kind, "events", &label) }
}
