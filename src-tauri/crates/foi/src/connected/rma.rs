//! Asks RMA, as Laneway itself or as a member of staff.

use std::sync::Arc;
use std::time::Duration;

use laneway_runtime::http::Method;
use laneway_runtime::{Error, Refusal};
use serde_json::Value as Json;

use super::{Outcome, RmaError};
use crate::Foi;
use crate::connectors::{Conversation, Request, System};

/// Someone may be waiting for a read. A save keeps the client's longer limit, since it holds the workflow's calls.
const MAX_READ: Duration = Duration::from_secs(10);
const MAX_QUOTED_CHARS: usize = 300;

#[derive(Clone, Copy)]
pub struct Rma<'a> {
    foi: &'a Foi,
    /// `None` stands for the service token.
    staff_token: Option<&'a str>,
}

pub struct Answer {
    pub status: u16,
    pub body: Json,
}

impl Answer {
    /// RMA answers 401 both to a bad token and for a restricted request.
    pub fn is_restricted(&self) -> bool {
        let is_empty = self.body.as_object().is_some_and(serde_json::Map::is_empty);
        self.status == 401 && (is_empty || self.body["message"] == "Restricted Request")
    }
}

impl Foi {
    pub(super) fn rma(&self) -> Rma<'_> {
        Rma { foi: self, staff_token: None }
    }

    pub(super) fn rma_as<'a>(&'a self, token: &'a str) -> Rma<'a> {
        Rma { foi: self, staff_token: Some(token) }
    }
}

impl Rma<'_> {
    /// Any status is an answer.
    pub async fn look(self, path: &str) -> Outcome<Answer> {
        let asked = tokio::time::timeout(MAX_READ, self.ask(Method::GET, path, None)).await;
        asked.unwrap_or_else(|_| Err(RmaError::Unavailable("RMA did not answer in time.".to_owned())))
    }

    pub async fn get(self, path: &str) -> Outcome<Json> {
        self.body_of(self.look(path).await?)
    }

    pub async fn post(self, path: &str, body: Json) -> Outcome<Json> {
        let body = self.body_of(self.ask(Method::POST, path, Some(body)).await?)?;
        if body["status"] == false { Err(refused(&body)) } else { Ok(body) }
    }

    pub fn body_of(self, Answer { status, body }: Answer) -> Outcome<Json> {
        let unavailable = |message| Err(RmaError::Unavailable(message));
        match (status, self.staff_token) {
            (200, _) if body.is_object() || body.is_array() => Ok(body),
            (200, _) => unavailable("RMA's answer could not be understood.".to_owned()),
            (401 | 403, Some(_)) => {
                Err(Error::refused(Refusal::Forbidden, "RMA did not accept your sign-in for this.").into())
            }
            (401 | 403, None) => unavailable(format!("RMA did not accept Laneway's credentials ({status}).")),
            (400 | 404 | 409, Some(_)) => Err(refused(&body)),
            _ => unavailable(format!("RMA answered {status}.")),
        }
    }

    async fn ask(self, method: Method, path: &str, body: Option<Json>) -> Outcome<Answer> {
        let request = Request { system: System::Rma, method, path: format!("api/{path}"), body, kept: &[] };
        if let Some(token) = self.staff_token {
            return self.send(&request, token).await;
        }
        let token = self.foi.service_token(None).await?;
        let answer = self.send(&request, &token).await?;
        if answer.status != 401 || answer.is_restricted() {
            return Ok(answer);
        }
        self.send(&request, &self.foi.service_token(Some(&token)).await?).await
    }

    async fn send(self, request: &Request, token: &str) -> Outcome<Answer> {
        let mut conversation = Conversation::new(Arc::clone(&self.foi.mirror.lines), self.foi.settings(), None);
        let reply = conversation.ask(request, |builder| builder.bearer_auth(token)).await?;
        Ok(Answer { status: reply.status, body: reply.body })
    }
}

fn refused(body: &Json) -> RmaError {
    let reason: String = body["message"].as_str().unwrap_or("no reason given").chars().take(MAX_QUOTED_CHARS).collect();
    Error::refused(Refusal::Invalid, format!("RMA refused this: {}.", reason.trim_end_matches('.'))).into()
}
