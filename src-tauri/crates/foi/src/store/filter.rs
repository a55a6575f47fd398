//! The conditions that pick rows of `foi_queue`. Whatever a person typed is bound, never written into the SQL.

use chrono::NaiveDate;
use laneway_store::sql::Value;

use super::index::{FLAG_NAMES, RESTRICTED, day_number};
use crate::record::FILES_PER_REQUEST;
use crate::refusal::{Result, forbidden, invalid};
use crate::rules::form::{self, NAME_LIMIT};
use crate::rules::lists::{GENERAL, REQUEST_TYPES};
use crate::rules::{State, Viewer};
use crate::view::{Chip, DateField, QueueQuery, SearchField, Side, Timeliness};

/// The most entries in one list of a query, and the most words in a search.
const MAX_TERMS: usize = 50;

#[derive(Default)]
pub struct Filter {
    conditions: Vec<String>,
    pub values: Vec<Value>,
}

impl Filter {
    /// What this person may see, narrowed by a chip. `side` is whose assignee the chip looks at.
    pub fn visible(viewer: &Viewer, chip: Chip, side: Side) -> Self {
        let mut filter = Self::default();
        let me = || viewer.staff.id.clone();
        if viewer.is_ministry() {
            filter.among("shared_with", viewer.ministries.clone());
        } else if side == Side::Ministry {
            filter.add("+shared_with IS NOT NULL");
        }
        if !viewer.sees_all_restricted() {
            let person = person_column(viewer.own_side());
            let watched = "request_id IN (SELECT request_id FROM foi_watch WHERE person = ?)";
            // RMA does not show its restricted requests to supervisors.
            let overseen =
                if viewer.oversees() { " OR request_id NOT IN (SELECT request_id FROM foi_mirror)" } else { "" };
            filter.bind(format!("(+flags < {RESTRICTED} OR {person} = ? OR {watched}{overseen})"), [me(), me()]);
        }
        match chip {
            Chip::All => {}
            Chip::Mine => filter.bind(format!("{} = ?", person_column(side)), [me()]),
            // A ministry's team has all that it may see, and those who oversee belong to every team.
            Chip::Team if viewer.is_ministry() || viewer.oversees() => {}
            Chip::Team => filter.among("iao_group", viewer.groups.clone()),
            Chip::Unassigned => filter.add(format!("{} IS NULL", person_column(side))),
            Chip::Watching => {
                let (first, last) = (format!("w.request_id * {FILES_PER_REQUEST}"), FILES_PER_REQUEST - 1);
                let files = format!(
                    "f.slot BETWEEN {first} AND {first} + {last} OR f.slot BETWEEN -{first} - {last} AND -{first}"
                );
                let watched =
                    format!("SELECT f.slot FROM foi_watch w CROSS JOIN foi_queue f WHERE w.person = ? AND ({files})");
                filter.bind(format!("slot IN ({watched})"), [me()]);
            }
        }
        filter
    }

    /// Adds the advanced filters, as they apply to open or to closed files.
    pub fn narrow(&mut self, query: &QueueQuery, is_closed: bool, today: NaiveDate) -> Result<()> {
        self.add(if is_closed { "slot < 0" } else { "slot > 0" });
        let states = states(query)?;
        if !states.is_empty() && !is_closed {
            self.among("state", states.iter().map(ToString::to_string).collect());
        }
        let check_type = |name: String| form::one_of("types", "a type of request", Some(name), REQUEST_TYPES);
        let types: Vec<_> = list("types", &query.types)?.into_iter().map(check_type).collect::<Result<_>>()?;
        if !types.is_empty() {
            // Most requests are general, so for them the `+` leaves the choice of index to the other conditions.
            let column =
                if types.iter().flatten().any(|name| name == GENERAL) { "+request_type" } else { "request_type" };
            self.among(column, types.into_iter().flatten().collect());
        }
        match list("ministries", &query.ministries)? {
            codes if codes.is_empty() => {}
            codes if is_closed => self.among("ministries", codes),
            codes => {
                let any = vec!["instr(',' || ministries || ',', ?)"; codes.len()].join(" OR ");
                self.bind(format!("({any})"), codes.iter().map(|code| format!(",{code},")));
            }
        }
        let mut wanted = 0;
        for name in list("flags", &query.flags)? {
            let unknown =
                || invalid("flags", format!("\"{name}\" is not a flag. Choose from: {}.", FLAG_NAMES.join(", ")));
            wanted |= 1 << FLAG_NAMES.iter().position(|flag| *flag == name).ok_or_else(unknown)?;
        }
        if wanted != 0 {
            self.among("flags", (0..2 * RESTRICTED).filter(|flags| flags & wanted != 0).collect());
        }
        match (query.timeliness, is_closed) {
            (None, _) => {}
            (Some(Timeliness::Overdue), true) => self.add("closed_on > due"),
            (Some(Timeliness::OnTime), true) => self.add("closed_on <= due"),
            (Some(Timeliness::Overdue), false) => self.bind("+running_due < ?", [day_number(today)]),
            (Some(Timeliness::OnTime), false) => {
                self.bind("+running_due >= ? AND due IS NOT NULL", [day_number(today)])
            }
        }
        if let Some(column) = date_column(query) {
            let (from, to) = (query.from.unwrap_or(NaiveDate::MIN), query.to.unwrap_or(NaiveDate::MAX));
            if to < from {
                return Err(invalid("to", "The range of dates ends before it begins."));
            }
            self.bind(format!("{column} BETWEEN ? AND ?"), [day_number(from), day_number(to)]);
        }
        Ok(())
    }

    pub fn add(&mut self, condition: impl Into<String>) {
        self.conditions.push(condition.into());
    }

    pub fn bind(&mut self, condition: impl Into<String>, values: impl IntoIterator<Item = impl Into<Value>>) {
        self.add(condition);
        self.values.extend(values.into_iter().map(Into::into));
    }

    fn among(&mut self, column: &str, values: Vec<impl Into<Value>>) {
        self.bind(format!("{column} IN ({})", vec!["?"; values.len()].join(", ")), values);
    }

    pub fn sql(&self) -> String {
        if self.conditions.is_empty() { "true".to_owned() } else { self.conditions.join(" AND ") }
    }
}

fn person_column(side: Side) -> &'static str {
    match side {
        Side::Iao => "iao_person",
        Side::Ministry => "ministry_person",
    }
}

/// The column that the query's range of dates is on, if it has a range.
pub fn date_column(query: &QueueQuery) -> Option<&'static str> {
    query.from.or(query.to).map(|_| match query.date_field.unwrap_or_default() {
        DateField::Received => "received",
        DateField::Due => "due",
        DateField::Closed => "closed_on",
    })
}

pub fn states(query: &QueueQuery) -> Result<Vec<State>> {
    Ok(list("states", &query.states)?.into_iter().map(State::from).collect())
}

fn list(field: &'static str, text: &Option<String>) -> Result<Vec<String>> {
    terms(field, text.as_deref().unwrap_or_default().split(','))
}

/// The words of a search. One with no letter or digit could match nothing, and is left out.
pub fn search_words(search: &Option<String>) -> Result<Vec<String>> {
    let text = form::optional("search", search.clone(), NAME_LIMIT)?.unwrap_or_default();
    terms("search", text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)))
}

fn terms<'a>(field: &'static str, parts: impl Iterator<Item = &'a str>) -> Result<Vec<String>> {
    let terms: Vec<String> = parts.map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned).collect();
    if terms.len() > MAX_TERMS {
        return Err(invalid(field, format!("This takes {MAX_TERMS} entries at most.")));
    }
    Ok(terms)
}

/// The search as an FTS5 query in which each word is a quoted string.
pub fn search(query: &QueueQuery, viewer: &Viewer, is_closed: bool) -> Result<Option<String>> {
    let words = search_words(&query.search)?;
    if words.is_empty() {
        return Ok(None);
    }
    let applicant = if viewer.is_ministry() { "shared_applicant" } else { "applicant" };
    let columns = match query.search_in {
        None if viewer.is_ministry() => "- applicant : ".to_owned(),
        None => String::new(),
        Some(SearchField::Number) => "number : ".to_owned(),
        Some(SearchField::Description) => "description : ".to_owned(),
        Some(SearchField::Applicant) => format!("{applicant} : "),
        Some(SearchField::Assignee) => "assignee : ".to_owned(),
        Some(SearchField::SubjectCode) => "subject_code : ".to_owned(),
        Some(SearchField::OipcNumber) => "oipc_number : ".to_owned(),
    };
    let quoted = |words: &[String], joint: &str| {
        // Matching the beginnings of words would read too much of the closed files' large index.
        let quoted = |word: &String| format!("\"{}\"{}", word.replace('"', "\"\""), if is_closed { "" } else { "*" });
        words.iter().map(quoted).collect::<Vec<_>>().join(joint)
    };
    let mut search = format!("{columns}({})", quoted(&words, " "));
    // The other conditions say this too, but here it spares them most of a common word's matches.
    for codes in [&viewer.ministries, &list("ministries", &query.ministries)?, &list("flags", &query.flags)?] {
        if is_closed && !codes.is_empty() {
            search += &format!(" AND labels : ({})", quoted(codes, " OR "));
        }
    }
    Ok(Some(search))
}

/// Sorting by the applicant would tell a ministry something about who they are.
pub fn allow_applicant_order(viewer: &Viewer) -> Result<()> {
    if viewer.is_ministry() { Err(forbidden("A ministry's queue cannot be sorted by applicant.")) } else { Ok(()) }
}
