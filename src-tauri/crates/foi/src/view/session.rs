//! Who is asking, and the lists that forms choose from.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Chip, Choice, Day, Layout, Moment, Person, Stage};

/// RMA shows its restricted requests to those with this role. It is listed among their groups.
pub const RESTRICTED_FILES_ROLE: &str = "IAORestrictedFilesManager";

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    pub me: Person,
    pub demo: bool,
    /// Whether RMA holds the record.
    pub connected: bool,
    pub now: Moment,
    pub today: Day,
    /// The column sets that this person may choose; the first is their own.
    pub layouts: Vec<Layout>,
    /// The filter chips that this person has; the first is the default.
    pub chips: Vec<Chip>,
    pub can_create: bool,
    /// The kinds of work that this person has a part in.
    pub sees_requests: bool,
    pub sees_applications: bool,
    pub sees_exchanges: bool,
    /// The people whom `Laneway-Act-As` may name. Empty outside the demo.
    pub demo_people: Vec<Person>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StateInfo {
    pub name: String,
    pub stage: Stage,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Reference {
    /// In life-cycle order.
    pub states: Vec<StateInfo>,
    /// Ids are government codes, such as `CITZ`.
    pub ministries: Vec<Choice>,
    pub categories: Vec<Choice>,
    pub request_types: Vec<Choice>,
    pub received_modes: Vec<Choice>,
    pub close_reasons: Vec<Choice>,
    pub extension_reasons: Vec<Choice>,
    pub groups: Vec<Choice>,
    /// Everyone whom the desk has seen. Work may also be assigned to a name that is not listed.
    pub staff: Vec<Choice>,
    pub max_attachment_bytes: usize,
}

/// Moves the demo's clock forward by the sum of the parts, 366 days at most.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MoveClock {
    pub hours: Option<u16>,
    pub days: Option<u16>,
    pub business_days: Option<u16>,
}
