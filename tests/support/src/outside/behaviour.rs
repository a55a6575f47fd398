//! What the four systems answer when nothing is wrong with them.

use std::collections::BTreeMap;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use serde_json::{Value, json};

use super::{Outside, Received, System};

/// What the systems hold, for a test to read and change.
pub struct Records {
    /// RMA's answer to `GET …/payonline`, for every file.
    pub request: Value,
    /// Each Form.io submission's data, by its id.
    pub submissions: BTreeMap<String, Value>,
    /// The life that Keycloak and Form.io give their tokens.
    pub token_seconds: u64,
    /// Every token that was given out.
    pub tokens: Vec<String>,
    /// How many of those have expired.
    expired: usize,
}

impl Default for Records {
    fn default() -> Self {
        let request = json!({
            "firstName": "Petra", "lastName": "Placeholder", "email": "petra.placeholder@example.org",
            "isofflinepayment": false, "cfrfee": { "feedata": { "balanceDue": "235.00" } },
        });
        Self { request, submissions: BTreeMap::new(), token_seconds: 300, tokens: Vec::new(), expired: 0 }
    }
}

fn reply(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

fn text(status: u16, body: &'static str) -> Response {
    (StatusCode::from_u16(status).unwrap(), body).into_response()
}

impl Records {
    /// Ends every token now, whatever life it was given.
    pub fn expire_tokens(&mut self) {
        self.expired = self.tokens.len();
    }

    pub(super) fn answer(&mut self, request: &Received) -> Response {
        let words: Vec<&str> = request.line.split([' ', '/']).filter(|word| !word.is_empty()).collect();
        let bearer = request.header("Authorization").strip_prefix("Bearer ").unwrap_or_default();
        match (request.system, &words[..]) {
            (System::Keycloak, ["POST", "auth", "realms", "foi", "protocol", "openid-connect", "token"]) => {
                self.grant(request)
            }
            (System::Rma | System::Formsflow, _) if !self.is_live(bearer) => {
                reply(401, json!({ "code": "token_expired", "description": "token has expired" }))
            }
            (System::Rma, [method, "api", path @ ..]) => self.rma(method, path, &request.body),
            (System::Formsflow, ["POST", "application", "create"]) => reply(201, json!({ "id": 31 })),
            (System::Formio, ["POST", "formio", "user", "login"]) => self.log_in(&request.body["data"]),
            (System::Formio, [method, "formio", path @ ..]) => self.formio(method, path, request),
            _ => text(404, "Not found"),
        }
    }

    fn issue(&mut self) -> String {
        let claims = json!({ "jti": self.tokens.len(), "iat": 1000, "exp": 1000 + self.token_seconds });
        let token = format!("header.{}.signature-of-the-stand-in", URL_SAFE_NO_PAD.encode(claims.to_string()));
        self.tokens.push(token.clone());
        token
    }

    fn is_live(&self, token: &str) -> bool {
        self.tokens[self.expired..].iter().any(|live| live == token)
    }

    fn grant(&mut self, request: &Received) -> Response {
        let basic = STANDARD.encode(format!("{}:{}", Outside::CLIENT_ID, Outside::CLIENT_SECRET));
        if request.header("Authorization") != format!("Basic {basic}") {
            return reply(401, json!({ "error": "unauthorized_client" }));
        }
        reply(200, json!({ "access_token": self.issue(), "expires_in": self.token_seconds, "token_type": "Bearer" }))
    }

    fn rma(&self, method: &str, path: &[&str], body: &Value) -> Response {
        let acknowledge = |is_valid: bool, refusal: u16| {
            reply(if is_valid { 200 } else { refusal }, json!({ "status": is_valid, "message": "Done", "id": null }))
        };
        match (method, path) {
            ("PUT", ["foirawrequestbpm", "addwfinstanceid", _]) => acknowledge(body["wfinstanceid"].is_string(), 500),
            ("PUT", ["foirequests", _]) => acknowledge(*body == json!({ "wfinstanceId": body["wfinstanceId"] }), 400),
            ("GET", ["foirequests", _, "ministryrequest", _, "payonline"]) => reply(200, self.request.clone()),
            ("POST", ["foipayment", _, "ministryrequest", _] | ["foipayment", _, "ministryrequest", _, "cancel"]) => {
                let is_date = |date: &Value| date.as_str().is_some_and(|date| date.len() == 10);
                acknowledge(body["paymenturl"].is_string() && body.get("paymentexpirydate").is_none_or(is_date), 500)
            }
            ("POST", ["foiemail", _, "ministryrequest", _, _, ..]) => {
                reply(200, json!({ "success": true, "message": "Sent successfully" }).to_string().into())
            }
            ("POST", ["foinotifications", "reminder"] | ["foinotifications", .., "payment", "expiry"]) => {
                acknowledge(true, 500)
            }
            ("POST", ["foiflow", "cache", "refresh"]) => reply(200, json!({ "success": true })),
            _ => text(404, "Not found"),
        }
    }

    fn log_in(&mut self, login: &Value) -> Response {
        if *login != json!({ "email": Outside::FORMIO_EMAIL, "password": Outside::FORMIO_PASSWORD }) {
            return text(401, "User or password was incorrect");
        }
        ([("x-jwt-token", self.issue())], Json(json!({ "_id": "root" }))).into_response()
    }

    /// The statuses and texts are those of Form.io 4.6.
    fn formio(&mut self, method: &str, path: &[&str], request: &Received) -> Response {
        let token = request.header("x-jwt-token");
        match (method, path) {
            _ if self.tokens[..self.expired].iter().any(|expired| expired == token) => text(440, "Token Expired"),
            _ if !token.is_empty() && !self.is_live(token) => text(400, "Bad Token"),
            ("GET", [name @ ("payfeeonline" | "payoutstandingform")]) => {
                reply(200, json!({ "_id": format!("{name}-id"), "name": name, "path": name }))
            }
            _ if token.is_empty() => text(401, "Unauthorized"),
            ("POST", ["form", form, "submission"]) => {
                let id = format!("submission-{}", self.submissions.len() + 1);
                self.submissions.insert(id.clone(), request.body["data"].clone());
                reply(201, json!({ "_id": id, "form": form, "data": request.body["data"] }))
            }
            ("PATCH", ["form", _, "submission", id]) => {
                let Some(data) = self.submissions.get_mut(*id) else { return reply(400, json!({ "statusCode": 400 })) };
                for change in request.body.as_array().unwrap() {
                    let field = change["path"].as_str().unwrap().strip_prefix("/data/").unwrap();
                    let Some(value) = data.get_mut(field) else {
                        return reply(400, json!({ "name": "OPERATION_PATH_UNRESOLVABLE" }));
                    };
                    *value = change["value"].clone();
                }
                reply(200, json!({ "_id": id, "data": data }))
            }
            _ => text(400, "Invalid alias"),
        }
    }
}
