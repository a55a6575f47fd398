//! The demo's applicants and what they enter. All are invented.

use serde_json::{Value, json};

use super::catalogue::{NEW_CITIZEN, OPEN_A_BUSINESS, WORK_ABROAD};
use super::stories::Story;
use crate::view::Submission;

// The two lengths share no factor, so no name comes twice.
const FIRST_NAMES: [&str; 13] = [
    "Aline", "Bosco", "Chantal", "Didier", "Élise", "Fabrice", "Grace", "Hugo", "Ines", "Jules", "Keza", "Léon", "Mira",
];
const LAST_NAMES: [&str; 8] =
    ["Exampleton", "Madeup", "Nemo", "Fictionelli", "Samplewood", "O'Fable", "Inventa", "Mockford"];
const TOWNS: [&str; 5] = ["Example Bay", "Sample Valley", "Mock Harbour", "Fictional Creek", "Nowhere Hill"];
const SHOPS: [(&str, &str); 3] = [("Bakery", "Bread and cakes"), ("Café", "Coffee and snacks"), ("Grill", "Hot meals")];

pub fn submission(story: &Story, place: usize) -> Submission {
    let (last, town) = (LAST_NAMES[place % LAST_NAMES.len()], TOWNS[place % TOWNS.len()]);
    let (name, (shop, food)) =
        (format!("{} {last}", FIRST_NAMES[place % FIRST_NAMES.len()]), SHOPS[place % SHOPS.len()]);
    let (birth, passport) = (json!({ "FULL_NAME": name, "PLACE_OF_BIRTH": town }), json!({ "FULL_NAME": name }));
    let address = format!("{} Placeholder Road, {town}", place + 3);
    let licence = json!({ "ADDRESS": address, "TRADE": "Food and drink", "EMPLOYEES": place % 7 + 1 });
    let with_optional = |mut form: Value, code: &str, answers: Value| {
        form[format!("DO_YOU_NEED_{code}")] = story.wants_all.into();
        if story.wants_all {
            form[code] = answers;
        }
        form
    };
    let form = match story.service {
        NEW_CITIZEN => with_optional(json!({ "BIRTH_CERT": birth }), "PASSPORT", passport),
        WORK_ABROAD => {
            with_optional(json!({ "BIRTH_CERT": birth, "PASSPORT": passport }), "POLICE_CLEARANCE", passport)
        }
        OPEN_A_BUSINESS => {
            let business = json!({ "PROPOSED_NAME": format!("{last} {shop}"), "LEGAL_FORM": "Sole trader" });
            let permit = json!({ "FOOD_SERVED": food, "HAS_RUNNING_WATER": true });
            with_optional(json!({ "BUSINESS_NAME": business, "TRADE_LICENCE": licence }), "FOOD_PERMIT", permit)
        }
        "BIRTH_CERT" => birth,
        "PASSPORT" => passport,
        _ => licence,
    };
    Submission {
        service_code: story.service.to_owned(),
        form_model: form.as_object().cloned(),
        applicant: Some(name),
        application_details: Some(vec![json!({ "key": "DISTRICT", "value": town })]),
        ..Submission::default()
    }
}

/// What an applicant changes when an officer asks.
pub fn correction(form: &serde_json::Map<String, Value>) -> Value {
    let text = |key: &str| form.get(key).and_then(Value::as_str);
    match (text("ADDRESS"), text("PLACE_OF_BIRTH")) {
        (Some(address), _) => json!({ "ADDRESS": format!("Unit 2, {address}") }),
        (_, town) => json!({ "PLACE_OF_BIRTH": town.map(|town| format!("{town} District Hospital")) }),
    }
}
