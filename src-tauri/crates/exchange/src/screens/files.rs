//! An exchange's payloads, and its files as a data file set.

use std::path::PathBuf;

use laneway_casework::refusal::{Result, no_such};
use laneway_engine::Id;

use super::Reader;
use crate::outside::addresses::escaped;
use crate::run::Exchange;
use crate::store::payloads;
use crate::view::{DataFile, DataFileSet, Grant, PayloadPreview};
use crate::{Content, Gateway, access};

/// In characters.
const PREVIEW: usize = 65_536;

/// Two files of one exchange may have the same name.
fn code_of(position: usize, index: usize, name: &str) -> String {
    format!("{position}-{index}-{name}")
}

impl Gateway {
    pub(crate) fn link_to(&self, exchange: Id, position: usize, index: usize, name: &str) -> String {
        self.address_of(&format!(
            "/datafilesets/{exchange}/datafiles/{}/data",
            escaped(&code_of(position, index, name))
        ))
    }
}

impl Reader<'_> {
    pub fn payload(&self, id: &str, payload: i64) -> Result<Content> {
        payloads::get(self.db, self.find(id, Grant::Exchanges)?.id, payload)?.ok_or_else(|| no_such("payload"))
    }

    pub fn payload_preview(&self, id: &str, payload: i64) -> Result<PayloadPreview> {
        access::only_operators(self.actor)?;
        self.payload(id, payload).map(|content| preview(&content, content.bytes.len() as i64, PREVIEW))
    }

    pub fn data_file_set(&self, id: &str) -> Result<DataFileSet> {
        let exchange = self.find(id, Grant::DataFiles)?;
        let data_files = (0..exchange.steps.len()).flat_map(|position| self.files_at(&exchange, position)).collect();
        Ok(DataFileSet { code: exchange.id.to_string(), data_files })
    }

    /// Also gives where it is on disk.
    pub fn data_file(&self, id: &str, code: &str) -> Result<(DataFile, PathBuf)> {
        let found = self.data_file_set(id)?.data_files.into_iter().find(|file| file.code == code).zip(Id::parse(id));
        let (file, exchange) = found.ok_or_else(|| no_such("data file"))?;
        let path = self.gateway.folder_of(exchange).join(&file.sha256);
        Ok((file, path))
    }

    pub(super) fn files_at(&self, exchange: &Exchange, position: usize) -> Vec<DataFile> {
        let files = exchange.steps.get(position).into_iter().flat_map(|state| state.files.iter().cloned()).enumerate();
        let listed = files.map(|(index, file)| DataFile {
            code: code_of(position, index, &file.name),
            href: self.gateway.link_to(exchange.id, position, index, &file.name),
            name: file.name,
            media_type: file.media_type,
            size: file.size,
            sha256: file.sha256,
        });
        listed.collect()
    }
}

/// `size` is more than the content's if only its beginning was kept.
pub fn preview(content: &Content, size: i64, most: usize) -> PayloadPreview {
    let is_part = size > content.bytes.len() as i64;
    let whole = if is_part { Some(String::from_utf8_lossy(&content.bytes)) } else { content.text().ok() };
    let whole = whole.filter(|text| !text.contains('\0'));
    let text = whole.as_ref().map(|text| text.chars().take(most).collect::<String>());
    let is_cut = is_part || whole.zip(text.as_ref()).is_some_and(|(whole, text)| text.len() < whole.len());
    PayloadPreview { media_type: content.media_type.clone(), size, text, is_cut }
}
