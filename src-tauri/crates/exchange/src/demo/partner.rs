//! The demo's partner. It plays every destination at `partner.example`, with no network, and answers at once, late,
//! badly or never, as an exchange's property `partner` says.

use std::path::Path;

use laneway_bpmn::draw::{Drawing, Flow, Node, Shape};
use laneway_casework::refusal::Result;
use laneway_engine::{Start, Variables};
use laneway_runtime::{Attempt, Call, Tx};
use serde_json::{Value, json};

use crate::integration::{Destination, TOPIC_PREFIX};
use crate::outside::addresses::{self, FileLink};
use crate::outside::files::{self, File};
use crate::outside::request::{Fate, Request};
use crate::run::{Exchange, Work};
use crate::store::{exchanges, payloads, waits};
use crate::{Content, Gateway, Notification, internal};

pub const ANSWER: &str = "partner";
pub const NAME: &str = "example-partner";
const ORIGIN: &str = "https://partner.example";
const PROCESS: &str = "laneway-demo-partner";
/// It answers with the state of a journey's child, and takes a week over it.
const CLEARANCES: &str = "/clearances";

pub fn plays(destination: &Destination) -> bool {
    addresses::origin(&destination.url).is_ok_and(|origin| origin == ORIGIN)
}

/// Its answers are timers, so they follow the demo's clock and outlive a restart.
pub fn model() -> String {
    let shapes = [
        ("asked", "Asked", Shape::Start),
        ("think", "Think it over", Shape::Pause { duration: "${delay}".into() }),
        ("answer", "Send the notification", Shape::Call { topic: format!("{TOPIC_PREFIX}{ANSWER}") }),
        ("done", "Answered", Shape::End),
    ];
    let nodes =
        shapes.map(|(id, name, shape)| Node { id: id.into(), name: name.into(), shape, lane: 0, paint: None }).into();
    let flows =
        (1..4).map(|to| Flow { id: format!("flow_{to}"), from: to - 1, to, name: None, condition: None }).collect();
    Drawing { key: PROCESS.into(), name: "The demo's partner".into(), lanes: vec!["Partner".into()], nodes, flows }
        .to_xml()
}

pub fn receive(request: &Request) -> Fate {
    match request.url.path().rsplit_once("/members/") {
        Some((_, id)) if id.starts_with("M-") => {
            Fate::Answered(200, Content::of_json(&json!({ "memberId": id, "name": "Pat Sample", "plan": "Standard" })))
        }
        Some(_) => Fate::Answered(404, Content::of_json(&json!({ "error": "There is no such member." }))),
        None => Fate::Answered(202, Content::of_json(&json!({ "accepted": true }))),
    }
}

fn properties(tx: &Tx<'_>, exchange: &Exchange) -> Result<Value> {
    let content = exchange.properties.map(|id| payloads::get(tx.db(), exchange.id, id)).transpose()?.flatten();
    Ok(content.map(|content| content.value()).unwrap_or_default())
}

/// Only an exchange's first wait is treated as `partner` says, so that it can go on after a repair.
fn manner(tx: &Tx<'_>, exchange: &Exchange) -> Result<String> {
    let calls: u32 =
        exchange.steps.windows(2).filter(|pair| pair[1].correlation_id.is_some()).map(|pair| pair[0].attempts).sum();
    Ok(properties(tx, exchange)?["partner"].as_str().filter(|_| calls <= 1).unwrap_or("at once").to_owned())
}

pub fn plan_answer(work: &mut Work<'_, '_>) -> Result {
    let Some(wait) = &work.exchange.wait else { return Ok(()) };
    let path = work.version.task(wait.position).and_then(|(step, _)| step.path.as_deref());
    let delay = match manner(work.tx, &work.exchange)?.as_str() {
        _ if path == Some(CLEARANCES) => "P7D",
        "never" => return Ok(()),
        "late" => "PT3H",
        _ => "PT2S",
    };
    let business_key = Some(wait.correlation_id.as_str().into());
    work.tx
        .start(PROCESS, Start { variables: [("delay".into(), delay.into())].into(), business_key, case: None })
        .map(drop)
}

pub fn answer(gateway: &Gateway, tx: &mut Tx<'_>, call: &Call) -> Result<Attempt> {
    let id = tx.engine(|session| Ok(session.running(call.id)?.and_then(|instance| instance.business_key.clone())))?;
    let known =
        id.as_ref().map(|id| waits::find(tx.db(), id)).transpose()?.flatten().filter(|known| known.digest.is_none());
    let exchange = known.map(|known| exchanges::with_key(tx.db(), known.exchange)).transpose()?.flatten();
    if let Some(exchange) =
        exchange.filter(|it| it.wait.as_ref().map(|wait| wait.correlation_id.as_str()) == id.as_deref())
    {
        let notification = notification_for(gateway, tx, &exchange, None)?;
        gateway.receive(tx, &notification, NAME, None).map(drop)?;
    }
    Ok(Attempt::Answered(Ok(Variables::new()).into()))
}

/// For the exchange's wait. A journey's child is approved, unless `child_state` says otherwise.
pub fn notification_for(
    gateway: &Gateway,
    tx: &Tx<'_>,
    exchange: &Exchange,
    child_state: Option<&str>,
) -> Result<Notification> {
    let (version, wait) = (gateway.version(tx.db(), exchange.definition)?, exchange.wait.as_ref());
    let (wait, (step, _)) = wait
        .and_then(|wait| Some((wait, version.task(wait.position)?)))
        .ok_or_else(|| internal("It is not waiting."))?;
    let (ids, is_bad, serial) = (vec![wait.correlation_id.clone()], manner(tx, exchange)? == "badly", exchange.serial);
    let read = if step.extractor.is_some() {
        let claimed =
            properties(tx, exchange)?["amount"].as_str().and_then(|text| text.parse::<f64>().ok()).unwrap_or(120.0);
        let (outcome, paid) =
            if is_bad { ("ERROR", 0.0) } else { ("ASSESSED", if claimed < 50.0 { 0.0 } else { claimed * 0.8 }) };
        let text = format!(
            "<assessment reference=\"A-{serial}\">\n  <outcome>{outcome}</outcome>\n  <payable>{paid:.2}</payable>\n</assessment>"
        );
        // Every other bad answer is cut off, so that the extractor fails on it.
        let length = if is_bad && serial % 2 == 0 { text.len() / 2 } else { text.len() };
        Notification::custom(Content::new("application/xml", &text[..length]), ids)
    } else {
        let mut body = json!({ "correlationId": wait.correlation_id, "workId": format!("W-{serial}"), "status": if is_bad { "Failure" } else { "Success" } });
        match &exchange.stand_in {
            Some(child) => {
                body["childState"] =
                    child_state.map_or_else(|| format!("{}_APPROVED", child.service_code), Into::into).into()
            }
            None if step.path.as_deref() == Some("/payments") => {
                let href = format!("{ORIGIN}/bank/datafilesets/R{serial}/datafiles/remittance.csv/data");
                body["links"] = json!([{ "rel": "file", "href": href }]);
            }
            None => {}
        }
        Notification::standard(Content::of_json(&body), ids)
    };
    read.map_err(|rejection| internal(rejection.answer().2))
}

pub fn files(links: &[FileLink], folder: &Path) -> std::result::Result<Vec<File>, String> {
    let content = Content::new("text/csv", "item,share\r\nConsultation,0.6\r\nLaboratory,0.4\r\n");
    links.iter().map(|link| files::store(folder, &link.file_code, &content).map_err(files::unstored)).collect()
}
