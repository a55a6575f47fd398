//! Signed-in staff. Their Keycloak tokens stay in this memory; a page holds only a ticket, which is no use elsewhere.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant, SystemTime};

use laneway_runtime::{Actor, Error};
use sha2::{Digest, Sha256};
use tokio::sync::watch;

use super::claims::Holder;
use super::{Pass, Realm, random_token, time_until, unauthorized};
use crate::api_error::ApiError;
use crate::outside::unavailable;

const TICKET_PREFIX: &str = "session.";
/// A further sign-in ends that person's oldest session.
const MOST_PER_PERSON: usize = 16;
const RENEW_BEFORE: Duration = Duration::from_secs(30);
const RETRY_AFTER: Duration = Duration::from_secs(3);
/// The most that is believed of any token's life.
const MAX_LIFE: Duration = Duration::from_secs(24 * 60 * 60);

pub fn is_ticket(token: &str) -> bool {
    token.starts_with(TICKET_PREFIX)
}

pub fn ended() -> ApiError {
    unauthorized("Your session has ended. Sign in again.")
}

/// One answer of Keycloak's token endpoint. It has no `Debug`, so that it cannot be logged.
pub struct Tokens {
    pub actor: Actor,
    access: String,
    pub refresh: String,
    renew_at: SystemTime,
    expires: SystemTime,
    /// When Keycloak drops a session that has not been renewed.
    idle_until: SystemTime,
    /// Why the last renewal failed, if Keycloak gave no verdict.
    failure: Option<ApiError>,
}

impl Realm {
    /// Fails with 401 if Keycloak says no, and with 503 if it says nothing.
    pub(super) async fn grant(&self, grant: &[(&str, &str)]) -> Result<Tokens, ApiError> {
        let asked = SystemTime::now();
        let answer = self.post("token", grant).await?;
        let text = |name: &str| answer.body[name].as_str();
        if let (400 | 401, Some(why)) = (answer.status, text("error_description").or(text("error"))) {
            return Err(unauthorized(format!("Keycloak refused the sign-in: {why:.200}.")));
        }
        let (Some(access), Some(refresh)) = (text("access_token"), text("refresh_token")) else {
            return Err(unavailable(format!("Keycloak answered {} without the tokens.", answer.status)));
        };
        let Holder::Staff(actor) = self.verify(access).await?.holder else {
            return Err(unauthorized("A service account cannot sign in."));
        };
        let life_of = |name: &str| {
            let seconds = answer.body[name].as_u64().filter(|seconds| *seconds > 0);
            seconds.map_or(MAX_LIFE, Duration::from_secs).min(MAX_LIFE)
        };
        let life = life_of("expires_in");
        Ok(Tokens {
            actor,
            access: access.into(),
            refresh: refresh.into(),
            renew_at: asked + life - RENEW_BEFORE.min(life / 2),
            expires: asked + life,
            idle_until: asked + life_of("refresh_expires_in"),
            failure: None,
        })
    }

    /// Ends the person's session at Keycloak, for every application that shares it.
    pub(super) async fn log_out(&self, tokens: &Tokens) -> Result<(), ApiError> {
        match self.post("logout", &[("refresh_token", &tokens.refresh)]).await?.status {
            // 400 is for a session that has ended already.
            200 | 204 | 400 => Ok(()),
            status => Err(unavailable(format!("Keycloak answered {status}."))),
        }
    }
}

pub struct Session {
    realm: Weak<Realm>,
    person: String,
    began: Instant,
    tokens: tokio::sync::Mutex<Tokens>,
    is_over: watch::Sender<bool>,
}

impl Session {
    /// Who this is now, with a token that has some life left.
    pub async fn pass(self: Arc<Self>) -> Result<(Actor, Pass), ApiError> {
        let is_due = SystemTime::now() >= self.tokens.lock().await.renew_at;
        if is_due {
            // A refresh token may be good only once, so a renewal must outlive a caller who hangs up.
            let renewal = tokio::spawn(Arc::clone(&self).renew());
            renewal.await.map_err(|cause| Error::Internal(cause.to_string()))?;
        }
        let tokens = self.tokens.lock().await;
        if *self.is_over.borrow() {
            return Err(ended());
        }
        if SystemTime::now() >= tokens.expires {
            return Err(tokens.failure.clone().unwrap_or_else(ended));
        }
        let (access_token, session) = (tokens.access.clone(), Some(Arc::clone(&self)));
        Ok((tokens.actor.clone(), Pass { access_token, expires: tokens.expires, session }))
    }

    async fn renew(self: Arc<Self>) {
        let mut tokens = self.tokens.lock().await;
        let Some(realm) = self.realm.upgrade() else { return self.end() };
        if SystemTime::now() < tokens.renew_at || *self.is_over.borrow() {
            return;
        }
        match realm.grant(&[("grant_type", "refresh_token"), ("refresh_token", &tokens.refresh)]).await {
            Ok(renewed) => *tokens = renewed,
            Err(error) if error.status.is_client_error() => self.end(),
            Err(error) => (tokens.failure, tokens.renew_at) = (Some(error), SystemTime::now() + RETRY_AFTER),
        }
    }

    /// Renews the tokens as they fall due, and resolves when the session ends or they run out.
    pub async fn keep_fresh(self: Arc<Self>) {
        let renewing = async {
            while Arc::clone(&self).pass().await.is_ok() {
                let due = self.tokens.lock().await.renew_at;
                tokio::time::sleep(time_until(due)).await;
            }
        };
        let mut is_over = self.is_over.subscribe();
        tokio::select! {
            () = renewing => {}
            _ = is_over.wait_for(|is_over| *is_over) => {}
        }
    }

    /// The session ends here even if Keycloak cannot be told.
    pub async fn sign_out(&self, realm: &Realm) -> Result<(), ApiError> {
        self.end();
        realm.log_out(&*self.tokens.lock().await).await
    }

    fn end(&self) {
        self.is_over.send_replace(true);
    }

    fn is_spent(&self) -> bool {
        *self.is_over.borrow() || self.tokens.try_lock().is_ok_and(|tokens| tokens.idle_until < SystemTime::now())
    }
}

/// By the digest of each ticket, so that the time of a look-up tells nothing.
#[derive(Default)]
pub struct Sessions(Mutex<HashMap<[u8; 32], Arc<Session>>>);

impl Sessions {
    /// Gives the new session's ticket.
    pub fn open(&self, realm: &Arc<Realm>, tokens: Tokens) -> Result<String, ApiError> {
        let (ticket, person) = (format!("{TICKET_PREFIX}{}", random_token()?), tokens.actor.id.to_string());
        let mut sessions = self.lock();
        let mut theirs: Vec<_> =
            sessions.values().filter(|other| other.person == person && !other.is_spent()).collect();
        theirs.sort_by_key(|session| session.began);
        theirs.iter().rev().skip(MOST_PER_PERSON - 1).for_each(|session| session.end());
        sessions.retain(|_, session| !session.is_spent());
        let session = Session {
            realm: Arc::downgrade(realm),
            person,
            began: Instant::now(),
            tokens: tokens.into(),
            is_over: watch::Sender::new(false),
        };
        sessions.insert(Sha256::digest(&ticket).into(), Arc::new(session));
        Ok(ticket)
    }

    pub fn find(&self, ticket: &str) -> Option<Arc<Session>> {
        self.lock().get(&<[u8; 32]>::from(Sha256::digest(ticket))).cloned()
    }

    pub fn end_all(&self) {
        self.lock().drain().for_each(|(_, session)| session.end());
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<[u8; 32], Arc<Session>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
