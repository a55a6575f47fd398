//! The case as lanes over time. Bars come from each file's states, and arrows from the history.

mod calls;
mod fees;
mod traffic;

pub use self::traffic::Workings;
use super::Scene;
use crate::clock::zone::{self, Millis, date_text};
use crate::record::{Event, File, INTAKE, Step};
use crate::rules::State;
use crate::rules::lists::Ministry;
use crate::view::{Arrow, Bar, EventKind, HoldSpan, Lane, Marker, MarkerKind, Moment, Side, Stage, Swimlane, Tick};
use crate::words::{business_days, counted};

const APPLICANT: &str = "applicant";
const EMAIL: &str = "email";

/// A file's stay in one state.
struct Stay<'a> {
    index: usize,
    position: usize,
    file: &'a File,
    step: &'a Step,
    end: Option<Millis>,
}

impl Scene<'_> {
    /// `events` are those that this person may read, oldest first.
    pub fn swimlane(&self, events: &[Event], workings: &Workings) -> Swimlane {
        let stays = self.stays();
        let markers: Vec<_> = self.markers().into_iter().chain(self.expiry_markers()).collect();
        let arrived = self.request.received_at().filter(|_| !self.viewer.is_ministry()).map(zone::instant);
        let start = stays.iter().map(|stay| stay.step.at).chain(arrived).min().unwrap_or(self.now);
        let is_open = self.files().any(|(_, file)| !file.is_closed());
        let mut arrows: Vec<_> =
            events.iter().enumerate().filter_map(|(position, event)| self.arrow(position, event)).collect();
        // Payloads and replies concern every file, and hold the applicant's payment link.
        if !self.viewer.is_ministry() {
            arrows.extend(self.traffic(workings));
            arrows.sort_by_key(|arrow| arrow.at.ms);
        }
        let times = events
            .iter()
            .map(|event| event.at)
            .chain(arrows.last().map(|arrow| arrow.at.ms))
            .chain(markers.iter().map(|marker| marker.at.ms));
        let end = times.chain(is_open.then_some(self.now)).fold(start, Millis::max);
        let holds = stays.iter().filter(|stay| stay.step.state.stage() == Stage::Hold).map(|stay| HoldSpan {
            file_number: stay.file.number.clone(),
            lanes: self.lanes_of(stay.index).into_iter().map(|lane| lane.id).collect(),
            label: stay.step.state.to_string(),
            start: Moment::at(stay.step.at),
            end: stay.end.map(Moment::at),
        });
        let applicant = Lane { id: APPLICANT.to_owned(), label: "Applicant".to_owned(), detail: None };
        let people = [applicant].into_iter().chain(self.drawn().flat_map(|index| self.lanes_of(index)));
        let bars = stays.iter().map(|stay| self.bar(stay)).chain(self.applicant_bars(&stays));
        Swimlane {
            start: Moment::at(start),
            end: Moment::at(end),
            now: Moment::at(self.now),
            waiting_for: self.waits_for(),
            lanes: people.chain(self.fee_lanes()).chain(traffic::lanes_reached(&arrows)).collect(),
            bars: bars.chain(self.payment_bars()).collect(),
            arrows,
            holds: holds.collect(),
            markers,
            ticks: Tick::between(start, end),
        }
    }

    /// The indexes of the files that have lanes.
    fn drawn(&self) -> impl Iterator<Item = usize> {
        self.request.files.iter().enumerate().filter(|(_, file)| self.viewer.sees_file(file)).map(|(index, _)| index)
    }

    fn lanes_of(&self, index: usize) -> Vec<Lane> {
        let file = &self.request.files[index];
        let lane = |side, label: &str| Lane {
            id: lane_id(index, side),
            label: label.to_owned(),
            detail: Some(file.number.clone()),
        };
        match &file.ministry {
            None => vec![Lane { detail: None, ..lane(Side::Iao, "Intake") }],
            Some(code) => vec![lane(Side::Iao, "IAO"), lane(Side::Ministry, Ministry::name_of(code))],
        }
    }

    fn stays(&self) -> Vec<Stay<'_>> {
        let of_file = |index: usize| {
            let file = &self.request.files[index];
            let steps = file.trail.iter().enumerate().skip(file.opened_at_step);
            steps.map(move |(position, step)| Stay {
                index,
                position,
                file,
                step,
                end: file.trail.get(position + 1).map(|next| next.at),
            })
        };
        let is_work = |stay: &Stay| match stay.step.state {
            State::Closed => false,
            State::Open => stay.index != INTAKE,
            State::Unopened => stay.end != Some(stay.step.at),
            _ => true,
        };
        self.drawn().flat_map(of_file).filter(is_work).collect()
    }

    fn bar(&self, stay: &Stay) -> Bar {
        Bar {
            id: format!("{}-{}", stay.index, stay.position),
            lane: lane_id(stay.index, stay.file.turn_in(&stay.step.state)),
            file_number: stay.file.number.clone(),
            state: stay.step.state.to_string(),
            stage: stay.step.state.stage(),
            holder: stay.step.holder.clone(),
            start: Moment::at(stay.step.at),
            end: stay.end.map(Moment::at),
            duration: self.duration(stay.step.at, stay.end.unwrap_or(self.now)),
        }
    }

    /// Where two files wait for the applicant at once, the second bar begins when the first ends.
    fn applicant_bars(&self, stays: &[Stay]) -> Vec<Bar> {
        let mut waits: Vec<&Stay> = stays.iter().filter(|stay| waits_for_applicant(&stay.step.state)).collect();
        waits.sort_by_key(|stay| stay.step.at);
        let (mut bars, mut free_from) = (Vec::new(), Millis::MIN);
        for stay in waits {
            let end = stay.end.unwrap_or(Millis::MAX);
            if end > free_from {
                let (bar, start) = (self.bar(stay), Moment::at(stay.step.at.max(free_from)));
                bars.push(Bar {
                    id: format!("{APPLICANT}-{}", bar.id),
                    lane: APPLICANT.to_owned(),
                    holder: "Applicant".to_owned(),
                    start,
                    ..bar
                });
                free_from = end;
            }
        }
        bars
    }

    fn duration(&self, start: Millis, end: Millis) -> String {
        match (self.calendar.days_between(zone::date(start), zone::date(end)), (end - start).max(0) / 60_000) {
            (0, minutes @ ..60) => counted(minutes, "minute"),
            (0, minutes) => counted(minutes / 60, "hour"),
            (days, _) => business_days(days.into()),
        }
    }

    fn arrow(&self, position: usize, event: &Event) -> Option<Arrow> {
        let index = event.file.unwrap_or(INTAKE);
        let file = self.request.files.get(index)?;
        let lane_in = |state: &State| {
            let is_with_applicant = waits_for_applicant(state) || *state == State::Closed;
            if is_with_applicant { APPLICANT.to_owned() } else { lane_id(index, file.turn_in(state)) }
        };
        let (from, to) = match (event.kind, &event.moved, &event.message) {
            (EventKind::Created, ..) => (APPLICANT.to_owned(), lane_id(INTAKE, Side::Iao)),
            (EventKind::Opened, ..) => (lane_id(INTAKE, Side::Iao), lane_id(index, Side::Iao)),
            (_, Some((from, to)), _) => (lane_in(from), lane_in(to)),
            (EventKind::Letter, ..) => (EMAIL.to_owned(), APPLICANT.to_owned()),
            // A payment has its bar, and its message is among the traffic.
            (EventKind::Payment, ..) => return None,
            (_, None, Some(_)) => {
                let lane = lane_id(index, if event.by_ministry { Side::Ministry } else { Side::Iao });
                (lane.clone(), lane)
            }
            _ => return None,
        };
        Some(Arrow {
            id: position.to_string(),
            from,
            to,
            at: Moment::at(event.at),
            label: event.text.clone(),
            actor: event.actor.clone(),
            message_name: event.message.as_ref().map(|sent| sent.name.clone()),
            payload: event.message.as_ref().map(|sent| sent.payload.clone()),
            traffic: None,
        })
    }

    fn markers(&self) -> Vec<Marker> {
        let mut markers = Vec::new();
        for (index, file) in self.files() {
            let mut mark = |kind, side, label: String, at, missed| {
                markers.push(Marker { kind, lane: lane_id(index, side), label, at: Moment::at(at), missed });
            };
            if let Some(due) = file.dates.due.date().filter(|_| !file.state().is_on_hold()) {
                let missed = file.closed_on.unwrap_or(self.today()) > due;
                mark(MarkerKind::Due, Side::Iao, format!("Due {}", date_text(due)), zone::end_of(due), missed);
            }
            if let Some(due) = file.dates.records_due.date().filter(|_| *file.state() == State::CallForRecords) {
                let label = format!("Records due {}", date_text(due));
                mark(MarkerKind::RecordsDue, Side::Ministry, label, zone::end_of(due), self.today() > due);
            }
            if let Some(day) = file.closed_on {
                mark(MarkerKind::Closed, Side::Iao, format!("Closed {}", date_text(day)), file.state_since(), false);
            }
        }
        markers
    }
}

fn waits_for_applicant(state: &State) -> bool {
    matches!(state, State::OnHold | State::AppFeeOwing | State::Section5Pending)
}

fn lane_id(index: usize, side: Side) -> String {
    match side {
        _ if index == INTAKE => "intake".to_owned(),
        Side::Iao => format!("iao-{index}"),
        Side::Ministry => format!("ministry-{index}"),
    }
}
