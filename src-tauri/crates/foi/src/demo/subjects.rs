//! What the demo's applicants ask for, and what staff note about it. `{place}` stands for an invented place.

pub const PLACES: &[&str] = &[
    "Example Bay",
    "Sample Valley",
    "Fictional Creek",
    "Mock Harbour",
    "Port Placeholder",
    "Notional Lake",
    "Fort Figment",
    "Pretend Pass",
];

/// By ministry code.
pub const GENERAL: &[(&str, &str)] = &[
    ("HTH", "Briefing notes on overnight closures of the emergency department at {place} General Hospital."),
    (
        "HTH",
        "Monthly wait times for hip and knee surgery in the {place} health service area, with any analysis of them.",
    ),
    (
        "HTH",
        "Inspection reports and complaints about long-term care homes in {place}, excluding residents' personal information.",
    ),
    ("HTH", "The business case and operating budget for the urgent and primary care centre in {place}."),
    ("HTH", "Contracts with agencies that supply travel nurses to {place}, and the amounts paid under each."),
    ("CITZ", "The contract, change orders and status reports for bringing high-speed internet to {place}."),
    ("CITZ", "Privacy impact assessments for online identity checks piloted at the {place} service centre."),
    ("CITZ", "Appraisals and offers received for the surplus government office building in {place}."),
    ("CITZ", "Incident reports on the outage of the {place} data centre, and the review that followed."),
    ("FIN", "Estimates of revenue from extending the vacancy tax to {place}, and the assumptions behind them."),
    ("FIN", "Internal audit reports on grants paid to the {place} Economic Trust."),
    ("FIN", "Travel claims and the itinerary for the budget consultation held in {place}."),
    ("FIN", "Correspondence with the District of {place} about property tax deferment."),
    ("FOR", "Cutting permits, maps and old-growth deferral assessments for the {place} watershed."),
    ("FOR", "The after-action review of the {place} wildfire, including the timing of air tanker requests."),
    ("FOR", "Inspection records for bridges on the {place} forest service road."),
    ("FOR", "Stumpage billed and timber volumes scaled for the {place} community forest."),
    ("ENV", "Water sampling results downstream of the {place} landfill, and any warnings or orders issued."),
    ("ENV", "Emails between the regional director and the {place} pulp mill about its air discharge permit."),
    ("ENV", "Conservation officers' reports of conflicts with bears in {place}, with the outcome of each."),
    ("ENV", "Visitor counts and the evaluation of day passes at {place} Provincial Park."),
    ("TRAN", "Engineering inspections and load ratings of the {place} bridge."),
    ("TRAN", "Audits of the winter maintenance contractor on the highway through {place}, and penalties applied."),
    ("TRAN", "Traffic counts, collision data and design options for the {place} interchange."),
    ("TRAN", "Records of cancelled sailings of the {place} inland ferry and the reasons given."),
    ("PSSG", "Staffing levels and overtime at the {place} correctional centre, by month."),
    ("PSSG", "Briefing materials on the cost of policing in {place}."),
    ("PSSG", "Tickets issued by intersection safety cameras in {place}, by location, without personal information."),
    ("MCF", "Caseloads and vacancy rates for child protection workers in the {place} office."),
    ("MCF", "Practice audits of contracted residential agencies in {place}, without information about any child."),
    ("ECC", "The seismic assessment and replacement schedule for {place} Secondary School."),
    ("ECC", "Applications for new child care spaces in {place}, with the funding decision for each."),
    ("ECC", "Enrolment projections and portable classroom counts for the {place} school district."),
];

pub const PERSONAL: &[(&str, &str)] = &[
    ("MCF", "All records about my time in foster care in {place}, including social workers' notes and plans of care."),
    ("MCF", "My family service file from the {place} office, including intake reports and assessments."),
    ("MCF", "Records about my application to be a caregiver in {place}, and the home study."),
    ("PSSG", "My file from the {place} correctional centre, including health care requests and incident reports."),
    ("PSSG", "Records about the review of my driving prohibition issued in {place}."),
    ("HTH", "My medical services billing history while I lived in {place}."),
];

pub const PROACTIVE: &[(&str, &str)] = &[
    ("FIN", "Quarterly summary of directly awarded contracts."),
    ("CITZ", "The minister's and deputy minister's calendars for the month."),
    ("HTH", "The minister's travel expenses for the quarter."),
];

pub const ANALYST_NOTES: &[&str] = &[
    "Phoned the applicant, who agreed to leave out duplicates and meeting invitations.",
    "Similar to a request answered last spring. Check that release before severing.",
    "Third-party business information is likely here, so allow time for section 21 notices.",
    "The applicant would like the records as searchable PDF.",
    "Some pages may be legal advice. Flagged for a second look under section 14.",
    "The applicant asked for an update. Told them the due date and the next step.",
];

pub const MINISTRY_NOTES: &[&str] = &[
    "The program area is searching its shared drive and two mailboxes.",
    "Older boxes have been recalled from off-site storage and should arrive next week.",
    "The regional office has no records. Headquarters is still searching.",
    "The subject expert is away until Monday; a colleague has started the search.",
];

pub const HOLD_REASONS: &[&str] = &[
    "Waiting for the applicant to narrow the date range.",
    "The applicant asked to pause while they review an earlier release.",
];

pub const REOPEN_REASONS: &[&str] = &[
    "More responsive records were found after the response went out.",
    "The commissioner's office asked for a new search.",
];
