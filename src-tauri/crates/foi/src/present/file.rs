//! A file on the case page and in the queue, and the sentence that says what it waits for.

use super::Scene;
use crate::clock::Counted;
use crate::clock::zone::date_text;
use crate::connected::narrow;
use crate::record::{File, Holder, RmaFee};
use crate::rules::State;
use crate::rules::lists::Ministry;
use crate::store::staff::Member;
use crate::view::{Choice, CountStep, CountedDate, ExtensionView, Fact, FileView, Moment, QueueRow, Side, Stage};
use crate::words::{business_days, counted, spoken};

const PREVIEW_CHARACTERS: usize = 300;

impl Scene<'_> {
    pub fn file_view(&self, index: usize, staff: &[Member]) -> FileView {
        let (file, today) = (&self.request.files[index], self.today());
        let extensions = file.extensions.iter().enumerate().map(|(position, extension)| ExtensionView {
            id: position.to_string(),
            reason: extension.reason.clone(),
            days: extension.days,
            status: extension.status,
            on: extension.on.into(),
        });
        let mut actions = self.actions(index, staff);
        if self.request.is_mirrored() {
            narrow(&mut actions, self.request, file);
        }
        let facts = self.request.rma_fee(file).into_iter().flat_map(RmaFee::facts).chain(file.facts());
        FileView {
            id: self.file_id(index).to_string(),
            number: file.number.clone(),
            ministry: file.ministry.as_deref().map(|code| Choice::new(code, Ministry::name_of(code))),
            state: file.state().to_string(),
            state_label: file.state_label(today),
            stage: file.state().stage(),
            state_since: Moment::at(file.state_since()),
            waiting_for: self.file_waits_for(file),
            iao_assignee: file.iao.view(),
            ministry_assignee: file.has_reached_ministry().then(|| file.at_ministry.view()),
            days_left: file.days_left(self.calendar, today),
            urgency: file.urgency(self.calendar, today),
            dates: dates(file),
            facts: facts.map(|(label, value)| Fact { label: label.to_owned(), value }).collect(),
            extensions: extensions.collect(),
            actions,
        }
    }

    /// `side` is whose assignee the row shows.
    pub fn queue_row(&self, index: usize, side: Side, watching: bool) -> QueueRow {
        let (request, file, today) = (self.request, &self.request.files[index], self.today());
        let unless_held = |counted: &Counted| counted.date().filter(|_| !file.state().is_on_hold()).map(Into::into);
        let mut quick_actions = Vec::from_iter(self.claim_or_release(index, side));
        if request.is_mirrored() {
            narrow(&mut quick_actions, request, file);
        }
        QueueRow {
            file_id: self.file_id(index).to_string(),
            request_id: request.id.to_string(),
            number: file.number.clone(),
            flags: request.flags(),
            ministries: request.ministries_of(file),
            request_type: request.form.request_type.clone(),
            applicant: self.applicant.and_then(|applicant| applicant.name()),
            on_behalf: self.applicant.and_then(|applicant| applicant.on_behalf_of.clone()),
            category: request.form.category.clone(),
            description: request.description_of(file).map(|text| text.chars().take(PREVIEW_CHARACTERS).collect()),
            state: file.state().to_string(),
            state_label: file.state_label(today),
            stage: file.state().stage(),
            assignee: file.holder(side).view(),
            days_left: file.days_left(self.calendar, today),
            urgency: file.urgency(self.calendar, today),
            extensions: file.approved_extensions(),
            pages: file.pages.map(Into::into),
            received: file.dates.received.date().map(Into::into),
            records_due: unless_held(&file.dates.records_due),
            due: unless_held(&file.dates.due),
            watching,
            adopted: request.is_adopted(),
            quick_action: quick_actions.pop(),
        }
    }

    /// With several files, the sentence is about the most urgent.
    pub fn waits_for(&self) -> String {
        let files: Vec<&File> = self.files().map(|(_, file)| file).collect();
        let open: Vec<&File> = files.iter().copied().filter(|file| !file.is_closed()).collect();
        let most_urgent = open.iter().min_by_key(|file| (file.running_due().is_none(), file.running_due()));
        match (files.as_slice(), most_urgent) {
            ([only], _) => self.file_waits_for(only),
            (_, None) => format!("All {} are closed.", counted(files.len() as i64, "file")),
            (_, Some(file)) => {
                let count = format!("{} of {} files open", open.len(), files.len());
                format!("{} ({count}): {}", file.number, self.file_waits_for(file))
            }
        }
    }

    fn file_waits_for(&self, file: &File) -> String {
        let ministry = file.ministry.as_deref().map_or("the ministry", Ministry::name_of);
        let task = match file.state() {
            State::Closed => {
                let on = file.closed_on.map(|day| format!(" on {}", date_text(day))).unwrap_or_default();
                return format!(
                    "Closed{on}{}.",
                    file.close_reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default()
                );
            }
            State::OnHold => return self.hold_waits_for(file),
            State::AppFeeOwing => return "Waiting for the applicant to pay the application fee.".to_owned(),
            State::Section5Pending => {
                return "Waiting for the applicant to complete the request under section 5.".to_owned();
            }
            State::OnHoldOther => "release the hold",
            State::Unopened => "start intake",
            State::IntakeInProgress => "finish intake and open it",
            State::Redirect => "redirect it",
            State::Open => "call for records",
            State::CallForRecords => "gather the records",
            State::FeeEstimate => "review the fee estimate",
            State::HarmsAssessment => "assess harms",
            State::Deduplication => "remove duplicates",
            State::RecordsInTransit => "receive the records",
            State::Tagging => "tag the records",
            State::ReadyToScan => "scan the records",
            State::RecordsReadyForReview => "start the review",
            State::RecordsReview => "review the records",
            State::Consult => "finish consulting",
            State::PeerReview => "get a peer review",
            State::MinistrySignOff => "sign off",
            State::Response => "send the response and close it",
            State::ReadyToPublish => "publish it",
            State::Published => "close it",
            State::Unpublished => "publish it again or close it",
            State::Unknown(name) => &format!("move it on from {name}"),
        };
        let who = match (file.turn_in(file.state()), &file.at_ministry.person) {
            (Side::Ministry, None) if self.request.form.restricted => {
                let analyst = iao_holder(&file.iao);
                return format!(
                    "Waiting for {analyst} to name someone at {ministry}, where nobody can see a restricted request until then."
                );
            }
            (Side::Ministry, None) => ministry.to_owned(),
            (Side::Ministry, Some(person)) => format!("{} at {ministry}", spoken(&person.name)),
            (Side::Iao, _) => iao_holder(&file.iao),
        };
        let records_due = file.dates.records_due.date().filter(|_| *file.state() == State::CallForRecords);
        let clock = match file.days_left(self.calendar, self.today()) {
            // The ministry works to an earlier date than the legislated one.
            _ if let Some(due) = records_due => {
                format!(", which {} due {}", if due < self.today() { "were" } else { "are" }, date_text(due))
            }
            Some(0) => "; due today".to_owned(),
            Some(days @ 1..) => format!("; {} left", business_days(days)),
            Some(days) => format!("; {} overdue", business_days(-days)),
            None if file.state().is_on_hold() => "; the clock is stopped".to_owned(),
            None => String::new(),
        };
        format!("Waiting for {who} to {task}{clock}{}.", self.payment_clause(file))
    }
}

fn iao_holder(holder: &Holder) -> String {
    match (&holder.person, &holder.group) {
        (Some(person), _) => spoken(&person.name),
        (None, Some(group)) => format!("someone in {group}"),
        (None, None) => "an analyst".to_owned(),
    }
}

fn dates(file: &File) -> Vec<CountedDate> {
    let closed = Counted(file.closed_on.map(|day| ("The file was closed.".to_owned(), day)).into_iter().collect());
    let dates = [
        ("received", "Received", &file.dates.received, false),
        ("start", "Start date", &file.dates.start, *file.state() == State::Section5Pending),
        ("recordsDue", "Records due", &file.dates.records_due, file.state().is_on_hold()),
        ("due", "Legislated due date", &file.dates.due, file.state().stage() == Stage::Hold),
        ("closed", "Closed", &closed, false),
    ];
    let known = dates.into_iter().filter_map(|(id, label, counted, paused)| {
        let steps =
            counted.0.iter().map(|(text, date)| CountStep { text: text.clone(), result: (*date).into() }).collect();
        Some(CountedDate { id: id.to_owned(), label: label.to_owned(), day: counted.date()?.into(), paused, steps })
    });
    known.collect()
}
