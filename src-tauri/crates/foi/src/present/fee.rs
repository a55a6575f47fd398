//! A file's fee form and payments, in words.

use super::Scene;
use crate::clock::zone::date_text;
use crate::fees::{EXPIRING_DAYS, Payment};
use crate::record::File;
use crate::rules::Cents;
use crate::rules::fee::{Effort, FREE_LOCATING, Fee, PER_PAPER_PAGE, PER_QUARTER_HOUR, Quarters};
use crate::view::{Charge, Fact, FeeLine, FeePanel, FeeStatus, Moment, PaymentState, PaymentView};
use crate::words::counted;

pub struct Line {
    pub label: &'static str,
    pub rate: String,
    pub quantity: String,
    pub amount: Cents,
}

pub fn fee_lines(effort: &Effort) -> [Line; 6] {
    let hourly = format!("{} an hour", Cents(PER_QUARTER_HOUR.0 * 4).dollars());
    let hours = |time: Quarters| format!("{} hour{}", time.hours(), if time == Quarters(4) { "" } else { "s" });
    let pages = |count: u32| counted(count.into(), "page");
    let line = |label, rate: &str, quantity, amount| Line { label, rate: rate.to_owned(), quantity, amount };
    let [locating, producing, preparing, iao_preparing, paper, electronic] = effort.charges();
    let after_free = format!("{hourly} after the first {}", FREE_LOCATING.hours());
    [
        line("Locating and retrieving", &after_free, hours(effort.locating), locating),
        line("Producing", &hourly, hours(effort.producing), producing),
        line("Preparing at the ministry", &hourly, hours(effort.preparing), preparing),
        line("Preparing for disclosure", &hourly, hours(effort.iao_preparing), iao_preparing),
        line("Paper copies", &format!("{} a page", PER_PAPER_PAGE.dollars()), pages(effort.paper_pages), paper),
        line("Electronic copies", "Free", pages(effort.electronic_pages), electronic),
    ]
}

impl Scene<'_> {
    pub fn fee_panel(&self, index: usize, payments: Vec<PaymentView>) -> FeePanel {
        let file = &self.request.files[index];
        let (fee, is_submitted) = (&file.fee, file.fee.status != FeeStatus::Init);
        let status_label = match fee.status {
            _ if self.request.is_mirrored() => "Kept in RMA",
            FeeStatus::Init => "No estimate",
            FeeStatus::Review => "In review",
            FeeStatus::Clarification => "Needs clarification",
            FeeStatus::Approved => "Approved",
        };
        FeePanel {
            status: fee.status,
            status_label: status_label.to_owned(),
            summary: self.fee_summary(file),
            question: fee.question.clone(),
            lines: if is_submitted { lines(fee) } else { Vec::new() },
            totals: if is_submitted { totals(fee) } else { Vec::new() },
            balance: is_submitted.then(|| (fee.form.charge() - fee.paid).to_string()),
            payments,
            actions: self.fee_actions(index),
        }
    }

    pub fn payment_view(&self, index: usize, payment: &Payment, is_untold: bool) -> PaymentView {
        let file = &self.request.files[index];
        let last_day = payment.expires.filter(|_| payment.state.is_live());
        let days_to_expiry = last_day.map(|day| self.calendar.days_left(self.today(), day));
        // What staff typed may name the applicant.
        let why = payment.why.as_deref().filter(|_| self.viewer.sees_applicant(self.request));
        let note = payment.note.as_deref().filter(|_| payment.ended.is_some());
        let caution = is_untold.then_some("RMA or Form.io has not heard of this yet, so the link may still work.");
        PaymentView {
            id: payment.id(self.file_id(index)),
            request_id: self.request.id.to_string(),
            file_id: self.file_id(index).to_string(),
            file_number: file.number.clone(),
            assignee: file.holder(self.viewer.own_side()).view(),
            state: payment.state,
            state_label: if is_untold { "Being cancelled" } else { payment.label() }.to_owned(),
            purpose: payment.purpose().to_owned(),
            amount: payment.amount.map(|amount| amount.to_string()),
            received: payment.received.map(|amount| amount.to_string()),
            link: payment.link.clone().filter(|_| !self.viewer.is_ministry()),
            expires: payment.expires.map(Into::into),
            days_to_expiry,
            expiring: payment.state == PaymentState::Awaiting
                && days_to_expiry.is_some_and(|days| days <= EXPIRING_DAYS.into()),
            offline: payment.offline,
            started: Moment::at(payment.started),
            ended: payment.ended.map(Moment::at),
            note: note.map(|note| [note].into_iter().chain(why).chain(caution).collect::<Vec<_>>().join(" ")),
            actions: self.cancel_action(index, payment).into_iter().collect(),
        }
    }

    /// What a file that is On Hold waits for.
    pub(super) fn hold_waits_for(&self, file: &File) -> String {
        // Of a fee that another system holds, the desk may know nothing.
        let is_known = file.fee.status != FeeStatus::Init
            || file.payments.last().is_some_and(|last| last.ended >= Some(file.state_since()));
        let wait = match file.live_payment() {
            Some(payment) if payment.state == PaymentState::Expired => {
                format!("an analyst to send a new fee letter or close the file, since {} has expired", payment.phrase())
            }
            Some(payment) => format!("the applicant to pay {}", terms(payment)),
            None if is_known => {
                "an analyst to send a fee letter or release the hold, since no payment is asked for".to_owned()
            }
            None => "the applicant to pay the fee".to_owned(),
        };
        format!("Waiting for {wait}; the clock is stopped.")
    }

    /// For a file that is not On Hold, a clause about the payment that it awaits, if any.
    pub(super) fn payment_clause(&self, file: &File) -> String {
        match file.live_payment() {
            Some(payment) if payment.state == PaymentState::Expired => format!("; {} has expired", payment.phrase()),
            Some(payment) => format!("; the applicant is to pay {}", terms(payment)),
            None => String::new(),
        }
    }

    fn fee_summary(&self, file: &File) -> String {
        let (fee, part) = (&file.fee, if file.fee.form.actual.is_some() { "actuals" } else { "estimate" });
        match (fee.status, file.live_payment(), fee.balance().unwrap_or_default()) {
            (FeeStatus::Review, ..) => format!("Information Access Operations is to review the ministry's {part}."),
            (FeeStatus::Clarification, ..) => format!("The ministry is to answer a question about its {part}."),
            (_, Some(payment), _) if payment.state == PaymentState::Expired => {
                format!("The applicant has not paid {}. A late payment is still taken.", terms(payment))
            }
            (_, Some(payment), _) => format!("The applicant is to pay {}.", terms(payment)),
            (FeeStatus::Init, ..) => {
                self.request.why_no_fee(file).unwrap_or("The ministry has not estimated a fee.").to_owned()
            }
            (.., Cents(0)) => "Nothing is owing.".to_owned(),
            (.., Cents(refund @ ..0)) => format!("The applicant is owed a refund of {}.", Cents(-refund).dollars()),
            (.., owing) => format!("{} is owing, and no payment is asked for now.", owing.dollars()),
        }
    }
}

/// `$235.00 by NOV 03 2026`.
fn terms(payment: &Payment) -> String {
    let by = payment.expires.map(|day| format!(" by {}", date_text(day))).unwrap_or_default();
    format!("{}{by}", payment.amount.map_or_else(|| "the fee".to_owned(), Cents::dollars))
}

fn lines(fee: &Fee) -> Vec<FeeLine> {
    let charge = |line: &Line| Charge { quantity: line.quantity.clone(), amount: line.amount.to_string() };
    let actual = fee.form.actual.as_ref().map(fee_lines);
    let lines = fee_lines(&fee.form.estimate).into_iter().enumerate().map(|(position, line)| FeeLine {
        label: line.label.to_owned(),
        estimate: charge(&line),
        actual: actual.as_ref().map(|lines| charge(&lines[position])),
        rate: line.rate,
    });
    lines.collect()
}

fn totals(fee: &Fee) -> Vec<Fact> {
    let (form, balance) = (&fee.form, fee.form.charge() - fee.paid);
    let unless_zero = |amount: Cents| (amount > Cents(0)).then_some(amount);
    let totals = [
        ("Estimated total", Some(form.estimate.total())),
        ("Actual total", form.actual.map(|actual| actual.total())),
        ("Waived", unless_zero(form.waiver)),
        ("Paid", unless_zero(fee.paid)),
        ("Deposit", fee.deposit().filter(|_| fee.status == FeeStatus::Approved)),
        (if balance < Cents(0) { "Refund due" } else { "Balance" }, Some(Cents(balance.0.abs()))),
    ];
    totals
        .into_iter()
        .filter_map(|(label, amount)| Some(Fact { label: label.to_owned(), value: amount?.dollars() }))
        .collect()
}
