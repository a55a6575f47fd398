//! Staff sign-in: the authorization code flow with PKCE.
//!
//! A session goes only to whoever both began the sign-in and came back from Keycloak, so a link that someone else
//! began gives them nothing. A tab proves the first with a secret that is in no link, and the second with the code.
//! The desktop window cannot come back, since the system's browser does that; so its kind of sign-in can be begun
//! only inside the app's own process, and not over HTTP.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use laneway_foi::Key;
use laneway_runtime::http::Url;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::sync::oneshot;

use super::{Realm, random_token, unauthorized};
use crate::api_error::ApiError;
use crate::outside::{self, KEYCLOAK, unavailable};
use crate::state::{App, AppState};

pub const CALLBACK_PATH: &str = "/auth/callback";
const TIME_ALLOWED: Duration = Duration::from_secs(15 * 60);
/// A further one pushes out the oldest.
const MOST_PENDING: usize = 1024;

pub fn redirect_uri(origin: &str) -> String {
    format!("{origin}{CALLBACK_PATH}")
}

/// What Keycloak sends back.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Return {
    state: String,
    code: Option<String>,
    error: Option<String>,
    error_description: Option<String>,
}

struct Attempt {
    state: String,
    verifier: String,
    redirect_uri: String,
    began: Instant,
}

type Outcome = oneshot::Sender<Result<String, ApiError>>;

#[derive(Default)]
pub struct PendingSignIns {
    /// Each with the secret that its tab holds.
    tabs: Mutex<VecDeque<(String, Attempt)>>,
    desktop: Mutex<Option<(Outcome, Attempt)>>,
}

impl Realm {
    /// Gives Keycloak's page for a new attempt.
    fn attempt(&self, origin: &str) -> Result<(Url, Attempt), ApiError> {
        let (state, verifier) = (random_token()?, random_token()?);
        let attempt = Attempt { state, verifier, redirect_uri: redirect_uri(origin), began: Instant::now() };
        let mut url = self.address.endpoint("auth");
        url.query_pairs_mut().extend_pairs([
            ("client_id", self.address.console_client.as_str()),
            ("response_type", "code"),
            ("scope", "openid"),
            ("redirect_uri", &attempt.redirect_uri),
            ("state", &attempt.state),
            ("code_challenge", &URL_SAFE_NO_PAD.encode(Sha256::digest(&attempt.verifier))),
            ("code_challenge_method", "S256"),
        ]);
        Ok((url, attempt))
    }

    /// Fails unless Keycloak would show its sign-in page to staff who come from `origin`.
    pub async fn check_sign_in(&self, origin: &str) -> Result<(), ApiError> {
        let (url, Attempt { redirect_uri, .. }) = self.attempt(origin)?;
        if outside::ask(KEYCLOAK, |client| client.get(url)).await?.status < 400 {
            return Ok(());
        }
        let client = &self.address.console_client;
        Err(unavailable(format!(
            "Staff cannot sign in: the realm needs a public client {client} that may redirect to {redirect_uri}."
        )))
    }
}

impl App {
    fn sign_in_realm(&self) -> Result<Arc<Realm>, ApiError> {
        let unset =
            || ApiError::new(StatusCode::CONFLICT, "Sign-in is not set up. Set Keycloak's address in Settings.");
        self.keycloak.realm().ok_or_else(unset)
    }

    /// Keycloak must send the code to this host and no other, whatever its own list of addresses allows.
    fn own_origin(&self, origin: &str) -> Result<String, ApiError> {
        let loopback = ["127.0.0.1", "localhost", "[::1]"].map(|host| format!("http://{host}:{}", self.address.port()));
        let public = self.foi.settings().get(Key::PublicUrl).map(str::to_owned);
        let own = loopback.into_iter().chain(public).filter_map(|own| Url::parse(&own).ok());
        own.map(|own| own.origin().ascii_serialization()).find(|own| own == origin).ok_or_else(|| {
            let name = Key::PublicUrl.name();
            let message = format!("Staff cannot sign in at {origin:.200} until it is the console's address ({name}).");
            ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, message)
        })
    }

    /// Gives Keycloak's page, and the secret that the tab must come back with.
    pub(super) fn begin_in_tab(&self, origin: &str) -> Result<(Url, String), ApiError> {
        let realm = self.sign_in_realm()?;
        let ((url, attempt), secret) = (realm.attempt(&self.own_origin(origin)?)?, random_token()?);
        let mut tabs = realm.pending.tabs.lock().unwrap_or_else(PoisonError::into_inner);
        if tabs.len() == MOST_PENDING {
            tabs.pop_front();
        }
        tabs.push_back((secret.clone(), attempt));
        Ok((url, secret))
    }

    /// Gives the session's ticket.
    pub(super) async fn finish_in_tab(&self, secret: &str, back: &Return) -> Result<String, ApiError> {
        let realm = self.sign_in_realm()?;
        let attempt = {
            let mut tabs = realm.pending.tabs.lock().unwrap_or_else(PoisonError::into_inner);
            let place =
                tabs.iter().position(|(known, attempt)| same(known, secret) && same(&attempt.state, &back.state));
            place.and_then(|place| tabs.remove(place))
        };
        let (_, attempt) =
            attempt.ok_or_else(|| unauthorized("That sign-in was not begun in this tab, or is over. Try again."))?;
        self.redeem(&realm, &attempt, back).await
    }

    /// Gives the ticket to the waiting window, and tells how it went. `None` if no window waits for this return.
    pub(super) async fn finish_for_desktop(&self, back: &Return) -> Option<Result<(), ApiError>> {
        let realm = self.keycloak.realm()?;
        let (window, attempt) = {
            let mut waiting = realm.pending.desktop.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.take_if(|(_, attempt)| same(&attempt.state, &back.state))?
        };
        let ticket = self.redeem(&realm, &attempt, back).await;
        drop(window.send(ticket.clone()));
        Some(ticket.map(drop))
    }

    async fn redeem(&self, realm: &Arc<Realm>, attempt: &Attempt, back: &Return) -> Result<String, ApiError> {
        if attempt.began.elapsed() > TIME_ALLOWED {
            return Err(unauthorized(TOO_SLOW));
        }
        let Some(code) = &back.code else {
            let why = back.error_description.as_deref().or(back.error.as_deref()).unwrap_or("it gave no reason");
            return Err(unauthorized(format!("Keycloak did not sign you in: {why:.200}.")));
        };
        let grant = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &attempt.redirect_uri),
            ("code_verifier", &attempt.verifier),
        ];
        let tokens = realm.grant(&grant).await?;
        if let Err(refusal) = crate::console::person(&tokens.actor) {
            // Otherwise Keycloak would sign the same account in again without asking.
            drop(realm.log_out(&tokens).await);
            return Err(refusal.into());
        }
        realm.sessions.open(realm, tokens)
    }
}

const TOO_SLOW: &str = "The sign-in took too long. Try again.";

fn same(known: &str, given: &str) -> bool {
    known.as_bytes().ct_eq(given.as_bytes()).into()
}

/// Signs the desktop window in through the system's browser, as RFC 8252 describes.
#[derive(Clone)]
pub struct DesktopSignIn(pub(crate) AppState);

impl DesktopSignIn {
    /// Has `open` show Keycloak's page, and gives the session's ticket. A later call takes this one's place.
    pub async fn run(&self, open: impl FnOnce(&str) -> std::io::Result<()>) -> Result<String, String> {
        let (url, outcome) = self.begin().map_err(|error| error.message)?;
        open(url.as_str()).map_err(|cause| format!("Your browser could not be opened: {cause}."))?;
        let outcome = tokio::time::timeout(TIME_ALLOWED, outcome).await.map_err(|_| TOO_SLOW)?;
        outcome.map_err(|_| "The sign-in was broken off. Try again.")?.map_err(|error| error.message)
    }

    fn begin(&self) -> Result<(Url, oneshot::Receiver<Result<String, ApiError>>), ApiError> {
        let realm = self.0.sign_in_realm()?;
        let ((url, attempt), (window, outcome)) = (realm.attempt(&self.0.url())?, oneshot::channel());
        *realm.pending.desktop.lock().unwrap_or_else(PoisonError::into_inner) = Some((window, attempt));
        Ok((url, outcome))
    }
}
