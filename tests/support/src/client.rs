//! A blocking JSON client.

use std::time::Duration;

use reqwest::Method;
use reqwest::blocking::{RequestBuilder, multipart};
use serde_json::Value;

#[derive(Clone)]
pub struct Client {
    http: reqwest::blocking::Client,
    pub url: String,
    token: String,
    person: Option<String>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// The JSON; a string if the reply was other text, and null if it was empty.
    pub body: Value,
}

impl Reply {
    /// Checks the status, and gives the body.
    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        self.body
    }

    /// Checks that the call was refused with this status, and with a message that holds `cause`.
    #[track_caller]
    pub fn refused(self, status: u16, cause: &str) -> Value {
        let body = self.expect(status);
        assert!(body["message"].as_str().is_some_and(|message| message.contains(cause)), "no '{cause}' in {body}");
        body
    }

    pub fn try_from(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send()?;
        let (status, text) = (response.status().as_u16(), response.text()?);
        let body =
            if text.is_empty() { Value::Null } else { serde_json::from_str(&text).unwrap_or(Value::String(text)) };
        Ok(Self { status, body })
    }

    #[track_caller]
    pub fn of(request: RequestBuilder) -> Self {
        Self::try_from(request).unwrap()
    }
}

impl Client {
    pub fn new(url: &str, token: &str) -> Self {
        let http = reqwest::blocking::Client::builder().no_proxy().timeout(Duration::from_secs(120)).build().unwrap();
        Self { http, url: url.into(), token: token.into(), person: None }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: token.into(), ..self.clone() }
    }

    /// One of the demo's people.
    pub fn acting_as(&self, person: &str) -> Self {
        Self { person: Some(person.into()), ..self.clone() }
    }

    /// A request with this client's credentials, for [`Reply::of`].
    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let request = self.http.request(Method::from_bytes(method.as_bytes()).unwrap(), format!("{}{path}", self.url));
        self.person
            .iter()
            .fold(request.bearer_auth(&self.token), |request, person| request.header("Laneway-Act-As", person))
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::of(self.request("GET", path))
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request("POST", path).json(&body))
    }

    pub fn put(&self, path: &str, body: Value) -> Reply {
        Reply::of(self.request("PUT", path).json(&body))
    }

    pub fn delete(&self, path: &str) -> Reply {
        Reply::of(self.request("DELETE", path))
    }

    /// Deploys files by name, with the form's other fields.
    pub fn deploy(&self, files: &[(&str, &[u8])], fields: &[(&str, &str)]) -> Reply {
        let form = fields
            .iter()
            .fold(multipart::Form::new(), |form, (name, value)| form.text(name.to_string(), value.to_string()));
        let form = files.iter().fold(form, |form, (name, content)| {
            form.part(name.to_string(), multipart::Part::bytes(content.to_vec()).file_name(name.to_string()))
        });
        Reply::of(self.request("POST", "/engine-rest/deployment/create").multipart(form))
    }
}
