//! Incidents: the jobs that have run out of retries. Each has its job's id.

use axum::extract::State;
use axum::routing::get;
use laneway_engine::date;
use laneway_runtime::{Db, Error, Runtime};
use laneway_store::query::IncidentRow;
use serde_json::{Value as Wire, json};

use super::error::{Given, NOT_FOUND};
use super::listing::{self, Shown};
use super::{Reply, Routes};
use crate::body::{Json, Path};
use crate::state::AppState;

pub fn routes() -> Routes {
    vec![
        ("/incident", listing::list::<IncidentRow>()),
        ("/incident/count", listing::count::<IncidentRow>()),
        ("/incident/{id}", get(one)),
    ]
}

impl Shown for IncidentRow {
    type Wire = Wire;

    fn show(self, _: &Runtime, _: &Db) -> Result<Wire, Error> {
        let (id, execution, job) = (self.0.stored.id.to_string(), self.0.stored.execution(), self.0.stored.job);
        Ok(json!({
            "id": id,
            "processDefinitionId": self.0.definition_id,
            "processInstanceId": execution.map(|execution| execution.instance().to_string()),
            "executionId": execution.map(|execution| execution.to_string()),
            "incidentTimestamp": date::format(job.due),
            "incidentType": "failedJob",
            "activityId": job.activity,
            "failedActivityId": job.activity,
            "causeIncidentId": id,
            "rootCauseIncidentId": id,
            "configuration": id,
            "incidentMessage": job.failure,
            "tenantId": null,
            "jobDefinitionId": null,
            "annotation": null,
        }))
    }
}

async fn one(State(app): State<AppState>, id: Given<Path<String>>) -> Reply<Json<Wire>> {
    let Path(id) = id?;
    listing::find_one::<IncidentRow>(&app, &[("incidentId", &id)])
        .await?
        .map(Json)
        .ok_or_else(|| NOT_FOUND.missing("Incident", &id))
}
