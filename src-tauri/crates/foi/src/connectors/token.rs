//! Keeps a token until shortly before it expires. It lives in memory only.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use laneway_engine::CallFailure;
use tokio::sync::Mutex;

use super::Outcome;
use crate::Settings;

const RENEW_BEFORE: Duration = Duration::from_secs(30);
/// Assumed when the issuer does not say, and the most that is believed when it does.
const DEFAULT_LIFE: Duration = Duration::from_secs(60);
const MAX_LIFE: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Issued {
    pub token: String,
    pub seconds: Option<u64>,
}

#[derive(Default)]
pub struct TokenCache(Mutex<Option<Fetch>>);

struct Fetch {
    settings: Arc<Settings>,
    ended: Instant,
    /// The wall clock, because it goes on while a laptop sleeps.
    good_until: SystemTime,
    outcome: Result<String, CallFailure>,
}

impl TokenCache {
    /// One fetch runs at a time, and those who waited for it share its outcome, so a dead issuer costs each of them
    /// one time-out at most. `refused` is a token that a service has just turned down.
    pub async fn get(
        &self,
        settings: &Arc<Settings>,
        refused: Option<&str>,
        fetch: impl Future<Output = Outcome<Issued>>,
    ) -> Outcome<String> {
        let asked = Instant::now();
        let mut last = self.0.lock().await;
        let now = SystemTime::now();
        let usable = last.as_ref().filter(|last| last.settings == *settings).filter(|last| match &last.outcome {
            Ok(token) => now < last.good_until && Some(token.as_str()) != refused,
            Err(_) => last.ended > asked,
        });
        if let Some(last) = usable {
            return last.outcome.clone();
        }
        let issued = fetch.await;
        let seconds = issued.as_ref().ok().and_then(|issued| issued.seconds);
        let life = seconds.map_or(DEFAULT_LIFE, Duration::from_secs).min(MAX_LIFE);
        let good_until = now + life - RENEW_BEFORE.min(life / 2);
        let outcome = issued.map(|issued| issued.token);
        *last =
            Some(Fetch { settings: Arc::clone(settings), ended: Instant::now(), good_until, outcome: outcome.clone() });
        outcome
    }
}
