//! The Pulsar broker. While it is away triggers wait in the outbox, and nothing else does.

mod connection;
mod consume;
mod publish;
mod settings;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use laneway_runtime::{Actor, Error, Runtime};
use tokio::sync::Notify;

use self::connection::Failure;
use self::publish::{Attempts, Sent};
use self::settings::Settings;
use crate::{Journeys, TOPIC};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub struct Broker {
    settings: Settings,
    outbox_filled: Notify,
    problem: Mutex<Option<String>>,
}

impl Broker {
    /// The one that `LANEWAY_PULSAR_URL` names, if it is set. The error is a sentence for an operator.
    pub fn from_environment() -> Result<Option<Self>, String> {
        let broker = |settings| Self { settings, outbox_filled: Notify::new(), problem: Mutex::default() };
        Ok(Settings::from_environment()?.map(broker))
    }

    pub(crate) fn wake(&self) {
        self.outbox_filled.notify_one();
    }

    /// Why it cannot be reached, if it cannot.
    pub(crate) fn problem(&self) -> Option<String> {
        self.problem.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Journeys {
    /// Without a broker, delivers the triggers that an earlier run left waiting for one.
    pub async fn deliver_outbox(&self, runtime: &Runtime) -> Result<(), Error> {
        let mut sent = Sent::default();
        while self.shared.broker.is_none() {
            sent.kept = self.turn_outbox(runtime, std::mem::take(&mut sent)).await?;
            if sent.kept.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Publishes and consumes until it is dropped, connecting again whenever it must. Without a broker it ends at once.
    pub async fn keep_broker(self, runtime: Runtime) {
        let Some(broker) = &self.shared.broker else { return };
        let link = Link { journeys: &self, broker, runtime: &runtime };
        let (mut pause, mut attempts) = (FIRST_PAUSE, Attempts::default());
        loop {
            let Err(failure) = link.run(&mut attempts).await;
            pause = if broker.problem().is_none() { FIRST_PAUSE } else { LONGEST_PAUSE.min(pause * 2) };
            link.report(Some(failure));
            tokio::time::sleep(pause).await;
        }
    }
}

/// What the work with a broker needs.
struct Link<'a> {
    journeys: &'a Journeys,
    broker: &'a Broker,
    runtime: &'a Runtime,
}

impl Link<'_> {
    /// Tells the log and the screens, if it is news.
    fn report(&self, failure: Option<Failure>) {
        let problem = failure.map(|failure| failure.in_words(&self.broker.settings));
        let mut known = self.broker.problem.lock().unwrap_or_else(PoisonError::into_inner);
        if *known == problem {
            return;
        }
        match &problem {
            Some(problem) => tracing::warn!("{problem} Triggers wait, and Laneway keeps trying."),
            None => tracing::info!("The broker at {} is back.", self.broker.settings.url),
        }
        *known = problem;
        // The command is queued by this call, and nothing depends on its answer.
        drop(self.runtime.execute(Actor::SYSTEM, |tx| {
            tx.touch(TOPIC);
            Ok(())
        }));
    }
}
