//! Freedom-of-information requests: the request desk, its rules and its legislated clock.
//!
//! Staff commands (`desk`) and another system's messages (`outside`) both change a `record` through `change`.
//! `screens` read it back, and `present` words it.

mod change;
mod clock;
pub mod demo;
mod desk;
mod outside;
mod present;
mod record;
mod refusal;
mod rules;
mod screens;
mod store;
pub mod view;
mod words;

use std::path::Path;
use std::sync::Arc;

use self::clock::Calendar;
pub use self::clock::CalendarError;
pub use self::desk::MAX_ATTACHMENT_BYTES;
pub use self::screens::Reader;

/// The bundled models, each as its resource name and its XML.
pub const MODELS: &[(&str, &str)] = &[
    ("intake.bpmn", include_str!("../../../../workflows/foi/intake.bpmn")),
    ("ministries.bpmn", include_str!("../../../../workflows/foi/ministries.bpmn")),
];

/// The request desk. It is cheap to clone.
#[derive(Clone)]
pub struct Foi {
    calendar: Arc<Calendar>,
}

impl Foi {
    pub fn load(data_dir: &Path) -> Result<Self, CalendarError> {
        Ok(Self { calendar: Arc::new(Calendar::load(data_dir)?) })
    }
}
