//! The applicant's payment form: a submission in Form.io, and its registration with formsflow.ai.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use laneway_engine::{Value, Variables};
use laneway_runtime::http::Method;
use serde_json::{Value as Json, json};

use super::conversation::{Conversation, Reply, Request, System};
use super::input::is_segment;
use super::token::Issued;
use super::{Input, Outcome};
use crate::{Key, Settings};

const TOKEN_HEADER: &str = "x-jwt-token";

/// Logs in with these settings, and keeps nothing.
pub async fn check_formio(settings: &Settings) -> Outcome<()> {
    Conversation::new(Arc::default(), Arc::new(settings.clone()), None).log_in().await.map(drop)
}

impl Conversation {
    /// A repeat leaves an extra submission behind, whose link no one is ever sent.
    pub(super) async fn create_submission(&mut self, input: &Input) -> Outcome {
        let pages = self.url(Key::WebUrl, "public")?;
        let form = id_in(&self.ask_formio(Method::GET, input.segment("formName")?, None).await?.require(200)?)?;
        let body = json!({ "data": input.json("data") });
        let created = self.ask_formio(Method::POST, format!("form/{form}/submission"), Some(body)).await?;
        let submission = id_in(&created.require(201)?)?;
        Ok(Variables::from([
            ("paymentUrl".into(), format!("{pages}/form/{form}/submission/{submission}/edit").into()),
            ("formId".into(), form.into()),
            ("submissionId".into(), submission.into()),
        ]))
    }

    pub(super) async fn register(&mut self, input: &Input) -> Outcome {
        if self.settings.get(Key::FormsflowApiUrl).is_none() {
            return Ok(Variables::new());
        }
        let body = json!({
            "formUrl": self.url(Key::FormioUrl, &submission_path(input)?)?.as_str(),
            "formId": input.json("formId"),
            "submissionId": input.json("submissionId"),
            "processInstanceId": input.json("processInstanceId"),
        });
        let path = "application/create".into();
        let request =
            Request { system: System::Formsflow, method: Method::POST, path, body: Some(body), kept: &["id"] };
        let reply = self.ask_as_service(&request).await?.require(201)?;
        let id = Some(&reply.body["id"]).filter(|id| id.is_number() || id.is_string());
        Ok(Variables::from([("applicationId".into(), id.map(Value::from_json).into())]))
    }

    pub(super) async fn update_submission(&mut self, input: &Input) -> Outcome {
        let changes = ["status", "paymentstatus"]
            .map(|field| json!({ "op": "replace", "path": format!("/data/{field}"), "value": input.text(field) }));
        self.ask_formio(Method::PATCH, submission_path(input)?, Some(json!(changes))).await?.require(200)?;
        Ok(Variables::new())
    }

    /// Sends the request with the cached login, and once more with a new one if that is turned down.
    async fn ask_formio(&mut self, method: Method, path: String, body: Option<Json>) -> Outcome<Reply> {
        let request = Request { system: System::Formio, method, path, body, kept: &["_id", "name", "message"] };
        let token = self.formio_token(None).await?;
        let reply = self.ask(&request, |builder| builder.header(TOKEN_HEADER, &token)).await?;
        if reply.status != 401 && !matches!(reply.body.as_str(), Some("Token Expired" | "Bad Token")) {
            return Ok(reply);
        }
        let token = self.formio_token(Some(&token)).await?;
        self.ask(&request, |builder| builder.header(TOKEN_HEADER, &token)).await
    }

    async fn formio_token(&mut self, refused: Option<&str>) -> Outcome<String> {
        let (lines, settings) = (Arc::clone(&self.lines), Arc::clone(&self.settings));
        let token = lines.formio_token.get(&settings, refused, self.log_in()).await?;
        self.tokens.push(token.clone());
        Ok(token)
    }

    async fn log_in(&mut self) -> Outcome<Issued> {
        let (email, password) = (self.setting(Key::FormioEmail)?, self.setting(Key::FormioPassword)?);
        let login = json!({ "data": { "email": email, "password": password } });
        let request =
            Request { system: System::Formio, method: Method::POST, path: "user/login".into(), body: None, kept: &[] };
        let reply = self.ask(&request, |builder| builder.json(&login)).await?;
        let reply = if (200..300).contains(&reply.status) { reply } else { reply.require(200)? };
        let token = reply.headers.get(TOKEN_HEADER).and_then(|token| token.to_str().ok());
        let token = token.filter(|token| !token.is_empty()).ok_or_else(|| reply.lacks("a token"))?;
        Ok(Issued { seconds: life_of(token), token: token.to_owned() })
    }
}

fn submission_path(input: &Input) -> Outcome<String> {
    Ok(format!("form/{}/submission/{}", input.segment("formId")?, input.segment("submissionId")?))
}

fn id_in(reply: &Reply) -> Outcome<String> {
    reply.body["_id"].as_str().filter(|id| is_segment(id)).map(str::to_owned).ok_or_else(|| reply.lacks("an id"))
}

/// By the token's own times, so that it does not matter whose clock is right.
fn life_of(token: &str) -> Option<u64> {
    let claims: Json = serde_json::from_slice(&URL_SAFE_NO_PAD.decode(token.split('.').nth(1)?).ok()?).ok()?;
    claims["exp"].as_u64()?.checked_sub(claims["iat"].as_u64()?)
}
