//! A case as lanes over time: the applicant, the journey, and one lane for each service.

use std::collections::HashMap;

use laneway_casework::refusal::Result;
use laneway_casework::view::{Arrow, Bar, Lane, Marker, MarkerKind, Moment, Stage, Swimlane, Tick};
use laneway_engine::{Id, Millis};

use super::{Reader, duration};
use crate::Journeys;
use crate::application::{Application, Entry, Outcome, Runs, Standing, WaitsFor, What};
use crate::mapping::source_name;
use crate::service::workflow::{Color, NEW, StateRole};
use crate::store::applications;

const APPLICANT: &str = "applicant";
/// The lane of the application that the case began with. The others go by their services' codes.
const OWN: &str = "own";

/// An application's place in the picture, and where it stands so far.
struct Track {
    lane: String,
    number: String,
    /// The other system that it runs in.
    source: Option<String>,
    /// Whether its last state needs a marker, because no stage's outcome stands for it.
    marks_end: bool,
    holder: Option<String>,
    /// Its latest bar, while that lasts.
    open: Option<usize>,
    state: Option<Standing>,
}

#[derive(Default)]
struct Picture {
    bars: Vec<Bar>,
    arrows: Vec<Arrow>,
    markers: Vec<Marker>,
}

impl Reader<'_> {
    /// A child is shown within its journey.
    pub fn swimlane(&self, id: &str) -> Result<Swimlane> {
        let asked = Journeys::find(self.db, id)?;
        let scene = self.scene(applications::of_case(self.db, asked.case)?.unwrap_or(asked))?;
        let (own, stages) = (&scene.own, scene.stages());
        let mut tracks = HashMap::from([track(own, OWN, true)]);
        for child in &own.children {
            let is_unheard = matches!(child.outcome, None | Some(Outcome::SetAside));
            let found = applications::get(self.db, child.id)?;
            tracks.extend(found.map(|child| track(&child, &child.service_code, is_unheard && !child.is_withdrawn)));
        }
        let mut picture = Picture::default();
        for (position, (at, entry)) in self.entries(own.case)?.into_iter().enumerate() {
            if let Some(track) = tracks.get_mut(&entry.application) {
                picture.draw(track, position.to_string(), at, entry);
            }
        }
        let Picture { mut bars, arrows, markers } = picture;
        bars.retain(|bar| bar.end.as_ref().is_none_or(|end| end.ms > bar.start.ms));
        for bar in &mut bars {
            bar.duration = duration(bar.start.ms, bar.end.as_ref().map_or(self.now, |end| end.ms));
        }
        let lane = |id: &str, label: &str, detail: Option<&str>| Lane {
            id: id.into(),
            label: label.into(),
            detail: detail.map(Into::into),
        };
        let first = [
            lane(APPLICANT, "Applicant", own.applicant.name.as_deref()),
            lane(OWN, &own.service_name, Some(&own.number)),
        ];
        let services = stages.iter().map(|stage| {
            let number = own.child_for(&stage.code).and_then(|child| Some(tracks.get(&child.id)?.number.as_str()));
            lane(&stage.code, &stage.name, number.or((!stage.required).then_some("Optional")))
        });
        let (start, last) = (own.created_at, arrows.last().map_or(0, |arrow| arrow.at.ms));
        let end = own.ended_at.unwrap_or(self.now).max(last).max(start);
        Ok(Swimlane {
            start: Moment::at(start),
            end: Moment::at(end),
            now: Moment::at(self.now),
            waiting_for: scene.waiting_for(),
            lanes: first.into_iter().chain(services).collect(),
            bars,
            arrows,
            holds: Vec::new(),
            markers,
            ticks: Tick::between(start, end),
        })
    }
}

fn track(application: &Application, lane: &str, marks_end: bool) -> (Id, Track) {
    let source = match &application.runs {
        Runs::Elsewhere { source, .. } => Some(source_name(source)),
        Runs::Here { .. } => None,
    };
    let (lane, number) = (lane.to_owned(), application.number.clone());
    (application.id, Track { lane, number, source, marks_end, holder: None, open: None, state: None })
}

impl Picture {
    fn draw(&mut self, track: &mut Track, id: String, at: Millis, entry: Entry) {
        let lane = track.lane.clone();
        let (from, to) = match &entry.what {
            What::Created if lane == OWN => (APPLICANT, OWN),
            What::Created => {
                // A stand-in enters no state until its system speaks.
                if track.source.is_some() {
                    let (code, name) = (NEW.to_owned(), "Awaiting word".to_owned());
                    let state = Standing { code, name, color: Color::Primary, waits_for: WaitsFor::System, since: at };
                    self.open(track, id.clone(), state);
                }
                (OWN, lane.as_str())
            }
            What::Heard { service, .. } => (service.as_str(), OWN),
            What::Notified => (lane.as_str(), APPLICANT),
            What::Bill | What::Request | What::Repair | What::Note | What::File => (lane.as_str(), lane.as_str()),
            What::Entered { state, stage } => {
                self.close(track, at);
                let kind = match stage {
                    Some((_, StateRole::Approved)) => Some(MarkerKind::Approved),
                    Some((_, StateRole::Rejected)) => Some(MarkerKind::Rejected),
                    Some((_, StateRole::NotApplicable)) => Some(MarkerKind::Skipped),
                    _ => None,
                };
                let marks = stage.iter().zip(kind).map(|((service, _), kind)| marker(kind, service, state, at));
                self.markers.extend(marks);
                return self.open(track, id, state.clone());
            }
            What::Assigned { to } => {
                track.holder.clone_from(to);
                let held = track
                    .open
                    .filter(|_| track.state.as_ref().is_some_and(|state| state.waits_for == WaitsFor::Officer));
                return held
                    .into_iter()
                    .for_each(|bar| self.bars[bar].holder = to.clone().unwrap_or_else(|| "Unassigned".to_owned()));
            }
            What::Ended => {
                self.close(track, at);
                let last = track.state.as_ref().filter(|_| track.marks_end);
                return self.markers.extend(last.map(|state| marker(verdict(state.color), &lane, state, at)));
            }
            What::Reported => return,
        };
        let label = entry.why.map_or(entry.text.clone(), |why| format!("{}: {why}", entry.text));
        let (from, to, at) = (from.to_owned(), to.to_owned(), Moment::at(at));
        self.arrows.push(Arrow {
            id,
            from,
            to,
            at,
            label,
            actor: entry.by,
            message_name: None,
            payload: entry.payload,
            traffic: None,
        });
    }

    fn open(&mut self, track: &mut Track, id: String, state: Standing) {
        let (stage, holder) = match state.waits_for {
            WaitsFor::Officer => (Stage::Review, track.holder.as_deref().unwrap_or("Unassigned")),
            WaitsFor::Applicant => (Stage::Hold, "Applicant"),
            _ => (Stage::Open, track.source.as_deref().unwrap_or("Laneway")),
        };
        track.open = Some(self.bars.len());
        self.bars.push(Bar {
            id,
            lane: track.lane.clone(),
            file_number: track.number.clone(),
            state: state.name.clone(),
            stage,
            holder: holder.to_owned(),
            start: Moment::at(state.since),
            end: None,
            duration: String::new(),
        });
        track.state = Some(state);
    }

    fn close(&mut self, track: &mut Track, at: Millis) {
        if let Some(bar) = track.open.take() {
            self.bars[bar].end = Some(Moment::at(at));
        }
    }
}

fn marker(kind: MarkerKind, lane: &str, state: &Standing, at: Millis) -> Marker {
    Marker { kind, lane: lane.to_owned(), label: state.name.clone(), at: Moment::at(at), missed: false }
}

fn verdict(color: Color) -> MarkerKind {
    match color {
        Color::Success => MarkerKind::Approved,
        Color::Danger => MarkerKind::Rejected,
        Color::Primary | Color::Yellow => MarkerKind::Closed,
    }
}
