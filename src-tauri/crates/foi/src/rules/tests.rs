use laneway_engine::CaseId;

use super::State::{self, *};
use super::lists::{GENERAL, Ministry, PERSONAL, PROACTIVE};
use super::{Cents, messages, table};
use crate::clock::{Calendar, zone};
use crate::record::{Origin, Request};
use crate::view::Side;

struct Case {
    request: Request,
    calendar: Calendar,
    now: i64,
}

fn morning_of(day: &str) -> i64 {
    zone::start_of(day.parse().unwrap()) + 9 * 3_600_000
}

fn at_intake(request_type: &str) -> Case {
    let now = morning_of("2026-06-01");
    let mut request = Request::new(1, CaseId(1), Origin::Desk { serial: 42 }, now);
    request.form.request_type = Some(request_type.into());
    request.form.received_at = Some("2026-06-01T09:00".into());
    let calendar = Calendar::load(tempfile::tempdir().unwrap().path()).unwrap();
    Case { request, calendar, now }.through(&[IntakeInProgress])
}

fn opened(request_type: &str, ministry: &str) -> Case {
    let mut case = at_intake(request_type);
    let number = case.request.file_number(Ministry::with_code(ministry).unwrap(), case.now);
    case.request.add_file(number, case.now, &case.calendar);
    case
}

impl Case {
    fn index(&self) -> usize {
        self.request.files.len() - 1
    }

    fn on(self, day: &str) -> Self {
        Self { now: morning_of(day), ..self }
    }

    fn through(mut self, states: &[State]) -> Self {
        for state in states {
            self.request.enter(self.index(), state.clone(), self.now, &self.calendar);
        }
        self
    }

    fn due(&self) -> String {
        self.request.files[self.index()].dates.due.date().unwrap().to_string()
    }

    #[track_caller]
    fn offers(&self, iao: &[State], ministry: &[State]) {
        let file = &self.request.files[self.index()];
        for (side, expected) in [(Side::Iao, iao), (Side::Ministry, ministry)] {
            assert_eq!(
                sorted(&table::choices(&self.request, file, side)),
                sorted(expected),
                "{side:?} at {}",
                file.state()
            );
        }
    }
}

fn sorted(states: &[State]) -> Vec<String> {
    let mut names: Vec<_> = states.iter().map(State::to_string).collect();
    names.sort();
    names
}

const OHO: State = OnHoldOther;
const CFR: State = CallForRecords;
const RRR: State = RecordsReadyForReview;

#[test]
fn intake_offers_each_type_its_own_wait() {
    at_intake(GENERAL).offers(&[Open, PeerReview, Redirect, AppFeeOwing], &[]);
    at_intake(PERSONAL).offers(&[Open, PeerReview, Redirect, Section5Pending], &[]);
    at_intake(GENERAL).through(&[Redirect]).offers(&[IntakeInProgress], &[]);
    at_intake(GENERAL).through(&[AppFeeOwing]).offers(&[Open, PeerReview, Redirect], &[]);
    at_intake(PERSONAL).through(&[Section5Pending]).offers(&[Open, PeerReview, Redirect], &[]);
    opened(GENERAL, "HTH").offers(&[CFR, PeerReview, OHO, AppFeeOwing], &[]);
    opened(PERSONAL, "HTH").offers(&[CFR, PeerReview, OHO, Section5Pending], &[]);
}

#[test]
fn a_general_file_follows_the_table() {
    let rows: &[(State, &[State], &[State])] = &[
        (CFR, &[Open, OHO], &[FeeEstimate, HarmsAssessment, Deduplication, RecordsReview, MinistrySignOff]),
        (FeeEstimate, &[OnHold, CFR, OHO], &[]),
        (OHO, &[CFR], &[]),
        (HarmsAssessment, &[OHO], &[CFR, RecordsReview]),
        (Deduplication, &[HarmsAssessment, CFR, RRR, RecordsReview, OHO], &[RRR]),
        (RecordsInTransit, &[CFR, Tagging, ReadyToScan, RRR, OHO], &[CFR]),
        (Tagging, &[ReadyToScan, CFR, RRR, RecordsReview, OHO], &[]),
        (ReadyToScan, &[Tagging, CFR, RRR, RecordsReview, OHO], &[]),
        (RRR, &[CFR, Tagging, Consult, RecordsReview, Deduplication, OHO], &[]),
        (RecordsReview, &[RRR, CFR, Consult, MinistrySignOff, PeerReview, Response, Deduplication, OHO], &[]),
        (Consult, &[RRR, RecordsReview, MinistrySignOff, PeerReview, OHO], &[]),
        (MinistrySignOff, &[OHO], &[RecordsReview, Response]),
        (Response, &[RecordsReview, PeerReview, OHO], &[]),
    ];
    for (state, iao, ministry) in rows {
        opened(GENERAL, "HTH").through(&[CFR, state.clone()]).offers(iao, ministry);
    }
}

#[test]
fn personal_files_at_two_ministries_can_be_scanned() {
    let usual = [HarmsAssessment, Deduplication, RecordsReview, MinistrySignOff];
    opened(PERSONAL, "HTH").through(&[CFR]).offers(&[Open, OHO], &usual);
    opened(PERSONAL, "MSD").through(&[CFR]).offers(&[Open, OHO, Tagging, ReadyToScan, RRR], &usual);
    opened(PERSONAL, "MCF").through(&[CFR]).offers(
        &[Open, OHO, Tagging, ReadyToScan, RRR, RecordsInTransit],
        &[RecordsInTransit, HarmsAssessment, Deduplication, RRR, MinistrySignOff, Response],
    );
    let review = [RRR, CFR, Consult, MinistrySignOff, PeerReview, Response, Deduplication, OHO, Tagging];
    opened(PERSONAL, "MSD").through(&[CFR, RecordsReview]).offers(&review, &[]);
}

#[test]
fn a_fee_hold_leads_back_to_where_it_belongs() {
    opened(GENERAL, "HTH").through(&[CFR, FeeEstimate, OnHold]).offers(&[CFR], &[]);
    opened(GENERAL, "HTH").through(&[CFR, FeeEstimate, OnHold, Closed, OnHold]).offers(&[CFR], &[]);
    let mut case = opened(GENERAL, "HTH").through(&[CFR, Response]);
    let fee = &mut case.request.files[1].fee;
    let estimate = super::fee::Effort { paper_pages: 2_350, ..Default::default() };
    (fee.approved, fee.paid) = (Some(super::fee::FeeForm { estimate, ..Default::default() }), Cents(11_750));
    case.offers(&[RecordsReview, PeerReview, OHO, OnHold], &[]);
    case.through(&[OnHold]).offers(&[Response], &[]);
}

#[test]
fn peer_review_offers_what_the_state_before_it_did() {
    let expected = [Consult, RRR, RecordsReview, MinistrySignOff, OHO];
    let case = opened(GENERAL, "HTH").through(&[CFR, Consult, PeerReview]);
    case.offers(&expected, &[]);
    let held = case.through(&[OHO]);
    held.offers(&[PeerReview], &[]);
    held.through(&[PeerReview]).offers(&expected, &[]);
    at_intake(GENERAL).through(&[PeerReview]).offers(&[IntakeInProgress, Open, Redirect, AppFeeOwing], &[]);
}

#[test]
fn a_consultation_has_no_holds_and_no_call_for_records() {
    let mut case = opened(GENERAL, "HTH");
    case.request.form.consultation = true;
    case.offers(&[HarmsAssessment, PeerReview], &[]);
    case.through(&[HarmsAssessment]).offers(&[], &[CFR, RecordsReview]);
}

#[test]
fn a_proactive_disclosure_is_published() {
    let case = opened(PROACTIVE, "CITZ").through(&[CFR, Response]);
    assert_eq!(case.request.files[1].number, "PD-CTZ-2026-000042");
    assert_eq!(case.request.files[1].ministry.as_deref(), Some("CITZ"));
    case.offers(&[ReadyToPublish, RecordsReview, PeerReview, OHO], &[]);
    case.through(&[ReadyToPublish, Published]).offers(&[Unpublished], &[]);
}

#[test]
fn a_file_reopens_only_to_states_of_its_history() {
    let choices = |case: Case| table::reopen_choices(&case.request.files[case.index()]);
    assert_eq!(choices(at_intake(GENERAL).through(&[Closed])), [IntakeInProgress, Unopened]);
    assert_eq!(choices(opened(GENERAL, "HTH").through(&[Closed])), [Open, IntakeInProgress]);
    assert_eq!(choices(opened(GENERAL, "HTH").through(&[CFR, Consult, Closed])), [Consult, CFR, IntakeInProgress]);
}

#[test]
fn the_message_depends_on_where_the_file_was() {
    let sent = |case: Case, to: State, side| {
        let previous = case.request.files[case.index()].state().clone();
        let case = case.through(&[to]);
        messages::for_save(&case.request, case.index(), &previous, side).name
    };
    let (intake, file) = (|states| at_intake(GENERAL).through(states), |states| opened(GENERAL, "HTH").through(states));
    assert_eq!(sent(intake(&[]), IntakeInProgress, Side::Iao), "foi-intake-assignment");
    assert_eq!(sent(intake(&[Redirect]), Redirect, Side::Iao), "foi-intake-complete");
    assert_eq!(sent(intake(&[Closed]), IntakeInProgress, Side::Iao), "foi-intake-reopen");
    assert_eq!(sent(file(&[]), Open, Side::Iao), "foi-iao-open-assignment");
    assert_eq!(sent(file(&[]), PeerReview, Side::Iao), "foi-iao-open-complete");
    assert_eq!(sent(file(&[CFR]), CFR, Side::Iao), "foi-iao-assignment");
    assert_eq!(sent(file(&[CFR]), CFR, Side::Ministry), "foi-ministry-assignment");
    assert_eq!(sent(file(&[CFR]), RecordsReview, Side::Ministry), "foi-ministry-complete");
    assert_eq!(sent(file(&[CFR, Open]), CFR, Side::Iao), "foi-iao-open-complete");
    assert_eq!(sent(file(&[CFR, Open]), OHO, Side::Iao), "foi-iao-complete");
    assert_eq!(sent(file(&[CFR, Closed]), CFR, Side::Iao), "foi-iao-reopen");
}

#[test]
fn some_holds_give_no_days_back() {
    let held =
        |states: &[State]| opened(GENERAL, "HTH").through(&[CFR]).on("2026-06-10").through(states).on("2026-06-24");
    assert_eq!(held(&[OnHold]).through(&[CFR]).due(), "2026-07-28");
    assert_eq!(held(&[OHO]).through(&[CFR]).due(), "2026-07-28");
    assert_eq!(held(&[OnHold]).through(&[Response]).due(), "2026-07-14");

    let mut under_review = held(&[Closed, CFR, OHO]);
    under_review.request.form.oipc = true;
    assert_eq!(under_review.through(&[CFR]).due(), "2026-07-14");

    let mut generous = held(&[OHO]);
    generous.calendar.release_day_counts.due = true;
    assert_eq!(generous.through(&[CFR, OHO, CFR]).due(), "2026-07-29");
}

#[test]
fn days_that_a_fee_was_owed_at_intake_follow_the_request_into_its_files() {
    let mut case = at_intake(GENERAL).on("2026-06-03").through(&[AppFeeOwing]).on("2026-06-08");
    case.request.add_file("HTH-2026-000042".into(), case.now, &case.calendar);
    assert_eq!(case.due(), "2026-07-20");
}

#[test]
fn a_state_is_known_by_its_name_or_its_label() {
    assert_eq!(State::named("onholdother"), OHO);
    assert_eq!(State::named("Awaiting Translation").name(), "Awaiting Translation");
}

#[test]
fn money_is_read_exactly_or_not_at_all() {
    for (text, cents) in [("235", 23_500), ("117.5", 11_750), (" $1,235.05 ", 123_505), ("9999999.99", 999_999_999)] {
        assert_eq!(Cents::parse(text), Some(Cents(cents)), "{text}");
    }
    for text in ["", "-5", "+5", "1.005", "117,50", "1e3", "10000000", "1.2.3"] {
        assert_eq!(Cents::parse(text), None, "{text}");
    }
}
