//! XPaths that name things as a person or a screen reader would. The texts must hold no double quote.

pub const DIALOG: &str = "//*[@role='dialog'][.//form]";

/// A button by its label. The text may go on, with the button's key.
pub fn button(label: &str) -> String {
    format!(r#"//button[@aria-label="{label}" or text()[normalize-space()="{label}"]]"#)
}

/// A field or a list's button, by the label above it.
pub fn field(label: &str) -> String {
    format!(r#"//*[normalize-space()="{label}"]/following-sibling::*[self::input or self::textarea or self::button]"#)
}

/// An entry of a menu or a list.
pub fn option(label: &str) -> String {
    format!(r#"//*[@role="option" or starts-with(@role, "menuitem")][.//text()[normalize-space()="{label}"]]"#)
}

pub fn tab(text: &str) -> String {
    format!(r#"//*[@role="tab"][contains(., "{text}")]"#)
}

/// A named status that reads exactly so.
pub fn status(name: &str, text: &str) -> String {
    format!(r#"//*[@role="status"][@aria-label="{name}"][normalize-space()="{text}"]"#)
}

/// A row of a grid that holds all of these texts.
pub fn row(texts: &[&str]) -> String {
    texts
        .iter()
        .fold("//*[@role='row'][*[@role='gridcell']]".into(), |row, text| format!(r#"{row}[contains(., "{text}")]"#))
}
