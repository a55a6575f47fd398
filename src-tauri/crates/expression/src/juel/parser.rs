//! Builds the syntax tree of an expression.

use std::iter::Peekable;
use std::vec::IntoIter;

use smol_str::{SmolStr, format_smolstr};

use super::lexer::{self, Token};
use super::{Fault, fault};
use crate::Value;

/// Bounds the depth of the tree, and so the recursion of everything that walks it.
const MAX_DEPTH: usize = 200;

/// Binary operators, loosest first.
const PRECEDENCE: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", ">", "<=", ">="], &["+", "-"], &["*", "/", "%"]];

const FUNCTIONS: [&str; 5] = ["now", "currentUser", "currentUserGroups", "S", "JSON"];

#[derive(Clone, Debug)]
pub enum Node {
    /// Text outside any `${…}`.
    Text(SmolStr),
    Mixed(Vec<Node>),
    Literal(Value),
    Name(SmolStr),
    Function(SmolStr, Vec<Node>),
    Property {
        of: Box<Node>,
        name: SmolStr,
        getter: SmolStr,
    },
    Index(Box<[Node; 2]>),
    Method(Box<Node>, SmolStr, Vec<Node>),
    Unary(&'static str, Box<Node>),
    Binary(&'static str, Box<[Node; 2]>),
    Choice(Box<[Node; 3]>),
}

pub fn parse(mut rest: &str) -> Result<Node, Fault> {
    let mut parts = Vec::new();
    let mut text = String::new();
    while let Some(at) = opening(rest) {
        let (before, opened) = rest.split_at(at);
        if let Some(unescaped) = before.strip_suffix('\\') {
            text.extend([unescaped, &opened[..2]]);
            rest = &opened[2..];
            continue;
        }
        text.push_str(before);
        if !text.is_empty() {
            parts.push(Node::Text(std::mem::take(&mut text).into()));
        }
        let (tokens, after) = lexer::tokens(&opened[2..])?;
        let mut parser = Parser { tokens: tokens.into_iter().peekable() };
        parts.push(parser.choice(0)?);
        if let Some(extra) = parser.tokens.next() {
            return unexpected(Some(extra));
        }
        rest = after;
    }
    text.push_str(rest);
    if !text.is_empty() || parts.is_empty() {
        parts.push(Node::Text(text.into()));
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { Node::Mixed(parts) })
}

fn opening(text: &str) -> Option<usize> {
    text.as_bytes().windows(2).position(|pair| pair == b"${" || pair == b"#{")
}

fn unexpected<T>(token: Option<Token>) -> Result<T, Fault> {
    match token {
        None => fault("it ends too early"),
        Some(Token::Literal(value)) => fault(format!("'{value}' is not expected here")),
        Some(Token::Name(name)) => fault(format!("'{name}' is not expected here")),
        Some(Token::Symbol(symbol)) => fault(format!("'{symbol}' is not expected here")),
    }
}

fn deeper(depth: usize) -> Result<usize, Fault> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { fault(format!("it nests more than {MAX_DEPTH} operations")) }
}

struct Parser {
    tokens: Peekable<IntoIter<Token>>,
}

impl Parser {
    fn take(&mut self, symbols: &[&str]) -> Option<&'static str> {
        match self.tokens.next_if(|token| matches!(token, Token::Symbol(symbol) if symbols.contains(symbol))) {
            Some(Token::Symbol(symbol)) => Some(symbol),
            _ => None,
        }
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Fault> {
        if self.take(&[symbol]).is_some() { Ok(()) } else { unexpected(self.tokens.next()) }
    }

    fn choice(&mut self, depth: usize) -> Result<Node, Fault> {
        // Brackets cost several frames of this parser each, so they count for more than an operator.
        let depth = deeper(depth + 3)?;
        let condition = self.binary(0, depth)?;
        if self.take(&["?"]).is_none() {
            return Ok(condition);
        }
        let then = self.choice(depth)?;
        self.expect(":")?;
        Ok(Node::Choice(Box::new([condition, then, self.choice(depth)?])))
    }

    fn binary(&mut self, level: usize, mut depth: usize) -> Result<Node, Fault> {
        let Some(symbols) = PRECEDENCE.get(level) else { return self.unary(depth) };
        let mut left = self.binary(level + 1, depth)?;
        while let Some(symbol) = self.take(symbols) {
            depth = deeper(depth)?;
            left = Node::Binary(symbol, Box::new([left, self.binary(level + 1, depth)?]));
        }
        Ok(left)
    }

    fn unary(&mut self, depth: usize) -> Result<Node, Fault> {
        match self.take(&["-", "!", "empty"]) {
            Some(symbol) => Ok(Node::Unary(symbol, Box::new(self.unary(deeper(depth)?)?))),
            None => self.chain(depth),
        }
    }

    fn chain(&mut self, mut depth: usize) -> Result<Node, Fault> {
        let mut node = self.primary(depth)?;
        while let Some(symbol) = self.take(&[".", "["]) {
            depth = deeper(depth)?;
            node = if symbol == "[" {
                let index = self.choice(depth)?;
                self.expect("]")?;
                Node::Index(Box::new([node, index]))
            } else {
                match self.tokens.next() {
                    Some(Token::Name(name)) if self.take(&["("]).is_some() => {
                        Node::Method(Box::new(node), name, self.arguments(depth)?)
                    }
                    Some(Token::Name(name)) => Node::Property { of: Box::new(node), getter: getter(&name), name },
                    other => return unexpected(other),
                }
            };
        }
        Ok(node)
    }

    fn primary(&mut self, depth: usize) -> Result<Node, Fault> {
        match self.tokens.next() {
            Some(Token::Literal(value)) => Ok(Node::Literal(value)),
            Some(Token::Name(name)) if self.take(&["("]).is_some() => {
                if !FUNCTIONS.contains(&name.as_str()) {
                    return fault(format!("there is no function '{name}'"));
                }
                Ok(Node::Function(name, self.arguments(depth)?))
            }
            Some(Token::Name(name)) => Ok(Node::Name(name)),
            Some(Token::Symbol("(")) => {
                let inner = self.choice(depth)?;
                self.expect(")")?;
                Ok(inner)
            }
            other => unexpected(other),
        }
    }

    fn arguments(&mut self, depth: usize) -> Result<Vec<Node>, Fault> {
        let mut arguments = Vec::new();
        while self.take(&[")"]).is_none() {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            arguments.push(self.choice(depth)?);
        }
        Ok(arguments)
    }
}

fn getter(property: &str) -> SmolStr {
    let mut characters = property.chars();
    let first = characters.next().unwrap_or_default().to_ascii_uppercase();
    format_smolstr!("get{first}{}", characters.as_str())
}
