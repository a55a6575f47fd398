//! Where the outside systems are, and what the office calls itself. It lives in memory, never in the store.

use std::collections::BTreeMap;

macro_rules! keys {
    ($($(#[$about:meta])* $key:ident = $name:literal,)*) => {
        /// One setting. Each goes by its name in the environment, which for the FOI deployment's is that deployment's own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Key {
            $($(#[$about])* $key,)*
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$key => $name,)*
                }
            }
        }
    };
}

keys! {
    /// Setting this makes RMA the record.
    RmaUrl = "FOI_REQ_MANAGEMENT_API_URL",
    KeycloakUrl = "KEYCLOAK_URL",
    KeycloakRealm = "KEYCLOAK_URL_REALM",
    ClientId = "KEYCLOAK_CLIENTID",
    ClientSecret = "KEYCLOAK_CLIENTSECRET",
    /// The public client that staff sign in with.
    ConsoleClientId = "LANEWAY_KEYCLOAK_CLIENTID",
    /// Where staff open the console, if not on this machine.
    PublicUrl = "LANEWAY_PUBLIC_URL",
    FormioUrl = "FORMIO_URL",
    FormioEmail = "FORMIO_ROOT_EMAIL",
    FormioPassword = "FORMIO_ROOT_PASSWORD",
    /// The start of the applicant's payment link.
    WebUrl = "FORMSFLOW_WEB_URL",
    FormsflowApiUrl = "FORMSFLOW_API_URL",
    ImapEnabled = "isIMAPEnabled",
    /// As `smtps://host:465` or `smtp://host:587?tls=required`, with no credentials in it.
    SmtpUrl = "LANEWAY_SMTP_URL",
    SmtpUser = "LANEWAY_SMTP_USER",
    SmtpPassword = "LANEWAY_SMTP_PASSWORD",
    MailFrom = "LANEWAY_MAIL_FROM",
    OfficeName = "LANEWAY_OFFICE_NAME",
    PaymentInstructions = "LANEWAY_PAYMENT_INSTRUCTIONS",
    PaymentLink = "LANEWAY_PAYMENT_LINK",
}

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name() == name)
    }

    pub fn is_secret(self) -> bool {
        matches!(self, Self::ClientSecret | Self::FormioPassword | Self::SmtpPassword)
    }
}

/// It has no `Debug`, so that it cannot be logged.
#[derive(Clone, Default, PartialEq)]
pub struct Settings(BTreeMap<Key, String>);

/// A blank value counts as unset, and a later value replaces an earlier one.
impl FromIterator<(Key, String)> for Settings {
    fn from_iter<I: IntoIterator<Item = (Key, String)>>(values: I) -> Self {
        Self(values.into_iter().filter(|(_, value)| !value.trim().is_empty()).collect())
    }
}

impl Settings {
    pub fn get(&self, key: Key) -> Option<&str> {
        self.0.get(&key).map(|value| value.trim())
    }

    pub fn is_connected(&self) -> bool {
        self.get(Key::RmaUrl).is_some()
    }
}
