//! The client for every HTTP call that Laneway makes.

use std::sync::LazyLock;
use std::time::Duration;

pub use reqwest::{Client, Error, Method, RequestBuilder, Response, StatusCode, Url, header};

use crate::error::Result;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(30);

/// It follows no redirect, so that a credential goes only where it was meant to. It is built at first use, which
/// reads the system's certificates, so call it from a task and not from the writer.
pub fn client() -> Result<&'static Client> {
    static CLIENT: LazyLock<Result<Client>> = LazyLock::new(|| {
        let builder = Client::builder().redirect(reqwest::redirect::Policy::none()).user_agent("Laneway");
        let built = builder.connect_timeout(CONNECT_TIMEOUT).timeout(TIMEOUT).build();
        built.map_err(|cause| crate::Error::Internal(format!("No HTTP client can be made: {cause}")))
    });
    CLIENT.as_ref().map_err(Clone::clone)
}
