//! Freedom-of-information requests: the request desk, its rules and its legislated clock.
//!
//! Staff commands (`desk`) and another system's messages (`outside`) both change a `record` through `change`.
//! `screens` read it back, and `present` words it.

mod change;
mod clock;
pub mod connected;
mod connectors;
pub mod demo;
mod desk;
mod fees;
mod mail;
mod models;
mod notices;
mod outside;
mod present;
mod record;
mod rules;
mod screens;
mod settings;
mod store;
pub mod view;

use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use laneway_casework::{refusal, words};

use self::clock::Calendar;
pub use self::clock::CalendarError;
use self::connectors::Lines;
pub use self::connectors::{check_formio, check_keycloak};
pub use self::desk::MAX_ATTACHMENT_BYTES;
pub use self::mail::check_smtp;
pub use self::models::MODELS;
pub use self::screens::{Reader, message_in_words, only_overseers, person, refusal_in_words};
pub use self::settings::{Key, Settings};

/// The request desk. It is cheap to clone.
#[derive(Clone)]
pub struct Foi {
    calendar: Arc<Calendar>,
    lines: Arc<Lines>,
    mirror: Arc<connected::Mirror>,
    settings: Arc<RwLock<Arc<Settings>>>,
}

impl Foi {
    pub fn load(data_dir: &Path) -> Result<Self, CalendarError> {
        Ok(Self {
            calendar: Arc::new(Calendar::load(data_dir)?),
            lines: Arc::default(),
            mirror: Arc::default(),
            settings: Arc::default(),
        })
    }

    /// The settings as they are now. A call reads them anew at each attempt.
    pub fn settings(&self) -> Arc<Settings> {
        Arc::clone(&self.settings.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn set_settings(&self, settings: Settings) {
        *self.settings.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(settings);
        self.mirror.wake();
    }
}
