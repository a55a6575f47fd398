//! The two tokens that need no Keycloak. Both have every right.

use laneway_runtime::{Actor, Error};
use subtle::ConstantTimeEq;

pub struct Credentials {
    launch_token: String,
    service_token: Option<String>,
    /// Whoever started the host, and so holds the launch token.
    local_user: Actor,
}

impl Credentials {
    pub fn new() -> Result<Self, Error> {
        let set =
            |name| std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
        let user = set("USER").or(set("USERNAME")).unwrap_or_else(|| "Local user".into());
        let id = format!("{}@local", user.to_lowercase().replace(' ', "-"));
        Ok(Self {
            launch_token: super::random_token()?,
            service_token: set("LANEWAY_SERVICE_TOKEN"),
            local_user: Actor { id: id.into(), name: user.into(), groups: Vec::new(), all_rights: true },
        })
    }

    pub fn launch_token(&self) -> &str {
        &self.launch_token
    }

    pub(super) fn holder(&self, token: &str) -> Option<Actor> {
        let is = |known: &str| bool::from(known.as_bytes().ct_eq(token.as_bytes()));
        if self.service_token.as_deref().is_some_and(is) {
            Some(Actor::SERVICE)
        } else {
            is(&self.launch_token).then(|| self.local_user.clone())
        }
    }
}
