//! The calls to RMA, the FOI system's backend.

use laneway_engine::{CallFailure, Value, Variables};
use laneway_runtime::http::Method;
use serde_json::{Value as Json, json};

use super::conversation::{Conversation, Request, System};
use super::{Input, Outcome};
use crate::Key;

const ACKNOWLEDGEMENT: &[&str] = &["status", "success", "message", "id"];

impl Conversation {
    pub(super) async fn save_intake_instance(&mut self, input: &Input) -> Outcome {
        let path = format!("foirawrequestbpm/addwfinstanceid/{}", input.segment("rawRequestID")?);
        self.tell(to_rma(Method::PUT, &path, Some(input.json("payload")))).await
    }

    pub(super) async fn save_ministries_instance(&mut self, input: &Input) -> Outcome {
        let path = format!("foirequests/{}", input.segment("foiRequestID")?);
        self.tell(to_rma(Method::PUT, &path, Some(input.json("payload")))).await
    }

    /// The reply is the whole request. Nothing of it leaves here but the id, the balance and the verdict.
    pub(super) async fn read_fee(&mut self, input: &Input) -> Outcome {
        let request = to_rma(Method::GET, &format!("foirequests/{}/payonline", input.file()?), None);
        let request = Request { kept: &["axisRequestId", "idNumber", "isofflinepayment"], ..request };
        let reply = self.ask_as_service(&request).await?.require(200)?;
        let record = Some(&reply.body).filter(|body| body.is_object()).ok_or_else(|| reply.lacks("the request"))?;
        let balance = match &record["cfrfee"]["feedata"]["balanceDue"] {
            Json::Null => None,
            Json::String(text) => Some(text.trim().to_owned()),
            other => Some(other.to_string()),
        };
        let reason = match balance.as_deref().map(is_owing).transpose()? {
            None => Some("The file has no approved fee form."),
            Some(false) => Some("Nothing is owing."),
            _ if record["isofflinepayment"] == true => Some("The applicant pays offline."),
            _ if record["email"].as_str().is_none_or(|email| email.trim().is_empty()) => {
                Some("The applicant has no email address.")
            }
            _ => None,
        };
        Ok(Variables::from([
            ("axisRequestId".into(), record["axisRequestId"].as_str().into()),
            ("balanceDue".into(), balance.into()),
            ("noLinkReason".into(), reason.into()),
        ]))
    }

    /// RMA refuses an empty date, so the key is left out when there is none.
    pub(super) async fn save_payment(&mut self, input: &Input, action: &str) -> Outcome {
        let mut body = json!({ "paymenturl": input.required("paymentUrl")? });
        if let Ok(date) = input.required("paymentExpiryDate") {
            body["paymentexpirydate"] = date.into();
        }
        self.tell(to_rma(Method::POST, &format!("foipayment/{}{action}", input.file()?), Some(body))).await
    }

    pub(super) async fn notify_expiry(&mut self, input: &Input) -> Outcome {
        self.prompt(&format!("foinotifications/{}/payment/expiry", input.file()?)).await
    }

    pub(super) async fn send_mail(&mut self, input: &Input) -> Outcome {
        let template = input.text("templateName");
        let is_letter =
            input.text("servicekey") == "correspondence" || matches!(template.as_str(), "PAYONLINE" | "PAYOUTSTANDING");
        let body = if is_letter {
            json!({ "templateName": template, "applicantCorrespondenceId": input.json("applicantCorrespondenceId") })
        } else {
            json!({})
        };
        // A mail server's complaint could name the applicant, so nothing of the reply is kept.
        self.tell(Request { system: System::Mail, kept: &[], ..to_rma(Method::POST, &mail_path(input)?, Some(body)) })
            .await?;
        let reads_mailbox = self.settings.get(Key::ImapEnabled).is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
        Ok(Variables::from([("acknowledge".into(), Value::Boolean(reads_mailbox))]))
    }

    pub(super) async fn acknowledge(&mut self, input: &Input) -> Outcome {
        let path = format!("{}/acknowledge", mail_path(input)?);
        self.tell(Request { kept: &[], ..to_rma(Method::POST, &path, None) }).await
    }

    /// A POST with no body.
    pub(super) async fn prompt(&mut self, path: &str) -> Outcome {
        self.tell(to_rma(Method::POST, path, None)).await
    }

    async fn tell(&mut self, request: Request) -> Outcome {
        self.ask_as_service(&request).await?.require(200).map(|_| Variables::new())
    }
}

fn to_rma(method: Method, path: &str, body: Option<Json>) -> Request {
    Request { system: System::Rma, method, path: format!("api/{path}"), body, kept: ACKNOWLEDGEMENT }
}

fn mail_path(input: &Input) -> Outcome<String> {
    Ok(format!("foiemail/{}/{}", input.file()?, input.segment("servicekey")?))
}

/// Only the sign is read. The amount goes on as the text that RMA gave.
fn is_owing(balance: &str) -> Outcome<bool> {
    let amount = balance.parse::<f64>().ok().filter(|amount| amount.is_finite());
    amount
        .map(|amount| amount > 0.0)
        .ok_or_else(|| CallFailure::Final("RMA gave a balance that is not a number.".into()))
}
