//! The FOI backend's own calls move what the open window shows.

use anyhow::Result;
use laneway_test_support::Client;
use laneway_window_driver::find::{row, status};
use laneway_window_driver::{Desktop, SERVICE_TOKEN};
use serde_json::{Value, json};

use crate::open;

const FILE: &str = "CTZ-2026-000042";

#[test]
fn a_request_driven_over_engine_rest_appears_and_moves_without_a_reload() -> Result<()> {
    let desktop = Desktop::start()?;
    let app = open(&desktop)?;
    let page = app.page(&desktop)?;
    let rma = Client::new(&format!("{}/camunda/engine-rest", app.url()?), SERVICE_TOKEN);
    page.see(&status("Connection", "Live"))?;
    page.evaluate("window.neverReloaded = true")?;

    let nobody = json!({ "type": "String", "value": null });
    let variables =
        json!({ "id": { "type": "Integer", "value": "42" }, "assignedGroup": nobody, "assignedTo": nobody });
    let intake = rma.post("/process-definition/key/foi-request/start", json!({ "variables": variables })).expect(200);
    page.see(&row(&["U-0042"]))?;

    let ministry = json!({
        "id": 70, "foirequestid": 7, "axisrequestid": FILE, "filenumber": FILE, "status": "Open",
        "assignedministrygroup": "", "assignedgroup": "Flex Team", "version": 1,
    });
    let opened = json!({ "id": 7, "status": "Open", "assignedGroup": "Flex Team", "assignedTo": null, "ministries": [ministry] });
    rma.post("/message", message("foi-intake-complete", &intake["id"], opened)).expect(204);
    page.see(&row(&[FILE, "Open"]))?;

    let search = json!({
        "processDefinitionKey": "foi-request-processing",
        "variables": [{ "name": "foiRequestID", "operator": "eq", "value": 7 }],
        "sortBy": "definitionId", "sortOrder": "desc", "maxResults": 1,
    });
    let ministries = rma.post("/process-instance", search).expect(200);
    let complete = |name, from, to| {
        let metadata = json!({
            "id": FILE, "previousstatus": from, "status": to, "assignedGroup": "Flex Team", "assignedTo": null,
            "assignedministrygroup": "CITZ Ministry Team", "ministryRequestID": 70, "isPaymentActive": false,
            "paymentExpiryDate": "", "axisRequestId": FILE, "issync": false, "isofflinepayment": false,
        });
        let mut body = message(name, &ministries[0]["id"], metadata);
        body["localCorrelationKeys"] = json!({ "id": { "type": "String", "value": FILE } });
        rma.post("/message", body).expect(204);
    };
    complete("foi-iao-open-complete", "Open", "Call For Records");
    page.click(&row(&[FILE, "Call For Records"]))?;
    page.see(&status("State", "Call For Records"))?;
    complete("foi-ministry-complete", "Call For Records", "Records Review");
    page.see(&status("State", "Records Review"))?;
    complete("foi-iao-complete", "Records Review", "Closed");
    page.see(&status("State", "Closed"))?;
    assert_eq!(page.evaluate("window.neverReloaded")?, true);
    Ok(())
}

fn message(name: &str, instance: &Value, metadata: Value) -> Value {
    let variables = json!({ "foiRequestMetaData": { "value": metadata.to_string() } });
    json!({ "messageName": name, "processInstanceId": instance, "processVariables": variables })
}
