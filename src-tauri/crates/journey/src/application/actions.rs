//! What a workflow's actions do. A breaking one is a call, so that its failure holds the move and can be retried.

use laneway_bpmn::schedule::{self, TimeZone, TimerKind};
use laneway_casework::refusal::{Result, conflict, no_such};
use laneway_casework::zone;
use laneway_engine::Variables;
use laneway_runtime::{Attempt, Call, Connector, Error, Tx};
use serde_json::{Value, json};

use super::{Bill, BillStatus, What, Work, files};
use crate::Journeys;
use crate::service::ACTION_TOPIC;
use crate::service::form::{FieldKind, answer_text};
use crate::service::workflow::{ActionType, EXPIRE_PAYMENT, EndState, WorkflowAction, is_same_language};
use crate::store::applications;

const CERTIFICATE: &str = include_str!("certificate.html");
const MAX_NOTICE: usize = 10_000;
const DAY: i64 = 86_400_000;

impl Connector for Journeys {
    fn serves(&self, topic: &str) -> bool {
        topic.starts_with(ACTION_TOPIC)
    }

    fn begin(&self, tx: &mut Tx<'_>, call: &Call) -> Result<Attempt> {
        let application =
            applications::of_instance(tx.db(), call.id.instance())?.ok_or_else(|| no_such("application"))?;
        let mut work = self.work(tx, application)?;
        let service = work.service()?;
        let meaning = call.topic.strip_prefix(ACTION_TOPIC).and_then(|element| service.plan.meanings.get(element));
        let end = meaning.and_then(|meaning| service.plan.end_state(meaning.enters?));
        let (end, action) =
            end.and_then(|end| Some((end, end.breaking_action.as_ref()?))).ok_or_else(|| no_such("action"))?;
        let why = work.application.moving.as_ref().and_then(|moving| moving.why.clone());
        work.perform(action, end, why.as_deref())?;
        work.save()?;
        Ok(Attempt::Answered(Ok(Variables::new()).into()))
    }
}

impl Work<'_, '_> {
    /// `comment` is the one that came with the event.
    pub(super) fn perform(&mut self, action: &WorkflowAction, end: &EndState, comment: Option<&str>) -> Result {
        match action.action_type {
            ActionType::ApplyNormalService => self.create_child(action.text("serviceCode").unwrap_or_default()),
            ActionType::BillIdGeneration => self.issue_bill(end),
            ActionType::GenerateCertificate => action
                .texts("certificateTemplateCode")
                .try_for_each(|(language, code)| self.generate_certificate(action, code, language)),
            ActionType::Notification => self.notify(action, comment),
        }
    }

    fn issue_bill(&mut self, end: &EndState) -> Result {
        let (service, now) = (self.service()?, self.now());
        let fee = service.plan.fee.clone().ok_or_else(|| conflict("The service has no fee."))?;
        let expiry = service
            .plan
            .leaving(&end.state_code)
            .find(|out| out.event == EXPIRE_PAYMENT)
            .and_then(|out| out.after.as_ref());
        let expires_at =
            expiry.and_then(|after| Some(schedule::first(TimerKind::Duration, after, now, &TimeZone::UTC).ok()??.at));
        let id = format!("BILL-{}-{:06}", self.application.sequence + 1, self.application.serial);
        self.record(self.entry(What::Bill, format!("Issued the bill {id} for {} {}", fee.amount, fee.currency)))?;
        let (amount, currency, status) = (fee.amount, fee.currency, BillStatus::Unpaid);
        self.application.bill = Some(Bill { id, amount, currency, status, issued_at: now, expires_at });
        Ok(())
    }

    fn generate_certificate(&mut self, action: &WorkflowAction, code: &str, language: &str) -> Result {
        let (service, application, now) = (self.service()?, &self.application, self.now());
        let name = action.text("certificateName").unwrap_or(&application.service_name).to_owned();
        let days = action
            .args
            .get("certificateExpirationDays")
            .and_then(Value::as_u64)
            .filter(|days| (1..=36_500).contains(days));
        let expires = days.map(|days| zone::date(now + days as i64 * DAY));
        let shown = service.plan.form.iter().filter(|field| field.kind != FieldKind::File);
        let answers = shown
            .filter_map(|field| Some((&field.props.label, answer_text(application.parts.form_model.get(&field.key)?))));
        let context = json!({
            "name": name,
            "language": language,
            "number": application.number,
            "answers": Vec::from_iter(answers),
            "issued": zone::date_text(zone::date(now)),
            "expires": expires.map(zone::date_text),
        });
        let page = minijinja::Environment::new().render_named_str(
            "certificate.html",
            CERTIFICATE,
            minijinja::value::Serde(context),
        );
        let page = page.map_err(|cause| Error::Internal(cause.to_string()))?;
        let file = files::store(self.tx, &format!("{code:.100}-{}.html", self.application.number), page.as_bytes())?;
        self.add_certificate(code, &name, language, expires, &json!(file))
    }

    pub(super) fn add_certificate(
        &mut self,
        code: &str,
        name: &str,
        language: &str,
        expires: Option<chrono::NaiveDate>,
        file: &Value,
    ) -> Result {
        let mut certificate = files::named("certificateCode", code, file);
        certificate["certificateName"] = name.into();
        certificate["language"] = language.into();
        certificate["serviceCode"] = self.application.service_code.as_str().into();
        certificate["issuedAt"] = json!(self.tx.now());
        certificate["expiresOn"] = json!(expires);
        self.application.parts.certificates.push(certificate);
        self.record(self.entry(What::File, format!("Issued the certificate {name} ({language})")))
    }

    /// Laneway has no channel to applicants, so the notice is kept for staff and for the portal that asks for it.
    fn notify(&mut self, action: &WorkflowAction, comment: Option<&str>) -> Result {
        let application = &self.application;
        let texts = || action.texts(action.template_argument());
        let own = texts().find(|(language, _)| is_same_language(language, &application.applicant.locale));
        let template = own.or_else(|| texts().next()).map_or("", |(_, text)| text);
        let value_of = |name: &str| match name {
            "applicantName" => Some(application.applicant.name.as_deref().unwrap_or("applicant")),
            "serviceName" => Some(application.service_name.as_str()),
            "applicationNumber" => Some(application.number.as_str()),
            "billId" => Some(application.bill.as_ref()?.id.as_str()),
            "comment" => Some(comment.unwrap_or_default()),
            _ => None,
        };
        let mut pieces = template.split("${");
        let mut notice = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or((piece, ""));
            notice += value_of(name)
                .ok_or_else(|| conflict(format!("The notification has no value for ${{{name:.100}}}.")))?;
            notice += rest;
            if notice.len() > MAX_NOTICE {
                return Err(conflict("The notification is longer than 10,000 bytes."));
            }
        }
        self.record(self.entry(What::Notified, notice))
    }
}
