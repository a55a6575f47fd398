//! The tables of services and applications. All of their SQL is here.

pub mod applications;
pub mod files;
pub mod inbox;
pub mod outbox;
pub mod versions;

use laneway_store::Error;

type Result<T = ()> = std::result::Result<T, Error>;

/// Which rows of a list.
#[derive(Clone, Copy)]
pub struct Page {
    pub limit: u32,
    pub offset: u32,
}

impl Page {
    const DEFAULT: u32 = 100;
    const MOST: u32 = 1000;

    pub fn new(limit: Option<u32>, offset: Option<u32>) -> Self {
        Self { limit: limit.unwrap_or(Self::DEFAULT).min(Self::MOST), offset: offset.unwrap_or(0) }
    }
}
