//! Laneway's own service token, by the client-credentials grant.

use std::sync::Arc;

use laneway_runtime::http::Method;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Outcome;
use super::conversation::{Conversation, Reply, Request, System};
use super::token::Issued;
use crate::{Foi, Key, Settings};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

impl Foi {
    /// The cached token. Give the one that a service has just answered 401 to, to get another.
    pub async fn service_token(&self, refused: Option<&str>) -> Outcome<String> {
        Conversation::new(Arc::clone(&self.lines), self.settings(), None).service_token(refused).await
    }
}

/// Asks for a token with these settings, and gives it without keeping it.
pub async fn check_keycloak(settings: &Settings) -> Outcome<String> {
    Conversation::new(Arc::default(), Arc::new(settings.clone()), None).service_token(None).await
}

impl Conversation {
    /// Sends the request with the service token, and once more with a new one if that is turned down.
    pub(super) async fn ask_as_service(&mut self, request: &Request) -> Outcome<Reply> {
        let token = self.service_token(None).await?;
        let reply = self.ask(request, |builder| builder.bearer_auth(&token)).await?;
        if reply.status != 401 {
            return Ok(reply);
        }
        let token = self.service_token(Some(&token)).await?;
        self.ask(request, |builder| builder.bearer_auth(&token)).await
    }

    async fn service_token(&mut self, refused: Option<&str>) -> Outcome<String> {
        let (lines, settings) = (Arc::clone(&self.lines), Arc::clone(&self.settings));
        let token = lines.service_token.get(&settings, refused, self.fetch_service_token()).await?;
        self.tokens.push(token.clone());
        Ok(token)
    }

    async fn fetch_service_token(&mut self) -> Outcome<Issued> {
        let realm = utf8_percent_encode(&self.setting(Key::KeycloakRealm)?, RESERVED).to_string();
        let (client, secret) = (self.setting(Key::ClientId)?, self.setting(Key::ClientSecret)?);
        let request = Request {
            system: System::Keycloak,
            method: Method::POST,
            path: format!("auth/realms/{realm}/protocol/openid-connect/token"),
            body: None,
            kept: &["expires_in", "error", "error_description"],
        };
        let grant = [("grant_type", "client_credentials")];
        let reply = self.ask(&request, |builder| builder.basic_auth(client, Some(secret)).form(&grant)).await?;
        let reply = reply.require(200)?;
        let token = reply.body["access_token"].as_str().filter(|token| !token.is_empty());
        let token = token.ok_or_else(|| reply.lacks("a token"))?.to_owned();
        Ok(Issued { token, seconds: reply.body["expires_in"].as_u64() })
    }
}
