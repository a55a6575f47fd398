//! Turns a story into commands, each with its time and its actor.

use std::sync::{Arc, OnceLock};

use chrono::{Datelike, Timelike};
use laneway_casework::refusal::{Result, no_such};
use laneway_casework::zone;
use laneway_engine::{Id, Millis};
use laneway_runtime::{Actor, Tx};
use serde_json::json;

use super::stories::{Act, Age, Story};
use super::{Answer, answers, people};
use crate::Journeys;
use crate::application::{Application, Runs};
use crate::service::workflow::{APPROVE, PAY, REJECT, REQUEST_FOR_ACTION, RESUBMIT, in_words};
use crate::view::{AttachFile, SendEvent};

const MINUTE: Millis = 60_000;
const HOUR: Millis = 60 * MINUTE;
pub const DAY: Millis = 24 * HOUR;

pub struct Step {
    pub at: Millis,
    act: Act,
    story: &'static Story,
    place: usize,
    /// The story's application, once it is submitted.
    id: Arc<OnceLock<Id>>,
}

/// Times are counted back from the present, so that the demo is in the same states at any hour.
pub fn steps(story: &'static Story, place: usize, now: Millis, random: &mut fastrand::Rng) -> Vec<Step> {
    let (id, mut steps) = (Arc::default(), Vec::new());
    let mut at = now
        - match story.age {
            Age::Recent => random.i64(HOUR..2 * DAY),
            Age::Old => random.i64(8 * DAY..40 * DAY),
        };
    for &act in story.acts.iter().rev().chain([&Act::Submit]) {
        while !is_office_time(at) {
            at -= 5 * HOUR;
        }
        steps.push(Step { at, act, story, place, id: Arc::clone(&id) });
        at -= random.i64(20 * MINUTE..DAY);
    }
    steps
}

fn is_office_time(at: Millis) -> bool {
    let local = zone::local(at);
    local.weekday().number_from_monday() <= 5 && (8..17).contains(&local.hour())
}

impl Step {
    pub fn actor(&self) -> Actor {
        let system = |id: &str, name: &str| Actor { id: id.into(), name: name.into(), ..Actor::SERVICE };
        match self.act {
            Act::Submit | Act::Resubmit | Act::Pay | Act::Cancel => system("portal", "Applicants' portal"),
            Act::Answer(_) | Act::Report(_) | Act::Stray(_) => Actor::SERVICE,
            _ => people().into_iter().cycle().nth(self.place).unwrap_or(Actor::SYSTEM),
        }
    }

    pub fn run(&self, journeys: &Journeys, answer: &impl Answer, tx: &mut Tx<'_>) -> Result {
        let Some(id) = self.id.get() else {
            let id = journeys.submit(tx, answers::submission(self.story, self.place))?;
            return self.id.set(id).map_err(|_| no_such("story"));
        };
        let own = Journeys::find(tx.db(), &id.to_string())?;
        let service = Journeys::find(tx.db(), &own.active_child().map_or(own.id, |child| child.id).to_string())?;
        let (id, asked) = (service.id.to_string(), if service.leaves_requests_to_parent() { &own } else { &service });
        let event = |event: &str, comment: Option<&str>| SendEvent {
            event: event.to_owned(),
            comment: comment.map(str::to_owned),
            ..SendEvent::default()
        };
        let (to, sent) = match self.act {
            Act::Submit => return Ok(()),
            Act::Claim => return journeys.claim(tx, &id).map(drop),
            Act::Attach(key) => {
                let text = format!("{} for {}. This is a sample.\n", in_words(key), service.number);
                let file = json!(journeys.upload(tx, &format!("{}.txt", in_words(key)), text.as_bytes())?);
                return journeys.attach(tx, &id, &AttachFile { attachment_key: key.to_owned(), file }).map(drop);
            }
            Act::Answer(state) => match service.runs {
                Runs::Elsewhere { exchange: Some(exchange), .. } => return answer(tx, exchange, state),
                _ => return Err(no_such("exchange")),
            },
            Act::Report(state) => return report(journeys, tx, own.id, &service, state),
            Act::Stray(state) => {
                let nobody = tx.new_id();
                return report(journeys, tx, nobody, &service, state);
            }
            Act::Approve => {
                let detail = json!({ "key": "LAST_APPROVAL", "value": service.service_name });
                (&service, SendEvent { application_details: Some(vec![detail]), ..event(APPROVE, None) })
            }
            Act::Reject(why) => (&service, event(REJECT, Some(why))),
            Act::Pay => (&service, event(PAY, None)),
            Act::Cancel => (&service, event("CANCEL_PAYMENT", Some("The applicant has given up the premises."))),
            Act::Ask(what) => (asked, event(REQUEST_FOR_ACTION, Some(what))),
            Act::Resubmit => {
                let changed = answers::correction(&service.parts.form_model);
                let form = if asked.id == service.id { changed } else { json!({ &service.service_code: changed }) };
                (asked, SendEvent { form_model: form.as_object().cloned(), ..event(RESUBMIT, None) })
            }
        };
        journeys.send_event(tx, &to.id.to_string(), sent).map(drop)
    }
}

fn report(journeys: &Journeys, tx: &mut Tx<'_>, parent: Id, child: &Application, state: &str) -> Result {
    let message = json!({
        "version": 1,
        "parentApplicationId": parent.to_string(),
        "childApplicationId": format!("PC-{:06}", child.serial),
        "childServiceCode": child.service_code,
        "childState": state,
        "sequence": child.sequence + 1,
    });
    journeys.deliver_trigger(tx, message.to_string().into_bytes()).map(drop)
}
