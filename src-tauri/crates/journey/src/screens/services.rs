//! Services and their change requests.

use std::collections::BTreeSet;

use laneway_casework::refusal::{Result, no_such};
use serde_json::Value;

use super::Reader;
use crate::Journeys;
use crate::service::ServiceKind;
use crate::service::form::Form;
use crate::store::{Page, versions};
use crate::view::{
    CertificateKind, ChangeRequest, ChangeRequestQuery, Generated, PageQuery, Preview, PublishedService,
};

impl Reader<'_> {
    pub fn change_requests(&self, query: &ChangeRequestQuery) -> Result<Vec<ChangeRequest>> {
        let code = query.service_code.as_ref().map(|code| code.trim().to_uppercase());
        Ok(versions::list(self.db, code.as_deref(), Page::new(query.limit, query.offset))?
            .iter()
            .map(Into::into)
            .collect())
    }

    pub fn change_request(&self, id: &str) -> Result<ChangeRequest> {
        Ok((&Journeys::version(self.db, id)?).into())
    }

    /// The mapping or the definition, as it was saved.
    pub fn source(&self, id: &str, kind: ServiceKind) -> Result<Value> {
        let version = Journeys::version(self.db, id)?;
        let source = versions::source(self.db, version.id)?.filter(|_| version.kind == Some(kind));
        source
            .ok_or_else(|| no_such(if kind == ServiceKind::Journey { "journey mapping" } else { "service definition" }))
    }

    pub fn generated(&self, id: &str) -> Result<Generated> {
        let id = Journeys::version(self.db, id)?.id;
        versions::plan(self.db, id)?
            .zip(versions::bpmn(self.db, id)?)
            .map(Into::into)
            .ok_or_else(|| no_such("workflow"))
    }

    /// What saving this would find and generate.
    pub fn preview(&self, id: &str, kind: ServiceKind, source: &Value) -> Result<Preview> {
        let (found, generated) = self.journeys.generate(self.db, &Journeys::version(self.db, id)?, kind, source)?;
        Ok(Preview {
            faults: found.faults,
            blockers: found.blockers,
            warnings: found.warnings,
            generated: generated.map(Into::into),
        })
    }

    pub fn services(&self, query: &PageQuery) -> Result<Vec<PublishedService>> {
        let mut listed = Vec::new();
        for version in versions::all_current(self.db, Page::new(query.limit, query.offset))? {
            let Some(service) = self.journeys.service(self.db, version)? else { continue };
            let (version, plan) = (&service.version, &service.plan);
            let kind_of = |(code, language): (&str, &str)| CertificateKind {
                certificate_code: code.into(),
                language: language.into(),
            };
            listed.push(PublishedService {
                service_code: version.code.clone(),
                service_name: version.name.clone(),
                change_request_id: version.id.to_string(),
                kind: version.kind.unwrap_or(ServiceKind::Service),
                fee: plan.fee.clone(),
                form: Form { fields: plan.form.clone() },
                states: plan.states.clone(),
                certificates: BTreeSet::from_iter(plan.certificates().map(kind_of)).into_iter().collect(),
            });
        }
        Ok(listed)
    }
}
