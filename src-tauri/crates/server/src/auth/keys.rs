//! The realm's signing keys, kept up with Keycloak's rotation.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use jsonwebtoken::{AlgorithmFamily, DecodingKey};
use quick_cache::sync::Cache;
use serde_json::Value;
use tokio::sync::Mutex;

use super::claims::Verified;
use crate::api_error::ApiError;
use crate::outside::{self, KEYCLOAK};

/// A key that Keycloak withdraws works this much longer, at most.
const FRESH_FOR: Duration = Duration::from_secs(60);
/// The least time between two fetches, however many unknown keys are named.
const GAP: Duration = Duration::from_secs(1);
const REMEMBERED_TOKENS: usize = 1024;

pub struct KeySet {
    pub by_id: HashMap<String, DecodingKey>,
    /// By each token's digest. It goes with the keys that vouched for them.
    pub verified: Cache<[u8; 32], Verified>,
}

pub struct Keys {
    url: String,
    /// The keys, and when Keycloak was last asked for them.
    known: RwLock<Option<(Arc<KeySet>, Instant)>>,
    last_fetch: Mutex<Option<Fetch>>,
}

struct Fetch {
    began: Instant,
    /// `None` if its caller hung up.
    outcome: Option<Result<Arc<KeySet>, ApiError>>,
}

impl Keys {
    pub fn new(url: String) -> Self {
        Self { url, known: RwLock::default(), last_fetch: Mutex::default() }
    }

    /// The keys to judge a token by. One caller renews them when they are old, and they serve on if Keycloak is down.
    pub async fn for_key(&self, id: &str) -> Result<Arc<KeySet>, ApiError> {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner).clone();
        match known.filter(|(keys, _)| keys.by_id.contains_key(id)) {
            None => self.latest(Some(id)).await,
            Some((keys, asked)) if asked.elapsed() < FRESH_FOR || self.last_fetch.try_lock().is_err() => Ok(keys),
            Some((keys, _)) => Ok(self.latest(None).await.unwrap_or(keys)),
        }
    }

    /// Keys that hold the wanted one, or else were fetched after this call began. RMA never repeats a refused message,
    /// so a caller waits for the next fetch instead of being turned away by the rate limit, and shares it with others.
    pub async fn latest(&self, wanted: Option<&str>) -> Result<Arc<KeySet>, ApiError> {
        let asked = Instant::now();
        let mut last = self.last_fetch.lock().await;
        if let Some(Fetch { began, outcome }) = &*last {
            match outcome {
                Some(Ok(keys)) if wanted.is_some_and(|id| keys.by_id.contains_key(id)) => return Ok(Arc::clone(keys)),
                Some(outcome) if *began >= asked => return outcome.clone(),
                _ => tokio::time::sleep(GAP.saturating_sub(began.elapsed())).await,
            }
        }
        let fetch = last.insert(Fetch { began: Instant::now(), outcome: None });
        let outcome = self.fetch().await;
        if let Err(error) = &outcome {
            tracing::warn!("The realm's keys could not be fetched. {}", error.message);
        }
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        let keys = outcome.clone().ok().or(known.take().map(|(keys, _)| keys));
        *known = keys.map(|keys| (keys, Instant::now()));
        fetch.outcome.insert(outcome).clone()
    }

    async fn fetch(&self) -> Result<Arc<KeySet>, ApiError> {
        let answer = outside::ask(KEYCLOAK, |client| client.get(&self.url)).await?;
        let Some(listed) = answer.body["keys"].as_array().filter(|_| answer.status == 200) else {
            let (status, url) = (answer.status, &self.url);
            return Err(outside::unavailable(format!("Keycloak answered {status} with no keys at {url}.")));
        };
        let by_id = listed.iter().filter_map(signing_key).collect();
        Ok(Arc::new(KeySet { by_id, verified: Cache::new(REMEMBERED_TOKENS) }))
    }
}

/// The list also holds keys for encryption. A shared secret that anyone can read would prove nothing.
fn signing_key(listed: &Value) -> Option<(String, DecodingKey)> {
    let jwk: Jwk = serde_json::from_value(listed.clone()).ok()?;
    let key = DecodingKey::from_jwk(&jwk).ok()?;
    let signs = jwk.common.public_key_use.is_none_or(|purpose| purpose == PublicKeyUse::Signature);
    (signs && key.family() != AlgorithmFamily::Hmac).then_some((jwk.common.key_id?, key))
}
