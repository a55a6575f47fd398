//! The sample services and journeys in `workflows/`.

use laneway_casework::refusal::Result;
use laneway_runtime::{Error, Tx};
use serde::Deserialize;
use serde_json::Value;

use crate::Journeys;
use crate::service::ServiceKind;
use crate::view::NewChangeRequest;

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../../../../workflows/", $name, ".json"))
    };
}

const SERVICES: [&str; 5] = [
    sample!("services/birth-certificate"),
    sample!("services/passport"),
    sample!("services/business-name"),
    sample!("services/trade-licence"),
    sample!("services/food-permit"),
];

pub const NEW_CITIZEN: &str = "NEW_CITIZEN";
pub const OPEN_A_BUSINESS: &str = "OPEN_A_BUSINESS";
pub const WORK_ABROAD: &str = "WORK_ABROAD";

/// A mapping holds neither its journey's code nor its name.
const JOURNEYS: [(&str, &str, &str); 3] = [
    (NEW_CITIZEN, "New Citizen", sample!("journeys/new-citizen")),
    (OPEN_A_BUSINESS, "Open a Business", sample!("journeys/open-a-business")),
    (WORK_ABROAD, "Work Abroad", sample!("journeys/work-abroad")),
];

pub fn publish(journeys: &Journeys, tx: &mut Tx<'_>) -> Result {
    let unreadable = |cause: serde_json::Error| Error::Internal(cause.to_string());
    let mut publish = |new: NewChangeRequest, kind, source| {
        let id = journeys.create_change_request(tx, &new)?.id;
        journeys.save(tx, &id, kind, source)?;
        journeys.publish(tx, &id).map(drop)
    };
    for text in SERVICES {
        let source: Value = serde_json::from_str(text).map_err(unreadable)?;
        publish(NewChangeRequest::deserialize(&source).map_err(unreadable)?, ServiceKind::Service, source)?;
    }
    for (code, name, text) in JOURNEYS {
        let new = NewChangeRequest { service_code: code.to_owned(), service_name: name.to_owned() };
        publish(new, ServiceKind::Journey, serde_json::from_str(text).map_err(unreadable)?)?;
    }
    Ok(())
}
