//! The steps that follow a notification: checking its result, and downloading its files.

use laneway_casework::refusal::{Result, no_such};
use laneway_casework::words::counted;
use laneway_engine::CallReport;
use laneway_runtime::Attempt;
use serde_json::json;

use super::steps::{Bench, answered};
use super::{StepStatus, What, Work};
use crate::content::scripts::Extraction;
use crate::demo::partner;
use crate::integration::{OnFailure, Step, Subtype};
use crate::notification::{FAILURE, NotifiedResult, SUCCESS, text_of};
use crate::store::exchanges;
use crate::{Content, internal};

impl Work<'_, '_> {
    pub(super) fn check(&mut self, position: usize, step: &Step) -> Result<Attempt> {
        let received = self.state(position - 1)?.received.clone().ok_or_else(|| no_such("notification"))?;
        let payload = self.payload(Some(received.payload))?.ok_or_else(|| no_such("notification"))?;
        if !received.is_custom {
            let result = NotifiedResult::of(&payload).map_err(|why| internal(why.answer().2))?;
            return answered(self.judge(position, &result));
        }
        let chosen = self.state(position)?.extractor_from;
        let chosen = chosen.map(|definition| self.gateway.version(self.tx.db(), definition)).transpose()?;
        let twin =
            chosen.as_ref().and_then(|version| version.integration.steps.iter().find(|twin| twin.code == step.code));
        let Some(extractor) = twin.unwrap_or(step).extractor.as_ref().map(|script| script.text()) else {
            return answered(self.pass_unread(position, received.payload));
        };
        let scope = self.scope()?;
        let extract = |bench: Bench| async move { bench.compute(move || scope.extract(&extractor, &payload)).await };
        self.later(extract, move |work, Extraction { result, log }| {
            work.log_script(position, log)?;
            match result {
                Ok(result) => work.judge(position, result),
                Err(_) if work.state(position)?.is_overruled => work.pass_unread(position, received.payload),
                Err(why) => work.fail(position, format!("The extractor failed: {why}")),
            }
        })
    }

    fn pass_unread(&mut self, position: usize, payload: i64) -> Result<CallReport> {
        self.state(position)?.output = Some(payload);
        self.pass(position, None)
    }

    fn judge(&mut self, position: usize, result: &NotifiedResult) -> Result<CallReport> {
        let (version, output) = (self.version.clone(), self.keep(&Content::of_json(&json!(result)))?);
        let (step, _) = version.step(position)?;
        self.state(position)?.output = Some(output);
        if let Some(work_id) = text_of(&result.work_id) {
            exchanges::add_work_id(self.tx.db(), self.exchange.id, &work_id)?;
        }
        let is_good = result.status == SUCCESS || (step.subtype == Subtype::Delivery && result.status != FAILURE);
        let words = format!("{} reported {}", self.system(position), result.status);
        self.log(self.line(What::Note, position, &words).with(Some(output)))?;
        if !is_good && step.on_failure != Some(OnFailure::Continue) && !self.state(position)?.is_overruled {
            self.state(position)?.has_bad_result = true;
            return self.fail(position, format!("{words}."));
        }
        self.pass(position, Some(result))
    }

    fn pass(&mut self, position: usize, result: Option<&NotifiedResult>) -> Result<CallReport> {
        if let Err(why) = self.tell_journey(position, result)
            && !self.state(position)?.is_overruled
        {
            self.state(position)?.has_bad_result = true;
            return self.fail(position, why);
        }
        if result.is_none_or(|result| result.file_links().is_empty()) {
            self.end_step(position + 1, StepStatus::Skipped)?;
        }
        self.finish(position, StepStatus::Done)
    }

    pub(super) fn download(&mut self, position: usize, step: &Step) -> Result<Attempt> {
        if self.state(position)?.is_overruled {
            return answered(self.finish(position, StepStatus::Skipped));
        }
        let checked = self.state(position - 1)?.output;
        let result = self.payload(checked)?.ok_or_else(|| no_such("notification"))?;
        let hrefs = serde_json::from_slice::<NotifiedResult>(&result.bytes).map_err(internal)?.file_links();
        let destination = self.destination(step)?;
        let (links, from) = match (self.gateway.file_links(&hrefs, destination.as_ref()), destination) {
            (Ok(links), Some(from)) => (links, from),
            (Ok(_), None) => return answered(self.finish(position, StepStatus::Skipped)),
            (Err(why), _) => return answered(self.fail(position, why)),
        };
        let folder = self.gateway.folder_of(self.exchange.id);
        let fetch = |bench: Bench| async move {
            Ok(if bench.is_simulated {
                partner::files(&links, &folder)
            } else {
                bench.gateway.download(&links, &from, &folder).await
            })
        };
        self.later(fetch, move |work, files| match files {
            Err(why) => work.fail(position, why),
            Ok(files) => {
                work.state(position)?.files = files.clone();
                work.log(work.line(
                    What::Downloaded,
                    position,
                    format!("Downloaded {}", counted(files.len() as i64, "file")),
                ))?;
                work.finish(position, StepStatus::Done)
            }
        })
    }
}
