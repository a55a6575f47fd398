//! What the saved settings would be after some changes, or why they may not be made.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use laneway_foi::{Key, Settings};
use serde::Deserialize;
use subtle::ConstantTimeEq;
use utoipa::ToSchema;

use super::{SECRETS, Saved, Sources, form, value};
use crate::api_error::ApiError;

/// The first of each pair is no use without the second.
const COMPANIONS: [(Key, Key); 6] = [
    (Key::KeycloakUrl, Key::KeycloakRealm),
    (Key::RmaUrl, Key::KeycloakUrl),
    (Key::RmaUrl, Key::ClientId),
    (Key::FormioUrl, Key::FormioEmail),
    (Key::FormioUrl, Key::WebUrl),
    (Key::SmtpUrl, Key::MailFrom),
];

/// It has no `Debug`, so that it cannot be logged.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SettingsChanges)]
pub struct Changes {
    /// By name. A setting that is left out stays as it is, and a blank one is removed.
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, String>)]
    values: BTreeMap<String, serde_json::Value>,
}

type Faults = BTreeMap<Key, String>;

impl Sources {
    pub(super) fn draft(&self, saved: &Saved, changes: &Changes) -> Result<Saved, ApiError> {
        let (mut draft, mut faults) = (saved.clone(), Faults::new());
        for (name, given) in &changes.values {
            let unknown = || invalid(format!("There is no setting named {name:.80}."));
            let key = Key::named(name).ok_or_else(unknown)?;
            if !self.has(key) {
                return Err(ApiError::new(StatusCode::FORBIDDEN, format!("The demo has no setting {name}.")));
            }
            // Serde's own message would quote the value.
            let given = given.as_str().ok_or_else(|| "Give this as text.".to_owned());
            faults.extend(given.and_then(|given| self.change(&mut draft, key, given)).err().map(|why| (key, why)));
        }
        let (before, after) = (self.in_effect(saved), self.in_effect(&draft));
        for (secret, address) in SECRETS {
            let typed = changes.values.get(secret.name()).and_then(|given| given.as_str());
            let is_typed = typed.is_some_and(|given| !given.trim().is_empty());
            if after.get(address).is_none() {
                draft.secrets.remove(&secret);
                if is_typed {
                    faults.entry(address).or_insert_with(|| "Give the address that the secret is for.".into());
                }
            } else if after.get(address) != before.get(address) && !is_typed && after.get(secret).is_some() {
                faults.entry(secret).or_insert_with(|| "Type this again, since it would go to a new address.".into());
            }
        }
        refuse(faults).map(|()| draft)
    }

    fn change(&self, draft: &mut Saved, key: Key, given: &str) -> Result<(), String> {
        match (self.environment.get(&key), value::tidy(key, given)?) {
            // Typing the environment's own secret is how a new address for it is confirmed.
            (Some(set), Some(value)) if set.as_bytes().ct_eq(value.as_bytes()).into() => {}
            (Some(_), _) => return Err(format!("This differs from {}, which the environment sets.", key.name())),
            (None, Some(secret)) if key.is_secret() => drop(draft.secrets.insert(key, Ok(secret))),
            (None, Some(value)) => drop(draft.values.insert(key, value)),
            (None, None) => drop((draft.values.remove(&key), draft.secrets.remove(&key))),
        }
        Ok(())
    }
}

/// Refuses only a gap that the change itself would make.
pub fn require_companions(before: &Settings, after: &Settings) -> Result<(), ApiError> {
    let lacks =
        |settings: &Settings, (key, companion)| settings.get(key).is_some() && settings.get(companion).is_none();
    let gaps = COMPANIONS.into_iter().filter(|pair| lacks(after, *pair) && !lacks(before, *pair));
    let explain = |(key, companion)| {
        (companion, format!("{} must be set along with {}.", form::label(companion), form::label(key)))
    };
    refuse(gaps.map(explain).collect())
}

fn refuse(faults: Faults) -> Result<(), ApiError> {
    if faults.is_empty() {
        return Ok(());
    }
    let (names, messages): (Vec<_>, Vec<_>) = faults.into_iter().map(|(key, why)| (key.name(), why)).unzip();
    Err(ApiError { field: Some(names.join(",")), ..invalid(messages.join("\n")) })
}

fn invalid(message: String) -> ApiError {
    ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, message)
}
