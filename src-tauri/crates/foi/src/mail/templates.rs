//! The letters' templates: the bundled ones, and an office's edits.

use laneway_runtime::{Db, Tx};
use serde::{Deserialize, Serialize};

use super::render::{FIELDS, Fields, render};
use crate::change::FOI;
use crate::refusal::{Result, forbidden, no_such};
use crate::rules::Viewer;
use crate::rules::form::{self, NAME_LIMIT, TEXT_LIMIT};
use crate::store::letters;
use crate::view::{LetterField, LetterTemplate, LetterTemplates, LetterText};
use crate::{Foi, Reader};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Template {
    Estimate,
    Outstanding,
    Receipt,
}

impl Template {
    const ALL: [Self; 3] = [Self::Estimate, Self::Outstanding, Self::Receipt];

    fn name(self) -> &'static str {
        match self {
            Self::Estimate => "fee-estimate",
            Self::Outstanding => "outstanding-balance",
            Self::Receipt => "receipt",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Estimate => "Fee estimate letter",
            Self::Outstanding => "Outstanding balance letter",
            Self::Receipt => "Receipt",
        }
    }

    fn about(self) -> &'static str {
        match self {
            Self::Estimate => "Asks for the estimated fee, or a deposit.",
            Self::Outstanding => "Asks for what is left to pay once the work is done.",
            Self::Receipt => "Confirms a payment.",
        }
    }

    /// A file's first line is the subject.
    fn bundled(self) -> LetterText {
        let file = match self {
            Self::Estimate => include_str!("../../../../../workflows/letters/fee-estimate.txt"),
            Self::Outstanding => include_str!("../../../../../workflows/letters/outstanding-balance.txt"),
            Self::Receipt => include_str!("../../../../../workflows/letters/receipt.txt"),
        };
        let (subject, body) = file.split_once('\n').unwrap_or_default();
        LetterText { subject: subject.trim().to_owned(), body: tidy(body) }
    }

    pub(super) fn text(self, db: &Db) -> Result<LetterText> {
        Ok(letters::template(db, self.name())?.unwrap_or_else(|| self.bundled()))
    }

    fn preview(self, text: &LetterText) -> Result<LetterText> {
        let examples = Fields::examples();
        let half_paid = || Fields {
            paid: examples.received.clone(),
            balance: examples.received.clone(),
            deposit: String::new(),
            ..Fields::examples()
        };
        match self {
            Self::Estimate => render(text, &Fields { received: String::new(), ..examples }),
            Self::Outstanding => render(text, &Fields { received: String::new(), ..half_paid() }),
            Self::Receipt => render(text, &half_paid()),
        }
    }

    fn view(self, db: &Db) -> Result<LetterTemplate> {
        let text = self.text(db)?;
        Ok(LetterTemplate {
            name: self.name().to_owned(),
            label: self.label().to_owned(),
            about: self.about().to_owned(),
            edited: text != self.bundled(),
            preview: self.preview(&text)?,
            subject: text.subject,
            body: text.body,
        })
    }
}

impl Reader<'_> {
    pub fn letter_templates(&self) -> Result<LetterTemplates> {
        only_editors(&self.viewer)?;
        let field = |(name, about, example): &(&str, &str, &str)| LetterField {
            name: (*name).to_owned(),
            about: (*about).to_owned(),
            example: (*example).to_owned(),
        };
        Ok(LetterTemplates {
            templates: Template::ALL.iter().map(|template| template.view(self.db)).collect::<Result<_>>()?,
            fields: FIELDS.iter().map(field).collect(),
        })
    }

    pub fn preview_letter(&self, name: &str, typed: LetterText) -> Result<LetterText> {
        editable(&self.viewer, name)?.preview(&checked(typed)?)
    }
}

impl Foi {
    /// `None` restores the bundled template.
    pub fn set_letter_template(
        &self,
        tx: &mut Tx<'_>,
        name: &str,
        typed: Option<LetterText>,
    ) -> Result<LetterTemplate> {
        let template = editable(&Viewer::of(tx.actor())?, name)?;
        letters::set_template(tx.db(), template.name(), typed.map(checked).transpose()?.as_ref())?;
        tx.touch(FOI);
        // A template that cannot be previewed fails here, which undoes the edit.
        template.view(tx.db())
    }
}

fn only_editors(viewer: &Viewer) -> Result {
    if viewer.oversees() { Ok(()) } else { Err(forbidden("Only supervisors can see and edit the letters' templates.")) }
}

fn editable(viewer: &Viewer, name: &str) -> Result<Template> {
    only_editors(viewer)?;
    Template::ALL.into_iter().find(|template| template.name() == name).ok_or_else(|| no_such("template"))
}

fn checked(LetterText { subject, body }: LetterText) -> Result<LetterText> {
    Ok(LetterText {
        subject: form::required("subject", "the subject", Some(tidy(&subject)), NAME_LIMIT)?,
        body: form::required("body", "the text of the letter", Some(tidy(&body)), TEXT_LIMIT)?,
    })
}

fn tidy(text: &str) -> String {
    text.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n")
}
