//! Keeping, replaying and dismissing the messages that were refused.

use laneway_engine::{CaseId, Id, Message};
use laneway_store::instances;
use laneway_store::unmatched::{self, Unmatched};
use serde_json::json;

use crate::error::Result;
use crate::{Error, Refusal, Tx};

impl Tx<'_> {
    pub fn keep_unmatched(&mut self, message: &Message, case: Option<CaseId>, reason: &str) -> Result {
        let named = message.instance.as_deref().and_then(Id::parse);
        let mut case = case.or(named.map(|id| instances::case_of(self.db, id)).transpose()?.flatten());
        for domain in &self.shared.domains {
            case = case.map_or_else(|| domain.case_of_message(self.db, message), |case| Ok(Some(case)))?;
        }
        unmatched::add(self.db, self.now, &self.actor().name, case, reason, message)?;
        self.note_unmatched(case, "unmatched", message, reason);
        let Some(case) = case else { return Ok(()) };
        self.shared.domains.iter().try_for_each(|domain| domain.refused(self, case))
    }

    /// Delivers a kept message as if it had just arrived. If it is refused again, it stays.
    pub fn replay_unmatched(&mut self, sequence: i64) -> Result {
        let Unmatched { message, is_whole, case, at, .. } = self.take_unmatched(sequence)?;
        if !is_whole {
            return Err(Error::refused(
                Refusal::Conflict,
                "This message was too large to keep, so it cannot be replayed.",
            ));
        }
        self.shared.domains.iter().try_for_each(|domain| domain.allow_replay(self.db, &message, at))?;
        self.note_unmatched(case, "replayed", &message, "");
        self.deliver(message).map(drop)
    }

    pub fn dismiss_unmatched(&mut self, sequence: i64, reason: &str) -> Result {
        let Unmatched { message, case, .. } = self.take_unmatched(sequence)?;
        self.note_unmatched(case, "dismissed", &message, reason);
        Ok(())
    }

    fn take_unmatched(&self, sequence: i64) -> Result<Unmatched> {
        let gone = || Error::refused(Refusal::NotFound, "Someone has already dealt with this message.");
        unmatched::take(self.db, sequence)?.ok_or_else(gone)
    }

    fn note_unmatched(&mut self, case: Option<CaseId>, kind: &str, message: &Message, reason: &str) {
        self.touch("engine");
        if let Some(case) = case {
            self.record(
                case,
                kind,
                json!({ "message": format!("{:.200}", message.name.as_str()), "reason": format!("{reason:.2000}") }),
            );
        }
    }
}
