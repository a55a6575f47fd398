//! What a person may do about a file's fee now.

use serde_json::json;

use super::Scene;
use super::actions::preset;
use crate::fees::{DAYS_TO_PAY, Payment};
use crate::record::File;
use crate::rules::fee::{Effort, Fee, Quarters};
use crate::rules::guards::Need;
use crate::rules::lists::PAYMENT_METHODS;
use crate::rules::messages::{PAY_ONLINE, PAY_OUTSTANDING};
use crate::rules::{Cents, State};
use crate::view::{Action, ActionKind, Choice, FeeStatus, Input, InputKind, PayOption, Portion, Side};

impl Scene<'_> {
    pub(super) fn fee_actions(&self, index: usize) -> Vec<Action> {
        let file = &self.request.files[index];
        if file.is_closed() || self.request.why_no_fee(file).is_some() {
            return Vec::new();
        }
        let (fee, is_submitted) = (&file.fee, file.fee.status != FeeStatus::Init);
        let (is_ministry, is_iao) = (self.viewer.acts_for(Side::Ministry), self.viewer.acts_for(Side::Iao));
        let actions = [
            (is_ministry && fee.takes_estimate()).then(|| self.estimate_action(index)),
            (is_ministry && is_submitted).then(|| self.actuals_action(index)),
            (is_iao && is_submitted).then(|| self.approve_action(index)),
            (is_iao && fee.status == FeeStatus::Review).then(|| self.query_action(index)),
            (is_iao && fee.owing().is_some()).then(|| self.letter_action(index)),
            fee.owing().filter(|_| is_iao).map(|owing| self.record_action(index, owing)),
        ];
        actions.into_iter().flatten().collect()
    }

    /// Fits a move to what it needs of the fee form. If this person can fill that in, the move asks for it.
    pub(super) fn with_fee_needs(&self, index: usize, mut action: Action, needs: &[Need]) -> Action {
        let file = &self.request.files[index];
        let unmet = needs.iter().find_map(|need| Some((need, need.blocks(file)?)));
        let form = match unmet {
            None => return action,
            Some((Need::Estimate, _)) if self.viewer.acts_for(Side::Ministry) => self.estimate_action(index),
            Some((Need::Actuals, _)) if self.viewer.acts_for(Side::Ministry) => self.actuals_action(index),
            Some((_, why)) => return Action { blocked: Some(why.to_owned()), ..action },
        };
        action.hint = action.hint.zip(form.hint).map(|(moves, submits)| format!("{moves} {submits}"));
        Action { path: form.path, inputs: form.inputs, ..action }
    }

    pub(super) fn cancel_action(&self, index: usize, payment: &Payment) -> Option<Action> {
        let reason = Input { name: "reason".to_owned(), label: "Reason".to_owned(), ..Input::note() };
        (payment.state.is_live() && self.viewer.acts_for(Side::Iao)).then(|| Action {
            hint: Some(format!("Cancels {}. The file stays in its state.", payment.phrase())),
            path: format!("/api/payments/{}/cancel", payment.id(self.file_id(index))),
            inputs: vec![reason.required()],
            ..self.action(index, ActionKind::CancelPayment, "Cancel payment", "cancel")
        })
    }

    fn estimate_action(&self, index: usize) -> Action {
        let fee = &self.request.files[index].fee;
        let label = if fee.status == FeeStatus::Init { "Submit estimate" } else { "Revise estimate" };
        Action {
            hint: Some("The estimate goes to Information Access Operations for approval.".to_owned()),
            primary: fee.status == FeeStatus::Clarification,
            inputs: effort_inputs(&fee.form.estimate),
            ..self.action(index, ActionKind::SubmitFee, label, "fee/estimate")
        }
    }

    fn actuals_action(&self, index: usize) -> Action {
        let fee = &self.request.files[index].fee;
        let label = if fee.form.actual.is_some() { "Revise actuals" } else { "Submit actuals" };
        Action {
            hint: Some("The actual hours and pages replace the estimate, once they are approved.".to_owned()),
            primary: fee.status == FeeStatus::Clarification && !fee.takes_estimate(),
            inputs: effort_inputs(&fee.form.latest()),
            ..self.action(index, ActionKind::SubmitFee, label, "fee/actuals")
        }
    }

    fn approve_action(&self, index: usize) -> Action {
        let file = &self.request.files[index];
        let (fee, form) = (&file.fee, &file.fee.form);
        let label = if fee.status == FeeStatus::Approved { "Change waiver or hours" } else { "Approve fee" };
        Action {
            hint: Some(format!("The total is {}.{}", form.total().dollars(), cancels(file))),
            primary: fee.status == FeeStatus::Review,
            preset: preset([("revision", json!(fee.revision))]),
            inputs: vec![
                hours("iaoPreparingHours", "Hours preparing for disclosure", form.latest().iao_preparing),
                Input::new("waiver", InputKind::Money, "Amount waived").value(Some(form.waiver.to_string())).required(),
                Input::note(),
            ],
            ..self.action(index, ActionKind::ApproveFee, label, "fee/approve")
        }
    }

    fn query_action(&self, index: usize) -> Action {
        let question = Input::new("question", InputKind::LongText, "Question");
        Action {
            inputs: vec![question.hint("The ministry reads it, so leave out the applicant's name.").required()],
            ..self.action(index, ActionKind::QueryFee, "Ask for clarification", "fee/query")
        }
    }

    fn letter_action(&self, index: usize) -> Action {
        let file = &self.request.files[index];
        let by_post = file.fee.letter_mailed || self.applicant.is_none_or(|applicant| applicant.email.is_none());
        let means = if by_post { " The letter goes into the log, for you to print and post." } else { "" };
        let letters =
            vec![Choice::new(PAY_ONLINE, "Fee estimate"), Choice::new(PAY_OUTSTANDING, "Outstanding balance")];
        let usual = if file.owes_outstanding() { PAY_OUTSTANDING } else { PAY_ONLINE };
        let is_approved = file.fee.status == FeeStatus::Approved;
        Action {
            hint: Some(format!("Gives the applicant {DAYS_TO_PAY} business days to pay.{means}{}", cancels(file))),
            blocked: (!is_approved).then(|| "The fee form has changed. Approve it first.".to_owned()),
            primary: is_approved && *file.state() == State::OnHold && file.live_payment().is_none(),
            inputs: vec![
                Input::new("template", InputKind::Select, "Letter").choices(letters).value(Some(usual)).required(),
                Input::note(),
            ],
            ..self.action(index, ActionKind::SendFeeLetter, "Send fee letter", "fee/letter")
        }
    }

    fn record_action(&self, index: usize, owing: Cents) -> Action {
        let file = &self.request.files[index];
        let id = |portion| if portion == Portion::Deposit { "deposit" } else { "full" };
        let choices: Vec<_> =
            pay_options(&file.fee).iter().map(|option| Choice::new(id(option.portion), &option.label)).collect();
        let only = (choices.len() == 1).then_some(id(Portion::Full));
        let moves =
            file.state_after_payment(false).map(|next| format!(" The file then moves to {next}.")).unwrap_or_default();
        Action {
            hint: Some(format!("For money that the office has received. It cannot be undone.{moves}")),
            preset: preset([("balance", json!(owing.to_string()))]),
            inputs: vec![
                Input::new("portion", InputKind::Select, "Amount").choices(choices).value(only).required(),
                Input::new("method", InputKind::Select, "Paid by").choices(Choice::plain(PAYMENT_METHODS)),
                Input::note(),
            ],
            ..self.action(index, ActionKind::RecordPayment, "Record payment", "fee/payments")
        }
    }
}

pub fn pay_options(fee: &Fee) -> Vec<PayOption> {
    let options =
        [(Portion::Deposit, "Deposit"), (Portion::Full, "Full balance")].into_iter().filter_map(|(portion, name)| {
            let amount = fee.amount_of(portion)?;
            Some(PayOption { portion, label: format!("{name} of {}", amount.dollars()), amount: amount.to_string() })
        });
    options.collect()
}

/// A warning for an action that ends the payment that the file awaits.
pub(super) fn cancels(file: &File) -> String {
    file.live_payment().map(|payment| format!(" This cancels {}.", payment.phrase())).unwrap_or_default()
}

fn hours(name: &str, label: &str, time: Quarters) -> Input {
    Input { step: Some(0.25), ..Input::new(name, InputKind::Number, label) }.value((time.0 > 0).then(|| time.hours()))
}

fn effort_inputs(effort: &Effort) -> Vec<Input> {
    let pages =
        |name, label, count: u32| Input::new(name, InputKind::Number, label).value((count > 0).then_some(count));
    vec![
        hours("locatingHours", "Hours locating and retrieving", effort.locating).hint("The first 3 are free."),
        hours("producingHours", "Hours producing", effort.producing),
        hours("preparingHours", "Hours preparing", effort.preparing),
        pages("paperPages", "Paper pages", effort.paper_pages),
        pages("electronicPages", "Electronic pages", effort.electronic_pages),
        Input::note(),
    ]
}
