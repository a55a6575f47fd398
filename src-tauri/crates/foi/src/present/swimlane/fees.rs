//! The Fees lanes: one for each file that has had a payment, with a bar for each.

use super::Scene;
use crate::view::{Bar, Lane, Marker, MarkerKind, Moment, PaymentState, Stage};

pub fn lane_id(index: usize) -> String {
    format!("fees-{index}")
}

impl Scene<'_> {
    pub(super) fn fee_lanes(&self) -> impl Iterator<Item = Lane> {
        self.files().filter(|(_, file)| !file.payments.is_empty()).map(|(index, file)| Lane {
            id: lane_id(index),
            label: "Fees".to_owned(),
            detail: Some(file.number.clone()),
        })
    }

    pub(super) fn expiry_markers(&self) -> impl Iterator<Item = Marker> {
        self.files().flat_map(|(index, file)| {
            file.payments.iter().filter_map(move |payment| {
                let at = Moment::at(payment.expired_at?);
                Some(Marker {
                    kind: MarkerKind::Due,
                    lane: lane_id(index),
                    label: "Link expired".into(),
                    at,
                    missed: true,
                })
            })
        })
    }

    pub(super) fn payment_bars(&self) -> impl Iterator<Item = Bar> {
        self.files().flat_map(move |(index, file)| {
            file.payments.iter().map(move |payment| Bar {
                id: format!("payment-{index}-{}", payment.serial),
                lane: lane_id(index),
                file_number: file.number.clone(),
                state: payment.label().to_owned(),
                stage: match payment.state {
                    PaymentState::Paid => Stage::Closed,
                    PaymentState::Cancelled | PaymentState::NoLink => Stage::Other,
                    PaymentState::Preparing | PaymentState::Awaiting | PaymentState::Expired => Stage::Hold,
                },
                holder: match payment.amount {
                    Some(amount) => format!("{}, {}", payment.purpose(), amount.dollars()),
                    None => payment.purpose().to_owned(),
                },
                start: Moment::at(payment.started),
                end: payment.ended.map(Moment::at),
                duration: self.duration(payment.started, payment.ended.unwrap_or(self.now)),
            })
        })
    }
}
