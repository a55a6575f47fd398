//! What an integration's scripts can see.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use laneway_casework::refusal::Result;
use laneway_expression::script::{Run, Sandbox};
use laneway_runtime::Actor;
use serde_json::{Value, json};

use super::{Content, formats};
use crate::notification::NotifiedResult;
use crate::view::{ExtractorTrial, TrialResult};
use crate::{Gateway, access, internal};

/// What every script of an exchange is given.
#[derive(Default)]
pub struct Scope {
    /// Its `id`, `number` and `integration`.
    pub exchange: Value,
    pub properties: Option<Content>,
    /// Those of the steps so far, oldest first.
    pub outputs: Vec<(String, Content)>,
}

type Globals = Vec<(&'static str, std::result::Result<Value, String>)>;

pub struct Extraction {
    pub result: std::result::Result<NotifiedResult, String>,
    pub log: Vec<String>,
}

impl Scope {
    pub fn properties(&self) -> Value {
        self.properties.as_ref().map_or_else(|| json!({}), Content::value)
    }

    pub fn run(&self, body: &str, mut values: Globals) -> Run {
        let outputs = self.outputs.iter().map(|(name, output)| (name.as_str(), output.value())).collect();
        values.extend([
            ("exchange", Ok(self.exchange.clone())),
            ("properties", Ok(self.properties())),
            ("outputs", Ok(outputs)),
        ]);
        let functions = &[("readXml", formats::xml as _), ("parseCsv", formats::csv as _)];
        Sandbox { values, functions, prelude: include_str!("prelude.js") }.run(body)
    }

    /// The Notification Payload Extractor.
    pub fn extract(&self, extractor: &str, payload: &Content) -> Extraction {
        let values = vec![
            ("body", payload.text().map(Value::from)),
            ("base64", Ok(STANDARD.encode(&payload.bytes).into())),
            ("form", formats::form(payload)),
            ("mediaType", Ok(payload.media_type.as_str().into())),
            ("headers", Ok(json!(payload.headers))),
        ];
        let Run { result, log } = self.run(extractor, values);
        let unfit = |why: crate::Rejection| format!("What it returned is not a result. {}", why.answer().2);
        Extraction { result: result.and_then(|value| NotifiedResult::read(value).map_err(unfit)), log }
    }
}

impl Gateway {
    /// Runs work that takes processor time on a thread of its own, a few at a time.
    pub(crate) async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _turn = self.shared.script_turns.acquire().await.map_err(internal)?;
        tokio::task::spawn_blocking(work).await.map_err(internal)
    }

    /// Changes nothing.
    pub async fn try_extractor(&self, actor: &Actor, trial: ExtractorTrial) -> Result<TrialResult> {
        access::only_operators(actor)?;
        let ExtractorTrial { extractor, payload, headers, properties } = trial;
        let headers = headers.into_iter().map(|(name, value)| (name.to_ascii_lowercase(), value)).collect();
        let payload = Content { headers, ..payload.content()? };
        let scope = Scope { properties: Some(Content::of_json(&properties.into())), ..Scope::default() };
        let Extraction { result, log } = self.compute(move || scope.extract(&extractor, &payload)).await?;
        Ok(TrialResult { error: result.as_ref().err().cloned(), result: result.ok(), log })
    }
}
