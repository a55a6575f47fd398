//! One exchange: where it stands, its steps, its log and its diagram.

use laneway_casework::refusal::Result;
use laneway_casework::view::{Diagram, DiagramIncident, Moment, Subject};
use laneway_casework::words::duration;
use laneway_casework::zone::utc;
use laneway_engine::CaseId;
use laneway_runtime::Runtime;
use serde_json::json;

use super::Reader;
use crate::integration::{TIMED_OUT, element_of};
use crate::run::{Exchange, Status, StepStatus, What, lines_of, ways_to_recover};
use crate::store::{exchanges, payloads};
use crate::view::*;

const MAX_INLINE_BYTES: i64 = 64 << 10;

impl Reader<'_> {
    pub fn exchange(&self, id: &str) -> Result<ExchangeView> {
        self.view(&self.find(id, Grant::Exchanges)?)
    }

    pub fn page(&self, id: &str) -> Result<ExchangePage> {
        let exchange = self.find(id, Grant::Exchanges)?;
        Ok(ExchangePage { exchange: self.view(&exchange)?, standing: self.standing(&exchange)? })
    }

    pub fn subject(&self, case: CaseId) -> Result<Option<Subject>> {
        let subject = |found: Exchange| Subject {
            exchange_id: Some(found.id.to_string()),
            title: found.number(),
            ..Subject::default()
        };
        Ok(exchanges::with_key(self.db, case.0)?.map(subject))
    }

    /// Oldest first.
    pub fn log(&self, id: &str) -> Result<Vec<LogLine>> {
        let exchange = self.find(id, Grant::Exchanges)?;
        let lines = lines_of(self.db, &exchange)?.into_iter().map(|(at, line)| LogLine {
            at: utc(at),
            at_text: Moment::at(at).text,
            step: line.position,
            attempt: line.attempt,
            level: match line.what {
                What::Failed | What::TimedOut => LogLevel::Error,
                What::Trouble | What::Surplus => LogLevel::Warning,
                _ => LogLevel::Info,
            },
            kind: line.what,
            sender: line.by,
            message: line.message,
            reason: line.why,
            payload: line.payload.filter(|_| !exchange.is_erased),
        });
        Ok(lines.collect())
    }

    /// A recovery starts a new instance, so the instances' paths are drawn as one.
    pub fn diagrams(&self, id: &str, runtime: &Runtime) -> Result<Vec<Diagram>> {
        let exchange = self.find(id, Grant::Exchanges)?;
        let drawn = runtime.diagrams(self.db, exchange.case())?.into_iter().map(Diagram::from);
        let merge = |earlier: Diagram, later: Diagram| {
            let path =
                earlier.path.into_iter().filter(|element| !element.starts_with(TIMED_OUT)).chain(later.path).collect();
            Diagram { path, started: earlier.started, ..later }
        };
        let mut diagram = drawn.reduce(merge);
        if let Some((diagram, (position, message))) = diagram.as_mut().zip(exchange.current().zip(exchange.failure)) {
            diagram.incidents.push(DiagramIncident { element_id: element_of(position), message });
        }
        Ok(diagram.into_iter().collect())
    }

    pub(super) fn summary(&self, exchange: &Exchange) -> Result<ExchangeSummary> {
        let version = self.gateway.version(self.db, exchange.definition)?;
        let latest = exchange.status.is_recoverable().then(|| self.gateway.latest(self.db, &exchange.integration));
        Ok(ExchangeSummary {
            id: exchange.id.to_string(),
            number: exchange.number(),
            integration: exchange.integration.clone(),
            integration_version: version.stored.number,
            description: version.integration.title().to_owned(),
            status: exchange.status,
            status_name: exchange.status.name(),
            correlation_id: exchange.wait.as_ref().map(|wait| wait.correlation_id.clone()),
            created_at: utc(exchange.created_at),
            since: utc(exchange.since),
            deadline: deadline(exchange).map(utc),
            started_by: exchange.started_by.clone(),
            failure: exchange.failure.clone(),
            alert: exchange.alert().map(str::to_owned),
            application_id: exchange.stand_in.as_ref().map(|stand_in| stand_in.id.to_string()),
            recovery_modes: ways_to_recover(
                exchange,
                &version,
                latest.transpose()?.flatten().as_ref().unwrap_or(&version),
            ),
        })
    }

    pub(super) fn standing(&self, exchange: &Exchange) -> Result<Standing> {
        let (version, position) = (self.gateway.version(self.db, exchange.definition)?, exchange.current());
        let step = position.and_then(|position| version.task(position)).map(|(step, _)| step);
        let (title, system) =
            (step.map(|step| step.title()), step.and_then(|step| version.integration.system_of(step)));
        let named = system.filter(|_| step.is_some_and(|step| step.destination.is_some()));
        let is_sent = exchange.position() == position;
        let waiting_for = match (exchange.status, named.unwrap_or("an outside system")) {
            (Status::Waiting, system) if !is_sent => format!("Calling {system}, which is then to send a notification."),
            (Status::Waiting, system) => format!("Waiting for a notification from {system}."),
            (Status::Completed, _) => match &exchange.called_off {
                Some(why) => format!("Called off. {why}"),
                None => format!("Completed in {}.", duration(exchange.created_at, exchange.since)),
            },
            (Status::Failed | Status::TimedOut, _) => exchange.failure.clone().unwrap_or_default(),
            _ => format!("Working on '{}'.", title.unwrap_or_default()),
        };
        let state = position.and_then(|position| exchange.steps.get(position));
        Ok(Standing {
            waiting_for,
            step: title.map(str::to_owned),
            system: system.map(str::to_owned),
            created: Moment::at(exchange.created_at),
            since: Moment::at(exchange.since),
            waited: duration(exchange.since, self.now),
            deadline: deadline(exchange).map(Moment::at),
            has_extractor: step.is_some_and(|step| step.extractor.is_some()),
            can_send_again: exchange.doubt().is_some(),
            has_late_notification: state
                .is_some_and(|state| state.status == StepStatus::Initial && state.received.is_some()),
            application_number: exchange.stand_in.as_ref().map(|stand_in| stand_in.number.clone()),
        })
    }

    fn view(&self, exchange: &Exchange) -> Result<ExchangeView> {
        let version = self.gateway.version(self.db, exchange.definition)?;
        let value = |id: Option<i64>, most| -> Result<_> {
            let content = id.map(|id| payloads::up_to(self.db, exchange.id, id, most)).transpose()?.flatten();
            Ok(content.map(|content| content.value()))
        };
        let mut steps = Vec::new();
        for (position, ((step, part), state)) in version.tasks().zip(&exchange.steps).enumerate() {
            steps.push(StepView {
                code: step.code.clone(),
                subtype: step.subtype,
                name: part,
                label: step.label(part),
                system: version.integration.system_of(step).map(str::to_owned),
                status: state.status,
                attempts: state.attempts,
                ended_at: state.ended_at.map(utc),
                correlation_id: state.correlation_id.clone(),
                notification: state.received.clone().map(|received| NotificationView {
                    sender: received.sender,
                    at: utc(received.at),
                    custom: received.is_custom,
                    payload: received.payload,
                }),
                output: value(state.output, MAX_INLINE_BYTES)?,
                output_payload: state.output.filter(|_| !exchange.is_erased),
                files: self.files_at(exchange, position),
            });
        }
        let properties = value(exchange.properties, i64::MAX)?.unwrap_or_else(|| json!({}));
        Ok(ExchangeView { summary: self.summary(exchange)?, properties, steps, erased: exchange.is_erased })
    }
}

fn deadline(exchange: &Exchange) -> Option<i64> {
    exchange.wait.as_ref().map_or(exchange.deadline, |wait| wait.deadline).filter(|_| !exchange.status.is_final())
}
