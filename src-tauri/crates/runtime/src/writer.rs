//! The one thread that writes. It runs whatever commands are waiting in one transaction, and answers after the sync.

use std::collections::{BTreeSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use laneway_engine::{Actor, Id, IdSource, Instance, Millis};
use laneway_store::Db;
use laneway_store::settings::Setting;
use laneway_store::variable_index::{self, IndexedNames};
use quick_cache::unsync::Cache;

use crate::afterwards::Afterwards;
use crate::calls::Chains;
use crate::error::Result;
use crate::handle::Shared;
use crate::port::InstanceWeight;
use crate::{Error, Tx};

/// A batch stops taking commands after this long, so that its first one is not kept waiting.
const MAX_BATCH: Duration = Duration::from_millis(20);
/// The share of a batch that timers may take while commands wait.
const MAX_TIMER_WORK: Duration = Duration::from_millis(10);
/// Sleeps are measured on a clock that stops while a laptop is shut, so the writer looks at the real one this often.
const MAX_SLEEP: Duration = Duration::from_secs(15);
const PAUSE_AFTER_STORE_FAILURE: Millis = 1000;
const CACHE_BYTES: u64 = 16 << 20;
/// Keys are reserved a second ahead, so that the reservation is seldom written.
const RESERVED_KEYS: i64 = 1000 << 16;

/// Tells a command's caller how it went, given the fate of the transaction.
pub type Reply = Box<dyn FnOnce(&Result)>;
pub type Work = Box<dyn FnOnce(&mut Writer) -> Reply + Send>;

/// What the writer keeps between commands. All of it can be read again from the store.
pub struct Memory {
    pub instances: Cache<i64, Instance, InstanceWeight>,
    pub indexed: IndexedNames,
    pub chains: Chains,
    pub afterwards: VecDeque<Afterwards>,
    pub touched: BTreeSet<&'static str>,
    /// No job is due before this.
    pub next_due: Option<Millis>,
    ids: IdSource,
    last_key: i64,
    key_ceiling: i64,
}

impl Memory {
    pub fn new_id(&mut self, now: Millis) -> Id {
        let id = self.ids.next(now);
        self.last_key = id.key;
        id
    }

    pub fn expect_job(&mut self, due: Option<Millis>) {
        self.next_due = self.next_due.into_iter().chain(due).min();
    }

    pub fn index_variable(&mut self, db: &Db, name: &str) -> std::result::Result<(), laneway_store::Error> {
        if !self.indexed.contains(name) {
            // The index is wanted whatever becomes of the command, but never half built.
            db.execute("SAVEPOINT indexing", [])?;
            let built = variable_index::index(db, name);
            if built.is_err() {
                db.execute("ROLLBACK TO indexing", [])?;
            }
            db.execute("RELEASE indexing", []).and(built)?;
            self.indexed.insert(name.into());
        }
        Ok(())
    }

    pub fn reread_indexed(&mut self, db: &Db) -> Result {
        self.indexed = variable_index::names(db)?;
        Ok(())
    }
}

pub struct Writer {
    pub db: Db,
    pub shared: Arc<Shared>,
    pub memory: Memory,
    /// Why the open transaction cannot be committed, if it cannot.
    lost: Option<Error>,
    is_memory_stale: bool,
    /// Whether the calls that an earlier run left under way have been dealt with.
    has_recovered: bool,
    pub is_stopping: bool,
}

impl Writer {
    pub fn new(db: Db, shared: Arc<Shared>) -> Result<Self> {
        let key_ceiling = Setting::KeyCeiling.get(&db)?.unwrap_or(0);
        let memory = Memory {
            instances: Cache::with_weighter(CACHE_BYTES, InstanceWeight),
            indexed: variable_index::names(&db)?,
            chains: Chains::default(),
            afterwards: VecDeque::new(),
            touched: BTreeSet::new(),
            // The first batch runs at once, and finds out.
            next_due: Some(0),
            ids: IdSource::after(key_ceiling, fastrand::Rng::new()),
            last_key: key_ceiling,
            key_ceiling,
        };
        Ok(Self { db, shared, memory, lost: None, is_memory_stale: false, has_recovered: false, is_stopping: false })
    }

    pub fn run(mut self, queue: &Receiver<Work>) {
        while !self.is_stopping {
            let until_due =
                |due: Millis| Duration::from_millis((due - self.shared.clock.now()).max(0) as u64).min(MAX_SLEEP);
            let first = match self.memory.next_due.map(until_due) {
                Some(sleep) => queue.recv_timeout(sleep),
                None => queue.recv().map_err(RecvTimeoutError::from),
            };
            match first {
                Ok(first) => self.batch(Some(first), queue),
                Err(RecvTimeoutError::Timeout) => self.batch(None, queue),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn batch(&mut self, first: Option<Work>, queue: &Receiver<Work>) {
        let started = Instant::now();
        self.lost = self.begin().err();
        self.must(|writer| writer.fire_due_jobs(|| started.elapsed() < MAX_TIMER_WORK));
        let mut replies = Vec::new();
        for work in first.into_iter().chain(queue.try_iter()) {
            replies.push(work(self));
            self.must(Self::attempt_fresh_calls);
            if self.lost.is_some() || self.is_stopping || started.elapsed() > MAX_BATCH {
                break;
            }
        }
        let outcome = self.lost.take().map_or_else(|| self.commit(), Err);
        let touched = std::mem::take(&mut self.memory.touched);
        match &outcome {
            Ok(()) => {
                self.shared.announce(touched);
                self.launch_calls();
            }
            Err(error) => self.abandon(error),
        }
        replies.into_iter().for_each(|reply| reply(&outcome));
    }

    /// Runs a step of the writer's own, whose failure can only be the store's.
    fn must(&mut self, step: impl FnOnce(&mut Self) -> Result) {
        if self.lost.is_none()
            && let Err(error) = step(self)
        {
            self.lost = Some(error);
        }
    }

    fn begin(&mut self) -> Result {
        self.db.execute("BEGIN IMMEDIATE", [])?;
        if self.is_memory_stale {
            self.memory.reread_indexed(&self.db)?;
            self.is_memory_stale = false;
        }
        if !self.has_recovered {
            self.recover_calls()?;
        }
        Ok(())
    }

    fn commit(&mut self) -> Result {
        let mut ceiling = self.memory.key_ceiling;
        if self.memory.last_key > ceiling {
            ceiling = self.memory.last_key + RESERVED_KEYS;
            Setting::KeyCeiling.set(&self.db, ceiling)?;
        }
        self.db.execute("COMMIT", [])?;
        (self.memory.key_ceiling, self.has_recovered) = (ceiling, true);
        Ok(())
    }

    fn abandon(&mut self, error: &Error) {
        tracing::error!("A transaction was rolled back: {error}");
        if self.db.in_transaction()
            && let Err(error) = self.db.execute("ROLLBACK", [])
        {
            tracing::error!("The rollback failed too: {error}");
        }
        self.memory.instances.clear();
        self.memory.chains = Chains::default();
        self.memory.afterwards.clear();
        self.memory.next_due = Some(self.shared.clock.now() + PAUSE_AFTER_STORE_FAILURE);
        self.is_memory_stale = true;
    }

    /// Runs a command that does nothing but call [`Tx::engine`] once, as its last step.
    pub fn engine_command<T>(&mut self, actor: &Actor, command: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        if let Some(lost) = &self.lost {
            return Err(lost.clone());
        }
        let mut tx = Tx::new(&self.db, &self.shared, &mut self.memory, actor);
        let result = catch_unwind(AssertUnwindSafe(|| command(&mut tx)));
        let result =
            result.unwrap_or_else(|_| Err(Error::Internal("Laneway failed unexpectedly. Nothing was changed.".into())));
        tx.finish(result).inspect_err(|lost| self.lost = Some(lost.clone()))?
    }

    /// Runs any command. If it fails, it alone is undone.
    pub fn command<T>(&mut self, actor: &Actor, command: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        self.engine_command(actor, |tx| tx.allow_refusal().and_then(|()| command(tx)))
    }
}
