//! The gateway's own calls to other systems.

pub mod addresses;
pub mod download;
pub mod files;
pub mod request;

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use laneway_runtime::http::header::{AUTHORIZATION, HeaderName, HeaderValue};
use laneway_runtime::http::{self, Client, RequestBuilder, dns};

use crate::Gateway;
use crate::integration::{Credential, Destination};

/// Leaves out link-local addresses, where a cloud keeps a machine's own credentials. The connection then goes to an
/// address that was checked, whatever the name means a moment later.
struct Resolver;

impl dns::Resolve for Resolver {
    fn resolve(&self, name: dns::Name) -> dns::Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let usable: Vec<_> = found.filter(|address| !addresses::is_link_local(address.ip())).collect();
            if usable.is_empty() {
                return Err("its address is link-local, which is not allowed".into());
            }
            Ok(Box::new(usable.into_iter()) as dns::Addrs)
        })
    }
}

fn client() -> Result<&'static Client, String> {
    static CLIENT: LazyLock<Result<Client, String>> = LazyLock::new(|| {
        http::builder().dns_resolver(Resolver).build().map_err(|cause| format!("No HTTP client can be made: {cause}."))
    });
    CLIENT.as_ref().map_err(Clone::clone)
}

/// A destination's credential, for one attempt.
#[derive(Default)]
struct Proof {
    header: Option<(HeaderName, HeaderValue)>,
    /// The secret in each form that a reply could echo.
    spellings: Vec<String>,
}

impl Proof {
    fn add_to(&self, request: RequestBuilder) -> RequestBuilder {
        self.header.iter().fold(request, |request, (name, value)| request.header(name, value))
    }

    fn hide_in(&self, bytes: Vec<u8>) -> Vec<u8> {
        let hide = |text: String, secret: &String| text.replace(secret, "[secret]");
        let mut hidden = Vec::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            hidden.extend_from_slice(self.spellings.iter().fold(chunk.valid().to_owned(), hide).as_bytes());
            hidden.extend_from_slice(chunk.invalid());
        }
        hidden
    }
}

impl Gateway {
    async fn proof(&self, destination: &Destination) -> Result<Proof, String> {
        let Some(credential) = &destination.credential else { return Ok(Proof::default()) };
        let (name, origin) = (credential.secret(), addresses::origin(&destination.url)?);
        let secret = self.shared.surroundings.secret(name, &origin).await?;
        let (header, scheme, token) = match credential {
            Credential::Bearer { .. } => (Some(AUTHORIZATION), "Bearer ", secret.clone()),
            Credential::Basic { user, .. } => {
                (Some(AUTHORIZATION), "Basic ", STANDARD.encode(format!("{user}:{secret}")))
            }
            Credential::Header { header, .. } => (header.parse().ok(), "", secret.clone()),
        };
        let value = HeaderValue::try_from(format!("{scheme}{token}"));
        let mut value = value.map_err(|_| format!("The secret {name} has a character that a header cannot carry."))?;
        value.set_sensitive(true);
        // A very short secret would match ordinary data, and hiding it would spoil the reply.
        let spellings = [token, secret].into_iter().filter(|spelling| spelling.len() >= 8).collect();
        Ok(Proof { header: header.map(|header| (header, value)), spellings })
    }
}
