//! JUEL: text with `${…}` parts, parsed once and evaluated against a host.

mod evaluate;
mod lexer;
mod methods;
mod operators;
mod parser;
mod spin;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use smol_str::SmolStr;

use crate::Value;
use crate::date::Millis;
use parser::Node;

/// Why an expression could not be read or evaluated.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

fn fault<T>(message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault(message.into()))
}

/// What an expression works on: a value, or one of the host's objects, such as `execution`.
#[derive(Clone, Debug)]
pub enum Operand<O> {
    Value(Value),
    /// A Spin node, kept parsed while a chain of calls walks it.
    Json(Arc<serde_json::Value>),
    Object(O),
}

impl<O> Operand<O> {
    pub fn into_value(self) -> Result<Value, Fault> {
        match self {
            Self::Value(value) => Ok(value),
            Self::Json(node) => Ok(Value::Json(node.to_string().into())),
            Self::Object(_) => fault("an engine object cannot be used as a value"),
        }
    }
}

impl<O, T: Into<Value>> From<T> for Operand<O> {
    fn from(value: T) -> Self {
        Self::Value(value.into())
    }
}

/// The world that an expression sees.
pub trait Host {
    type Object;
    type Error: From<Fault>;

    /// The object or variable of that name, if there is one.
    fn resolve(&mut self, name: &str) -> Result<Option<Operand<Self::Object>>, Self::Error>;

    /// Calls a method. Reading the property `name` arrives as `getName`.
    fn call(
        &mut self,
        object: Self::Object,
        method: &str,
        arguments: &[Value],
    ) -> Result<Operand<Self::Object>, Self::Error>;

    fn now(&self) -> Millis;

    /// The signed-in user and their groups.
    fn user(&self) -> Option<(&str, &[SmolStr])>;
}

#[derive(Clone, Debug)]
pub struct Expression {
    source: SmolStr,
    root: Node,
}

impl Expression {
    pub fn parse(source: &str) -> Result<Self, Fault> {
        let root = parser::parse(source).map_err(|cause| Fault(format!("cannot read the expression: {cause}")))?;
        Ok(Self { source: source.into(), root })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The text itself, when it holds no `${…}`.
    pub fn literal(&self) -> Option<&str> {
        match &self.root {
            Node::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn evaluate<H: Host>(&self, host: &mut H) -> Result<Value, H::Error> {
        evaluate::value(&self.root, host)
    }

    /// Evaluates for the effects alone, so the result may be an engine object.
    pub fn run<H: Host>(&self, host: &mut H) -> Result<(), H::Error> {
        evaluate::operand(&self.root, host).map(drop)
    }
}
