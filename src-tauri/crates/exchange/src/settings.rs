//! The gateway's settings, which come from the environment.

use std::time::Duration;

const MIB: u64 = 1 << 20;

#[derive(Debug, Clone)]
pub struct Settings {
    /// Empty, or a path such as `/gateway`.
    pub context_root: String,
    /// Answers 204 to a correlation id that matches nothing, and not 422.
    pub hides_unknown_ids: bool,
    pub notification_bytes: u64,
    pub file_bytes: u64,
    /// Of all the files of one notification.
    pub all_files_bytes: u64,
    pub file_links: u64,
    pub file_time: Duration,
}

impl Settings {
    /// An error is a sentence for the administrator.
    pub fn from_environment() -> Result<Self, String> {
        Ok(Self {
            context_root: context_root()?,
            hides_unknown_ids: match given("LANEWAY_UNKNOWN_NOTIFICATION_STATUS").as_deref() {
                None | Some("422") => false,
                Some("204") => true,
                Some(_) => return Err("LANEWAY_UNKNOWN_NOTIFICATION_STATUS must be 422 or 204.".into()),
            },
            notification_bytes: number("LANEWAY_NOTIFICATION_BYTES", MIB, 64 * MIB)?,
            file_bytes: number("LANEWAY_FILE_BYTES", 50 * MIB, MIB * MIB)?,
            all_files_bytes: number("LANEWAY_ALL_FILES_BYTES", 200 * MIB, MIB * MIB)?,
            file_links: number("LANEWAY_FILE_LINKS", 100, 10_000)?,
            file_time: Duration::from_secs(number("LANEWAY_FILE_SECONDS", 300, 86_400)?),
        })
    }
}

fn given(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn number(name: &str, default: u64, most: u64) -> Result<u64, String> {
    let Some(text) = given(name) else { return Ok(default) };
    let number = text.parse().ok().filter(|number| (1..=most).contains(number));
    number.ok_or_else(|| format!("{name} must be a whole number from 1 to {most}."))
}

fn context_root() -> Result<String, String> {
    let text = given("LANEWAY_CONTEXT_ROOT").unwrap_or_default();
    match text.trim_matches('/') {
        "" => Ok(String::new()),
        path if path.split('/').all(crate::integration::is_code) => Ok(format!("/{path}")),
        _ => Err("LANEWAY_CONTEXT_ROOT must be a path of letters, digits, - and _, such as /gateway.".into()),
    }
}
