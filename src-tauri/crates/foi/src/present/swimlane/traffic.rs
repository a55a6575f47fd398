//! The arrows of the workflows' own messages and calls, and the Email and outside lanes that they reach.

use std::collections::{BTreeSet, HashMap};

use laneway_engine::{Event, Id, Variables};
use laneway_store::history::{Entry, Record};
use laneway_store::jobs::StoredJob;

use super::calls::{Call, calls};
use super::{EMAIL, Scene, fees, lane_id};
use crate::clock::zone::Millis;
use crate::connectors::Topic;
use crate::record::{INTAKE, Sent};
use crate::rules::messages::{
    EMAIL_PROCESS, FEE_PROCESS, MANAGE_PAYMENT, PAID, PAYMENT_MADE, PAYMENT_OUTCOME, PAYMENT_STATUS,
};
use crate::view::{Arrow, Lane, Moment, Side, Traffic, TrafficStatus};
use crate::words::spoken;

const OUTSIDE: &str = "outside-";
const RMA: &str = "RMA";

/// What the engine holds of a case.
pub struct Workings {
    pub history: Vec<Entry>,
    pub waiting_calls: Vec<StoredJob>,
}

/// The Email lane and the outside systems, as far as these arrows reach them.
pub fn lanes_reached(arrows: &[Arrow]) -> Vec<Lane> {
    let ends: BTreeSet<_> = arrows.iter().flat_map(|arrow| [&arrow.from, &arrow.to]).collect();
    let lane = |id: &String| {
        let label = if id == EMAIL { "Email" } else { id.strip_prefix(OUTSIDE)? };
        Some(Lane { id: id.clone(), label: label.to_owned(), detail: None })
    };
    ends.into_iter().filter_map(lane).collect()
}

struct Drawing<'a> {
    scene: &'a Scene<'a>,
    /// The lane of each fee and email instance.
    lanes: HashMap<Id, String>,
}

impl Scene<'_> {
    pub(super) fn traffic(&self, workings: &Workings) -> Vec<Arrow> {
        let mut drawing = Drawing { scene: self, lanes: HashMap::new() };
        let mut arrows = Vec::new();
        for entry in &workings.history {
            arrows.extend(entry.payload.events().filter_map(|(instance, event)| drawing.event(entry, instance, event)));
            for record in &entry.payload.records {
                arrows.extend(drawing.refusal(entry, record));
                settle_refusal(&mut arrows, entry, record);
            }
        }
        arrows.extend(
            calls(&workings.history, &workings.waiting_calls).into_iter().filter_map(|call| drawing.call(call)),
        );
        let numbered = |(position, arrow)| Arrow { id: format!("traffic-{position}"), ..arrow };
        arrows.into_iter().enumerate().map(numbered).collect()
    }
}

impl Drawing<'_> {
    fn event(&mut self, entry: &Entry, instance: Id, event: &Event) -> Option<Arrow> {
        let (name, keys, variables, is_stored) = match event {
            Event::InstanceStarted { process, business_key, .. } => {
                let payment = business_key.as_deref().and_then(Id::parse);
                let lane = match process.as_str() {
                    FEE_PROCESS => self.file_paid_by(instance).map(fees::lane_id),
                    PAYMENT_OUTCOME => payment.and_then(|payment| self.file_paid_by(payment)).map(fees::lane_id),
                    EMAIL_PROCESS => Some(EMAIL.to_owned()),
                    _ => None,
                };
                self.lanes.extend(lane.map(|lane| (instance, lane)));
                return None;
            }
            Event::MessageDelivered { name, .. } | Event::MessageStored { name, .. }
                if [PAYMENT_MADE, PAYMENT_OUTCOME].contains(&name.as_str()) =>
            {
                return None;
            }
            Event::MessageDelivered { name, keys, variables, .. } if self.lanes.contains_key(&instance) => {
                (name, keys, variables, false)
            }
            Event::MessageStored { name, keys, variables } => (name, keys, variables, true),
            _ => return None,
        };
        let file = self.file_paid_by(instance).or_else(|| self.file_named(variables));
        let is_paid = variables.get(PAYMENT_STATUS).is_some_and(|status| status.as_str() == Some(PAID));
        let iao = file.map_or_else(|| self.own_lane(), |file| lane_id(file, Side::Iao));
        let (from, label) = match name.as_str() {
            "foi-fee-payment" => (iao, "Asked for a payment link".to_owned()),
            MANAGE_PAYMENT if is_paid => (self.sender().unwrap_or(iao), "Reported the payment".to_owned()),
            MANAGE_PAYMENT => (iao, "Cancelled the payment link".to_owned()),
            "foi-email" => (file.map_or(iao, fees::lane_id), "Asked for a mail".to_owned()),
            "foi-email-withdrawn" => (EMAIL.to_owned(), "Withdrew an unsent mail".to_owned()),
            _ => (self.sender().unwrap_or(iao), format!("Sent the message {name}")),
        };
        let sent = Sent::new(name, keys, variables);
        Some(Arrow {
            message_name: Some(sent.name),
            payload: Some(sent.payload),
            traffic: is_stored
                .then(|| unattempted(TrafficStatus::Stored, "Kept until the workflow's calls allowed it")),
            ..arrow(from, self.lane_of(instance), entry.at, label, &entry.actor_name)
        })
    }

    fn refusal(&self, entry: &Entry, record: &Record) -> Option<Arrow> {
        let text = |field: &str| record.data[field].as_str().filter(|_| record.kind == "unmatched");
        let from = self.sender().unwrap_or_else(|| self.own_lane());
        Some(Arrow {
            message_name: Some(text("message")?.to_owned()),
            traffic: Some(unattempted(TrafficStatus::Refused, crate::refusal_in_words(text("reason")?, true))),
            ..arrow(from, self.own_lane(), entry.at, "A message was refused".to_owned(), &entry.actor_name)
        })
    }

    /// The desk's own answers are left out when they succeed: the payment's bar and the letter's arrow tell of them.
    fn call(&self, call: Call<'_>) -> Option<Arrow> {
        let topic = Topic::parse(call.topic);
        let system = call.system().or_else(|| self.scene.request.is_mirrored().then(|| system_of(topic)).flatten());
        if system.is_none() && call.has_succeeded() {
            return None;
        }
        let from = match topic {
            Some(Topic::SaveIntakeInstance) => lane_id(INTAKE, Side::Iao),
            _ => self.lane_of(call.id.instance()),
        };
        let to = system.map_or_else(|| from.clone(), |system| format!("{OUTSIDE}{system}"));
        let plain = arrow(from, to, call.at, topic.map(purpose).unwrap_or(call.topic).to_owned(), "Laneway");
        Some(Arrow { traffic: Some(call.traffic()), ..plain })
    }

    fn file_paid_by(&self, instance: Id) -> Option<usize> {
        let files = &self.scene.request.files;
        files.iter().position(|file| file.payments.iter().any(|payment| payment.instance == Some(instance)))
    }

    /// Only a file that has a Fees lane.
    fn file_named(&self, variables: &Variables) -> Option<usize> {
        let request = self.scene.request;
        let index = request.file_numbered(variables.get("fileNumber")?.as_str()?)?;
        (!request.files[index].payments.is_empty()).then_some(index)
    }

    fn lane_of(&self, instance: Id) -> String {
        self.lanes.get(&instance).cloned().unwrap_or_else(|| self.own_lane())
    }

    /// The lane that stands for the request as a whole.
    fn own_lane(&self) -> String {
        lane_id(self.scene.files().next().map_or(INTAKE, |(index, _)| index), Side::Iao)
    }

    /// The lane of the other system that drives this request.
    fn sender(&self) -> Option<String> {
        self.scene.request.is_adopted().then(|| format!("{OUTSIDE}{RMA}"))
    }
}

/// Once someone has dealt with a refused message, its arrow no longer stands out.
fn settle_refusal(arrows: &mut [Arrow], entry: &Entry, record: &Record) {
    let status = match record.kind.as_str() {
        "replayed" => TrafficStatus::Done,
        "dismissed" => TrafficStatus::Abandoned,
        _ => return,
    };
    let named = arrows.iter_mut().filter(|arrow| arrow.message_name.as_deref() == record.data["message"].as_str());
    let mut refused = named.filter_map(|arrow| arrow.traffic.as_mut()).filter(|it| it.status == TrafficStatus::Refused);
    if let Some(traffic) = refused.next() {
        let (who, when) = (spoken(&entry.actor_name), Moment::at(entry.at).text);
        *traffic = unattempted(status, &format!("{} {who} {} it on {when}.", traffic.status_text, record.kind));
    }
}

fn arrow(from: String, to: String, at: Millis, label: String, actor: &str) -> Arrow {
    let (at, actor) = (Moment::at(at), actor.to_owned());
    Arrow { id: String::new(), from, to, at, label, actor, message_name: None, payload: None, traffic: None }
}

fn unattempted(status: TrafficStatus, text: &str) -> Traffic {
    Traffic { status, status_text: text.to_owned(), attempts: Vec::new() }
}

/// Where a call is bound that has not got there yet.
fn system_of(topic: Option<Topic>) -> Option<&'static str> {
    match topic? {
        Topic::CreateSubmission | Topic::UpdateSubmission => Some("Form.io"),
        Topic::Register | Topic::NoLink => None,
        _ => Some(RMA),
    }
}

/// As the bundled models name these steps.
fn purpose(topic: Topic) -> &'static str {
    match topic {
        Topic::SaveIntakeInstance => "Save the intake workflow id",
        Topic::SaveMinistriesInstance => "Save the files' workflow id",
        Topic::ReadFee => "Read the fee",
        Topic::NoLink => "Tell staff why there is no link",
        Topic::CreateSubmission => "Make the payment form",
        Topic::Register => "Register the form",
        Topic::SavePaymentLink => "Save the payment link",
        Topic::UpdateSubmission => "Mark the form",
        Topic::CancelPayment => "Cancel the payment link",
        Topic::NotifyExpiry => "Tell staff that it expired",
        Topic::SendMail => "Mail the applicant",
        Topic::Acknowledge => "Check that it was delivered",
        Topic::Remind => "Send reminders",
        Topic::RefreshCache => "Refresh the cache",
    }
}
