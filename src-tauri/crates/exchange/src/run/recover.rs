//! Recovering an exchange that failed or timed out. Steps that are Done do not run again, unless an operator says so.

use laneway_casework::refusal::{Result, comment, conflict, invalid};
use laneway_engine::Id;
use laneway_runtime::Tx;

use super::{Exchange, Status, StepState, StepStatus, What, Work, after};
use crate::Gateway;
use crate::integration::{Part, Version, element_of};
use crate::view::{Recover, RecoveryMode};

/// The ways that are open to an exchange, the usual one first. If that is not `Retry`, an operator must choose.
pub fn ways_to_recover(exchange: &Exchange, own: &Version, latest: &Version) -> Vec<RecoveryMode> {
    let Some(position) = exchange.position().filter(|_| exchange.status.is_recoverable()) else {
        return exchange.status.is_recoverable().then_some(RecoveryMode::Retry).into_iter().collect();
    };
    let (Some((step, part)), Some(state)) = (own.task(position), exchange.steps.get(position)) else {
        return Vec::new();
    };
    let is_custom =
        || exchange.steps.get(position - 1).and_then(|wait| wait.received.as_ref()).is_some_and(|it| it.is_custom);
    let has_newer = latest.definition != own.definition
        && latest.integration.steps.iter().any(|twin| twin.code == step.code && twin.extractor.is_some());
    let ways = [
        (RecoveryMode::Retry, !state.has_bad_result),
        (
            RecoveryMode::InvokeAgain,
            matches!(part, Part::ReceiveNotification | Part::CheckResult | Part::DownloadFiles),
        ),
        (RecoveryMode::LatestExtractor, part == Part::CheckResult && has_newer && is_custom()),
        (RecoveryMode::GoOn, matches!(part, Part::CheckResult | Part::DownloadFiles)),
    ];
    ways.into_iter().filter_map(|(way, is_open)| is_open.then_some(way)).collect()
}

impl Gateway {
    pub fn recover(&self, tx: &mut Tx<'_>, id: &str, recover: &Recover) -> Result<Id> {
        let mut work = self.operator_work(tx, id)?;
        let (why, number, status) =
            (comment("reason", recover.reason.as_deref())?, work.exchange.number(), work.exchange.status);
        if !status.is_recoverable() {
            return Err(conflict(format!(
                "{number} is {}. Only one that failed or timed out can be recovered.",
                status.name()
            )));
        }
        let latest = self.latest(work.tx.db(), &work.exchange.integration)?.unwrap_or_else(|| work.version.clone());
        let (ways, mode) =
            (ways_to_recover(&work.exchange, &work.version, &latest), recover.mode.unwrap_or(RecoveryMode::Retry));
        if !ways.contains(&mode) {
            let names: Vec<_> = ways.iter().map(|way| serde_json::json!(way).to_string()).collect();
            let cause =
                if mode == RecoveryMode::Retry { "Its check would only fail again" } else { "That mode does not fit" };
            return Err(invalid("mode", format!("{cause}. For {number}, the mode must be {}.", names.join(" or "))));
        }
        let position = work.exchange.position().unwrap_or_default();
        let words = match mode {
            RecoveryMode::Retry => "Recovered",
            RecoveryMode::InvokeAgain => {
                work.forget_invocation(position).map(|()| "Recovered, with a new invocation")?
            }
            RecoveryMode::LatestExtractor => {
                work.state(position)?.extractor_from = Some(latest.definition);
                "Recovered, with the latest extractor"
            }
            RecoveryMode::GoOn => {
                work.state(position)?.is_overruled = true;
                "Recovered, to go on regardless"
            }
        };
        work.restart(words, why.as_deref())?;
        work.save()
    }
}

impl Work<'_, '_> {
    /// Makes Initial every part of the integration's step from its call on.
    fn forget_invocation(&mut self, position: usize) -> Result {
        let parts: Vec<_> = self.version.tasks().map(|(_, part)| part).take(position + 1).collect();
        let call = parts.iter().rposition(|part| *part == Part::Invoke).unwrap_or(position);
        for state in self.exchange.steps.iter_mut().skip(call) {
            *state =
                StepState { attempts: state.attempts, extractor_from: state.extractor_from, ..StepState::default() };
        }
        self.exchange.wait = None;
        Ok(())
    }

    /// Goes on from the first step that is not done, with new deadlines.
    pub(super) fn restart(&mut self, words: &str, why: Option<&str>) -> Result {
        let mut position = self.exchange.position().unwrap_or(self.exchange.steps.len().saturating_sub(1));
        self.log(self.line(What::Recovered, position, words).because(why))?;
        self.exchange.deadline = after(self.now(), self.version.integration.time_allowed);
        (self.exchange.failure, self.exchange.concern) = (None, None);
        self.set_status(Status::Started);
        let state = self.state(position)?;
        (state.is_under_way, state.has_bad_result) = (false, false);
        if state.status == StepStatus::Failed {
            (state.status, state.ended_at) = (StepStatus::Initial, None);
        }
        if let Some(wait) = self.exchange.wait.take() {
            self.open_wait(wait.position, Some(&wait))?;
        }
        // A notification came late, or came early and then the workflow was cancelled in the middle of its call.
        let answered =
            (position..=position + 1).find(|at| self.exchange.steps.get(*at).is_some_and(|it| it.received.is_some()));
        if let Some(wait) = answered {
            self.log(self.line(What::Notified, wait, "Used the notification that was stored"))?;
            self.end_step(position, StepStatus::Done)?;
            self.close_wait(wait)?;
            position = wait + 1;
        }
        self.start_at(&element_of(position))
    }
}
