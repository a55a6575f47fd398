//! Drives an application's process instance, and keeps the record in step with it.

use std::collections::BTreeMap;

use laneway_casework::refusal::{Result, conflict, forbidden};
use laneway_engine::{
    Cancellation, CaseId, Ending, Error as EngineError, Event, Happening, Message, Session, Start, Value, Variables,
};
use laneway_runtime::{Db, Domain, Tx};

use super::{ActionRequest, BillStatus, Move, Standing, WaitsFor, What, Work};
use crate::Journeys;
use crate::service::form::answer_text;
use crate::service::workflow::{
    EXPIRE_PAYMENT, EndState, PAY, Party, REQUEST_FOR_ACTION, State, StateRole, Transition, in_words,
};
use crate::service::{EVENT_MESSAGE, PROCESS_PREFIX, Service, answer_variable, element_of};
use crate::store::applications;

impl Domain for Journeys {
    fn watches(&self, process: &str) -> bool {
        process.starts_with(PROCESS_PREFIX)
    }

    fn case_for(&self, _: &Db, _: &str, _: &Start) -> Result<Option<CaseId>> {
        Err(forbidden("A service's workflow is started by POST /applications."))
    }

    fn address(&self, _: &Db, message: &mut Message) -> Result {
        if message.name == EVENT_MESSAGE {
            return Err(forbidden("An application takes its events by POST /applications/{id}/events."));
        }
        Ok(())
    }

    /// Even a version with nothing running is still needed: a journey may have pinned it, and ended applications show it.
    fn allow_undeploy(&self, process: &str) -> Result {
        Err(forbidden(format!("'{process}' belongs to a service, and a published version is never deleted.")))
    }

    /// Timers, the ends of calls, and whatever is done to an instance over `/engine-rest`.
    fn observe(&self, tx: &mut Tx<'_>, _: CaseId, happenings: &[Happening]) -> Result {
        let mut by_instance = BTreeMap::<_, Vec<_>>::new();
        for happening in
            happenings.iter().filter(|it| matches!(it.event, Event::FlowTaken { .. } | Event::InstanceEnded { .. }))
        {
            by_instance.entry(happening.instance).or_default().push(&happening.event);
        }
        for (instance, events) in by_instance {
            let Some(application) = applications::of_instance(tx.db(), instance)? else { continue };
            let mut work = self.work(tx, application)?;
            work.follow(events)?;
            work.save()?;
        }
        Ok(())
    }
}

impl Work<'_, '_> {
    /// Starts its instance at NEW, or else in the given state, whose actions are not run again.
    pub(super) fn start(&mut self, at: Option<&State>) -> Result {
        let service = self.service()?;
        if let Some(state) = at.filter(|state| state.state_code != self.application.state.code) {
            self.take_state(&service, state)?;
        }
        let (element, business_key) =
            (at.map(|state| element_of(&state.state_code)), Some(self.application.number.as_str().into()));
        let start = Start { variables: self.answers(&service), business_key, case: Some(self.application.case) };
        let (instance, happenings) =
            self.run(|session| session.start_definition(service.definition, element.as_deref(), start))?;
        self.application.instance = Some(instance);
        self.follow(happenings.iter().map(|happening| &happening.event))
    }

    /// Cancels its instance, and leaves the record as it is.
    pub(super) fn halt(&mut self) -> Result {
        self.application.moving = None;
        let Some(instance) = self.application.instance.take() else { return Ok(()) };
        self.run(|session| session.delete_instance(instance, &Cancellation::default())).map(drop)
    }

    /// The event must be one that the present state has. The form's answers go with it, whatever has been done to the
    /// instance's variables since, and `facts` win over them.
    pub fn send(&mut self, event: &str, why: Option<String>, facts: Variables) -> Result {
        let mut variables = self.answers(&*self.service()?);
        variables.extend(facts);
        let number = &self.application.number;
        if let Some(moving) = &self.application.moving {
            return Err(conflict(format!("{number} has not finished its last step, {}.", in_words(&moving.event))));
        }
        let instance =
            self.application.instance.ok_or_else(|| conflict(format!("{number} has no running workflow.")))?;
        variables.insert("event".into(), event.into());
        let instance = Some(instance.to_string().into());
        let message = Message { name: EVENT_MESSAGE.into(), instance, variables, ..Message::default() };
        self.application.moving = Some(Move { event: event.to_owned(), by: self.tx.actor().name.to_string(), why });
        let (_, happenings) = self.run(|session| session.correlate(&message))?;
        self.follow(happenings.iter().map(|happening| &happening.event))
    }

    /// The answers that the workflow's conditions read.
    fn answers(&self, service: &Service) -> Variables {
        let fields =
            service.plan.transitions.iter().filter_map(|transition| Some(&transition.condition.as_ref()?.field));
        let answer = |field: &String| Value::from(self.application.parts.form_model.get(field).map(answer_text));
        fields.map(|field| (answer_variable(field).into(), answer(field))).collect()
    }

    fn run<T>(
        &mut self,
        work: impl FnOnce(&mut Session<'_>) -> std::result::Result<T, EngineError>,
    ) -> Result<(T, Vec<Happening>)> {
        self.tx.engine_for(Some(self.application.case), work)
    }

    fn follow<'e>(&mut self, events: impl IntoIterator<Item = &'e Event>) -> Result {
        let service = self.service()?;
        let plan = &service.plan;
        for event in events {
            match event {
                Event::FlowTaken { flow } => {
                    let meaning = plan.meanings.get(flow.as_str()).copied().unwrap_or_default();
                    meaning
                        .leaves
                        .and_then(|index| plan.transitions.get(index))
                        .map_or(Ok(()), |out| self.leave(out))?;
                    meaning
                        .enters
                        .and_then(|arrival| plan.end_state(arrival))
                        .map_or(Ok(()), |end| self.enter(&service, end))?;
                }
                Event::InstanceEnded { ending: Ending::Completed, .. } => self.end()?,
                Event::InstanceEnded { .. } => self.withdraw("Its workflow was cancelled", None)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn leave(&mut self, transition: &Transition) -> Result {
        let (event, by) = (transition.event.clone(), laneway_runtime::Actor::SYSTEM.name.to_string());
        self.application.moving.get_or_insert(Move { event, by, why: None });
        // A bill is open for as long as the application stays where it can be paid.
        let is_payable = self.service()?.plan.leaving(&transition.start_state).any(|out| out.event == PAY);
        let bill = self.application.bill.as_mut().filter(|bill| is_payable && bill.status == BillStatus::Unpaid);
        let Some(bill) = bill.filter(|_| transition.ends().all(|end| end.state_code != transition.start_state)) else {
            return Ok(());
        };
        let (status, outcome) = match transition.event.as_str() {
            PAY => (BillStatus::Paid, "was paid"),
            EXPIRE_PAYMENT => (BillStatus::Expired, "expired"),
            _ => (BillStatus::Cancelled, "was cancelled"),
        };
        bill.status = status;
        let text = format!("The bill {} for {} {} {outcome}", bill.id, bill.amount, bill.currency);
        self.record(self.entry(What::Bill, text))
    }

    /// The breaking action has run. The state is next, then the trigger, and then the other actions.
    fn enter(&mut self, service: &Service, end: &EndState) -> Result {
        let Some(state) = service.plan.state(&end.state_code) else { return Ok(()) };
        let why = self.application.moving.as_ref().and_then(|moving| moving.why.clone());
        self.take_state(service, state)?;
        self.report_to_parent()?;
        for action in &end.non_breaking_actions {
            if let Err(failure) = self.perform(action, end, why.as_deref()) {
                self.record(self.entry(What::Note, "A non-breaking action failed").because(Some(failure.to_string())))?;
            }
        }
        if state.role == Some(StateRole::Processing) { self.start_child() } else { Ok(()) }
    }

    fn take_state(&mut self, service: &Service, state: &State) -> Result {
        let waits_for = match service.plan.party_in(&state.state_code) {
            Some(Party::Officer) => WaitsFor::Officer,
            Some(Party::Applicant) => WaitsFor::Applicant,
            None if state.role == Some(StateRole::Processing) => WaitsFor::Service,
            None => WaitsFor::System,
        };
        let (code, name) = (state.state_code.clone(), state.state_name.clone());
        self.stand(
            Standing { code, name, color: state.color, waits_for, since: self.now() },
            state.service_code.clone().zip(state.role),
        )
    }

    pub fn stand(&mut self, state: Standing, stage: Option<(String, StateRole)>) -> Result {
        self.application.stage_roles.extend(stage.clone());
        let mut entry = self.entry(What::Entered { state: state.clone(), stage }, format!("Moved to {}", state.name));
        let application = &mut self.application;
        let mut opened = None;
        if let Some(Move { event, by, why }) = application.moving.take() {
            let (service_code, comment) = (application.service_code.clone(), why.clone());
            let request = ActionRequest { service_code, comment, by: by.clone(), at: state.since };
            opened = (event == REQUEST_FOR_ACTION).then_some(request);
            (entry.by, entry.why, entry.payload) =
                (by, why, Some(serde_json::json!({ "event": event, "state": state.code })));
        }
        // A request that its journey holds outlasts a move, such as a payment.
        if !application.leaves_requests_to_parent() {
            application.action_request = opened;
        }
        if !application.visited.contains(&state.code) {
            application.visited.push(state.code.clone());
        }
        application.state = state;
        // A stand-in's count is whatever its system last said.
        application.sequence = application.sequence.saturating_add(1);
        self.record(entry)
    }

    /// Ends it where it stands. Its instance must be gone.
    pub(super) fn withdraw(&mut self, text: &str, why: Option<String>) -> Result {
        self.application.is_withdrawn = true;
        if let Some(bill) = self.application.bill.as_mut().filter(|bill| bill.status == BillStatus::Unpaid) {
            bill.status = BillStatus::Cancelled;
        }
        self.record(self.entry(What::Repair, text).because(why.clone()))?;
        self.set_child_aside("Withdrawn with its journey", why)?;
        self.end()
    }

    pub fn end(&mut self) -> Result {
        let now = self.now();
        let application = &mut self.application;
        (application.instance, application.moving, application.ended_at) = (None, None, Some(now));
        (application.stalled, application.action_request) = (None, None);
        self.record(self.entry(What::Ended, "Ended"))?;
        self.stall_parent_if_unheard();
        self.call_off_exchange();
        Ok(())
    }
}
