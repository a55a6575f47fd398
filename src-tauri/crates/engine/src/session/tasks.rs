//! User tasks.

use laneway_bpmn::schedule::{self, TimerKind};
use laneway_bpmn::{Kind, TaskEvent, UserTask};
use laneway_expression::Expression;
use smol_str::SmolStr;

use super::agenda::Step;
use super::{Cancellation, Session};
use crate::error::Result;
use crate::{Candidate, Error, Event, Id, Millis, Task, TaskChange, Value, Variables};

const DEFAULT_PRIORITY: i32 = 50;

impl Session<'_> {
    /// The open task with this id.
    pub fn task(&mut self, id: Id) -> Result<&Task> {
        let execution = self.running(id)?.and_then(|instance| instance.tree.get(id.serial));
        let task = execution.and_then(|execution| execution.task.as_deref());
        task.ok_or_else(|| Error::Missing(format!("Cannot find task with id {id}: task is null")))
    }

    /// Takes a task unless someone else holds it. With no user, it releases the task.
    pub fn claim(&mut self, id: Id, user: Option<SmolStr>) -> Result {
        match (&self.task(id)?.assignee, &user) {
            (Some(holder), Some(user)) if holder != user => {
                Err(Error::AlreadyClaimed { task: id.to_string(), holder: holder.clone() })
            }
            _ => self.assign(id, user),
        }
    }

    pub fn assign(&mut self, id: Id, user: Option<SmolStr>) -> Result {
        self.edit_task(id, |task| task.assignee = user)
    }

    pub fn add_candidate(&mut self, id: Id, candidate: Candidate) -> Result {
        self.edit_task(id, |task| {
            if !task.candidates.contains(&candidate) {
                task.candidates.push(candidate);
            }
        })
    }

    pub fn remove_candidate(&mut self, id: Id, candidate: &Candidate) -> Result {
        self.edit_task(id, |task| task.candidates.retain(|other| other != candidate))
    }

    /// Completes a task, and returns the variables that it saw at that moment if `report` is set.
    pub fn complete(&mut self, id: Id, variables: Variables, report: bool) -> Result<Variables> {
        if self.task(id)?.in_listener {
            return Err(Error::Model(format!("Task {id} cannot be completed from one of its own listeners")));
        }
        let mut seen = Variables::new();
        self.run(|session| {
            session.set_all(id, variables)?;
            session.notify_task(id, TaskEvent::Complete)?;
            if report {
                seen = session.instance(id)?.visible_variables(id.serial);
            }
            session.end_task(id, TaskChange::Completed)?;
            session.plan(id, Step::Leave);
            Ok(())
        })?;
        Ok(seen)
    }

    pub(super) fn edit_task(&mut self, id: Id, edit: impl FnOnce(&mut Task)) -> Result {
        let old = self.task(id)?;
        let mut new = old.clone();
        edit(&mut new);
        if new == *old {
            return Ok(());
        }
        let change = if new.assignee == old.assignee { TaskChange::Updated } else { TaskChange::Assigned };
        let is_quiet = new.in_listener;
        new.updated_at = Some(self.context.now);
        self.run(|session| {
            *session.task_mut(id)? = new;
            session.record_task(id, change)?;
            if !is_quiet {
                session.notify_task(id, TaskEvent::Update)?;
                if change == TaskChange::Assigned {
                    session.notify_task(id, TaskEvent::Assignment)?;
                }
            }
            Ok(())
        })
    }

    pub(super) fn create_task(&mut self, id: Id, settings: &UserTask) -> Result {
        let users = self.candidates(id, settings.candidate_users.as_ref())?.into_iter().map(Candidate::User);
        let groups = self.candidates(id, settings.candidate_groups.as_ref())?.into_iter().map(Candidate::Group);
        let priority = self.evaluate_text(id, settings.priority.as_ref())?;
        let priority = priority.map_or(Ok(DEFAULT_PRIORITY), |text| {
            text.parse().map_err(|_| Error::Model(format!("The priority '{text:.80}' is not a whole number")))
        })?;
        let task = Task {
            name: self.evaluate_text(id, settings.name.as_ref())?,
            description: self.evaluate_text(id, settings.description.as_ref())?,
            assignee: self.evaluate_text(id, settings.assignee.as_ref())?,
            form_key: self.evaluate_text(id, settings.form_key.as_ref())?,
            due: self.task_date(id, settings.due.as_ref())?,
            follow_up: self.task_date(id, settings.follow_up.as_ref())?,
            candidates: users.chain(groups).collect(),
            priority,
            created_at: self.context.now,
            ..Task::default()
        };
        self.execution_mut(id)?.task = Some(Box::new(task));
        self.record_task(id, TaskChange::Created)?;
        self.notify_task(id, TaskEvent::Create)?;
        if self.task_mut(id)?.assignee.is_some() {
            self.notify_task(id, TaskEvent::Assignment)?;
        }
        Ok(())
    }

    pub(super) fn delete_task(&mut self, id: Id, how: &Cancellation) -> Result {
        let Some(task) = &self.execution(id)?.task else { return Ok(()) };
        if !how.skip_listeners && !task.in_listener {
            self.notify_task(id, TaskEvent::Delete)?;
        }
        self.end_task(id, TaskChange::Deleted)
    }

    fn end_task(&mut self, id: Id, change: TaskChange) -> Result {
        self.record_task(id, change)?;
        self.execution_mut(id)?.task = None;
        Ok(())
    }

    fn task_mut(&mut self, id: Id) -> Result<&mut Task> {
        self.execution_mut(id)?.task.as_deref_mut().ok_or(Error::Gone)
    }

    fn record_task(&mut self, id: Id, change: TaskChange) -> Result {
        let task = self.task_mut(id)?;
        let (name, assignee, groups) = (task.name.clone(), task.assignee.clone(), task.groups().cloned().collect());
        self.record(id, Event::Task { serial: id.serial, change, name, assignee, groups });
        Ok(())
    }

    fn notify_task(&mut self, id: Id, event: TaskEvent) -> Result {
        let place = self.place(id)?;
        let Kind::UserTask(settings) = &place.kind else { return Ok(()) };
        for (_, listener) in settings.listeners.iter().filter(|(wanted, _)| *wanted == event) {
            self.task_mut(id)?.in_listener = true;
            self.perform(id, listener)?;
            self.task_mut(id)?.in_listener = false;
        }
        Ok(())
    }

    fn candidates(&mut self, id: Id, source: Option<&Expression>) -> Result<Vec<SmolStr>> {
        let Some(source) = source else { return Ok(Vec::new()) };
        let mut names: Vec<SmolStr> = match self.evaluate(id, source)? {
            Value::String(names) => names.split(',').map(|name| name.trim().into()).collect(),
            Value::List(names) => names.iter().map(Value::text).collect(),
            _ => {
                return Err(Error::Model(format!("'{}' did not resolve to a string or a collection", source.source())));
            }
        };
        names.retain(|name| !name.is_empty());
        names.sort();
        names.dedup();
        Ok(names)
    }

    fn task_date(&mut self, id: Id, source: Option<&Expression>) -> Result<Option<Millis>> {
        let Some(text) = self.evaluate_text(id, source)? else { return Ok(None) };
        let kind = if text.starts_with('P') { TimerKind::Duration } else { TimerKind::Date };
        Ok(schedule::first(kind, &text, self.context.now, self.context.zone)?.map(|due| due.at))
    }
}
