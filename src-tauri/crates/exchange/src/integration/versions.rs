//! Importing an integration, and finding its versions.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use laneway_casework::nesting::{TOO_DEEP, is_too_deep};
use laneway_casework::refusal::{Result, no_such};
use laneway_engine::Version as Wanted;
use laneway_runtime::{Actor, Db, Deployment, Duplicates, Error, Fault, Runtime, Tx};
use laneway_store::definitions;
use laneway_store::deployments::Label;
use serde::Deserialize;
use serde_json::Value;

use super::{Integration, PROCESS_PREFIX, Stored, Version, check};
use crate::content::JSON;
use crate::store::integrations;
use crate::{Content, Gateway, TOPIC, access, internal};

const MAX_SOURCE_BYTES: usize = 2 << 20;
/// In the data folder.
const FOLDER: &str = "integrations";

/// A file that has been read and checked. That is slow, so it is done before the writer sees it.
pub struct Draft {
    source: Value,
    integration: Integration,
    model: Deployment,
}

fn fault(path: impl Into<String>, message: impl Into<String>) -> Error {
    Error::Faults(vec![Fault { path: path.into(), message: message.into() }])
}

impl Draft {
    pub fn read(file: &[u8]) -> Result<Self> {
        if file.len() > MAX_SOURCE_BYTES {
            return Err(fault("$", "An integration may hold 2 MiB."));
        }
        let source = Content::new(JSON, file).json().map_err(|why| fault("$", why))?;
        if is_too_deep(&source) {
            return Err(fault("$", TOO_DEEP));
        }
        let integration: Integration = serde_path_to_error::deserialize(&source).map_err(|error| {
            let path = format!("$.{:.300}", error.path().to_string());
            fault(path.trim_end_matches('.'), format!("This cannot be read: {:.500}.", error.inner().to_string()))
        })?;
        let faults = check::faults(&integration);
        if !faults.is_empty() {
            return Err(Error::Faults(faults));
        }
        let label = Label { name: Some(integration.title().into()), source: Some("Laneway".into()), bundled: false };
        let model =
            Deployment::read(label, vec![(format!("{}.bpmn", integration.code), integration.compile().into())])?;
        Ok(Self { source, integration, model })
    }

    pub fn code(&self) -> &str {
        &self.integration.code
    }
}

impl Gateway {
    /// Tells whether it made a new version. A file that is the same as the latest makes none.
    pub fn import(&self, tx: &mut Tx<'_>, draft: Draft) -> Result<bool> {
        self.add_version(tx, draft, false)
    }

    /// Imports each file in the data folder's `integrations` that has changed since it was last imported from there.
    /// An error is a sentence for the administrator.
    pub async fn import_files(&self, runtime: &Runtime) -> std::result::Result<(), String> {
        let folder = self.shared.folder.join(FOLDER);
        let unusable = |path: &Path, cause: String| format!("{} cannot be used. {cause}", path.display());
        let entries = match std::fs::read_dir(&folder) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
            entries => {
                entries.and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>())
            }
        };
        let mut paths = entries.map_err(|cause| unusable(&folder, cause.to_string()))?;
        paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")));
        paths.sort();
        let mut drafts = Vec::<(_, Draft)>::new();
        for path in paths {
            let draft = std::fs::read(&path).map_err(internal).and_then(|file| Draft::read(&file));
            let draft = draft.map_err(|cause| unusable(&path, cause.to_string()))?;
            if drafts.iter().any(|(_, other)| other.code() == draft.code()) {
                return Err(unusable(&path, format!("Another file there also has the code {}.", draft.code())));
            }
            drafts.push((path, draft));
        }
        for (path, draft) in drafts {
            let gateway = self.clone();
            let imported = runtime.execute(Actor::SYSTEM, move |tx| gateway.add_version(tx, draft, true)).await;
            imported.map_err(|cause| unusable(&path, cause.to_string()))?;
        }
        Ok(())
    }

    fn add_version(
        &self,
        tx: &mut Tx<'_>,
        Draft { source, integration, model }: Draft,
        is_from_file: bool,
    ) -> Result<bool> {
        access::only_administrators(tx.actor())?;
        let (db, code) = (tx.db(), &integration.code);
        let latest = self.latest(db, code)?;
        let from_file =
            integrations::latest_from_file(db, code)?.map(|definition| self.version(db, definition)).transpose()?;
        if if is_from_file { &from_file } else { &latest }.as_ref().is_some_and(|last| last.stored.source == source) {
            return Ok(false);
        }
        for (index, service) in integration.journey_services.iter().enumerate() {
            if let Some(other) = integrations::for_service(db, service)?.filter(|other| other != code) {
                let message = format!("The integration {other} already carries out {service}.");
                return Err(fault(format!("$.journeyServices[{index}]"), message));
            }
        }
        tx.deploy(model, Duplicates::Deploy)?;
        let definition = definitions::find(db, &format!("{PROCESS_PREFIX}{code}"), Wanted::Latest)?;
        let stored = Stored {
            number: latest.map_or(1, |latest| latest.stored.number + 1),
            author: tx.actor().name.to_string(),
            at: tx.now().timestamp_millis(),
            tasks: integration.tasks(),
            source,
        };
        let definition = definition.ok_or_else(|| internal("The integration was not deployed."))?;
        integrations::add(db, definition, &integration, is_from_file, &stored)?;
        tx.touch(TOPIC);
        Ok(true)
    }

    pub(crate) fn latest(&self, db: &Db, code: &str) -> Result<Option<Arc<Version>>> {
        integrations::latest(db, code)?.map(|definition| self.version(db, definition)).transpose()
    }

    /// A definition's key is new at each import, so an import that was rolled back is never found again.
    pub(crate) fn version(&self, db: &Db, definition: i64) -> Result<Arc<Version>> {
        if let Some(version) = self.shared.versions.get(&definition) {
            return Ok(version);
        }
        let stored = integrations::get(db, definition)?.ok_or_else(|| no_such("integration"))?;
        let integration = Integration::deserialize(&stored.source).map_err(internal)?;
        let version = Arc::new(Version { definition, integration, stored });
        self.shared.versions.insert(definition, Arc::clone(&version));
        Ok(version)
    }
}
