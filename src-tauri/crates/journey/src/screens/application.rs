//! One application.

use laneway_casework::refusal::{Result, no_such};
use laneway_casework::view::{Moment, Subject};
use laneway_casework::words::spoken;
use laneway_casework::zone::utc;
use laneway_engine::{CaseId, Id};

use super::{Reader, duration};
use crate::Journeys;
use crate::application::{Application, BillStatus, Runs, WaitsFor};
use crate::mapping::{LOCAL_SOURCE, Stage, source_name};
use crate::service::Service;
use crate::service::form::Form;
use crate::service::workflow::{REQUEST_FOR_ACTION, RESUBMIT, StateRole, in_words};
use crate::store::{applications, files};
use crate::view::{
    ApplicationPage, ApplicationRow, ApplicationView, BillView, RequestForAction, StageStatus, StageView,
};

/// An application with what it runs on and, for a journey, the child that it waits for.
pub struct Scene {
    pub own: Application,
    pub service: Option<std::sync::Arc<Service>>,
    pub child: Option<Application>,
}

impl Reader<'_> {
    pub fn application(&self, id: &str) -> Result<ApplicationView> {
        Ok(self.scene(Journeys::find(self.db, id)?)?.view())
    }

    pub fn page(&self, id: &str) -> Result<ApplicationPage> {
        let scene = self.scene(Journeys::find(self.db, id)?)?;
        let children = scene.own.children.iter().filter_map(|child| applications::get(self.db, child.id).transpose());
        let children = children.map(|child| self.row(&self.scene(child?)?)).collect::<Result<_>>()?;
        let mut fields = scene.service.as_ref().map(|service| service.plan.form.clone()).unwrap_or_default();
        for stage in scene.stages() {
            let service = self.journeys.pinned(self.db, stage)?;
            if let Some((group, service)) = fields.iter_mut().find(|field| field.key == stage.code).zip(service) {
                group.field_group = service.plan.form.clone();
            }
        }
        let (summary, application) = (self.row(&scene)?, scene.view());
        let unpaid = application.bill.as_ref().filter(|bill| bill.status == BillStatus::Unpaid);
        let bill_expires = unpaid.and_then(|bill| bill.expires_at).map(|at| Moment::at(at.timestamp_millis()));
        Ok(ApplicationPage { application, summary, children, form: Form { fields }, bill_expires })
    }

    /// The name and the content.
    pub fn file(&self, id: &str) -> Result<(String, Vec<u8>)> {
        Id::parse(id).map(|id| files::read(self.db, id)).transpose()?.flatten().ok_or_else(|| no_such("file"))
    }

    /// The application that a case is.
    pub fn subject(&self, case: CaseId) -> Result<Option<Subject>> {
        let subject = |found: Application| Subject {
            request_id: None,
            exchange_id: None,
            application_id: Some(found.id.to_string()),
            title: found.number,
        };
        Ok(applications::of_case(self.db, case)?.map(subject))
    }

    pub(super) fn scene(&self, own: Application) -> Result<Scene> {
        let child = own.active_child().map(|child| applications::get(self.db, child.id)).transpose()?.flatten();
        Ok(Scene { service: self.journeys.service_of(self.db, &own)?, own, child })
    }

    pub(super) fn row(&self, scene: &Scene) -> Result<ApplicationRow> {
        let own = &scene.own;
        Ok(ApplicationRow {
            id: own.id.to_string(),
            number: own.number.clone(),
            service_code: own.service_code.clone(),
            service_name: own.service_name.clone(),
            is_journey: !scene.stages().is_empty(),
            parent_number: own.parent.as_ref().map(|parent| parent.number.clone()),
            applicant: own.applicant.name.clone(),
            state_name: if own.is_withdrawn { "Withdrawn".to_owned() } else { own.state.name.clone() },
            state_color: own.state.color,
            waits_for: own.waits_for(),
            waiting_for: scene.waiting_for(),
            assignee: own.assignee.clone(),
            stalled: own.stalled.clone(),
            created: Moment::at(own.created_at),
            since: Moment::at(own.state.since),
            waited: own.ended_at.is_none().then(|| duration(own.state.since, self.now)),
            actions: self.actions(scene)?,
        })
    }
}

impl Scene {
    pub fn stages(&self) -> &[Stage] {
        self.service.as_ref().and_then(|service| service.plan.journey.as_ref()).map_or(&[], |journey| &journey.stages)
    }

    pub fn events(&self) -> Vec<&str> {
        let own = &self.own;
        let Some(service) = self.service.as_ref().filter(|_| own.ended_at.is_none() && own.moving.is_none()) else {
            return Vec::new();
        };
        if service.plan.journey.is_some() {
            let open = self.child.as_ref().filter(|child| child.ended_at.is_none() && !child.is_stand_in());
            let takes_requests = open.is_some_and(Application::leaves_requests_to_parent);
            return Vec::from_iter(takes_requests.then_some(if own.action_request.is_some() {
                RESUBMIT
            } else {
                REQUEST_FOR_ACTION
            }));
        }
        service.plan.leaving(&own.state.code).filter(|out| own.takes(out)).map(|out| out.event.as_str()).collect()
    }

    pub fn waiting_for(&self) -> String {
        let own = &self.own;
        match (&own.stalled, &own.moving, &self.child) {
            _ if own.is_withdrawn => "Withdrawn.".to_owned(),
            _ if own.ended_at.is_some() => format!("Finished: {}.", own.state.name),
            (Some(reason), ..) => format!("Stalled. {reason}"),
            (_, Some(moving), _) => {
                format!("A step failed or is under way after {}. See Attention.", in_words(&moving.event))
            }
            (.., Some(child)) if child.ended_at.is_some() => {
                format!("Waiting for the trigger from {}.", child.service_name)
            }
            (.., Some(child)) if own.action_request.is_none() => {
                format!("{}: waiting for {}.", child.service_name, awaited(child))
            }
            _ => format!("Waiting for {}.", awaited(own)),
        }
    }

    pub fn view(&self) -> ApplicationView {
        let own = self.own.clone();
        let shown = || [Some(&self.own), self.child.as_ref().filter(|child| child.is_hidden())].into_iter().flatten();
        let (service_source, change_request_id, exchange_id) = match &own.runs {
            Runs::Here { version, .. } => (LOCAL_SOURCE.to_owned(), Some(version.to_string()), None),
            Runs::Elsewhere { source, exchange, .. } => (source.clone(), None, exchange.map(|id| id.to_string())),
        };
        ApplicationView {
            id: own.id.to_string(),
            waits_for: own.waits_for(),
            application_number: own.number,
            service_code: own.service_code,
            service_name: own.service_name,
            service_source,
            change_request_id,
            exchange_id,
            state: own.state.code,
            state_name: own.state.name,
            state_color: own.state.color,
            events: self.events().into_iter().map(str::to_owned).collect(),
            creator_type: if own.parent.is_some() { "SYSTEM" } else { "USER" },
            parent_application_id: own.parent.map(|parent| parent.id.to_string()),
            application_channel: "WEB",
            applicant: own.applicant.name,
            applicant_type: own.applicant.kind,
            locale: own.applicant.locale,
            form_model: own.parts.form_model,
            application_form_state: own.form_state,
            application_details: own.parts.application_details,
            user_attachments: own.parts.user_attachments,
            officer_attachments: own.officer_attachments,
            certificates: own.parts.certificates,
            additional_application_settings: own.settings,
            assignee: own.assignee,
            bill: shown().find_map(bill),
            request_for_action: shown().find_map(request),
            stages: self.stages().iter().map(|stage| self.stage_view(stage)).collect(),
            stalled: own.stalled,
            withdrawn: own.is_withdrawn,
            created_at: utc(own.created_at),
            ended_at: own.ended_at.map(utc),
        }
    }

    fn stage_view(&self, stage: &Stage) -> StageView {
        let child = self.own.child_for(&stage.code);
        let status = match self.own.stage_roles.get(&stage.code) {
            None => StageStatus::NotStarted,
            Some(StateRole::Processing) if self.own.ended_at.is_some() => StageStatus::Stopped,
            Some(StateRole::Processing) => StageStatus::Processing,
            Some(StateRole::Approved | StateRole::Completed) => StageStatus::Approved,
            Some(StateRole::Rejected) => StageStatus::Rejected,
            Some(StateRole::NotApplicable) => StageStatus::NotApplicable,
        };
        StageView {
            service_code: stage.code.clone(),
            service_name: stage.name.clone(),
            required: stage.required,
            status,
            application_id: child.map(|child| child.id.to_string()),
            outcome: child.and_then(|child| child.outcome),
        }
    }
}

fn awaited(application: &Application) -> String {
    let unpaid = application.bill.as_ref().filter(|bill| bill.status == BillStatus::Unpaid);
    match (application.waits_for(), &application.runs, unpaid) {
        (_, Runs::Elsewhere { source, .. }, _) => format!("word from {}", source_name(source)),
        (WaitsFor::Officer, ..) => {
            let holder = application.assignee.as_ref();
            holder.map_or_else(
                || "an officer to decide".to_owned(),
                |holder| format!("{} to decide", spoken(&holder.name)),
            )
        }
        (WaitsFor::Applicant, _, Some(bill)) => format!("the applicant to pay {} {}", bill.amount, bill.currency),
        (WaitsFor::Applicant, ..) => "the applicant to act".to_owned(),
        _ => "its workflow to go on".to_owned(),
    }
}

fn bill(application: &Application) -> Option<BillView> {
    application.bill.clone().map(|bill| BillView {
        bill_id: bill.id,
        application_id: application.id.to_string(),
        amount: bill.amount,
        currency: bill.currency,
        status: bill.status,
        issued_at: utc(bill.issued_at),
        expires_at: bill.expires_at.map(utc),
    })
}

fn request(application: &Application) -> Option<RequestForAction> {
    let parent = application.parent.as_ref().filter(|_| application.leaves_requests_to_parent());
    application.action_request.clone().map(|request| RequestForAction {
        application_id: parent.map_or(application.id, |parent| parent.id).to_string(),
        service_code: request.service_code,
        comment: request.comment,
        requested_by: request.by,
        requested_at: utc(request.at),
    })
}
