//! The gateway: integrations, their exchanges, and the notifications that resume them.
//!
//! An `integration` is a list of steps, compiled to BPMN. An exchange is one `run` of it. A `notification` from a
//! system `outside` ends the exchange's wait.

mod access;
mod content;
pub mod demo;
mod integration;
mod notification;
mod outside;
mod run;
mod screens;
mod senders;
mod settings;
mod store;
pub mod view;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use futures_util::future::BoxFuture;
use laneway_casework::remote::StandIns;
use quick_cache::sync::Cache;
use tokio::sync::Semaphore;

pub use self::access::{is_sender, may_notify, only_administrators, only_operators};
pub use self::content::Content;
pub use self::integration::Draft;
use self::integration::Version;
pub use self::notification::{Notification, Rejection};
pub use self::screens::Reader;
pub use self::senders::{SECRET_PREFIX, sender_with};
pub use self::settings::Settings;

/// The topic that screens listen to, and the kind of this work's entries in a case's history.
const TOPIC: &str = "exchange";
const CACHED_VERSIONS: usize = 1000;
/// Each may take 128 MiB.
const SCRIPTS_AT_ONCE: usize = 4;

/// What the gateway needs to know of the program around it. It is asked anew at each call.
pub trait Surroundings: Send + Sync {
    /// The address at which other systems reach Laneway.
    fn url(&self) -> String;

    /// A destination's secret. An error is a sentence for an operator.
    fn secret(&self, name: &str, origin: &str) -> BoxFuture<'static, Result<String, String>>;
}

/// It is cheap to clone.
#[derive(Clone)]
pub struct Gateway {
    shared: Arc<Shared>,
}

struct Shared {
    settings: Settings,
    /// The data folder.
    folder: PathBuf,
    is_demo: bool,
    surroundings: Arc<dyn Surroundings>,
    stand_ins: Arc<dyn StandIns>,
    /// By their process definition.
    versions: Cache<i64, Arc<Version>>,
    script_turns: Semaphore,
    started: Instant,
}

impl Gateway {
    pub fn new(
        settings: Settings,
        folder: PathBuf,
        is_demo: bool,
        surroundings: Arc<dyn Surroundings>,
        stand_ins: Arc<dyn StandIns>,
    ) -> Self {
        let (versions, script_turns) = (Cache::new(CACHED_VERSIONS), Semaphore::new(SCRIPTS_AT_ONCE));
        let started = Instant::now();
        let shared = Shared { settings, folder, is_demo, surroundings, stand_ins, versions, script_turns, started };
        Self { shared: Arc::new(shared) }
    }

    pub fn settings(&self) -> &Settings {
        &self.shared.settings
    }

    /// Where other systems reach one of the gateway's paths.
    fn address_of(&self, path: &str) -> String {
        format!("{}{}{path}", self.shared.surroundings.url(), self.shared.settings.context_root)
    }
}

fn internal(cause: impl ToString) -> laneway_runtime::Error {
    laneway_runtime::Error::Internal(cause.to_string())
}
