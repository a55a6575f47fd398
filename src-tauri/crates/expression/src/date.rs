//! Instants as Camunda's REST API writes them.

use chrono::DateTime;

/// Milliseconds since 1970, in UTC.
pub type Millis = i64;

/// Writes an instant such as `2025-03-01T09:30:00.000+0000`.
pub fn format(at: Millis) -> String {
    let mut text =
        DateTime::from_timestamp_millis(at).unwrap_or_default().to_rfc3339_opts(chrono::SecondsFormat::Millis, true);
    text.pop();
    text + "+0000"
}

/// Reads what [`format`] writes, with any offset, and RFC 3339 too.
pub fn parse(text: &str) -> Option<Millis> {
    DateTime::parse_from_str(text, "%Y-%m-%dT%H:%M:%S%.f%#z").ok().map(|at| at.timestamp_millis())
}
