//! What expressions see of the engine: variables, `execution`, `task` and the engine's services.

use std::sync::Arc;

use laneway_expression::{Expression, Host, Operand};
use smol_str::SmolStr;

use super::{Message, Session, incoming};
use crate::error::Result;
use crate::{Actor, Candidate, Error, Id, Millis, Value, Variables};

impl Session<'_> {
    pub(super) fn evaluate(&mut self, at: Id, expression: &Expression) -> Result<Value> {
        self.in_scope(at, expression, None, |scope| expression.evaluate(scope))
    }

    /// The text of an optional expression, unless it gives null.
    pub(super) fn evaluate_text(&mut self, at: Id, expression: Option<&Expression>) -> Result<Option<SmolStr>> {
        Ok(expression.map(|expression| self.evaluate(at, expression)).transpose()?.as_ref().and_then(text))
    }

    pub(super) fn perform(&mut self, at: Id, expression: &Expression) -> Result {
        self.in_scope(at, expression, None, |scope| expression.run(scope))
    }

    pub(super) fn holds(&mut self, at: Id, condition: &Expression) -> Result<bool> {
        self.holds_for(at, condition, None)
    }

    pub(super) fn holds_for(&mut self, at: Id, condition: &Expression, message: Option<&Message>) -> Result<bool> {
        self.in_scope(at, condition, message, |scope| match condition.evaluate(scope)? {
            Value::Boolean(holds) => Ok(holds),
            other => Err(Error::Model(format!("condition expression returns non-Boolean: {:.80}", other.to_string()))),
        })
    }

    pub(super) fn user(&self) -> Option<&Actor> {
        Some(self.context.actor).filter(|actor| actor.is_person())
    }

    fn in_scope<T>(
        &mut self,
        at: Id,
        expression: &Expression,
        message: Option<&Message>,
        evaluate: impl FnOnce(&mut Scope<'_, '_>) -> Result<T>,
    ) -> Result<T> {
        self.count_step()?;
        let activity = self.execution(at)?.activity.clone();
        evaluate(&mut Scope { session: self, at, message }).map_err(|error| match error {
            // A nested command has already said where it failed.
            Error::Model(cause) if cause.ends_with(")") && cause.contains(" (at '") => Error::Model(cause),
            Error::Model(cause) | Error::Missing(cause) => {
                Error::Model(format!("{cause} (at '{activity}', in {:.200})", expression.source()))
            }
            other => other,
        })
    }
}

struct Scope<'s, 'a> {
    session: &'s mut Session<'a>,
    at: Id,
    /// The message that is asking to be accepted. Its variables hide the stored ones.
    message: Option<&'s Message>,
}

enum Object {
    Execution(Id),
    Task(Id),
    IncomingMessage,
    Services,
    TaskService,
    RuntimeService,
    Correlation(Box<Message>),
}

type Answer = Result<Option<Operand<Object>>>;

fn text(value: &Value) -> Option<SmolStr> {
    (!value.is_null()).then(|| value.text())
}

fn as_map(variables: Variables) -> Value {
    Value::Map(Arc::new(variables.into_iter().collect()))
}

fn task_id(value: &Value) -> Result<Id> {
    Id::parse(&value.text()).ok_or_else(|| Error::Missing(format!("Cannot find task with id {value}")))
}

impl Host for Scope<'_, '_> {
    type Object = Object;
    type Error = Error;

    fn resolve(&mut self, name: &str) -> Answer {
        Ok(match name {
            "execution" => Some(Operand::Object(Object::Execution(self.at))),
            "task" if self.session.execution(self.at)?.task.is_some() => Some(Operand::Object(Object::Task(self.at))),
            "message" if self.message.is_some() => Some(Operand::Object(Object::IncomingMessage)),
            "authenticatedUserId" => Some(self.session.user().map(|user| user.id.clone()).into()),
            _ => self.sent(name).or(self.session.get(self.at, name)?).cloned().map(Operand::Value),
        })
    }

    fn call(&mut self, object: Object, method: &str, arguments: &[Value]) -> Result<Operand<Object>> {
        let (name, answer) = match object {
            Object::Execution(id) => ("execution", self.on_execution(id, method, arguments)?),
            Object::Task(id) => ("task", self.on_task(id, method, arguments)?),
            Object::TaskService => ("taskService", self.on_task_service(method, arguments)?),
            Object::IncomingMessage => match self.message {
                Some(message) => ("message", incoming::call(message, method, arguments)?.map(Operand::Value)),
                None => ("message", None),
            },
            Object::Correlation(message) => ("a message correlation", self.on_correlation(message, method, arguments)?),
            other => (
                "this engine object",
                match (other, method, arguments) {
                    (Object::Services, "getTaskService", []) => Some(Operand::Object(Object::TaskService)),
                    (Object::Services, "getRuntimeService", []) => Some(Operand::Object(Object::RuntimeService)),
                    (Object::RuntimeService, "createMessageCorrelation", [name]) => {
                        // An instance started from inside a case belongs to that case.
                        let case = Some(self.session.instance(self.at)?.case);
                        Some(Operand::Object(Object::Correlation(Box::new(Message {
                            name: name.text(),
                            case,
                            ..Message::default()
                        }))))
                    }
                    _ => None,
                },
            ),
        };
        answer
            .ok_or_else(|| Error::Model(format!("{name} has no method '{method}' with {} arguments", arguments.len())))
    }

    fn now(&self) -> Millis {
        self.session.context.now
    }

    fn user(&self) -> Option<(&str, &[SmolStr])> {
        self.session.user().map(|user| (user.id.as_str(), user.groups.as_slice()))
    }
}

impl Scope<'_, '_> {
    fn sent(&self, name: &str) -> Option<&Value> {
        self.message.and_then(|message| message.local_variables.get(name).or(message.variables.get(name)))
    }

    fn on_execution(&mut self, id: Id, method: &str, arguments: &[Value]) -> Answer {
        let session = &mut *self.session;
        let done = |result: Result| result.map(|()| Value::NULL);
        let local = session.local(id)?;
        Ok(Some(Operand::Value(match (method, arguments) {
            ("getId", []) => local.to_string().into(),
            ("getProcessInstanceId", []) => id.instance().to_string().into(),
            ("getProcessBusinessKey" | "getBusinessKey", []) => session.instance(id)?.business_key.clone().into(),
            ("getProcessDefinitionId", []) => session.place(id)?.definition.public_id.as_str().into(),
            ("getCurrentActivityId", []) => session.place(id)?.id.clone().into(),
            ("getCurrentActivityName", []) => session.place(id)?.name.clone().into(),
            ("getVariables", []) => as_map(session.instance(id)?.visible_variables(id.serial)),
            ("getVariablesLocal", []) => as_map(session.execution(local)?.variables.clone()),
            ("getVariable", [name]) => session.get(id, &name.text())?.cloned().into(),
            ("hasVariable", [name]) => session.get(id, &name.text())?.is_some().into(),
            ("getVariableLocal", [name]) => session.execution(local)?.variables.get(&name.text()).cloned().into(),
            ("hasVariableLocal", [name]) => session.execution(local)?.variables.contains_key(&name.text()).into(),
            ("setVariable", [name, value]) => done(session.set(id, name.text(), value.clone()))?,
            ("setVariableLocal", [name, value]) => done(session.set_here(local, name.text(), value.clone()))?,
            ("removeVariable", [name]) => done(session.unset(session.holder(id, &name.text())?, &name.text()))?,
            ("removeVariableLocal", [name]) => done(session.unset(local, &name.text()))?,
            ("getProcessInstance", []) => return Ok(Some(Operand::Object(Object::Execution(id.instance())))),
            ("getProcessEngineServices" | "getProcessEngine", []) => {
                return Ok(Some(Operand::Object(Object::Services)));
            }
            _ => return Ok(None),
        })))
    }

    fn on_task(&mut self, id: Id, method: &str, arguments: &[Value]) -> Answer {
        let task = self.session.task(id)?;
        Ok(Some(match (method, arguments) {
            ("getId", []) => id.to_string().into(),
            ("getName", []) => task.name.clone().into(),
            ("getAssignee", []) => task.assignee.clone().into(),
            ("getPriority", []) => task.priority.into(),
            ("getTaskDefinitionKey", []) => self.session.place(id)?.id.clone().into(),
            ("getExecution", []) => Operand::Object(Object::Execution(id)),
            ("getVariable" | "getVariables" | "hasVariable" | "setVariable" | "removeVariable", _)
            | ("getProcessInstanceId" | "getProcessDefinitionId" | "getProcessEngineServices", []) => {
                return self.on_execution(id, method, arguments);
            }
            _ => return self.change_task(id, method, arguments),
        }))
    }

    fn on_task_service(&mut self, method: &str, arguments: &[Value]) -> Answer {
        let Some((id, arguments)) = arguments.split_first() else { return Ok(None) };
        self.change_task(task_id(id)?, method, arguments)
    }

    fn change_task(&mut self, id: Id, method: &str, arguments: &[Value]) -> Answer {
        let session = &mut *self.session;
        match (method, arguments) {
            ("complete", []) => drop(session.complete(id, Variables::new(), false)?),
            ("complete", [Value::Map(variables)]) => {
                drop(session.complete(id, variables.iter().cloned().collect(), false)?)
            }
            ("claim", [user]) => session.claim(id, text(user))?,
            ("setAssignee", [user]) => session.assign(id, text(user))?,
            ("setName", [name]) => session.edit_task(id, |task| task.name = text(name))?,
            ("addCandidateGroup", [Value::String(group)]) => {
                session.add_candidate(id, Candidate::Group(group.clone()))?
            }
            ("addCandidateUser", [Value::String(user)]) => session.add_candidate(id, Candidate::User(user.clone()))?,
            ("deleteCandidateGroup", [group]) => session.remove_candidate(id, &Candidate::Group(group.text()))?,
            ("deleteCandidateUser", [user]) => session.remove_candidate(id, &Candidate::User(user.text()))?,
            _ => return Ok(None),
        }
        Ok(Some(Value::NULL.into()))
    }

    fn on_correlation(&mut self, mut message: Box<Message>, method: &str, arguments: &[Value]) -> Answer {
        match (method, arguments) {
            ("processInstanceId", [id]) => message.instance = Some(id.text()),
            ("processInstanceBusinessKey", [key]) => message.business_key = Some(key.text()),
            ("processInstanceVariableEquals", [name, value]) => drop(message.keys.insert(name.text(), value.clone())),
            ("localVariableEquals", [name, value]) => drop(message.local_keys.insert(name.text(), value.clone())),
            ("setVariable", [name, value]) => drop(message.variables.insert(name.text(), value.clone())),
            ("setVariableLocal", [name, value]) => drop(message.local_variables.insert(name.text(), value.clone())),
            ("setVariables", [Value::Map(variables)]) => message.variables.extend(variables.iter().cloned()),
            ("correlate" | "correlateWithResult" | "correlateAll" | "correlateAllWithResult", []) => {
                message.all = method.contains("All");
                return self.session.correlate(&message).map(|_| Some(Value::NULL.into()));
            }
            _ => return Ok(None),
        }
        Ok(Some(Operand::Object(Object::Correlation(message))))
    }
}
