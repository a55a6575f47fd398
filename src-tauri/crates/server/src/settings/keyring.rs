//! The system's keyring. It is asked only when there is a secret to keep or to read.

use std::sync::Arc;
use std::time::Duration;

#[cfg(target_os = "macos")]
use apple_native_keyring_store::keychain::Store;
#[cfg(all(unix, not(target_os = "macos")))]
use dbus_secret_service_keyring_store::Store;
use keyring_core::{CredentialStore, Entry, Error};
#[cfg(windows)]
use windows_native_keyring_store::Store;

const SERVICE: &str = "Laneway";
/// Long enough for someone to unlock it.
const PATIENCE: Duration = Duration::from_secs(60);

/// One secret's place, by its account name. Each failure is a sentence for the administrator.
#[derive(Clone, PartialEq)]
pub struct Slot(pub String);

impl Slot {
    pub async fn read(self) -> Result<String, String> {
        self.with_entry(Entry::get_password).await
    }

    pub async fn write(self, secret: String) -> Result<(), String> {
        self.with_entry(move |entry| entry.set_password(&secret)).await
    }

    pub async fn erase(self) -> Result<(), String> {
        self.with_entry(|entry| match entry.delete_credential() {
            Err(Error::NoEntry) => Ok(()),
            outcome => outcome,
        })
        .await
    }

    async fn with_entry<T: Send + 'static>(
        self,
        work: impl FnOnce(&Entry) -> keyring_core::Result<T> + Send + 'static,
    ) -> Result<T, String> {
        let asking = tokio::task::spawn_blocking(move || {
            let store: Arc<CredentialStore> = Store::new().map_err(|cause| {
                tracing::warn!("The system's keyring cannot be opened: {cause}");
                "This computer has no keyring that Laneway can use."
            })?;
            Entry::new_in_store(&store, SERVICE, &self.0).and_then(|entry| work(&entry)).map_err(|error| match error {
                Error::NoEntry => "The keyring holds no secret for this address. Type it again.".to_owned(),
                Error::BadDataFormat(..) => "The keyring's copy is damaged. Type it again.".to_owned(),
                error => format!("The keyring could not be used ({error})."),
            })
        });
        let answer = tokio::time::timeout(PATIENCE, asking).await.map_err(|_| "The keyring did not answer.")?;
        answer.map_err(|_| "The keyring could not be used.")?
    }
}
