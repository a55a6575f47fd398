//! The codes of a journey's states, which come from names.

use unicode_normalization::UnicodeNormalization;

use crate::reading::Findings;

/// A name with no ASCII letter or digit would give only underscores, so the service's code stands in for it.
pub fn prefix(name: &str, code: &str, path: &str, found: &mut Findings) -> String {
    let upper = name.trim().nfc().collect::<String>().to_uppercase();
    if upper.contains(|letter: char| letter.is_ascii_alphanumeric()) {
        return upper.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    }
    if !name.is_empty() {
        found.warn(path, format!("'{name}' has no ASCII letter or digit, so its states are named after {code}."));
    }
    code.to_owned()
}
