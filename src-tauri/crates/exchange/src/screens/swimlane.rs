//! An exchange as lanes over time: its caller, the gateway, and each outside system.

use laneway_casework::refusal::Result;
use laneway_casework::view::{Arrow, Bar, Lane, Marker, MarkerKind, Moment, Stage, Swimlane, Tick};
use laneway_casework::words::duration;

use super::Reader;
use crate::run::{Line, Status, What, lines_of};
use crate::store::payloads;
use crate::view::Grant;

const CALLER: &str = "caller";
const GATEWAY: &str = "gateway";
/// A larger payload is left to the log.
const MAX_PAYLOAD_BYTES: i64 = 16 << 10;

impl Reader<'_> {
    pub fn swimlane(&self, id: &str) -> Result<Swimlane> {
        let exchange = self.find(id, Grant::Exchanges)?;
        let (version, number) = (self.gateway.version(self.db, exchange.definition)?, exchange.number());
        let system_at = |position| version.task(position).and_then(|(step, _)| version.integration.system_of(step));
        let lane_of = |system: &str| format!("system:{system}");
        let mut lanes = vec![
            Lane { id: CALLER.into(), label: "Caller".into(), detail: Some(exchange.started_by.clone()) },
            Lane { id: GATEWAY.into(), label: "Gateway".into(), detail: Some(number.clone()) },
        ];
        for system in (0..exchange.steps.len()).filter_map(system_at) {
            if lanes.iter().all(|lane| lane.id != lane_of(system)) {
                lanes.push(Lane { id: lane_of(system), label: system.into(), detail: None });
            }
        }

        let (mut bars, mut arrows) = (Vec::<Bar>::new(), Vec::new());
        for (index, (at, line)) in lines_of(self.db, &exchange)?.into_iter().enumerate() {
            let system = line.position.and_then(system_at);
            let (id, outside) = (index.to_string(), system.map_or_else(|| GATEWAY.into(), lane_of));
            let step = line.position.and_then(|position| version.task(position)).map_or("", |(step, _)| step.title());
            let standing = match line.what {
                What::Started | What::Notified | What::Recovered => Some((GATEWAY, "Working", Stage::Review)),
                What::Waiting => Some((outside.as_str(), step, Stage::Ministry)),
                What::Failed => Some((GATEWAY, "Failed", Stage::Hold)),
                What::TimedOut => Some((GATEWAY, "Timed out", Stage::Hold)),
                _ => None,
            };
            if standing.is_some() || line.what == What::Completed {
                bars.last_mut().into_iter().for_each(|bar| _ = bar.end.get_or_insert(Moment::at(at)));
            }
            bars.extend(standing.map(|(lane, state, stage)| Bar {
                id: id.clone(),
                lane: lane.into(),
                file_number: number.clone(),
                state: state.into(),
                stage,
                holder: system.filter(|_| lane != GATEWAY).unwrap_or("Laneway").into(),
                start: Moment::at(at),
                end: None,
                duration: String::new(),
            }));
            let Some((from, to)) = ends_of(&line, &outside) else { continue };
            let payload =
                line.payload.map(|id| payloads::up_to(self.db, exchange.id, id, MAX_PAYLOAD_BYTES)).transpose()?;
            arrows.push(Arrow {
                id,
                from: from.into(),
                to: to.into(),
                at: Moment::at(at),
                label: line.message,
                actor: line.by,
                message_name: None,
                payload: payload.flatten().map(|content| content.value()),
                traffic: None,
            });
        }
        bars.retain(|bar| bar.end.as_ref().is_none_or(|end| end.ms > bar.start.ms));
        for bar in &mut bars {
            bar.duration = duration(bar.start.ms, bar.end.as_ref().map_or(self.now, |end| end.ms));
        }

        let marker = |kind, lane: String, label: &str, at, missed| Marker {
            kind,
            lane,
            label: label.into(),
            at: Moment::at(at),
            missed,
        };
        let is_complete = exchange.status == Status::Completed;
        let due = exchange.wait.as_ref().and_then(|wait| Some((wait.deadline?, lane_of(system_at(wait.position)?))));
        let due = due.map(|(at, lane)| {
            marker(MarkerKind::Due, lane, "Time allowed ends", at, exchange.status == Status::TimedOut)
        });
        let closed =
            is_complete.then(|| marker(MarkerKind::Closed, GATEWAY.into(), "Completed", exchange.since, false));
        let markers: Vec<_> = due.into_iter().chain(closed).collect();
        let times = arrows.iter().map(|arrow| arrow.at.ms).chain(markers.iter().map(|marker| marker.at.ms));
        let (start, end) =
            (exchange.created_at, times.fold(if is_complete { exchange.since } else { self.now }, i64::max));
        Ok(Swimlane {
            start: Moment::at(start),
            end: Moment::at(end.max(start)),
            now: Moment::at(self.now),
            waiting_for: self.standing(&exchange)?.waiting_for,
            lanes,
            bars,
            arrows,
            holds: Vec::new(),
            markers,
            ticks: Tick::between(start, end),
        })
    }
}

/// The lanes that a line's arrow joins, if it has one.
fn ends_of<'a>(line: &Line, outside: &'a str) -> Option<(&'a str, &'a str)> {
    match line.what {
        What::Started => Some((CALLER, GATEWAY)),
        What::Sent => Some((GATEWAY, outside)),
        What::Answered | What::Trouble | What::Notified | What::Surplus | What::Downloaded => Some((outside, GATEWAY)),
        What::Note | What::Failed | What::TimedOut | What::Recovered => Some((GATEWAY, GATEWAY)),
        What::Waiting | What::Completed => None,
    }
}
