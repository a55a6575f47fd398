//! An exchange that carries out a journey's service: what it tells the journey, and how the two end together.

use laneway_casework::refusal::Result;
use laneway_casework::remote::Report;

use super::{Status, StepStatus, What, Work};
use crate::Content;
use crate::integration::{COMPLETED, Part};
use crate::notification::{FAILURE, NotifiedResult, text_of};

const CHILD_STATE: &str = "childState";

impl Work<'_, '_> {
    /// An error says what is wrong with the result.
    pub(super) fn tell_journey(
        &mut self,
        position: usize,
        result: Option<&NotifiedResult>,
    ) -> std::result::Result<(), String> {
        result.map_or(Ok(()), |result| self.report(result))?;
        if self.exchange.stand_in.is_some() && self.exchange.reports == 0 && !self.waits_from(position) {
            return Err(format!("The journey needs the field {CHILD_STATE} of a Success."));
        }
        Ok(())
    }

    /// A Failure is a technical fault, so it never moves a journey.
    fn report(&mut self, result: &NotifiedResult) -> std::result::Result<(), String> {
        let state = result.fields.get(CHILD_STATE).and_then(text_of).filter(|_| result.status != FAILURE);
        let Some((stand_in, state)) = self.exchange.stand_in.as_ref().zip(state) else { return Ok(()) };
        let report = Report { state: &state, fields: &result.fields, sequence: self.exchange.reports + 1 };
        self.gateway.shared.stand_ins.report(self.tx, stand_in, &report)?;
        (self.exchange.reports, self.exchange.reported) = (report.sequence, Some(state));
        Ok(())
    }

    fn waits_from(&self, position: usize) -> bool {
        self.version.tasks().skip(position).any(|(_, part)| part == Part::ReceiveNotification)
    }

    /// Why its journey would wait unseen. A system that is never waited for reports by triggers instead.
    fn silence(&self) -> Option<String> {
        let exchange = &self.exchange;
        let ending = match (exchange.status, &exchange.reported) {
            (Status::Completed, _) if exchange.called_off.is_some() || !self.waits_from(0) => return None,
            (Status::Completed, Some(state)) => format!("ended with the state {state}, which no trigger maps"),
            (Status::Completed, None) => "ended without a state from the other system".to_owned(),
            (Status::Failed, _) if exchange.alert().is_none() => "failed, and was dismissed".to_owned(),
            (Status::TimedOut, _) if exchange.alert().is_none() => "timed out, and was dismissed".to_owned(),
            _ => return None,
        };
        Some(format!("The exchange {} {ending}.", exchange.number()))
    }

    /// It is worked out at each save, so that no way of ending or recovering can miss it.
    pub(super) fn tell_of_silence(&mut self) {
        let Some(stand_in) = &self.exchange.stand_in else { return };
        let silence = self.silence();
        if silence != self.exchange.silence {
            self.gateway.shared.stand_ins.set_silence(self.tx, stand_in.id, silence.clone());
            self.exchange.silence = silence;
        }
    }

    /// Ends it as Completed, which no recovery reopens, with the rest of its steps skipped.
    pub(super) fn call_off(&mut self, outcome: Option<&str>) -> Result {
        let exchange = &self.exchange;
        let is_own_word = outcome.is_some() && outcome == exchange.reported.as_deref();
        let is_running_on = !is_own_word && exchange.status != Status::Completed;
        let Some(number) = exchange.stand_in.as_ref().filter(|_| is_running_on).map(|it| &it.number) else {
            return Ok(());
        };
        let why = match outcome {
            Some(state) => format!("{number} was decided as {state} by a trigger or an operator."),
            None => format!("{number} was withdrawn from its journey. The other system has not been told."),
        };
        let pairs = exchange.steps.iter().zip(exchange.steps.iter().skip(1));
        let unchecked = pairs.filter(|(_, check)| check.status == StepStatus::Initial);
        let unchecked = unchecked.filter_map(|(wait, _)| wait.received.clone()).next();

        self.halt()?;
        if self.exchange.status.is_recoverable() {
            (self.exchange.failure, self.exchange.concern) = (None, None);
        }
        self.log(self.line(What::Completed, None, "Called off").because(Some(&why)))?;
        (self.exchange.wait, self.exchange.called_off) = (None, Some(why));
        self.catch_up(COMPLETED);
        self.set_status(Status::Completed);
        if let Some(received) = unchecked {
            let standard = self.payload((!received.is_custom).then_some(received.payload))?;
            self.pass_on_late(standard.as_ref());
        }
        // Its payloads are erased in their time, like those of any other.
        if self.version.integration.keep_payloads_days.is_some() { self.start_at(COMPLETED) } else { Ok(()) }
    }

    /// The journey knows whether a notification contradicts the outcome. No script runs any more, so an operator must
    /// read a custom one, which is `None`.
    pub(super) fn pass_on_late(&mut self, standard: Option<&Content>) {
        let result = standard.and_then(|content| NotifiedResult::of(content).ok());
        if result.is_none_or(|result| self.report(&result).is_err()) {
            let advice = "Read it in the log, and compare it with the application's outcome.";
            self.exchange.contradiction =
                Some(format!("It was called off, and has a notification that was not read. {advice}"));
        }
    }
}
