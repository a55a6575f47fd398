//! Walks the syntax tree.

use super::parser::Node;
use super::{Fault, Host, Operand, fault, methods, operators, spin};
use crate::Value;

type Outcome<H> = Result<Operand<<H as Host>::Object>, <H as Host>::Error>;

pub fn value<H: Host>(node: &Node, host: &mut H) -> Result<Value, H::Error> {
    Ok(operand(node, host)?.into_value()?)
}

pub fn operand<H: Host>(node: &Node, host: &mut H) -> Outcome<H> {
    Ok(match node {
        Node::Text(text) => text.clone().into(),
        Node::Literal(literal) => literal.clone().into(),
        Node::Mixed(parts) => {
            let mut text = String::new();
            for part in parts {
                text.push_str(&value(part, host)?.text());
                methods::check_length(text.len())?;
            }
            text.into()
        }
        Node::Name(name) => host.resolve(name)?.ok_or_else(|| Fault(format!("Cannot resolve identifier '{name}'")))?,
        Node::Function(name, arguments) => function(name, &values(arguments, host)?, host)?,
        Node::Property { of, name, getter } => match operand(of, host)? {
            Operand::Object(object) => host.call(object, getter, &[])?,
            other => methods::member(&other.into_value()?, &name.clone().into())?.into(),
        },
        Node::Index(pair) => methods::member(&value(&pair[0], host)?, &value(&pair[1], host)?)?.into(),
        Node::Method(of, name, arguments) => {
            let target = operand(of, host)?;
            let arguments = values(arguments, host)?;
            match target {
                Operand::Object(object) => host.call(object, name, &arguments)?,
                Operand::Json(node) => spin::call(&node, name, &arguments)?,
                Operand::Value(Value::Json(text)) => spin::call(&*spin::parse(&text)?, name, &arguments)?,
                Operand::Value(value) => methods::call(&value, name, &arguments)?.into(),
            }
        }
        Node::Unary(symbol, inner) => operators::unary(symbol, &value(inner, host)?)?.into(),
        Node::Binary("&&", pair) => (truth(&pair[0], host)? && truth(&pair[1], host)?).into(),
        Node::Binary("||", pair) => (truth(&pair[0], host)? || truth(&pair[1], host)?).into(),
        Node::Binary(symbol, pair) => {
            operators::binary(symbol, &value(&pair[0], host)?, &value(&pair[1], host)?)?.into()
        }
        Node::Choice(parts) => operand(if truth(&parts[0], host)? { &parts[1] } else { &parts[2] }, host)?,
    })
}

fn values<H: Host>(nodes: &[Node], host: &mut H) -> Result<Vec<Value>, H::Error> {
    nodes.iter().map(|node| value(node, host)).collect()
}

fn truth<H: Host>(node: &Node, host: &mut H) -> Result<bool, H::Error> {
    Ok(operators::to_boolean(&value(node, host)?)?)
}

fn function<H: Host>(name: &str, arguments: &[Value], host: &H) -> Result<Operand<H::Object>, Fault> {
    match (name, arguments) {
        ("now", []) => Ok(Value::Date(host.now()).into()),
        ("currentUser", []) => Ok(host.user().map(|(id, _)| id).into()),
        ("currentUserGroups", []) => {
            Ok(host.user().map(|(_, groups)| Value::list(groups.iter().cloned().map(Value::from))).into())
        }
        ("S" | "JSON", [source]) => spin::from_value(source),
        _ => fault(format!("{name}() does not take {} arguments", arguments.len())),
    }
}
