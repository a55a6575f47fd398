//! Where the settings come from: the environment first, then the data folder's file and the system's keyring.

mod check;
mod draft;
mod file;
mod form;
mod keyring;
mod value;

use std::collections::BTreeMap;
use std::path::PathBuf;

use axum::http::StatusCode;
use laneway_foi::{Key, Settings};
use laneway_runtime::Error;
use tokio::sync::Mutex;

pub use self::check::{Service, Verdict};
pub use self::draft::Changes;
pub use self::form::SettingsPage;
pub use self::keyring::Slot;
use crate::api_error::ApiError;
use crate::state::App;
use crate::{Options, StartError};

type Values = BTreeMap<Key, String>;

/// Each secret, and the address that it is sent to.
const SECRETS: [(Key, Key); 3] =
    [(Key::ClientSecret, Key::KeycloakUrl), (Key::FormioPassword, Key::FormioUrl), (Key::SmtpPassword, Key::SmtpUrl)];

/// The demo makes no network call, so it has only these.
const IN_DEMO: [Key; 2] = [Key::OfficeName, Key::PaymentInstructions];

pub struct Sources {
    folder: PathBuf,
    demo: bool,
    environment: Values,
    saved: Mutex<Saved>,
}

#[derive(Clone, Default)]
struct Saved {
    values: Values,
    /// Each secret that is in the keyring, or why it could not be read.
    secrets: BTreeMap<Key, Result<String, String>>,
}

impl Sources {
    pub async fn load(options: &Options) -> Result<(Self, Settings), StartError> {
        let folder = options.folder();
        let folder = folder.canonicalize().unwrap_or(folder);
        let mut sources = Self { folder, demo: options.demo, environment: Values::new(), saved: Mutex::default() };
        sources.environment = sources.read_environment().map_err(StartError::Setting)?;
        let (mut values, in_keyring) = file::read(&sources.folder).map_err(StartError::Setting)?;
        values.retain(|key, _| sources.has(*key));
        let mut saved = Saved { values, secrets: BTreeMap::new() };
        for key in in_keyring {
            let Some(slot) = sources.slot(&saved, key) else { continue };
            let secret = if sources.environment.contains_key(&key) {
                Err("The environment's is used instead.".into())
            } else {
                slot.read().await.inspect_err(|why| tracing::warn!("{} is not set. {why}", key.name()))
            };
            saved.secrets.insert(key, secret);
        }
        let settings = sources.in_effect(&saved);
        *sources.saved.get_mut() = saved;
        Ok((sources, settings))
    }

    fn read_environment(&self) -> Result<Values, String> {
        let mut values = Values::new();
        for key in Key::ALL.iter().copied().filter(|key| self.has(*key)) {
            let given = std::env::var(key.name()).unwrap_or_default();
            let tidy = value::tidy(key, &given);
            let tidy = tidy.map_err(|why| format!("{} in the environment cannot be used. {why}", key.name()))?;
            values.extend(tidy.map(|value| (key, value)));
        }
        Ok(values)
    }

    fn has(&self, key: Key) -> bool {
        !self.demo || IN_DEMO.contains(&key)
    }

    fn in_effect(&self, saved: &Saved) -> Settings {
        let secrets = saved.secrets.iter().filter_map(|(key, secret)| Some((*key, secret.clone().ok()?)));
        saved.values.clone().into_iter().chain(secrets).chain(self.environment.clone()).collect()
    }

    /// A secret's place names its address, so an address changed in the file or the environment finds no secret.
    fn slot(&self, saved: &Saved, secret: Key) -> Option<Slot> {
        let address = address_of(secret)?;
        let address = self.environment.get(&address).or(saved.values.get(&address))?;
        Some(Slot(format!("{} for {address} in {}", secret.name(), self.folder.display())))
    }

    /// The keyring comes first, so that the file never lists a secret that is not there.
    async fn store(&self, before: &Saved, after: &Saved) -> Result<(), ApiError> {
        let mut disused = Vec::new();
        for (key, _) in SECRETS {
            let [old, new] = [before, after].map(|saved| self.slot(saved, key).zip(saved.secrets.get(&key)));
            if let Some((slot, Ok(secret))) = new.clone().filter(|_| new != old) {
                let unkept = |why| {
                    let name = key.name();
                    let message = format!("{why} Set {name} in Laneway's environment instead, and start it again.");
                    ApiError { field: Some(name.into()), ..ApiError::new(StatusCode::CONFLICT, message) }
                };
                slot.write(secret.clone()).await.map_err(unkept)?;
            }
            disused.extend(old.map(|(slot, _)| slot).filter(|old| new.is_none_or(|(slot, _)| slot != *old)));
        }
        let (folder, saved) = (self.folder.clone(), after.clone());
        let written = tokio::task::spawn_blocking(move || file::write(&folder, &saved)).await;
        written.map_err(|cause| cause.to_string()).flatten().map_err(Error::Internal)?;
        for slot in disused {
            if let Err(why) = slot.erase().await {
                tracing::warn!("A secret that is no longer used is still in the keyring. {why}");
            }
        }
        Ok(())
    }
}

fn address_of(secret: Key) -> Option<Key> {
    SECRETS.iter().find(|(key, _)| *key == secret).map(|(_, address)| *address)
}

impl App {
    pub async fn settings_page(&self) -> SettingsPage {
        self.sources.page(&*self.sources.saved.lock().await, &self.url())
    }

    /// Saves all of the changes or none, and puts them into effect.
    pub async fn save_settings(&self, changes: &Changes) -> Result<(), ApiError> {
        let mut saved = self.sources.saved.lock().await;
        let draft = self.sources.draft(&saved, changes)?;
        let settings = self.sources.in_effect(&draft);
        draft::require_companions(&self.foi.settings(), &settings)?;
        self.sources.store(&saved, &draft).await?;
        *saved = draft;
        self.keycloak.follow(&settings);
        self.foi.set_settings(settings);
        Ok(())
    }

    /// Tries a service as it would be with these changes, and saves nothing.
    pub async fn try_settings(&self, service: Service, changes: &Changes) -> Result<Verdict, ApiError> {
        if self.demo {
            return Err(ApiError::new(StatusCode::FORBIDDEN, "The demo connects to nothing."));
        }
        let draft = self.sources.draft(&*self.sources.saved.lock().await, changes)?;
        Ok(service.check(&self.sources.in_effect(&draft), &self.url()).await)
    }
}
