//! What is known of a request only because RMA holds it. The rest of RMA's record goes into the usual fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{File, Request};
use crate::rules::Cents;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Mirrored {
    /// By file number.
    pub files: BTreeMap<String, MirroredFile>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct MirroredFile {
    /// RMA lets each ministry's file have its own. `None` where it is the request's.
    pub description: Option<String>,
    /// The ministry's own restriction, which RMA tells only to that ministry's staff.
    pub restricted_at_ministry: bool,
    pub fee: RmaFee,
}

/// As much of RMA's fee form as the guards need.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct RmaFee {
    pub estimate: Cents,
    pub approved: bool,
    pub paid: Cents,
    /// By the latest approved form. An overpayment counts as nothing owing.
    pub balance: Cents,
    pub has_actuals: bool,
}

impl RmaFee {
    pub fn has_balance(&self) -> bool {
        self.approved && self.balance > Cents(0)
    }

    /// Each with its label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let approval = if self.approved { ", approved" } else { ", not yet approved" };
        let amounts =
            [("Fee estimate", self.estimate, approval), ("Paid", self.paid, ""), ("Balance", self.balance, "")];
        let known = amounts.into_iter().filter(|(_, amount, _)| *amount > Cents(0));
        known.map(|(label, amount, remark)| (label, format!("${amount}{remark}"))).collect()
    }
}

impl Request {
    /// RMA holds the record, so only RMA's word may change this copy.
    pub fn is_mirrored(&self) -> bool {
        self.mirrored.is_some()
    }

    pub fn mirrored_file(&self, file: &File) -> Option<&MirroredFile> {
        self.mirrored.as_ref()?.files.get(&file.number)
    }

    pub fn rma_fee(&self, file: &File) -> Option<&RmaFee> {
        self.mirrored_file(file).map(|known| &known.fee)
    }

    pub fn description_of<'a>(&'a self, file: &File) -> Option<&'a str> {
        self.mirrored_file(file).and_then(|known| known.description.as_deref()).or(self.form.description.as_deref())
    }
}
