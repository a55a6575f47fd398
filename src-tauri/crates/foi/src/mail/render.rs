//! Filling a template in.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Value};

use crate::refusal::{Result, invalid};
use crate::view::LetterText;

const FUEL: u64 = 20_000;
const LONGEST_TAG: usize = 200;
const WORDS: &[&str] = &["if", "elif", "else", "endif", "and", "or", "not", "upper", "lower", "title"];

macro_rules! fields {
    ($($name:ident $about:literal $example:literal,)*) => {
        /// What a template can name. What is unknown or does not apply is empty.
        pub struct Fields {
            $(pub $name: String,)*
        }

        /// Each field's name, its meaning and an example.
        pub const FIELDS: &[(&str, &str, &str)] = &[$((stringify!($name), $about, $example),)*];

        impl Fields {
            pub fn examples() -> Self {
                Self { $($name: $example.to_owned(),)* }
            }

            fn context(&self) -> Value {
                Value::from_pairs([$((stringify!($name), &self.$name),)*])
            }
        }
    };
}

fields! {
    applicant "The applicant's name, or else their organization" "Pat Example",
    address "The applicant's postal address" "12 Imaginary Road, Example Bay",
    file_number "The file's number" "HTH-2026-000042",
    ministry "The ministry's name" "Health",
    description "What was asked for" "Audits of ferry terminals since 2024.",
    office "The office's name, from Settings" "Information Access Operations",
    today "The letter's date" "October 5, 2026",
    charges "Each charge on a line of its own" "Locating and retrieving, 5 hours: $60.00\nProducing, 4 hours: $120.00\nPreparing, at the ministry, 1 hour: $30.00\nPaper copies, 250 pages: $25.00",
    total "The approved total, before any waiver" "$235.00",
    waiver "The amount waived, if any" "",
    paid "All that has been paid, if anything" "",
    balance "What is still owing, if anything" "$235.00",
    deposit "The deposit, if the applicant may pay one" "$117.50",
    pay_by "The last day to pay" "November 3, 2026",
    link "Where to pay online, from Settings" "https://pay.example.org/HTH-2026-000042",
    instructions "How to pay, from Settings" "Or send a cheque, with the file number on it, to PO Box 0000, Example Bay.",
    received "In a receipt, the amount of this payment" "$117.50",
}

pub fn render(template: &LetterText, fields: &Fields) -> Result<LetterText> {
    // A name could hold line breaks, and the subject becomes a header.
    let subject = fill("subject", &template.subject, fields)?;
    let words =
        subject.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty());
    Ok(LetterText {
        subject: words.collect::<Vec<_>>().join(" "),
        body: fill("body", &template.body, fields)?.trim().to_owned(),
    })
}

fn fill(part: &str, source: &str, fields: &Fields) -> Result<String> {
    let mistake = |line: usize, cause: &str| invalid(part, format!("Line {line} of the {part}: {cause}."));
    check_tags(source).map_err(|(offset, cause)| mistake(1 + source[..offset].matches('\n').count(), &cause))?;
    let mut environment = Environment::new();
    environment.set_fuel(Some(FUEL));
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    let filled = syntax.and_then(|syntax| {
        environment.set_syntax(syntax);
        environment.render_str(source, fields.context())
    });
    filled.map_err(|error| {
        mistake(error.line().unwrap_or(1), &error.detail().map_or_else(|| error.kind().to_string(), str::to_owned))
    })
}

/// Fuel bounds a template's steps but not its memory, so a tag may hold only fields, conditions and a few filters.
/// This also finds a mistyped field in a branch that a preview does not take.
fn check_tags(source: &str) -> std::result::Result<(), (usize, String)> {
    for (open, close) in [("{{", "}}"), ("{%", "%}")] {
        for (offset, _) in source.match_indices(open) {
            let rest = &source[offset + open.len()..];
            let tag = rest.split_once(close).map(|(tag, _)| tag).filter(|tag| tag.len() <= LONGEST_TAG);
            let tag = tag.ok_or_else(|| (offset, format!("{open} needs a {close} within {LONGEST_TAG} characters")))?;
            let mut words =
                tag.trim_matches('-').split(|letter: char| letter.is_whitespace() || "|()".contains(letter));
            let is_known =
                |word: &&str| word.is_empty() || WORDS.contains(word) || FIELDS.iter().any(|(name, ..)| name == word);
            if let Some(word) = words.find(|word| !is_known(word)) {
                return Err((offset, format!("\"{word}\" is not a field, nor one of: {}", WORDS.join(", "))));
            }
        }
    }
    Ok(())
}
