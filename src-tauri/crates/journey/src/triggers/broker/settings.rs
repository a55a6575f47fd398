//! Which broker to use, from the environment.

use std::env::{self, VarError};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use url::Url;

const URL: &str = "LANEWAY_PULSAR_URL";
const TOPIC: &str = "LANEWAY_PULSAR_TOPIC";
const SUBSCRIPTION: &str = "LANEWAY_PULSAR_SUBSCRIPTION";
pub const TOKEN: &str = "LANEWAY_PULSAR_TOKEN";
pub const CA_FILE: &str = "LANEWAY_PULSAR_CA_FILE";

const DEFAULT_TOPIC: &str = "laneway-journey-triggers";
const DEFAULT_SUBSCRIPTION: &str = "laneway";
const PLAIN: &str = "pulsar";
const TLS: &str = "pulsar+ssl";

/// It has no `Debug`, which would show the token.
pub struct Settings {
    pub url: Url,
    /// In full: `persistent://tenant/namespace/name`.
    pub topic: String,
    pub subscription: String,
    pub token: Option<String>,
    /// Certificates to trust besides the public authorities', as PEM.
    pub authorities: Option<String>,
}

impl Settings {
    pub fn from_environment() -> Result<Option<Self>, String> {
        let Some(url) = variable(URL)? else { return Ok(None) };
        let settings = Self {
            url: read_url(&url)?,
            topic: read_topic(variable(TOPIC)?.as_deref().unwrap_or(DEFAULT_TOPIC))?,
            subscription: variable(SUBSCRIPTION)?.unwrap_or_else(|| DEFAULT_SUBSCRIPTION.to_owned()),
            token: variable(TOKEN)?,
            authorities: variable(CA_FILE)?.map(|path| read_authorities(&path)).transpose()?,
        };
        if !is_pulsar_name(&settings.subscription) {
            return Err(format!("{SUBSCRIPTION} must be up to 200 letters, digits and the signs - _ . = :"));
        }
        if settings.token.as_ref().is_some_and(|token| !token.bytes().all(|byte| byte.is_ascii_graphic())) {
            return Err(format!("{TOKEN} must be the token alone, on one line and with no spaces."));
        }
        if settings.authorities.is_some() && !settings.uses_tls() {
            return Err(format!("{CA_FILE} is set, so {URL} must start with {TLS}://."));
        }
        if settings.token.is_some() && !settings.uses_tls() {
            tracing::warn!("{TOKEN} travels unencrypted, because {URL} does not start with {TLS}://.");
        }
        Ok(Some(settings))
    }

    pub fn uses_tls(&self) -> bool {
        self.url.scheme() == TLS
    }
}

fn variable(name: &str) -> Result<Option<String>, String> {
    match env::var(name) {
        Ok(value) => {
            let value = value.trim_start_matches('\u{feff}').trim();
            Ok((!value.is_empty()).then(|| value.to_owned()))
        }
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => Err(format!("{name} is not UTF-8 text.")),
    }
}

/// The error does not repeat the text, which may hold a password.
fn read_url(text: &str) -> Result<Url, String> {
    let is_address = |url: &Url| {
        matches!(url.scheme(), PLAIN | TLS)
            && url.host_str().is_some_and(|host| !host.is_empty() && !host.contains([',', ';']))
            && !url.authority().contains('@')
            && matches!(url.path(), "" | "/")
            && url.query().or(url.fragment()).is_none()
    };
    Url::parse(text).ok().filter(is_address).ok_or_else(|| {
        format!("{URL} must be one address and nothing more, such as {PLAIN}://broker:6650 or {TLS}://broker:6651.")
    })
}

fn read_topic(text: &str) -> Result<String, String> {
    let path = text.strip_prefix("persistent://").unwrap_or(text);
    let parts: Vec<&str> = path.split('/').collect();
    match (parts.len(), parts.iter().all(|part| is_pulsar_name(part))) {
        (1, true) if path == text => Ok(format!("persistent://public/default/{path}")),
        (3, true) => Ok(format!("persistent://{path}")),
        _ => Err(format!(
            "{TOPIC} is '{text:.200}', which is not a topic such as triggers or persistent://tenant/namespace/triggers."
        )),
    }
}

fn is_pulsar_name(text: &str) -> bool {
    (1..=200).contains(&text.len()) && text.chars().all(|sign| sign.is_ascii_alphanumeric() || "-_.=:".contains(sign))
}

/// Only the certificates are kept, since the client would take any other block for one.
fn read_authorities(path: &str) -> Result<String, String> {
    let file = std::fs::read(path).map_err(|cause| format!("{CA_FILE} is '{path}', which cannot be read: {cause}."))?;
    let unsound = || format!("{CA_FILE} is '{path}', which is not a PEM file of certificates.");
    let mut pem = String::new();
    for certificate in CertificateDer::pem_slice_iter(file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&file)) {
        let certificate = certificate.map_err(|_| unsound())?;
        let text = BASE64_STANDARD.encode(&certificate);
        pem += &format!("-----BEGIN CERTIFICATE-----\n{text}\n-----END CERTIFICATE-----\n");
        RootCertStore::empty().add(certificate).map_err(|_| unsound())?;
    }
    if pem.is_empty() { Err(unsound()) } else { Ok(pem) }
}
