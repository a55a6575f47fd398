//! Applications, and every command that changes one.

mod actions;
mod answers;
mod children;
mod entry;
mod events;
mod files;
mod follow;
mod officers;
mod record;
mod remote;
mod repairs;
mod submit;

use std::sync::Arc;

use laneway_casework::refusal::{Result, conflict, no_such};
use laneway_engine::{Id, Millis};
use laneway_runtime::{Db, Error, Tx};

pub use self::entry::{Entry, What};
pub use self::files::{MAX_FILE_BYTES, adopt_file};
pub use self::record::*;
use crate::mapping::{Journey, Stage};
use crate::service::Service;
use crate::service::workflow::StateRole;
use crate::store::{applications, versions};
use crate::{Journeys, TOPIC, access};

/// One command's change to one application. Nothing is kept until `save`.
pub struct Work<'t, 'a> {
    pub tx: &'t mut Tx<'a>,
    pub journeys: &'t Journeys,
    pub application: Application,
    /// `None` for a stand-in.
    pub service: Option<Arc<Service>>,
}

impl Journeys {
    pub(crate) fn find(db: &Db, id: &str) -> Result<Application> {
        Id::parse(id).map(|id| applications::get(db, id)).transpose()?.flatten().ok_or_else(|| no_such("application"))
    }

    pub(crate) fn service_of(&self, db: &Db, application: &Application) -> Result<Option<Arc<Service>>> {
        match application.runs {
            Runs::Here { version, definition } => self.published(db, version, definition).map(Some),
            Runs::Elsewhere { .. } => Ok(None),
        }
    }

    /// The version that a stage pins. A service in another system has none.
    pub(crate) fn pinned(&self, db: &Db, stage: &Stage) -> Result<Option<Arc<Service>>> {
        let version = stage.version.map(|id| versions::get(db, id)).transpose()?.flatten();
        Ok(version.map(|version| self.service(db, version)).transpose()?.flatten())
    }

    pub(crate) fn work<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, application: Application) -> Result<Work<'t, 'a>> {
        let service = self.service_of(tx.db(), &application)?;
        Ok(Work { tx, journeys: self, application, service })
    }

    fn staff_work<'t, 'a>(&'t self, tx: &'t mut Tx<'a>, id: &str) -> Result<Work<'t, 'a>> {
        access::only_staff(tx.actor())?;
        let application = Self::find(tx.db(), id)?;
        self.work(tx, application)
    }
}

impl Service {
    /// The stage that a journey in this state waits on.
    pub fn stage_in(&self, state: &str) -> Option<&Stage> {
        let state = self.plan.state(state).filter(|state| state.role == Some(StateRole::Processing))?;
        self.plan.journey.as_ref()?.stage(state.service_code.as_deref()?)
    }

    /// The stage that a journey waits on, or else the one whose application it has yet to create.
    pub fn stage_at_hand(&self, journey: &Application) -> Option<&Stage> {
        let stages = &self.plan.journey.as_ref().filter(|_| journey.ended_at.is_none())?.stages;
        let next = || stages.iter().find(|stage| !journey.stage_roles.contains_key(&stage.code));
        self.stage_in(&journey.state.code).or_else(next)
    }
}

impl<'a> Work<'_, 'a> {
    pub fn now(&self) -> Millis {
        self.tx.now().timestamp_millis()
    }

    pub fn service(&self) -> Result<Arc<Service>> {
        self.service.clone().ok_or_else(|| conflict(format!("{} runs in another system.", self.application.number)))
    }

    pub fn journey(&self) -> Option<&Journey> {
        self.service.as_ref()?.plan.journey.as_ref()
    }

    /// Work on another application of the same case.
    pub fn relative(&mut self, id: Id) -> Result<Work<'_, 'a>> {
        let application = applications::get(self.tx.db(), id)?.ok_or_else(|| no_such("application"))?;
        self.journeys.work(self.tx, application)
    }

    pub fn entry(&self, what: What, text: impl Into<String>) -> Entry {
        let by = self.tx.actor().name.to_string();
        Entry { application: self.application.id, what, by, text: text.into(), why: None, payload: None }
    }

    pub fn record(&mut self, entry: Entry) -> Result {
        let data = serde_json::to_value(entry).map_err(|cause| Error::Internal(cause.to_string()))?;
        self.tx.record(self.application.case, TOPIC, data);
        Ok(())
    }

    pub fn save(self) -> Result<Id> {
        self.tx.touch(TOPIC);
        applications::save(self.tx.db(), &self.application)?;
        Ok(self.application.id)
    }

    fn must_be_open(&self) -> Result {
        let Application { number, state, ended_at, .. } = &self.application;
        ended_at.map_or(Ok(()), |_| Err(conflict(format!("{number} has ended, as {}.", state.name))))
    }
}
