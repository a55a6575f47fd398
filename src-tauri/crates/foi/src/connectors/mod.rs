//! Answers the FOI models' calls: over HTTP when RMA holds the record, and otherwise from the desk.

mod conversation;
mod formio;
mod input;
mod keycloak;
mod rma;
mod token;
mod topic;

use laneway_engine::{CallFailure, CallReport, Variables};
use laneway_runtime::{Attempt, Call, Connector, Tx};

pub use self::conversation::{Conversation, Lines, Request, System};
pub use self::formio::check_formio;
use self::input::Input;
pub use self::keycloak::check_keycloak;
pub use self::topic::Topic;
use crate::Foi;
use crate::refusal::{Result, conflict};
use crate::store::requests;

type Outcome<T = Variables> = std::result::Result<T, CallFailure>;

impl Connector for Foi {
    fn serves(&self, topic: &str) -> bool {
        Topic::parse(topic).is_some()
    }

    /// RMA acts on our reply as if it had had these, so they must not wait for some other call's retry.
    fn overtakes(&self, topic: &str) -> bool {
        matches!(Topic::parse(topic), Some(Topic::CancelPayment | Topic::SaveMinistriesInstance))
    }

    fn begin(&self, tx: &mut Tx<'_>, call: &Call) -> Result<Attempt> {
        let topic = Topic::parse(&call.topic).ok_or_else(|| conflict("The desk does not know this call."))?;
        let settings = self.settings();
        // RMA has never heard of a request that was entered at the desk.
        let is_for_rma = !call.topic.starts_with("desk.")
            && settings.is_connected()
            && requests::of_case(tx.db(), call.case)?.is_none_or(|request| request.is_adopted());
        if !is_for_rma {
            return crate::fees::answer(self, tx, topic, call);
        }
        let mut conversation = Conversation::new(self.lines.clone(), settings, Some(call.id.to_string()));
        let input = Input(call.input.clone());
        let work = async move {
            let outcome = conversation.make(topic, &input).await;
            CallReport { exchanges: conversation.exchanges, outcome }
        };
        Ok(Attempt::Outside { repeatable: topic != Topic::SendMail, work: Box::pin(work) })
    }
}

impl Conversation {
    async fn make(&mut self, topic: Topic, input: &Input) -> Outcome {
        match topic {
            Topic::SaveIntakeInstance => self.save_intake_instance(input).await,
            Topic::SaveMinistriesInstance => self.save_ministries_instance(input).await,
            Topic::ReadFee => self.read_fee(input).await,
            Topic::NoLink => Ok(Variables::new()),
            Topic::CreateSubmission => self.create_submission(input).await,
            Topic::Register => self.register(input).await,
            Topic::SavePaymentLink => self.save_payment(input, "").await,
            Topic::UpdateSubmission => self.update_submission(input).await,
            Topic::CancelPayment => self.save_payment(input, "/cancel").await,
            Topic::NotifyExpiry => self.notify_expiry(input).await,
            Topic::SendMail => self.send_mail(input).await,
            Topic::Acknowledge => self.acknowledge(input).await,
            Topic::Remind => self.prompt("foinotifications/reminder").await,
            Topic::RefreshCache => self.prompt("foiflow/cache/refresh").await,
        }
    }
}
