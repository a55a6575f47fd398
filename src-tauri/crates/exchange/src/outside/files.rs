//! An exchange's files on disk. Each is named by its SHA-256, so no name from outside is ever part of a path.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use laneway_engine::Id;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::{Content, Gateway};

/// In the data folder.
const FOLDER: &str = "exchange-files";

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct File {
    pub name: String,
    pub media_type: String,
    pub size: u64,
    pub sha256: String,
}

/// A file on its way in. Dropping it leaves nothing behind.
pub struct Arriving {
    temporary: NamedTempFile,
    hash: Sha256,
    pub size: u64,
}

impl Arriving {
    pub fn new(folder: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        Ok(Self { temporary: NamedTempFile::new_in(folder)?, hash: Sha256::new(), size: 0 })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hash.update(bytes);
        self.size += bytes.len() as u64;
        self.temporary.write_all(bytes)
    }

    /// When this returns, the file and its name are on disk.
    pub fn keep(self, name: &str, media_type: &str) -> io::Result<File> {
        let sha256: String = self.hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        let path = self.temporary.path().with_file_name(&sha256);
        self.temporary.persist(&path)?.sync_all()?;
        // The exchange's folder may be new, and so may the folder of all exchanges.
        for folder in path.ancestors().skip(1).take(3).filter(|folder| cfg!(unix) && folder.is_dir()) {
            std::fs::File::open(folder)?.sync_all()?;
        }
        Ok(File { name: format!("{name:.200}"), media_type: format!("{media_type:.200}"), size: self.size, sha256 })
    }
}

pub fn store(folder: &Path, name: &str, content: &Content) -> io::Result<File> {
    let mut file = Arriving::new(folder)?;
    file.write(&content.bytes)?;
    file.keep(name, &content.media_type)
}

pub fn remove_all(folder: &Path) -> io::Result<()> {
    std::fs::remove_dir_all(folder)
        .or_else(|cause| if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) })
}

pub fn unstored(cause: impl std::fmt::Display) -> String {
    format!("A file could not be stored: {cause}.")
}

impl Gateway {
    pub(crate) fn files_folder(&self) -> PathBuf {
        self.shared.folder.join(FOLDER)
    }

    pub(crate) fn folder_of(&self, exchange: Id) -> PathBuf {
        self.files_folder().join(exchange.to_string())
    }
}
