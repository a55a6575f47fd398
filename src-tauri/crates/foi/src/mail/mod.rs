//! Letters to applicants, and the correspondence log that keeps them.

mod render;
mod smtp;
mod templates;
mod writing;

use serde::{Deserialize, Serialize};

pub use self::smtp::check_smtp;
pub use self::templates::Template;
pub use self::writing::office_name;
use crate::Reader;
use crate::clock::zone::Millis;
use crate::desk::admitted;
use crate::refusal::{Result, forbidden};
use crate::store::letters;
use crate::view::{self, LetterStatus, Moment};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Letter {
    /// `None` until it is stored.
    #[serde(skip)]
    pub id: Option<i64>,
    /// The file's index, and the serial of the payment that it is about.
    pub file: usize,
    pub payment: u32,
    pub template: Template,
    /// The workflow's call that sends it.
    pub call: Option<String>,
    pub at: Millis,
    pub to: Option<String>,
    pub subject: String,
    pub body: String,
    pub status: LetterStatus,
    /// What became of it, in sentences that never name the applicant.
    pub outcome: String,
}

impl Reader<'_> {
    /// The latest first.
    pub fn letters(&self, request: &str) -> Result<Vec<view::Letter>> {
        let request = admitted(self.db, &self.viewer, request)?;
        if self.viewer.is_ministry() {
            return Err(forbidden("Only Information Access Operations can read the correspondence log."));
        }
        let shown = letters::of_request(self.db, request.id)?.into_iter().map(|letter| view::Letter {
            id: letter.id.unwrap_or_default().to_string(),
            at: Moment::at(letter.at),
            file_number: request.files.get(letter.file).map(|file| file.number.clone()).unwrap_or_default(),
            to: letter.to,
            subject: letter.subject,
            body: letter.body,
            status: letter.status,
            status_text: letter.outcome,
        });
        Ok(shown.collect())
    }
}
