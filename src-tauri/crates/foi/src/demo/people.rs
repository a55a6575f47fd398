//! The demo's staff and applicants. All are invented.

use laneway_engine::Actor;

use crate::rules::lists::{FLEX_TEAM, INTAKE_TEAM, Ministry, OI_TEAM, SUPERVISORS};

pub const SUPERVISOR: &str = "Demoe, Sunita";
pub const INTAKE: [&str; 2] = ["Sample, Ivy", "Standin, Theo"];
pub const PUBLISHER: &str = "Proxy, Opal";

/// A ministry with the people who work its files.
pub struct Portfolio {
    pub code: &'static str,
    pub coordinator: &'static str,
    pub team: &'static str,
    pub analyst: &'static str,
}

const fn portfolio(
    code: &'static str,
    coordinator: &'static str,
    team: &'static str,
    analyst: &'static str,
) -> Portfolio {
    Portfolio { code, coordinator, team, analyst }
}

pub const PORTFOLIOS: &[Portfolio] = &[
    portfolio("HTH", "Mockett, Hana", "Community and Health Team", "Exemplar, Ana"),
    portfolio("CITZ", "Placeholder, Cyrus", "Central Team", "Fictive, Marcus"),
    portfolio("FIN", "Notional, Farah", "Central Team", "Fictive, Marcus"),
    portfolio("FOR", "Makebelieve, Finn", "Resource Team", "Specimen, Rhea"),
    portfolio("ENV", "Pretend, Elin", "Resource Team", "Specimen, Rhea"),
    portfolio("TRAN", "Dummett, Tariq", FLEX_TEAM, "Testwell, Felix"),
    portfolio("PSSG", "Figment, Priya", FLEX_TEAM, "Testwell, Felix"),
    portfolio("MCF", "Imagin, Mei", "MCFD Personals Team", "Fable, Noor"),
    portfolio("ECC", "Storey, Emeka", "Community and Health Team", "Exemplar, Ana"),
];

/// The supervisor, intake, the analysts, then the ministries' coordinators.
pub fn people() -> Vec<Actor> {
    let mut people = vec![actor(SUPERVISOR, SUPERVISORS)];
    people.extend(INTAKE.map(|name| actor(name, INTAKE_TEAM)));
    for analyst in PORTFOLIOS.iter().map(|portfolio| actor(portfolio.analyst, portfolio.team)) {
        if !people.contains(&analyst) {
            people.push(analyst);
        }
    }
    people.push(actor(PUBLISHER, OI_TEAM));
    people.extend(PORTFOLIOS.iter().map(|portfolio| actor(portfolio.coordinator, &Ministry::group_of(portfolio.code))));
    people
}

pub fn person(id: &str) -> Option<Actor> {
    people().into_iter().find(|person| person.id == id)
}

/// `Sample, Ivy` is `isample@idir`.
pub fn id_of(name: &str) -> String {
    let (last, first) = name.split_once(", ").unwrap_or((name, ""));
    format!("{first:.1}{last}@idir").to_lowercase()
}

fn actor(name: &str, group: &str) -> Actor {
    Actor { id: id_of(name).into(), name: name.into(), groups: vec![group.into()], all_rights: false }
}

pub const FIRST_NAMES: &[&str] = &[
    "Amara", "Bao", "Céline", "Dev", "Esther", "Farid", "Greta", "Hiro", "Imani", "Jonas", "Kavya", "Liam", "Marisol",
    "Nikolai", "Odette", "Pita", "Quinn", "Rosa", "Soren", "Tamsin", "Uri", "Vera", "Wen", "Yusuf", "Zoë",
];

pub const LAST_NAMES: &[&str] = &[
    "Anyone",
    "Doe",
    "Exampleton",
    "Fakeworth",
    "Fictionelli",
    "Inventa",
    "Madeup",
    "McSample",
    "Mockford",
    "Nemo",
    "Nobody",
    "O'Fable",
    "Pseudo",
    "Roe",
    "Samplewood",
    "Someone",
    "Testerman",
    "Unreal",
    "Van Demo",
    "Whoever",
];

/// Each category, with the organization that an applicant of it writes for.
pub const ORGANIZATIONS: &[(&str, &str)] = &[
    ("Media", "The Example Bay Courier"),
    ("Media", "Placeholder Radio News"),
    ("Media", "Sample Valley Observer"),
    ("Political Party", "Imaginary Party Caucus Research"),
    ("Law Firm", "Doe, Roe & Nemo LLP"),
    ("Interest Group", "Friends of Fictional Creek"),
    ("Interest Group", "Notional Taxpayers' League"),
    ("Business", "Mock Harbour Contracting Ltd."),
    ("Researcher", "University of Nowhere"),
    ("Other Governments", "District of Example Bay"),
];
