//! The client for every HTTP call that Laneway makes.

use std::sync::LazyLock;
use std::time::Duration;

pub use reqwest::{Client, ClientBuilder, Error, Method, RequestBuilder, Response, StatusCode, Url, dns, header};

use crate::error::Result;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(30);

/// It follows no redirect, so that a credential goes only where it was meant to.
pub fn builder() -> ClientBuilder {
    let builder = Client::builder().redirect(reqwest::redirect::Policy::none()).user_agent("Laneway");
    builder.connect_timeout(CONNECT_TIMEOUT).timeout(TIMEOUT)
}

/// It is built at first use, which reads the system's certificates, so call it from a task and not from the writer.
pub fn client() -> Result<&'static Client> {
    static CLIENT: LazyLock<Result<Client>> = LazyLock::new(|| {
        builder().build().map_err(|cause| crate::Error::Internal(format!("No HTTP client can be made: {cause}")))
    });
    CLIENT.as_ref().map_err(Clone::clone)
}

/// What lies at the bottom of a failure, such as `Connection refused`. Unlike the failure, it names no address.
pub fn root_cause(error: &Error) -> String {
    let causes = std::iter::successors(std::error::Error::source(error), |error| error.source());
    causes.last().map_or_else(|| "no reason was given".into(), ToString::to_string)
}
