//! The fixed lists of British Columbia's FOI system.

pub const GENERAL: &str = "general";
pub const PERSONAL: &str = "personal";
pub const PROACTIVE: &str = "proactive disclosure";
pub const REQUEST_TYPES: &[&str] = &[GENERAL, PERSONAL, PROACTIVE];

pub const CATEGORIES: &[&str] = &[
    "Individual",
    "Business",
    "Interest Group",
    "Law Firm",
    "Media",
    "Political Party",
    "Researcher",
    "Other Governments",
    "Other Public Body",
    "Indigenous Governing Entity",
];

pub const RECEIVED_MODES: &[&str] = &["Email", "Fax", "Mail", "Online Form"];

pub const CLOSE_REASONS: &[&str] = &[
    "Abandoned",
    "Access Denied",
    "Application Fee - Abandoned",
    "Full Disclosure",
    "No Resp. Records Exist/Located",
    "Outside Scope of Act",
    "Partial Disclosure",
    "Records in another Min/Org",
    "Refuse to Confirm or Deny",
    "Routinely Releasable",
    "Section 43",
    "Transferred",
    "Withdrawn",
    "Cancelled",
    "Opened In Error",
    "Intake - Redirect Sec 4/5",
    "Outside Scope of Act - s. 3 (5)",
];

/// The first four count towards the cap on a public body's own extensions.
pub const EXTENSION_REASONS: &[&str] = &[
    "Public Body - Consultation",
    "Public Body - Further Detail from Applicant Required",
    "Public Body - Large Volume",
    "Public Body - Large Volume and Consultation",
    APPLICANT_CONSENT,
    "OIPC - Consultation",
    "OIPC - Further Detail from Applicant Required",
    "OIPC - Large Volume",
    "OIPC - Large Volume and Consultation",
    "OIPC - Applicant Consent",
];
pub const APPLICANT_CONSENT: &str = "Public Body - Applicant Consent";

pub const INTAKE_TEAM: &str = "Intake Team";
pub const FLEX_TEAM: &str = "Flex Team";
/// Open Information, the team that publishes proactive disclosures.
pub const OI_TEAM: &str = "OI Team";
pub use laneway_casework::SUPERVISORS;
pub const MINISTRY_TEAM_SUFFIX: &str = " Ministry Team";

pub const IAO_GROUPS: &[&str] = &[
    INTAKE_TEAM,
    FLEX_TEAM,
    OI_TEAM,
    "Scanning Team",
    "Central Team",
    "Justice Health Team",
    "MCFD Personals Team",
    "Social Education",
    "Industry Team",
    "Resource Team",
    "Community and Health Team",
    "Children and Family Team",
    "Children and Education Team",
    "Justice Team",
    "BCPS Team",
];

pub struct Ministry {
    /// The government's code, which names the ministry's group.
    pub code: &'static str,
    /// Information Access Operations' code, which begins the ministry's file numbers.
    pub file_code: &'static str,
    pub name: &'static str,
}

const fn ministry(code: &'static str, file_code: &'static str, name: &'static str) -> Ministry {
    Ministry { code, file_code, name }
}

/// A public body that goes by its code.
const fn agency(code: &'static str) -> Ministry {
    ministry(code, code, code)
}

pub const MINISTRIES: &[Ministry] = &[
    ministry("AGR", "AGR", "Agriculture and Food"),
    ministry("AG", "MAG", "Attorney General"),
    ministry("MCF", "CFD", "Children and Family Development"),
    ministry("CITZ", "CTZ", "Citizens' Services"),
    ministry("ECC", "ECC", "Education and Child Care"),
    ministry("EMC", "EMC", "Emergency Management and Climate Readiness"),
    ministry("ECS", "ECS", "Energy and Climate Solutions"),
    ministry("ENV", "MOE", "Environment and Parks"),
    ministry("FIN", "FIN", "Finance"),
    ministry("FOR", "FOR", "Forests"),
    ministry("HTH", "HTH", "Health"),
    ministry("HSG", "HSG", "Housing and Municipal Affairs"),
    ministry("IRR", "IRR", "Indigenous Relations and Reconciliation"),
    ministry("INF", "INF", "Infrastructure"),
    ministry("JED", "JED", "Jobs and Economic Growth"),
    ministry("LBR", "LBR", "Labour"),
    ministry("MCM", "MCM", "Mining and Critical Minerals"),
    ministry("OOP", "OOP", "Office of the Premier"),
    ministry("PSE", "PSE", "Post-Secondary and Future Skills"),
    ministry("PSSG", "PSS", "Public Safety and Solicitor General"),
    ministry("MSD", "MSD", "Social Development and Poverty Reduction"),
    ministry("TACS", "TAC", "Tourism, Arts, Culture and Sport"),
    ministry("TRAN", "TRA", "Transportation and Transit"),
    ministry("WLR", "WLR", "Water, Land and Resource Stewardship"),
    agency("CAF"),
    agency("CAS"),
    agency("CLB"),
    agency("DAS"),
    agency("EAO"),
    agency("GCP"),
    agency("IIO"),
    agency("LDB"),
    agency("LSB"),
    agency("MGC"),
    agency("OBC"),
    agency("OCC"),
    agency("PSA"),
    agency("TIC"),
];

impl Ministry {
    pub fn with_code(code: &str) -> Option<&'static Self> {
        MINISTRIES.iter().find(|ministry| ministry.code == code)
    }

    /// The ministry's name, or the code itself for one that is retired or unknown.
    pub fn name_of(code: &str) -> &str {
        Self::with_code(code).map_or(code, |ministry| ministry.name)
    }

    pub fn group_of(code: &str) -> String {
        format!("{code}{MINISTRY_TEAM_SUFFIX}")
    }

    /// The government code of the ministry that a file number belongs to. A retired code stands for itself.
    pub fn code_in(file_number: &str) -> &str {
        let number = file_number.strip_prefix("PD-").unwrap_or(file_number);
        let file_code = number.split('-').next().unwrap_or(number);
        MINISTRIES.iter().find(|ministry| ministry.file_code == file_code).map_or(file_code, |ministry| ministry.code)
    }
}

pub const PAYMENT_METHODS: &[&str] = &["Cheque", "Money order", "Cash", "Card", "Bank transfer"];
