//! One command, inside the writer's transaction.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use laneway_engine::{
    Actor, CaseId, ChangeSet, Context, Delivery, Event, Happening, Id, Message, Millis, Session, Start,
};
use laneway_store::history::{self, Payload, Record};
use laneway_store::{Db, instances, jobs};

use crate::afterwards::Afterwards;
use crate::calls::CallChanges;
use crate::error::Result;
use crate::handle::Shared;
use crate::port::StorePort;
use crate::writer::Memory;
use crate::{Domain, Error};

/// How long the interpreter may run without reaching a wait state. Every other command waits meanwhile.
const MAX_RUN: Duration = Duration::from_millis(1500);

pub struct Tx<'a> {
    pub(crate) db: &'a Db,
    pub(crate) shared: &'a Shared,
    pub(crate) memory: &'a mut Memory,
    pub(crate) now: Millis,
    actor: &'a Actor,
    history: BTreeMap<CaseId, Payload>,
    /// The instances that this command has put in the writer's cache.
    cached: Vec<i64>,
    calls: CallChanges,
    pub(crate) afterwards: Vec<Afterwards>,
    undo: Undo,
}

/// What undoing the command would take. A savepoint costs a copy of every page that it touches, so a
/// command that only runs the interpreter goes without one: by the time it writes, it can no longer be refused.
#[derive(Clone, Copy, PartialEq)]
enum Undo {
    Nothing,
    Savepoint,
    WholeTransaction,
}

impl<'a> Tx<'a> {
    pub(crate) fn new(db: &'a Db, shared: &'a Shared, memory: &'a mut Memory, actor: &'a Actor) -> Self {
        let now = shared.clock.now();
        Self {
            db,
            shared,
            memory,
            actor,
            now,
            history: BTreeMap::new(),
            cached: Vec::new(),
            calls: CallChanges::default(),
            afterwards: Vec::new(),
            undo: Undo::Nothing,
        }
    }

    pub fn actor(&self) -> &'a Actor {
        self.actor
    }

    /// The command's time, which stands still while it runs.
    pub fn now(&self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.now).unwrap_or_default()
    }

    pub fn db(&self) -> &'a Db {
        self.db
    }

    pub fn new_id(&mut self) -> Id {
        self.memory.new_id(self.now)
    }

    pub fn new_case(&mut self) -> CaseId {
        CaseId(self.new_id().key)
    }

    /// Adds an entry to this command's row of the case's history.
    pub fn record(&mut self, case: CaseId, kind: &str, data: serde_json::Value) {
        self.history.entry(case).or_default().records.push(Record { kind: kind.into(), data });
    }

    pub(crate) fn record_event(&mut self, case: CaseId, instance: Id, event: Event) {
        self.touch("engine");
        self.history.entry(case).or_default().push(instance, event);
    }

    /// Tells open screens, once this is on disk, that what they show of the topic may have changed.
    pub fn touch(&mut self, topic: &'static str) {
        self.memory.touched.insert(topic);
    }

    /// Starts the latest version of a process, in the case that its kind of work chooses.
    pub fn start(&mut self, process: &str, start: Start) -> Result<Id> {
        let start = self.place(process, start)?;
        self.engine(|session| session.start(process, start))
    }

    /// Lets the kind of work that watches the process choose the new instance's case.
    pub fn place(&self, process: &str, mut start: Start) -> Result<Start> {
        if let Some(domain) = self.shared.domains.iter().find(|domain| start.case.is_none() && domain.watches(process))
        {
            start.case = domain.case_for(self.db, process, &start)?;
        }
        Ok(start)
    }

    /// Correlates a message, after each kind of work has had its say on the address.
    pub fn deliver(&mut self, message: Message) -> Result<Vec<Delivery>> {
        let message = self.address(message)?;
        self.engine(|session| session.correlate(&message))
    }

    pub fn address(&self, mut message: Message) -> Result<Message> {
        self.shared.domains.iter().try_for_each(|domain| domain.address(self.db, &mut message))?;
        Ok(message)
    }

    /// Runs the interpreter, stores what it changed, and shows that to the kinds of work that watch.
    /// If `work` fails, nothing of it is kept, and the command may go on.
    pub fn engine<T>(
        &mut self,
        work: impl FnOnce(&mut Session<'_>) -> std::result::Result<T, laneway_engine::Error>,
    ) -> Result<T> {
        Ok(self.engine_for(None, work)?.0)
    }

    /// Like [`Self::engine`], for a kind of work that is itself changing the case `own`. What happens in that case is
    /// returned, and not shown to [`Domain::observe`].
    pub fn engine_for<T>(
        &mut self,
        own: Option<CaseId>,
        work: impl FnOnce(&mut Session<'_>) -> std::result::Result<T, laneway_engine::Error>,
    ) -> Result<(T, Vec<Happening>)> {
        let Self { db, shared, now, actor, .. } = *self;
        let mut port =
            StorePort { db, store: &shared.store, memory: self.memory, now, deadline: Instant::now() + MAX_RUN };
        let mut session = Session::new(&mut port, Context { actor, now, zone: &shared.zone });
        let value = work(&mut session)?;
        let changes = session.finish()?;

        let watchers: Vec<_> =
            shared.domains.iter().map(|domain| (domain, watched_cases(domain.as_ref(), &changes))).collect();
        let is_watched = watchers.iter().any(|(_, cases)| !cases.is_empty());
        if is_watched {
            self.allow_refusal()?;
        }
        let happenings = self.save(changes)?;
        let watched = if is_watched { happenings.clone() } else { Vec::new() };
        for Happening { case, instance, event } in happenings {
            self.record_event(case, instance, event);
        }
        for (domain, cases) in watchers {
            for case in cases.into_iter().filter(|case| Some(*case) != own) {
                let of_case: Vec<_> = watched.iter().filter(|happening| happening.case == case).cloned().collect();
                domain.observe(self, case, &of_case)?;
            }
        }
        Ok((value, watched.into_iter().filter(|happening| Some(happening.case) == own).collect()))
    }

    fn save(&mut self, changes: ChangeSet) -> Result<Vec<Happening>> {
        if self.undo == Undo::Nothing {
            self.undo = Undo::WholeTransaction;
        }
        let stored =
            changes.happenings.iter().filter(|happening| matches!(happening.event, Event::MessageStored { .. }));
        let stored: BTreeSet<_> = stored.map(|happening| happening.instance).collect();
        for mut changed in changes.instances {
            self.calls.note(&changed, stored.contains(&changed.instance.id), self.now);
            instances::save(self.db, &mut changed, &self.memory.indexed, self.now)?;
            self.memory.expect_job(jobs::earliest_due(changed.executions().filter_map(|(_, after)| after)));
            if changed.instance.ended.is_none() {
                self.cached.push(changed.instance.id.key);
                self.memory.instances.insert(changed.instance.id.key, changed.instance);
            }
        }
        if self.calls.ended_any() {
            // A call that stood behind one of those may go now.
            self.memory.expect_job(Some(self.now));
        }
        for lost in changes.undelivered {
            self.keep_unmatched(&lost.message, Some(lost.case), &lost.reason)?;
        }
        Ok(changes.happenings)
    }

    /// From here on the command may write, and still fail alone.
    pub(crate) fn allow_refusal(&mut self) -> Result {
        if self.undo == Undo::Nothing {
            self.db.execute("SAVEPOINT command", [])?;
            self.undo = Undo::Savepoint;
        }
        Ok(())
    }

    /// Drops what this command has added to a case's history so far.
    pub(crate) fn forget_history(&mut self, case: CaseId) {
        self.history.remove(&case);
    }

    /// Keeps the command's work or undoes it. The outer error means that the whole transaction is lost.
    pub(crate) fn finish<T>(self, result: Result<T>) -> std::result::Result<Result<T>, Error> {
        match (&result, self.undo) {
            (Ok(_), _) => {
                for (case, payload) in &self.history {
                    history::append(self.db, *case, self.now, self.actor, payload)?;
                }
                self.memory.chains.apply(self.calls);
                self.memory.afterwards.extend(self.afterwards);
            }
            (Err(error), undo) if undo == Undo::WholeTransaction || !self.db.in_transaction() => {
                return Err(error.clone());
            }
            (Err(_), Undo::Savepoint) => {
                self.db.execute("ROLLBACK TO command", [])?;
                self.cached.iter().for_each(|key| drop(self.memory.instances.remove(key)));
                self.memory.reread_indexed(self.db)?;
            }
            (Err(_), _) => {}
        }
        if self.undo == Undo::Savepoint {
            self.db.execute("RELEASE command", [])?;
        }
        Ok(result)
    }
}

fn watched_cases(domain: &dyn Domain, changes: &ChangeSet) -> BTreeSet<CaseId> {
    let changed = changes.instances.iter().filter(|changed| !changed.before.is_empty());
    changed
        .filter(|changed| domain.watches(changed.definition.process.key()))
        .map(|changed| changed.instance.case)
        .collect()
}
