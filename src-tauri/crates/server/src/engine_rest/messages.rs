//! `POST /message`.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use laneway_engine::{Delivery, Error as EngineError, Message, Session, SmolStr};
use laneway_runtime::Error;
use serde::Deserialize;
use serde_json::{Value as Wire, json};

use super::error::{ENGINE_FAILED, Given, INVALID};
use super::instances::WireInstance;
use super::variables::{self, WireVariables};
use super::{Reply, Routes};
use crate::auth::Caller;
use crate::body::Json;
use crate::state::AppState;

pub fn routes() -> Routes {
    vec![("/message", post(correlate))]
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WireMessage {
    message_name: Option<SmolStr>,
    process_instance_id: Option<SmolStr>,
    business_key: Option<SmolStr>,
    tenant_id: Option<SmolStr>,
    correlation_keys: WireVariables,
    local_correlation_keys: WireVariables,
    process_variables: WireVariables,
    process_variables_local: WireVariables,
    process_variables_to_triggered_scope: WireVariables,
    all: Option<bool>,
    result_enabled: Option<bool>,
    variables_in_result_enabled: Option<bool>,
}

async fn correlate(
    State(app): State<AppState>,
    Caller(actor): Caller,
    body: Given<Json<WireMessage>>,
) -> Reply<Response> {
    let Json(sent) = body?;
    let (wants_result, with_variables) =
        (sent.result_enabled == Some(true), sent.variables_in_result_enabled == Some(true));
    if with_variables && !wants_result {
        return Err(
            INVALID.error("Parameter 'variablesInResultEnabled' cannot be used without 'resultEnabled' set to true.")
        );
    }
    if sent.tenant_id.is_some()
        || sent.process_variables_to_triggered_scope.is_some_and(|variables| !variables.is_empty())
    {
        return Err(INVALID.error("Laneway does not take tenantId or processVariablesToTriggeredScope"));
    }
    let message = Message {
        name: sent.message_name.ok_or_else(|| INVALID.error("No message name supplied"))?,
        instance: sent.process_instance_id,
        business_key: sent.business_key,
        keys: variables::read_all(sent.correlation_keys)?,
        local_keys: variables::read_all(sent.local_correlation_keys)?,
        variables: variables::read_all(sent.process_variables)?,
        local_variables: variables::read_all(sent.process_variables_local)?,
        all: sent.all == Some(true),
        case: None,
    };
    let sent = message.clone();
    let delivered = app.runtime.execute_engine(actor.clone(), move |tx| {
        let message = tx.address(sent)?;
        tx.engine(|session| {
            let deliveries = session.correlate(&message)?.into_iter().filter(|_| wants_result);
            deliveries.map(|delivery| result(session, delivery, with_variables)).collect::<Result<Vec<_>, _>>()
        })
    });
    let delivered = delivered.await;
    if let Err(refusal @ (Error::Engine(_) | Error::Refused { .. })) = &delivered {
        let reason = refusal.to_string();
        app.runtime.execute(actor, move |tx| tx.keep_unmatched(&message, None, &reason)).await?;
    }
    let results = delivered.map_err(ENGINE_FAILED.or(ENGINE_FAILED))?;
    Ok(if wants_result { Json(results).into_response() } else { StatusCode::NO_CONTENT.into_response() })
}

fn result(session: &Session<'_>, delivery: Delivery, with_variables: bool) -> Result<Wire, EngineError> {
    let (Delivery::Received(id) | Delivery::Started(id) | Delivery::Stored(id)) = delivery;
    let mut instance = WireInstance::touched(session, id, with_variables)?;
    let variables = instance.variables.take();
    let mut result = match delivery {
        Delivery::Started(_) => {
            json!({ "resultType": "ProcessDefinition", "execution": null, "processInstance": instance })
        }
        Delivery::Received(_) | Delivery::Stored(_) => {
            let ended = instance.ended
                || session.touched(id).is_some_and(|(instance, _)| instance.tree.get(id.serial).is_none());
            let execution = json!({ "id": id.to_string(), "processInstanceId": id.instance().to_string(), "ended": ended, "tenantId": null });
            json!({ "resultType": "Execution", "execution": execution, "processInstance": null })
        }
    };
    if let Some(variables) = variables {
        result["variables"] = variables;
    }
    Ok(result)
}
