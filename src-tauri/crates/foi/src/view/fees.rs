//! Fees and payments. Amounts are dollars as exact text, such as `235.00` or `-12.50`.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Action, Assignee, Chip, Day, Fact, Moment};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum FeeStatus {
    /// Nothing has been submitted.
    #[default]
    Init,
    Review,
    Clarification,
    Approved,
}

/// One file's fee form and payments.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FeePanel {
    pub status: FeeStatus,
    pub status_label: String,
    /// One sentence on where the fee stands.
    pub summary: String,
    /// What Information Access Operations has asked the ministry to clarify.
    pub question: Option<String>,
    /// Empty until an estimate is submitted.
    pub lines: Vec<FeeLine>,
    /// The totals, the waiver, the amount paid, the deposit and the balance, ready to show.
    pub totals: Vec<Fact>,
    /// `null` until an estimate is submitted. Negative when a refund is due.
    pub balance: Option<String>,
    /// The latest first.
    pub payments: Vec<PaymentView>,
    /// Taken like the file's own actions. Cancelling is on the payment.
    pub actions: Vec<Action>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FeeLine {
    pub label: String,
    /// Such as `$30.00 an hour after the first 3`.
    pub rate: String,
    pub estimate: Charge,
    /// `null` until actuals are submitted.
    pub actual: Option<Charge>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Charge {
    /// Such as `4.25 hours` or `250 pages`.
    pub quantity: String,
    pub amount: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum PaymentState {
    /// The workflow is still making the link.
    Preparing,
    Awaiting,
    /// Past its expiry date. A late payment is still honoured.
    Expired,
    Paid,
    Cancelled,
    /// The applicant was not asked to pay; `note` says why.
    NoLink,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PaymentView {
    pub id: String,
    pub request_id: String,
    pub file_id: String,
    pub file_number: String,
    pub assignee: Assignee,
    pub state: PaymentState,
    /// Such as `Awaiting payment` or `Deposit paid`.
    pub state_label: String,
    /// `Fee estimate` or `Outstanding balance`.
    pub purpose: String,
    /// What was asked for; `null` if it is unknown.
    pub amount: Option<String>,
    pub received: Option<String>,
    /// An `http(s)` address, or the demo's `#/pay/{id}`. It is withheld from ministries.
    pub link: Option<String>,
    pub expires: Option<Day>,
    /// Business days while unpaid: 0 on the last day, negative after it.
    pub days_to_expiry: Option<i64>,
    /// Awaited, with five business days or fewer left.
    pub expiring: bool,
    /// Asked for by post, or recorded by staff.
    pub offline: bool,
    pub started: Moment,
    pub ended: Option<Moment>,
    /// How it was paid, or why it was cancelled or has no link.
    pub note: Option<String>,
    pub actions: Vec<Action>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum PaymentFilter {
    /// Preparing, awaiting or expired; the earliest expiry first.
    #[default]
    Unpaid,
    Expiring,
    Expired,
    Paid,
    Cancelled,
    NoLink,
    All,
}

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PaymentQuery {
    #[param(inline)]
    pub show: Option<PaymentFilter>,
    pub chip: Option<Chip>,
    /// Words, as in the request queue.
    pub search: Option<String>,
    pub offset: Option<u32>,
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PaymentPage {
    pub total: i64,
    /// More payments match than are listed.
    pub capped: bool,
    pub offset: u32,
    pub rows: Vec<PaymentView>,
}

/// A ministry's estimate, or its actuals. Hours go by the quarter, and what is left out is zero.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SubmitFee {
    pub locating_hours: Option<f64>,
    pub producing_hours: Option<f64>,
    pub preparing_hours: Option<f64>,
    pub paper_pages: Option<u32>,
    pub electronic_pages: Option<u32>,
    pub note: Option<String>,
    /// A state to move the file to in the same step, and the state that the caller saw.
    pub to: Option<String>,
    pub from: Option<String>,
}

/// What is left out stays as it is.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ApproveFee {
    /// The form's revision that the caller saw. If it has changed since, the reply is 409.
    pub revision: Option<u32>,
    /// Goes with the actuals if there are any, else with the estimate.
    pub iao_preparing_hours: Option<f64>,
    pub waiver: Option<String>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct QueryFee {
    /// The ministry reads it.
    pub question: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Portion {
    Deposit,
    Full,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RecordPayment {
    /// The balance that the caller saw; required. If it has changed since, the reply is 409, so nothing is recorded twice.
    pub balance: Option<String>,
    pub portion: Option<Portion>,
    pub method: Option<String>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CancelPayment {
    pub reason: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SendFeeLetter {
    /// `PAYONLINE` or `PAYOUTSTANDING`.
    pub template: Option<String>,
    pub note: Option<String>,
}

/// What the demo's stand-in for a payment site shows.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PayPage {
    pub request_id: String,
    pub file_number: String,
    pub office: String,
    pub state: PaymentState,
    /// One sentence for the applicant.
    pub message: String,
    /// Empty unless it can be paid now.
    pub options: Vec<PayOption>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PayOption {
    pub portion: Portion,
    /// Such as `Deposit of $117.50`.
    pub label: String,
    pub amount: String,
}

#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Pay {
    pub portion: Portion,
}
