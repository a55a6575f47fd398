//! Change requests: drafting, saving, publishing and discarding a version of a service.

use std::sync::Arc;

use laneway_casework::refusal::{Result, conflict, no_such};
use laneway_engine::{Id, Version as Wanted};
use laneway_runtime::{Db, Deployment, Duplicates, Error, Tx};
use laneway_store::definitions;
use laneway_store::deployments::Label;
use serde_json::Value;

use super::{ChangeStatus, PROCESS_PREFIX, Plan, Publication, Service, ServiceKind, Version, definition};
use crate::reading::{Findings, TOO_DEEP, is_too_deep};
use crate::store::versions;
use crate::view::{ChangeRequest, NewChangeRequest};
use crate::{Journeys, access, mapping};

const MAX_SOURCE_BYTES: usize = 2 << 20;
/// Where `PUT` reports warnings, so that its reply can be sent back as it is.
const WARNINGS: &str = "warnings";

impl Journeys {
    pub fn create_change_request(&self, tx: &mut Tx<'_>, new: &NewChangeRequest) -> Result<ChangeRequest> {
        access::only_designers(tx.actor())?;
        let (code, name, mut found) = (new.service_code.trim(), new.service_name.trim(), Findings::default());
        found.check_code("$.serviceCode", code);
        found.check_name("$.serviceName", name);
        found.refuse_faults()?;
        let version = Version {
            id: tx.new_id(),
            code: code.to_owned(),
            name: name.to_owned(),
            status: ChangeStatus::Draft,
            kind: None,
            author: tx.actor().name.to_string(),
            created_at: tx.now().timestamp_millis(),
            published: None,
        };
        keep(tx, &version)
    }

    /// Saves a journey mapping or a service's definition, and gives it back with any warnings.
    pub fn save(&self, tx: &mut Tx<'_>, id: &str, kind: ServiceKind, mut source: Value) -> Result<Value> {
        let version = Version { kind: Some(kind), ..draft(tx, id)? };
        source.as_object_mut().map(|source| source.shift_remove(WARNINGS));
        let (found, ..) = self.regenerate(tx, &version, kind, &source)?;
        keep(tx, &version)?;
        let warnings: Vec<_> = found.blockers.into_iter().chain(found.warnings).collect();
        if let Some(source) = source.as_object_mut().filter(|_| !warnings.is_empty()) {
            source.insert(WARNINGS.to_owned(), serde_json::json!(warnings));
        }
        Ok(source)
    }

    /// Checks it again first, since the services that it names may have been published since it was saved.
    pub fn publish(&self, tx: &mut Tx<'_>, id: &str) -> Result<ChangeRequest> {
        let mut version = draft(tx, id)?;
        let saved = version.kind.zip(versions::source(tx.db(), version.id)?);
        let (kind, source) =
            saved.ok_or_else(|| conflict("Save a journey mapping or a workflow before you publish."))?;
        let (found, xml) = self.regenerate(tx, &version, kind, &source)?;
        if !found.blockers.is_empty() {
            return Err(Error::Faults(found.blockers));
        }
        let label = Label { name: Some(version.name.clone()), source: Some("Laneway".into()), bundled: false };
        tx.deploy(Deployment::read(label, vec![(format!("{}.bpmn", version.code), xml.into())])?, Duplicates::Deploy)?;
        let definition = definitions::find(tx.db(), &format!("{PROCESS_PREFIX}{}", version.code), Wanted::Latest)?;
        let earlier = versions::current(tx.db(), &version.code)?.and_then(|current| current.published);
        version.status = ChangeStatus::Published;
        version.published = Some(Publication {
            number: earlier.map_or(1, |earlier| earlier.number + 1),
            at: tx.now().timestamp_millis(),
            definition: definition.ok_or_else(|| Error::Internal("The workflow was not deployed.".into()))?,
        });
        keep(tx, &version)
    }

    pub fn discard(&self, tx: &mut Tx<'_>, id: &str) -> Result<ChangeRequest> {
        let version = Version { status: ChangeStatus::Discarded, ..draft(tx, id)? };
        keep(tx, &version)
    }

    pub(crate) fn version(db: &Db, id: &str) -> Result<Version> {
        Id::parse(id).map(|id| versions::get(db, id)).transpose()?.flatten().ok_or_else(|| no_such("change request"))
    }

    /// `None` unless the version is published.
    pub(crate) fn service(&self, db: &Db, version: Version) -> Result<Option<Arc<Service>>> {
        let load = |published: Publication| self.published(db, version.id, published.definition);
        version.published.map(load).transpose()
    }

    /// A definition's key is new at each publication, so a publication that was rolled back is never found again.
    pub(crate) fn published(&self, db: &Db, id: Id, definition: i64) -> Result<Arc<Service>> {
        if let Some(service) = self.shared.services.get(&definition) {
            return Ok(service);
        }
        let (version, plan) = versions::get(db, id)?.zip(versions::plan(db, id)?).ok_or_else(|| no_such("service"))?;
        let service = Arc::new(Service { version, definition, plan });
        self.shared.services.insert(definition, Arc::clone(&service));
        Ok(service)
    }

    fn regenerate(
        &self,
        tx: &Tx<'_>,
        version: &Version,
        kind: ServiceKind,
        source: &Value,
    ) -> Result<(Findings, String)> {
        let (found, generated) = self.generate(tx.db(), version, kind, source)?;
        let Some((plan, xml)) = generated else { return Err(Error::Faults(found.faults)) };
        versions::set_content(tx.db(), version.id, source, &plan, &xml)?;
        Ok((found, xml))
    }

    /// Gives a plan and its BPMN if there is no fault.
    pub(crate) fn generate(
        &self,
        db: &Db,
        version: &Version,
        kind: ServiceKind,
        source: &Value,
    ) -> Result<(Findings, Option<(Plan, String)>)> {
        let mut found = Findings::default();
        if source.to_string().len() > MAX_SOURCE_BYTES {
            found.fault("$", "A mapping or a workflow may hold 2 MiB.");
            return Ok((found, None));
        }
        if is_too_deep(source) {
            found.fault("$", TOO_DEEP);
            return Ok((found, None));
        }
        let mut plan = match kind {
            ServiceKind::Service => definition::read(source, &mut found),
            ServiceKind::Journey => mapping::read(self, db, version, source, &mut found)?,
        };
        let xml = found.faults.is_empty().then(|| plan.compile(version));
        Ok((found, xml.map(|xml| (plan, xml))))
    }
}

fn draft(tx: &Tx<'_>, id: &str) -> Result<Version> {
    access::only_designers(tx.actor())?;
    let version = Journeys::version(tx.db(), id)?;
    match version.status {
        ChangeStatus::Draft => Ok(version),
        ChangeStatus::Published => {
            Err(conflict("This change request is published. Start a new one to change the service."))
        }
        ChangeStatus::Discarded => Err(conflict("This change request was discarded. Start a new one.")),
    }
}

fn keep(tx: &mut Tx<'_>, version: &Version) -> Result<ChangeRequest> {
    tx.touch(crate::TOPIC);
    versions::save(tx.db(), version)?;
    Ok(version.into())
}
