//! An instance's execution tree, as Camunda's activity instances.

use axum::extract::State;
use laneway_engine::{Definition, Execution, Instance, Stage};
use laneway_store::instances;
use serde_json::{Value as Wire, json};

use super::Reply;
use super::error::{Given, NOT_FOUND};
use crate::body::{Json, Path};
use crate::state::AppState;

pub async fn tree(State(app): State<AppState>, id: Given<Path<String>>) -> Reply<Json<Wire>> {
    let Path(text) = id?;
    let (id, runtime) = (NOT_FOUND.id("Process instance", &text)?, app.runtime.clone());
    let tree = app.runtime.read(move |db| {
        let Some(instance) = instances::find(db, id)?.filter(|_| id.serial == 0) else { return Ok(None) };
        let definition = runtime.definition(db, instance.definition)?;
        Ok(definition.zip(instance.tree.get(0)).map(|(definition, root)| show(&instance, &definition, root, None)))
    });
    tree.await?.map(Json).ok_or_else(|| NOT_FOUND.missing("Process instance", &text))
}

fn show(instance: &Instance, definition: &Definition, execution: &Execution, parent: Option<&str>) -> Wire {
    let node = definition.process.find(&execution.activity);
    let own = instance.id.with_serial(execution.serial);
    let (id, activity) = match parent {
        None => (own.to_string(), definition.public_id.as_str()),
        Some(_) => (format!("{}:{own}", execution.activity), execution.activity.as_str()),
    };
    let failed = execution.jobs.iter().filter(|job| job.retries == 0);
    let incidents: Vec<_> = failed
        .map(|job| json!({ "id": own.with_serial(job.serial).to_string(), "activityId": job.activity }))
        .collect();
    let name = node.and_then(|node| node.name.as_deref());
    let mut shown = json!({
        "id": id,
        "parentActivityInstanceId": parent,
        "activityId": activity,
        "activityName": name,
        "activityType": node.map(|node| node.activity_type),
        "processInstanceId": instance.id.to_string(),
        "processDefinitionId": definition.public_id,
        "incidentIds": incidents.iter().map(|incident| &incident["id"]).collect::<Vec<_>>(),
        "incidents": incidents,
    });
    let reported = instance.reported_execution(execution.serial).to_string();
    if execution.stage == Stage::Active {
        let children = |active: bool| {
            let chosen =
                instance.tree.children(execution.serial).filter(|child| (child.stage == Stage::Active) == active);
            chosen.map(|child| show(instance, definition, child, Some(&id))).collect()
        };
        shown["name"] = name.into();
        shown["childActivityInstances"] = children(true);
        shown["childTransitionInstances"] = children(false);
        shown["executionIds"] = json!([reported]);
    } else {
        shown["targetActivityId"] = activity.into();
        shown["executionId"] = reported.into();
    }
    shown
}
