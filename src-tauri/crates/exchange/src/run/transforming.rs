//! The step that makes something new of earlier outputs and files.

use std::path::Path;

use laneway_casework::refusal::Result;
use laneway_runtime::Attempt;
use serde_json::{Value, json};

use super::steps::Bench;
use super::{StepStatus, What, Work};
use crate::Content;
use crate::integration::Step;
use crate::outside::files::{self, File};

const MAX_INPUT_BYTES: u64 = 16 << 20;

struct Made {
    output: Content,
    file: Option<File>,
}

impl Work<'_, '_> {
    pub(super) fn transform(&mut self, position: usize, step: &Step) -> Result<Attempt> {
        let states = self.version.tasks().zip(&self.exchange.steps);
        let inputs = states.filter(|((earlier, _), _)| Some(&earlier.code) == step.input.as_ref());
        let inputs: Vec<_> = inputs.flat_map(|(_, state)| state.files.clone()).collect();
        let (scope, step, folder) = (self.scope()?, step.clone(), self.gateway.folder_of(self.exchange.id));
        let link = step.file.as_ref().map(|name| self.gateway.link_to(self.exchange.id, position, 0, name));
        let make = move || {
            let body = step.transform.iter().map(|script| script.text()).collect::<String>();
            let run = scope.run(&body, vec![("files", read(&folder, &inputs))]);
            let made = run.result.map_err(|why| format!("The transform failed: {why}")).and_then(|value| {
                if value.is_null() && (step.file.is_some() || step.destination.is_some()) {
                    return Err("The transform returned nothing to store or send.".into());
                }
                let output = Content::of_result(value, step.content_type.as_deref())?;
                let file = step.file.as_ref().map(|name| files::store(&folder, name, &output));
                Ok(Made { file: file.transpose().map_err(files::unstored)?, output })
            });
            (made, run.log)
        };
        self.later(
            |bench: Bench| async move { bench.compute(make).await },
            move |work, (made, log)| {
                work.log_script(position, log)?;
                let Made { output, file } = match made {
                    Ok(made) => made,
                    Err(why) => return work.fail(position, why),
                };
                // A later step passes a file on by its link, as a notification does.
                let links =
                    link.as_ref().map(|href| Content::of_json(&json!({ "links": [{ "rel": "file", "href": href }] })));
                let output = Some(work.keep(links.as_ref().unwrap_or(output))?);
                let state = work.state(position)?;
                (state.output, state.files) = (output, file.iter().cloned().collect());
                let words =
                    file.as_ref().map_or_else(|| "Transformed the data".into(), |file| format!("Made {}", file.name));
                work.log(work.line(What::Note, position, words).with(output))?;
                work.finish(position, StepStatus::Done)
            },
        )
    }
}

/// A file that is not text has `text` null.
fn read(folder: &Path, inputs: &[File]) -> std::result::Result<Value, String> {
    if inputs.iter().map(|file| file.size).sum::<u64>() > MAX_INPUT_BYTES {
        return Err("A transform can read 16 MiB of files".into());
    }
    let read = |File { name, media_type, size, sha256 }: &File| {
        let bytes = std::fs::read(folder.join(sha256)).map_err(|cause| format!("'{name}' cannot be read: {cause}"))?;
        let content = Content::new(media_type, bytes);
        Ok(json!({ "name": name, "mediaType": media_type, "size": size, "text": content.text().ok() }))
    };
    inputs.iter().map(read).collect()
}
