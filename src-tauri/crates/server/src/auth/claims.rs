//! What a Keycloak token says of its holder.

use std::time::{Duration, SystemTime};

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{DecodingKey, Validation};
use laneway_foi::view::RESTRICTED_FILES_ROLE;
use laneway_runtime::Actor;
use serde::Deserialize;
use serde_json::Value;

use super::realm::Address;
use super::{forbidden, unauthorized};
use crate::api_error::ApiError;

const ENGINE_AUDIENCE: &str = "camunda-rest-api";
/// How far Keycloak's clock may be from ours, in seconds.
const LEEWAY: u64 = 5;

#[derive(Clone)]
pub enum Holder {
    Service,
    Staff(Actor),
}

#[derive(Clone)]
pub struct Verified {
    pub holder: Holder,
    pub expires: SystemTime,
}

#[derive(Deserialize)]
pub struct Claims {
    exp: f64,
    typ: Option<String>,
    /// One name, or a list.
    #[serde(default)]
    aud: Value,
    /// The client that asked for the token.
    azp: Option<String>,
    sid: Option<String>,
    client_id: Option<String>,
    /// What Keycloak called `client_id` before version 21.
    #[serde(rename = "clientId")]
    old_client_id: Option<String>,
    preferred_username: Option<String>,
    foi_preferred_username: Option<String>,
    identity_provider: Option<String>,
    name: Option<String>,
    given_name: Option<String>,
    family_name: Option<String>,
    #[serde(default)]
    groups: Vec<String>,
    /// One name, or a list.
    #[serde(default)]
    role: Value,
}

impl Claims {
    /// Checks the signature, the issuer and the times. The key, not the token, decides the kind of algorithm.
    pub fn read(token: &str, key: &DecodingKey, issuer: &str) -> Result<Self, ApiError> {
        let mut validation = Validation::new_for_family(key.family());
        validation.set_issuer(&[issuer]);
        validation.set_required_spec_claims(&["exp", "iss"]);
        (validation.leeway, validation.validate_nbf, validation.validate_aud) = (LEEWAY, true, false);
        let read = jsonwebtoken::decode(token, key, &validation);
        read.map(|token| token.claims).map_err(|error| {
            unauthorized(match error.kind() {
                ErrorKind::ExpiredSignature => "The token has expired.".into(),
                ErrorKind::ImmatureSignature => "The token is not valid yet. Check both machines' clocks.".into(),
                ErrorKind::InvalidIssuer => format!("The token's issuer is not {issuer}."),
                ErrorKind::InvalidSignature | ErrorKind::InvalidAlgorithm => "The token's signature is wrong.".into(),
                _ => format!("The token cannot be read: {:.200}.", error.to_string()),
            })
        })
    }

    pub fn verified(self, realm: &Address) -> Result<Verified, ApiError> {
        if self.typ.as_ref().is_some_and(|kind| !kind.eq_ignore_ascii_case("bearer")) {
            return Err(unauthorized("The token is not an access token."));
        }
        let since_epoch = Duration::try_from_secs_f64(self.exp + LEEWAY as f64).ok();
        let expires = since_epoch.and_then(|time| SystemTime::UNIX_EPOCH.checked_add(time));
        let expires = expires.ok_or_else(|| unauthorized("The token's expiry is not a date."))?;
        let client = realm.console_client.as_str();
        let holder = if self.is_service() {
            if !self.is_for(ENGINE_AUDIENCE) {
                return Err(unauthorized(format!("The token's audience does not include {ENGINE_AUDIENCE}.")));
            }
            Holder::Service
        } else if self.is_for(client) || self.azp.as_deref() == Some(client) {
            Holder::Staff(self.into_actor()?)
        } else {
            return Err(unauthorized(format!("A person's token must have the client or the audience {client}.")));
        };
        Ok(Verified { holder, expires })
    }

    fn is_for(&self, audience: &str) -> bool {
        names_in(&self.aud).any(|name| name == audience)
    }

    /// A person could choose a service account's name, but signing in gives them a session and no `client_id`.
    fn is_service(&self) -> bool {
        let is_named_so = self.preferred_username.as_ref().is_none_or(|name| name.starts_with("service-account-"));
        is_named_so && (self.sid.is_none() || self.client_id.is_some() || self.old_client_id.is_some())
    }

    /// The id is the one that RMA derives from the same token, so both know the person's work as theirs.
    fn into_actor(self) -> Result<Actor, ApiError> {
        let id = if self.identity_provider.as_deref() == Some("idir") {
            let name = self.foi_preferred_username.or(self.preferred_username).map(|name| name.to_lowercase());
            name.map(|name| format!("{}@idir", name.trim_end_matches("@idir")))
        } else {
            self.preferred_username
        };
        let id = id.filter(|id| !id.is_empty()).ok_or_else(|| unauthorized("The token has no preferred_username."))?;
        let name = match (self.family_name, self.given_name) {
            (Some(last), Some(first)) => format!("{last}, {first}"),
            _ => self.name.unwrap_or_else(|| id.clone()),
        };
        let clearance = names_in(&self.role).map(unrooted).filter(|role| *role == RESTRICTED_FILES_ROLE);
        let groups = self.groups.iter().map(|group| unrooted(group)).chain(clearance).map(Into::into).collect();
        let actor = Actor { id: id.into(), name: name.into(), groups, all_rights: false };
        if actor.is_person() { Ok(actor) } else { Err(forbidden("Laneway keeps this user name for itself.")) }
    }
}

fn names_in(claim: &Value) -> impl Iterator<Item = &str> {
    claim.as_array().map_or(std::slice::from_ref(claim), Vec::as_slice).iter().filter_map(Value::as_str)
}

fn unrooted(name: &str) -> &str {
    name.strip_prefix('/').unwrap_or(name)
}
