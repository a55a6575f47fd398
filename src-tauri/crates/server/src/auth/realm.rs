//! The Keycloak realm that the settings name, and all that Laneway holds on its word.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::SystemTime;

use jsonwebtoken::AlgorithmFamily;
use laneway_foi::{Key, Settings};
use laneway_runtime::http::Url;
use sha2::{Digest, Sha256};

use super::claims::{Claims, Verified};
use super::keys::Keys;
use super::sessions::Sessions;
use super::sign_in::PendingSignIns;
use super::{no_token, unauthorized};
use crate::api_error::ApiError;
use crate::outside::{self, Answer, KEYCLOAK};

const DEFAULT_CONSOLE_CLIENT: &str = "laneway";

#[derive(Default)]
pub struct Keycloak(RwLock<Option<Arc<Realm>>>);

impl Keycloak {
    pub fn realm(&self) -> Option<Arc<Realm>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A change of realm or client forgets the old one's keys, and ends its sessions.
    pub fn follow(&self, settings: &Settings) {
        let next = Realm::of(settings);
        let mut current = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if current.as_ref().map(|realm| &realm.address) != next.as_ref().map(|realm| &realm.address)
            && let Some(old) = std::mem::replace(&mut *current, next.map(Arc::new))
        {
            old.sessions.end_all();
        }
    }
}

#[derive(PartialEq)]
pub struct Address {
    issuer: Url,
    /// The public client that staff sign in with.
    pub console_client: String,
}

impl Address {
    pub fn endpoint(&self, name: &str) -> Url {
        let mut url = self.issuer.clone();
        url.set_path(&format!("{}/protocol/openid-connect/{name}", self.issuer.path()));
        url
    }
}

pub struct Realm {
    pub(super) address: Address,
    keys: Keys,
    pub(super) sessions: Sessions,
    pub(super) pending: PendingSignIns,
}

impl Realm {
    pub fn of(settings: &Settings) -> Option<Self> {
        let mut issuer = Url::parse(settings.get(Key::KeycloakUrl)?).ok()?;
        issuer.path_segments_mut().ok()?.pop_if_empty().extend(["auth", "realms", settings.get(Key::KeycloakRealm)?]);
        let console_client = settings.get(Key::ConsoleClientId).unwrap_or(DEFAULT_CONSOLE_CLIENT).to_owned();
        let address = Address { issuer, console_client };
        let keys = Keys::new(address.endpoint("certs").into());
        Some(Self { address, keys, sessions: Sessions::default(), pending: PendingSignIns::default() })
    }

    pub(super) async fn verify(&self, token: &str) -> Result<Verified, ApiError> {
        let header = jsonwebtoken::decode_header(token).map_err(|_| no_token())?;
        if header.alg.family() == AlgorithmFamily::Hmac {
            return Err(unauthorized("The token's algorithm uses a shared secret. Only the realm's keys are trusted."));
        }
        let key_id = header.kid.ok_or_else(|| unauthorized("The token does not name its key."))?;
        let digest: [u8; 32] = Sha256::digest(token).into();
        let keys = self.keys.for_key(&key_id).await?;
        if let Some(verified) = keys.verified.get(&digest).filter(|verified| SystemTime::now() < verified.expires) {
            return Ok(verified);
        }
        let key = keys.by_id.get(&key_id);
        let key = key.ok_or_else(|| unauthorized("The token is signed with a key that the realm does not have."))?;
        let verified = Claims::read(token, key, self.address.issuer.as_str())?.verified(&self.address)?;
        keys.verified.insert(digest, verified.clone());
        Ok(verified)
    }

    /// Posts a form to one of the realm's endpoints, as the console's client.
    pub(super) async fn post(&self, endpoint: &str, fields: &[(&str, &str)]) -> Result<Answer, ApiError> {
        let form = [&[("client_id", self.address.console_client.as_str())], fields].concat();
        outside::ask(KEYCLOAK, |client| client.post(self.address.endpoint(endpoint)).form(&form)).await
    }

    /// Fails unless the realm is there and lists its keys.
    pub async fn check_keys(&self) -> Result<(), ApiError> {
        self.keys.latest(None).await.map(drop)
    }

    /// Fails if Keycloak goes by another address in its tokens, which would all be refused.
    pub fn check_issuer(&self, token: &str) -> Result<(), ApiError> {
        let claims: serde_json::Value = jsonwebtoken::dangerous::insecure_decode_claims(token).unwrap_or_default();
        match claims["iss"].as_str() {
            Some(issuer) if issuer != self.address.issuer.as_str() => {
                Err(unauthorized(format!("Keycloak's tokens name it {issuer:.200}. Use that address here.")))
            }
            _ => Ok(()),
        }
    }
}
