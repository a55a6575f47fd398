//! The Settings screen: its sections, its words and where each value comes from.

use laneway_foi::Key;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Saved, Service, Sources, address_of};
use crate::auth::redirect_uri;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SettingsPage {
    sections: Vec<SettingsSection>,
    /// What Keycloak's sign-in client must allow. The demo has none.
    redirect_uri: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SettingsSection {
    title: &'static str,
    about: &'static str,
    /// What its test button tries.
    service: Option<Service>,
    settings: Vec<Setting>,
}

#[derive(Serialize, ToSchema)]
struct Setting {
    /// Its name in the environment, in the file and in this API.
    name: &'static str,
    label: &'static str,
    hint: &'static str,
    kind: SettingKind,
    source: SettingSource,
    /// Always empty for a secret.
    value: String,
    /// For a secret, the setting whose change means that it must be typed again.
    address: Option<&'static str>,
    /// Why a saved secret is not in use.
    problem: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum SettingKind {
    Line,
    Paragraph,
    Switch,
    Secret,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum SettingSource {
    Unset,
    Saved,
    Environment,
}

const SECTIONS: [(&str, &str, Option<Service>, &[Key]); 5] = [
    (
        "Office",
        "What the desk's letters say about you, and how applicants pay.",
        None,
        &[Key::OfficeName, Key::PaymentLink, Key::PaymentInstructions],
    ),
    (
        "Mail",
        "Sends the desk's letters. With no server, they are logged and marked as not sent.",
        Some(Service::Smtp),
        &[Key::SmtpUrl, Key::MailFrom, Key::SmtpUser, Key::SmtpPassword],
    ),
    (
        "Keycloak",
        "Signs staff in, and vouches for the calls between Laneway and RMA.",
        Some(Service::Keycloak),
        &[Key::KeycloakUrl, Key::KeycloakRealm, Key::ClientId, Key::ClientSecret, Key::ConsoleClientId, Key::PublicUrl],
    ),
    (
        "RMA",
        "The FOI request management API. Once this is set, RMA holds the record, and staff sign in to change it.",
        Some(Service::Rma),
        &[Key::RmaUrl, Key::ImapEnabled],
    ),
    (
        "Form.io",
        "Makes the applicant's payment page for the requests that RMA holds.",
        Some(Service::Formio),
        &[Key::FormioUrl, Key::WebUrl, Key::FormioEmail, Key::FormioPassword, Key::FormsflowApiUrl],
    ),
];

/// The label and the hint.
fn words(key: Key) -> (&'static str, &'static str) {
    match key {
        Key::OfficeName => ("Office name", "Letters are signed with it."),
        Key::PaymentInstructions => ("Payment instructions", "Printed in every fee letter."),
        Key::PaymentLink => ("Payment link", "Your own payment page. {file} and {amount} are filled in."),
        Key::SmtpUrl => ("Mail server", "As smtps://host:465 or smtp://host:587?tls=required."),
        Key::MailFrom => ("Sender", "As FOI Office <foi@example.org>."),
        Key::SmtpUser => ("Mail user name", "Leave it blank if the server needs none."),
        Key::SmtpPassword => ("Mail password", ""),
        Key::KeycloakUrl => ("Keycloak address", "The part before /auth/realms."),
        Key::KeycloakRealm => ("Realm", ""),
        Key::ClientId => ("Service client", "The client that Laneway calls RMA as."),
        Key::ClientSecret => ("Client secret", ""),
        Key::ConsoleClientId => ("Sign-in client", "A public client. If blank, laneway."),
        Key::PublicUrl => ("Console address", "Only if staff open the console from other computers."),
        Key::RmaUrl => ("RMA address", "The part before /api."),
        Key::ImapEnabled => ("RMA reads its mailbox", "After each mail, Laneway asks RMA to confirm its delivery."),
        Key::FormioUrl => ("Form.io address", ""),
        Key::WebUrl => ("Payment site", "The applicant's link starts with this address."),
        Key::FormioEmail => ("Form.io email", ""),
        Key::FormioPassword => ("Form.io password", ""),
        Key::FormsflowApiUrl => ("formsflow.ai API", "If set, each payment form is registered there."),
    }
}

pub fn label(key: Key) -> &'static str {
    words(key).0
}

impl Sources {
    pub(super) fn page(&self, saved: &Saved, own_url: &str) -> SettingsPage {
        let sections = SECTIONS.into_iter().map(|(title, about, service, keys)| {
            let settings = keys.iter().filter(|key| self.has(**key)).map(|key| self.setting(saved, *key)).collect();
            SettingsSection { title, about, service, settings }
        });
        let settings = self.in_effect(saved);
        SettingsPage {
            sections: sections.filter(|section| !section.settings.is_empty()).collect(),
            redirect_uri: (!self.demo).then(|| redirect_uri(settings.get(Key::PublicUrl).unwrap_or(own_url))),
        }
    }

    fn setting(&self, saved: &Saved, key: Key) -> Setting {
        let (source, value, problem) =
            match (self.environment.get(&key), saved.values.get(&key), saved.secrets.get(&key)) {
                (Some(value), ..) => (SettingSource::Environment, Some(value), None),
                (None, None, None) => (SettingSource::Unset, None, None),
                (None, value, secret) => (SettingSource::Saved, value, secret.and_then(|secret| secret.clone().err())),
            };
        let kind = match key {
            _ if key.is_secret() => SettingKind::Secret,
            Key::PaymentInstructions => SettingKind::Paragraph,
            Key::ImapEnabled => SettingKind::Switch,
            _ => SettingKind::Line,
        };
        let (label, hint) = words(key);
        let value = value.filter(|_| !key.is_secret()).cloned().unwrap_or_default();
        Setting { name: key.name(), label, hint, kind, source, value, address: address_of(key).map(Key::name), problem }
    }
}
