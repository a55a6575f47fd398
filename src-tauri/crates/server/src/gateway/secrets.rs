//! Destinations' secrets. They come from the environment or the system's keyring, and are never in the store.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use laneway_casework::refusal::{conflict, invalid};
use laneway_runtime::Error;
use tokio::sync::Mutex;

use crate::settings::Slot;

const ENVIRONMENT_PREFIX: &str = "LANEWAY_SECRET_";
const MAX_BYTES: usize = 8000;

/// It is cheap to clone.
#[derive(Clone)]
pub struct Secrets {
    folder: PathBuf,
    /// What the keyring has given. The lock is held while it is asked, so that it prompts once.
    known: Arc<Mutex<HashMap<String, String>>>,
}

fn in_environment(name: &str) -> Option<String> {
    let value = std::env::var(format!("{ENVIRONMENT_PREFIX}{name}")).ok()?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

impl Secrets {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder: folder.canonicalize().unwrap_or(folder), known: Arc::default() }
    }

    /// It names the origin, so a destination that is moved elsewhere finds no secret.
    fn slot(&self, name: &str, origin: &str) -> Slot {
        Slot(format!("{name} for {origin} in {}", self.folder.display()))
    }

    pub async fn get(self, name: String, origin: String) -> Result<String, String> {
        if let Some(secret) = in_environment(&name) {
            return Ok(secret);
        }
        let (slot, mut known) = (self.slot(&name, &origin), self.known.lock().await);
        if let Some(secret) = known.get(&slot.0) {
            return Ok(secret.clone());
        }
        let unset = |why| {
            format!("The secret {name} is not set. Set it in the console, or as {ENVIRONMENT_PREFIX}{name}. {why}")
        };
        let secret = slot.clone().read().await.map_err(unset)?;
        known.insert(slot.0, secret.clone());
        Ok(secret)
    }

    /// An empty one is removed.
    pub async fn set(&self, name: &str, origin: &str, secret: &str) -> Result<(), Error> {
        if secret.len() > MAX_BYTES || secret.contains(char::is_control) {
            return Err(invalid("secret", "Give one line of up to 8,000 characters."));
        }
        if in_environment(name).is_some() {
            return Err(conflict(format!(
                "{ENVIRONMENT_PREFIX}{name} is set in the environment, which wins over the keyring."
            )));
        }
        let (slot, mut known) = (self.slot(name, origin), self.known.lock().await);
        known.remove(&slot.0);
        let kept = if secret.is_empty() { slot.erase().await } else { slot.write(secret.to_owned()).await };
        kept.map_err(|why| conflict(format!("{why} Set {ENVIRONMENT_PREFIX}{name} in Laneway's environment instead.")))
    }
}
