//! The states of a request.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::view::Stage;

macro_rules! states {
    ($($state:ident $name:literal $stage:ident,)*) => {
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "String", into = "String")]
        pub enum State {
            $($state,)*
            /// A name that another system sent and Laneway does not know.
            Unknown(String),
        }

        impl State {
            /// In life-cycle order.
            pub const ALL: &[State] = &[$(State::$state,)*];

            pub fn name(&self) -> &str {
                match self {
                    $(State::$state => $name,)*
                    State::Unknown(name) => name,
                }
            }

            pub fn stage(&self) -> Stage {
                match self {
                    $(State::$state => Stage::$stage,)*
                    State::Unknown(_) => Stage::Other,
                }
            }
        }
    };
}

states! {
    Unopened "Unopened" Intake,
    IntakeInProgress "Intake in Progress" Intake,
    Redirect "Redirect" Intake,
    AppFeeOwing "App Fee Owing" Hold,
    Section5Pending "Section 5 Pending" Hold,
    Open "Open" Open,
    CallForRecords "Call For Records" Ministry,
    FeeEstimate "Fee Estimate" Review,
    OnHold "On Hold" Hold,
    OnHoldOther "On Hold - Other" Hold,
    HarmsAssessment "Harms Assessment" Ministry,
    Deduplication "Deduplication" Review,
    RecordsInTransit "Records in Transit" Review,
    Tagging "Tagging" Review,
    ReadyToScan "Ready to Scan" Review,
    RecordsReadyForReview "Records Ready for Review" Review,
    RecordsReview "Records Review" Review,
    Consult "Consult" Review,
    PeerReview "Peer Review" Review,
    MinistrySignOff "Ministry Sign Off" Ministry,
    Response "Response" Review,
    ReadyToPublish "Ready to Publish" Review,
    Published "Published" Review,
    Unpublished "Unpublished" Review,
    Closed "Closed" Closed,
}

impl State {
    /// Takes a name or RMA's label for it, such as `onholdother`.
    pub fn named(name: &str) -> Self {
        fn label(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !matches!(byte, b' ' | b'-')).map(|byte| byte.to_ascii_lowercase())
        }
        let known = Self::ALL.iter().find(|state| label(state.name()).eq(label(name)));
        known.cloned().unwrap_or_else(|| Self::Unknown(name.to_owned()))
    }

    /// The two holds in which Days Left is blank.
    pub fn is_on_hold(&self) -> bool {
        matches!(self, Self::OnHold | Self::OnHoldOther)
    }

    /// A file reaches its ministry when it first enters such a state.
    pub fn involves_ministry(&self) -> bool {
        use State::*;
        !matches!(
            self,
            Unopened
                | IntakeInProgress
                | Redirect
                | AppFeeOwing
                | Section5Pending
                | Open
                | PeerReview
                | OnHoldOther
                | Closed
        )
    }
}

impl From<String> for State {
    fn from(name: String) -> Self {
        Self::named(&name)
    }
}

impl From<State> for String {
    fn from(state: State) -> Self {
        state.name().to_owned()
    }
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
