//! One invented request's whole life, as timed commands. The demo runs those that lie in the past.

use std::sync::{Arc, OnceLock};

use chrono::{Days, Months, NaiveDate};
use fastrand::Rng;
use laneway_runtime::{Actor, Tx};

use super::fee_story::{DAYS_TO_HOLD, Plot};
use super::people::{self, FIRST_NAMES, LAST_NAMES, ORGANIZATIONS, PORTFOLIOS, PUBLISHER, Portfolio, id_of};
use super::subjects;
use crate::Foi;
use crate::clock::Calendar;
use crate::clock::zone::{self, LOCAL_FORMAT, Millis};
use crate::record::INTAKE;
use crate::refusal::Result;
use crate::rules::State;
use crate::rules::lists::{GENERAL, OI_TEAM, PERSONAL, PROACTIVE};
use crate::view::{
    Applicant, Assign, ChangeState, Close, Done, Hold, NewNote, OpenRequest, RequestForm, SubmitFee, Watch,
};

const MINUTE: Millis = 60_000;
const ONLINE_FORM: &str = "Online Form";

type Command = Box<dyn FnOnce(&Foi, &mut Tx<'_>) -> Result + Send>;

pub struct Step {
    pub at: Millis,
    pub actor: Actor,
    pub command: Command,
}

pub struct Story<'a> {
    calendar: &'a Calendar,
    pub random: Rng,
    pub form: RequestForm,
    /// The file that the next steps are about.
    pub index: usize,
    pub at: Millis,
    /// How many times longer than usual everything takes. At 0 it all happens in a day.
    pub slowness: u32,
    /// What the first file's fee must come to, if the story is staged.
    pub staged: Option<Plot>,
    /// The present file's latest fee form.
    pub estimate: SubmitFee,
    /// Known once the first step has run.
    request: Arc<OnceLock<String>>,
    steps: Vec<Step>,
}

pub fn tell(calendar: &Calendar, now: Millis, mut random: Rng, staged: Option<(Plot, usize)>) -> Vec<Step> {
    // Recent days get more requests, so that every early state has some.
    let age = staged.map_or((random.f64().powf(1.7) * 66.0) as usize, |(_, held)| held + DAYS_TO_HOLD as usize - 1);
    let staged = staged.map(|(plot, _)| plot);
    let earlier = std::iter::successors(zone::date(now).pred_opt(), NaiveDate::pred_opt);
    let day = earlier.filter(|day| calendar.is_business_day(*day)).nth(age).unwrap_or_default();
    let (form, portfolios) = invent(&mut random, day, staged.is_some());
    let at = zone::start_of(day);
    let slowness = if staged.is_some() { 0 } else { 1 + u32::from(age > 25 && random.u8(..100) < 22) };
    let (estimate, request) = (SubmitFee::default(), Arc::default());
    let mut story =
        Story { calendar, random, form, slowness, staged, estimate, index: INTAKE, at, request, steps: Vec::new() };
    story.wait(0, 0);
    if story.intake(portfolios[0]) {
        let opened_at = story.at;
        for (position, portfolio) in portfolios.into_iter().enumerate() {
            (story.index, story.at) = (position + 1, opened_at);
            story.work_file(portfolio);
        }
    }
    story.steps
}

fn invent(random: &mut Rng, day: NaiveDate, is_general: bool) -> (RequestForm, Vec<&'static Portfolio>) {
    let (request_type, subjects) = match random.u8(..if is_general { 74 } else { 100 }) {
        ..74 => (GENERAL, subjects::GENERAL),
        74..96 => (PERSONAL, subjects::PERSONAL),
        _ => (PROACTIVE, subjects::PROACTIVE),
    };
    let (code, subject) = pick(random, subjects);
    let restricted = request_type != PROACTIVE && random.u8(..100) < 4;
    let mut codes = vec![code];
    if request_type == GENERAL && !restricted && random.u8(..100) < 22 {
        codes.extend(["FIN", "CITZ"].into_iter().filter(|other| *other != code).take(random.usize(1..=2)));
    }
    let is_individual = request_type == PERSONAL || random.u8(..100) < 20;
    let (category, organization) = pick(random, ORGANIZATIONS);
    let (first, last) = (pick(random, FIRST_NAMES), pick(random, LAST_NAMES));
    let mailbox: String =
        format!("{first}.{last}").to_lowercase().chars().filter(|c| c.is_ascii_alphabetic() || *c == '.').collect();
    let applicant = Applicant {
        first_name: Some(first.to_owned()),
        last_name: Some(last.to_owned()),
        organization: (!is_individual).then(|| organization.to_owned()),
        email: Some(format!("{mailbox}@example.org")),
        phone: Some(format!("250-555-01{:02}", random.u8(..100))),
        address: Some(format!("{} Imaginary Road, {}", random.u16(1..999), pick(random, subjects::PLACES))),
        on_behalf_of: (!is_individual && category == "Law Firm").then(|| format!("{} Doe", pick(random, FIRST_NAMES))),
    };
    let has_applicant = request_type != PROACTIVE;
    let oipc = has_applicant && random.u8(..100) < 4;
    let form = RequestForm {
        request_type: Some(request_type.to_owned()),
        category: has_applicant.then(|| if is_individual { "Individual" } else { category }.to_owned()),
        description: Some(subject.replace("{place}", pick(random, subjects::PLACES))),
        applicant: has_applicant.then_some(applicant),
        records_from: day.checked_sub_months(Months::new(random.u32(3..36))),
        records_to: day.checked_sub_days(Days::new(random.u64(1..30))),
        received_mode: has_applicant.then(|| pick(random, &[ONLINE_FORM, ONLINE_FORM, "Email", "Mail"]).to_owned()),
        ministries: codes.iter().map(ToString::to_string).collect(),
        restricted,
        oipc,
        oipc_number: oipc.then(|| format!("F00-{}", random.u32(10_000..99_999))),
        phased_release: request_type == GENERAL && random.u8(..100) < 5,
        ..RequestForm::default()
    };
    (form, codes.iter().filter_map(|code| PORTFOLIOS.iter().find(|portfolio| portfolio.code == *code)).collect())
}

pub fn pick<T: Copy>(random: &mut Rng, list: &[T]) -> T {
    list[random.usize(..list.len())]
}

impl Story<'_> {
    /// Returns whether the request was opened.
    fn intake(&mut self, portfolio: &Portfolio) -> bool {
        let clerk = pick(&mut self.random, &people::INTAKE);
        let is_online = self.form.received_mode.as_deref() == Some(ONLINE_FORM) && !self.form.restricted;
        // An email may have come the evening before.
        let longest_unseen = if self.form.received_mode.as_deref() == Some("Email") { 1_100 } else { 30 };
        let arrived = self.at - if is_online { 0 } else { self.random.i64(10..longest_unseen) * MINUTE };
        self.form.received_at = Some(zone::local(arrived).format(LOCAL_FORMAT).to_string());
        let (form, request) = (self.form.clone(), Arc::clone(&self.request));
        let create: Command =
            Box::new(move |foi, tx| foi.create(tx, form).map(|done| drop(request.set(done.request_id))));
        let actor = if is_online { Actor { name: "Online form".into(), ..Actor::SERVICE } } else { actor(clerk) };
        self.steps.push(Step { at: self.at, actor, command: create });
        if is_online {
            self.wait(0, 2).claim(clerk);
        } else if let Some(text) = self.form.description.clone() {
            self.wait(0, 0)
                .on_request(clerk, move |foi, tx, id| foi.attach(tx, id, "Request.txt", None, text.as_bytes()));
        }
        if self.is(GENERAL) && self.staged.is_none() && self.chance(4) {
            self.wait(0, 1).move_to(clerk, State::Redirect).wait(1, 4).close(clerk, "Transferred");
            return false;
        }
        if self.chance(12) && !self.is(PROACTIVE) {
            let state = if self.is(GENERAL) { State::AppFeeOwing } else { State::Section5Pending };
            self.wait(0, 1).move_to(clerk, state).wait(2, 8);
        }
        let (team, analyst) = self.analyst(portfolio);
        let person = self.form.restricted.then(|| id_of(analyst));
        let open =
            OpenRequest { ministries: self.form.ministries.clone(), group: Some(team.to_owned()), person, note: None };
        self.wait(0, 2).on_file(clerk, |foi, tx, id| foi.open(tx, id, open));
        if self.chance(10) {
            let supervisor = people::SUPERVISOR;
            self.wait(0, 0).on_request(supervisor, |foi, tx, id| foi.watch(tx, id, Watch { watching: true }));
        }
        true
    }

    /// The team and the person.
    pub fn analyst(&self, portfolio: &Portfolio) -> (&'static str, &'static str) {
        if self.is(PROACTIVE) { (OI_TEAM, PUBLISHER) } else { (portfolio.team, portfolio.analyst) }
    }

    pub fn is(&self, request_type: &str) -> bool {
        self.form.request_type.as_deref() == Some(request_type)
    }

    pub fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    /// Lets some business days pass, and picks a time in office hours.
    pub fn wait(&mut self, least: u32, most: u32) -> &mut Self {
        let day = self.calendar.add(zone::date(self.at), self.random.u32(least..=most) * self.slowness);
        let in_office_hours = zone::start_of(day) + self.random.i64(8 * 60 + 30..16 * 60) * MINUTE;
        self.at = in_office_hours.max(self.at + self.random.i64(3..20) * MINUTE);
        self
    }

    pub fn today(&self) -> NaiveDate {
        zone::date(self.at)
    }

    pub fn claim(&mut self, who: &str) -> &mut Self {
        self.on_file(who, |foi, tx, id| foi.claim(tx, id, Hold::default()))
    }

    pub fn assign(&mut self, who: &str, assign: Assign) -> &mut Self {
        self.on_file(who, |foi, tx, id| foi.assign(tx, id, assign))
    }

    pub fn move_to(&mut self, who: &str, state: State) -> &mut Self {
        self.move_with(who, state, ChangeState::default())
    }

    pub fn move_with(&mut self, who: &str, state: State, given: ChangeState) -> &mut Self {
        self.on_file(who, move |foi, tx, id| foi.change_state(tx, id, ChangeState { to: state.into(), ..given }))
    }

    pub fn close(&mut self, who: &str, reason: &str) -> &mut Self {
        let close = Close { date: Some(self.today()), reason: Some(reason.to_owned()), ..Close::default() };
        self.on_file(who, |foi, tx, id| foi.close(tx, id, close))
    }

    pub fn note(&mut self, who: &str, texts: &[&str]) -> &mut Self {
        let note = NewNote { text: pick(&mut self.random, texts).to_owned(), file_id: None };
        self.on_request(who, |foi, tx, id| foi.add_note(tx, id, note))
    }

    pub fn on_file(
        &mut self,
        who: &str,
        command: impl FnOnce(&Foi, &mut Tx<'_>, &str) -> Result<Done> + Send + 'static,
    ) -> &mut Self {
        let index = self.index;
        self.on_request(who, move |foi, tx, request| command(foi, tx, &format!("{request}-{index}")))
    }

    pub fn on_request(
        &mut self,
        who: &str,
        command: impl FnOnce(&Foi, &mut Tx<'_>, &str) -> Result<Done> + Send + 'static,
    ) -> &mut Self {
        self.step(actor(who), command)
    }

    /// The command is given the request's id.
    pub fn step(
        &mut self,
        actor: Actor,
        command: impl FnOnce(&Foi, &mut Tx<'_>, &str) -> Result<Done> + Send + 'static,
    ) -> &mut Self {
        let request = Arc::clone(&self.request);
        let command: Command =
            Box::new(move |foi, tx| command(foi, tx, request.get().map_or("", String::as_str)).map(drop));
        self.steps.push(Step { at: self.at, actor, command });
        self
    }
}

fn actor(name: &str) -> Actor {
    people::person(&id_of(name)).unwrap_or(Actor::SYSTEM)
}
