//! Exact amounts of money.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cents(pub i64);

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

    /// As it reads in a sentence: `$1,235.50`.
    pub fn dollars(self) -> String {
        let mut text = Self(self.0.abs()).to_string();
        for position in (1..=text.len().saturating_sub(6)).rev().step_by(3) {
            text.insert(position, ',');
        }
        format!("{}${text}", if self.0 < 0 { "-" } else { "" })
    }
}

impl Add for Cents {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cents {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// `235.00` or `-12.50`.
impl fmt::Display for Cents {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, cents) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        write!(formatter, "{sign}{}.{:02}", cents / 100, cents % 100)
    }
}
