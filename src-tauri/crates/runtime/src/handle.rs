//! What the rest of Laneway holds: a way to send commands, to read, and to hear of commits.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use chrono::{DateTime, Utc};
use laneway_bpmn::schedule::TimeZone;
use laneway_engine::{Actor, Definition, Id};
use laneway_store::settings::Setting;
use laneway_store::{Db, Store, variable_index};
use tokio::sync::{Semaphore, oneshot, watch};

use crate::clock::Clock;
use crate::error::Result;
use crate::writer::{Work, Writer};
use crate::{Connector, Domain, Error, Tx};

const MAX_WAITING_COMMANDS: usize = 16_384;
/// How long a reply waits for the first attempts of the calls that its command caused.
const MAX_HOLD: Duration = Duration::from_secs(10);
const CALL_GRACE: Duration = Duration::from_secs(5);
const MAX_LONG_READS: usize = 8;
/// Cancelling walks nested scopes and called instances by recursion, within the limits on both.
const WRITER_STACK_BYTES: usize = 64 << 20;

/// For each topic, how many commits have touched it.
pub type Revisions = BTreeMap<&'static str, u64>;

pub(crate) struct Shared {
    pub store: Store,
    pub clock: Clock,
    pub zone: TimeZone,
    pub domains: Vec<Arc<dyn Domain>>,
    pub connectors: Vec<Arc<dyn Connector>>,
    pub tasks: tokio::runtime::Handle,
    /// Has one receiver for each call that is under way.
    pub calls_under_way: watch::Sender<()>,
    queue: SyncSender<Work>,
    revisions: watch::Sender<Revisions>,
    long_reads: Arc<Semaphore>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Shared {
    pub fn announce(&self, topics: BTreeSet<&'static str>) {
        if !topics.is_empty() {
            self.revisions.send_modify(|revisions| {
                topics.into_iter().for_each(|topic| *revisions.entry(topic).or_default() += 1)
            });
        }
    }
}

#[derive(Clone)]
pub struct Runtime {
    pub(crate) shared: Arc<Shared>,
}

impl Runtime {
    /// Starts the writer. `zone` is the one that cron expressions are read in.
    pub fn start(
        (store, db): (Store, Db),
        zone: TimeZone,
        domains: Vec<Arc<dyn Domain>>,
        connectors: Vec<Arc<dyn Connector>>,
    ) -> Result<Self> {
        let (queue, waiting) = mpsc::sync_channel(MAX_WAITING_COMMANDS);
        let shared = Arc::new(Shared {
            clock: Clock::new(Setting::ClockOffset.get(&db)?.unwrap_or(0)),
            revisions: watch::Sender::default(),
            long_reads: Arc::new(Semaphore::new(MAX_LONG_READS)),
            thread: Mutex::default(),
            store,
            zone,
            domains,
            connectors,
            queue,
            tasks: tokio::runtime::Handle::current(),
            calls_under_way: watch::Sender::default(),
        });
        let writer = Writer::new(db, Arc::clone(&shared))?;
        let thread = std::thread::Builder::new().name("writer".into()).stack_size(WRITER_STACK_BYTES);
        let thread = thread.spawn(move || writer.run(&waiting)).map_err(|cause| Error::Internal(cause.to_string()))?;
        *shared.thread.lock().unwrap_or_else(PoisonError::into_inner) = Some(thread);
        Ok(Self { shared })
    }

    /// Runs a command, and answers once it is on disk and the calls that it caused have had their first attempts.
    /// If it fails, it alone is undone.
    ///
    /// Like every method here that changes something, it joins the queue when called, not when awaited, so
    /// commands run in the order of the calls and share a commit when several are made before awaiting.
    pub fn execute<T, F>(&self, actor: Actor, command: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Tx<'_>) -> Result<T> + Send + 'static,
    {
        self.submit(move |writer| writer.command(&actor, command))
    }

    /// Like [`Self::execute`], but answers as soon as the command is on disk. It is for a caller who may be the very
    /// system that those calls wait on.
    pub fn execute_promptly<T, F>(&self, actor: Actor, command: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Tx<'_>) -> Result<T> + Send + 'static,
    {
        self.submit(move |writer| {
            let result = writer.command(&actor, command);
            writer.memory.chains.end_command();
            result
        })
    }

    /// A cheaper [`Self::execute`], for a command that writes only by one call of [`Tx::engine`] as its last step.
    pub fn execute_engine<T, F>(&self, actor: Actor, command: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Tx<'_>) -> Result<T> + Send + 'static,
    {
        self.submit(move |writer| writer.engine_command(&actor, command))
    }

    /// Runs a job now, whatever its due time. A failure uses up one of its retries.
    pub fn run_job(&self, actor: Actor, id: Id) -> impl Future<Output = Result> + use<> {
        self.submit(move |writer| writer.run_job(&actor, id))
    }

    /// Gives a failed job one more attempt, at once. Unlike [`Self::run_job`], a call keeps its turn.
    pub fn retry_job(&self, actor: Actor, id: Id) -> impl Future<Output = Result> + use<> {
        self.submit(move |writer| writer.retry_job(&actor, id))
    }

    /// For the demo: puts the clock at any time.
    pub fn set_clock(&self, to: DateTime<Utc>) -> impl Future<Output = Result> + use<> {
        self.submit(move |writer| writer.set_clock(to.timestamp_millis()))
    }

    /// For the demo: moves the clock forward, and fires each timer on the way at its own time.
    pub fn advance_clock(&self, to: DateTime<Utc>) -> impl Future<Output = Result> + use<> {
        self.submit(move |writer| writer.advance_clock(to.timestamp_millis()))
    }

    /// For the demo: empties the store, deployments included.
    pub fn erase(&self) -> impl Future<Output = Result> + use<> {
        self.execute(Actor::SYSTEM, |tx| {
            tx.db.erase()?;
            tx.memory.instances.clear();
            tx.memory.reread_indexed(tx.db)
        })
    }

    /// Makes sure that these variables can be searched by.
    pub async fn index_variables(&self, names: &[String]) -> Result {
        let indexed = self.read_briefly(|db| Ok(variable_index::names(db)?))?;
        for name in names.iter().filter(|name| !indexed.contains(name.as_str())) {
            let name = name.clone();
            self.execute(Actor::SYSTEM, move |tx| Ok(tx.memory.index_variable(tx.db, &name)?)).await?;
        }
        Ok(())
    }

    /// Gives the calls under way a moment to end, finishes the commands that are waiting, and closes the writer.
    pub async fn stop(&self) {
        drop(tokio::time::timeout(CALL_GRACE, self.shared.calls_under_way.closed()).await);
        let stop = |writer: &mut Writer| {
            writer.is_stopping = true;
            Ok(())
        };
        while let Err(Error::Overloaded) = self.submit(stop).await {
            tokio::task::yield_now().await;
        }
        let thread = self.shared.thread.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(thread) = thread {
            drop(tokio::task::spawn_blocking(move || thread.join()).await);
        }
    }

    /// Reads one snapshot, on a thread of its own.
    pub async fn read<T: Send + 'static>(&self, read: impl FnOnce(&Db) -> Result<T> + Send + 'static) -> Result<T> {
        let turn = Arc::clone(&self.shared.long_reads).acquire_owned().await;
        let shared = Arc::clone(&self.shared);
        let reading = tokio::task::spawn_blocking(move || (shared.store.read(read), turn).0);
        reading.await.unwrap_or_else(|cause| Err(Error::Internal(cause.to_string())))
    }

    /// Reads one snapshot on the caller's thread. Only for a few rows found by key, where changing threads would cost more.
    pub fn read_briefly<T>(&self, read: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.shared.store.read(read)
    }

    pub fn definition(&self, db: &Db, key: i64) -> Result<Option<Arc<Definition>>> {
        Ok(self.shared.store.definitions.get(db, key)?)
    }

    pub fn now(&self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.shared.clock.now()).unwrap_or_default()
    }

    /// Changes after each commit that touched a topic.
    pub fn revisions(&self) -> watch::Receiver<Revisions> {
        self.shared.revisions.subscribe()
    }

    pub(crate) fn submit<T, F>(&self, work: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Writer) -> Result<T> + Send + 'static,
    {
        let (reply, answer) = oneshot::channel();
        let queued = self.shared.queue.try_send(Box::new(move |writer| {
            let result = work(writer);
            let released = writer.memory.chains.end_command();
            // A refusal waits for the sync too, since its reason may be another command of the same batch.
            Box::new(move |outcome| drop(reply.send((outcome.clone().and(result), released))))
        }));
        let queued = queued
            .map_err(|full| if matches!(full, TrySendError::Full(_)) { Error::Overloaded } else { Error::Stopped });
        async move {
            queued?;
            let (result, released) = answer.await.map_err(|_| Error::Stopped)?;
            if let Some(released) = released {
                drop(tokio::time::timeout(MAX_HOLD, released).await);
            }
            result
        }
    }
}
