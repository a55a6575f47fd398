//! What a browser does during sign-in.

use std::collections::BTreeMap;

use laneway_test_support::{Client, Reply};
use reqwest::blocking::Response;
use reqwest::redirect::Policy;

/// It follows no redirect, so that a test sees each step.
pub fn http() -> reqwest::blocking::Client {
    reqwest::blocking::Client::builder().no_proxy().redirect(Policy::none()).build().unwrap()
}

#[track_caller]
pub fn location(response: &Response) -> String {
    assert!(response.status().is_redirection(), "{response:?}");
    response.headers()["location"].to_str().unwrap().to_owned()
}

/// Where this address sends a browser on to.
pub fn follow(url: &str) -> String {
    location(&http().get(url).send().unwrap())
}

pub fn query_of(url: &str) -> BTreeMap<String, String> {
    reqwest::Url::parse(url).unwrap().query_pairs().into_owned().collect()
}

/// A tab that has begun to sign in.
pub struct Tab {
    /// Holds the tab's secret.
    client: Client,
    /// Keycloak's page.
    pub url: String,
}

impl Tab {
    pub fn begin(host: &Client) -> Self {
        let begun = host.with_token("none").request("POST", "/auth/sign-in").query(&[("origin", &host.url)]);
        let begun = Reply::of(begun).expect(200);
        Self { client: host.with_token(begun["secret"].as_str().unwrap()), url: begun["url"].as_str().unwrap().into() }
    }

    /// Comes back from Keycloak by this address.
    pub fn finish(&self, callback: &str) -> Reply {
        let console = follow(callback);
        self.finish_with(console.strip_prefix("/#signed-in?").unwrap())
    }

    pub fn finish_with(&self, query: &str) -> Reply {
        Reply::of(self.client.request("POST", &format!("/auth/session?{query}")))
    }

    /// A client that holds the session's ticket.
    pub fn signed_in(&self, callback: &str) -> Client {
        self.client.with_token(self.finish(callback).expect(200)["ticket"].as_str().unwrap())
    }
}
