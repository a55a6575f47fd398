//! As much of a file's fee as the guards need.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Fee {
    pub estimate: Cents,
    pub approved: bool,
    pub paid: Cents,
    /// The fee letter went by post. Once set, it stays set.
    pub letter_mailed: bool,
    pub actual_hours: Option<f64>,
}

impl Fee {
    pub fn has_balance(&self) -> bool {
        self.approved && self.estimate > self.paid
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cents(pub u32);

impl Cents {
    /// Reads `235`, `235.5` or `$1,235.50`, below ten million dollars. Nothing is rounded.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let text = text.strip_prefix('$').unwrap_or(text);
        let (dollars, cents) = text.split_once('.').unwrap_or((text, ""));
        let well_grouped = dollars.split(',').skip(1).all(|group| group.len() == 3);
        let dollars = dollars.replace(',', "");
        let digits = format!("{dollars}{cents:0<2}");
        let valid = well_grouped && (1..=7).contains(&dollars.len()) && cents.len() <= 2;
        digits.parse().ok().filter(|_| valid && digits.bytes().all(|byte| byte.is_ascii_digit())).map(Self)
    }
}

/// `235.00`.
impl fmt::Display for Cents {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}
