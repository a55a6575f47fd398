//! The test buttons. Each does what Laneway would do first with a service, and changes nothing there.

use laneway_foi::{Key, Settings, check_formio, check_keycloak, check_smtp};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::form;
use crate::api_error::ApiError;
use crate::auth::Realm;
use crate::outside;

#[derive(Clone, Copy, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Service {
    Keycloak,
    Rma,
    Formio,
    Smtp,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SettingsVerdict)]
pub struct Verdict {
    works: bool,
    message: String,
}

type Finding<T = &'static str> = Result<T, String>;

impl Service {
    pub(super) async fn check(self, settings: &Settings, own_url: &str) -> Verdict {
        let finding = match self {
            Self::Keycloak => keycloak(settings, own_url).await,
            Self::Rma => rma(settings).await,
            Self::Formio => formio(settings).await,
            Self::Smtp => smtp(settings).await,
        };
        Verdict { works: finding.is_ok(), message: finding.map_or_else(|why| why, str::to_owned) }
    }
}

async fn keycloak(settings: &Settings, own_url: &str) -> Finding {
    require(settings, &[Key::KeycloakUrl, Key::KeycloakRealm])?;
    let realm = Realm::of(settings).ok_or("Keycloak's address cannot be used.")?;
    realm.check_keys().await.map_err(words)?;
    let has_client = settings.get(Key::ClientId).is_some();
    if has_client {
        realm.check_issuer(&service_token(settings).await?).map_err(words)?;
    }
    realm.check_sign_in(settings.get(Key::PublicUrl).unwrap_or(own_url)).await.map_err(words)?;
    Ok(if has_client { "Keycloak gave Laneway a token, and staff can sign in." } else { "Staff can sign in." })
}

async fn rma(settings: &Settings) -> Finding {
    require(settings, &[Key::RmaUrl])?;
    let url = format!("{}/api/foiflow/programareas", settings.get(Key::RmaUrl).unwrap_or_default());
    let token = service_token(settings).await?;
    let answer = outside::ask("RMA", |client| client.get(&url).bearer_auth(token)).await.map_err(words)?;
    match answer.status {
        200 if answer.body.is_array() => Ok("RMA accepted Laneway's token."),
        status @ (401 | 403) => Err(format!("RMA did not accept Laneway's token ({status}). Check its audience.")),
        status => Err(format!("{url} answered {status}, without RMA's list of ministries. Check the address.")),
    }
}

async fn formio(settings: &Settings) -> Finding {
    require(settings, &[Key::FormioUrl, Key::FormioEmail, Key::FormioPassword])?;
    check_formio(settings).await.map_err(|failure| failure.to_string())?;
    Ok("Laneway logged in to Form.io.")
}

async fn smtp(settings: &Settings) -> Finding {
    require(settings, &[Key::SmtpUrl, Key::MailFrom])?;
    check_smtp(settings).await.map_err(|failure| failure.to_string())?;
    Ok("The mail server accepted the connection. No mail was sent.")
}

async fn service_token(settings: &Settings) -> Finding<String> {
    require(settings, &[Key::KeycloakUrl, Key::KeycloakRealm, Key::ClientId, Key::ClientSecret])?;
    check_keycloak(settings).await.map_err(|failure| failure.to_string())
}

fn require(settings: &Settings, keys: &[Key]) -> Finding<()> {
    let missing = keys.iter().find(|key| settings.get(**key).is_none());
    missing.map_or(Ok(()), |key| Err(format!("{} is not set.", form::label(*key))))
}

fn words(error: ApiError) -> String {
    error.message
}
